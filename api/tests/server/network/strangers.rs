//! Connections that never finish their handshake, and a crowd that does.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustls::{ClientConnection, StreamOwned};

use super::authority::{Secure, generated, secure, trusting};
use super::{assert_seldom, is_closed, logged, setup, with_open_files};
use crate::harness::{Class, Server, Signal, Transport, eventually, tcp};

const MAKING_ROOM: &str = "to make room for new ones";

/// What each kind is, its port, and all that it sends.
fn kinds(server: &Server) -> Vec<(&'static str, &str, Vec<u8>)> {
    let mut hello = Vec::new();
    let mut client = secure(tcp(&server.at.http), &generated(server), "h2");
    client.conn.write_tls(&mut hello).unwrap();
    let at = &server.at;
    vec![
        ("silent", &at.http, Vec::new()),
        ("half an HTTP head", &at.http, b"GET / HTTP/1.1\r\nHost: loc".into()),
        ("60 KB of an HTTP head", &at.http, long_head()),
        ("half a TLS hello", &at.http, hello[..100].into()),
        ("a TLS hello", &at.http, hello.clone()),
        ("half an MQTT CONNECT", &at.mqtt, b"\x10\x7f\x00\x04MQTT".into()),
        ("a TLS hello to MQTT", &at.mqtt, hello),
        ("half an RTMP handshake", &at.rtmp, vec![3; 800]),
        ("half an ICE check", &at.rtc, vec![0, 100, 0, 1]),
    ]
}

fn long_head() -> Vec<u8> {
    format!("GET / HTTP/1.1\r\nCookie: {}", "a".repeat(60_000)).into()
}

fn open(count: usize, address: &str, bytes: &[u8]) -> Vec<TcpStream> {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let one = |_| {
        let mut stream = tcp(address);
        _ = stream.write_all(bytes);
        stream
    };
    (0..count).map(one).collect()
}

/// The host chats for as long as `meanwhile` runs, and a viewer must hear all of it. Gives the
/// longest that one message took.
fn chatting(class: &Class, meanwhile: impl FnOnce() + Send) -> Duration {
    let [viewer] = class.server.users();
    let [mut host, mut viewer] =
        [&class.host, &viewer].map(|user| class.join_over(user, Transport::Mqtt5));
    std::thread::scope(|scope| {
        let (work, mut longest) = (scope.spawn(meanwhile), Duration::ZERO);
        while !work.is_finished() {
            let sent = Instant::now();
            let seq = host.chat("the lesson goes on");
            assert_eq!(viewer.event()["seq"], seq);
            longest = longest.max(sent.elapsed());
            std::thread::sleep(Duration::from_millis(50));
        }
        longest
    })
}

/// By HTTPS and then MQTT.
fn newcomer_joins(class: &Class) {
    class.join_over(&class.host, Transport::Mqtt311);
}

#[test]
fn more_strangers_than_descriptors_keep_nobody_out() {
    let class = Class::broadcasting_on(with_open_files(400, &["--tls-generate"]));
    chatting(&class, || {
        let kinds = kinds(&class.server).into_iter();
        let _held: Vec<_> = kinds.map(|(_, address, bytes)| open(80, address, &bytes)).collect();
        newcomer_joins(&class);
        Signal::burst(1).publish(&class.rtmp(&class.host)).finish();
        logged(&class.server, MAKING_ROOM);
    });
    assert_seldom(&class.server, MAKING_ROOM);
    assert!(!class.server.log().contains("ERROR"));
}

#[test]
fn few_of_those_who_fill_a_buffer_are_kept() {
    let server = Server::start();
    let light = open(20, &server.at.http, b"GET / HT");
    let heavy = open(300, &server.at.http, &long_head());
    let closed = |all: &[TcpStream]| all.iter().filter(|stream| is_closed(stream)).count();
    eventually("all but 256 to be closed", || (closed(&heavy) >= 44).then_some(()));
    assert_eq!((closed(&heavy), closed(&light)), (44, 0));
}

#[test]
fn a_connection_between_two_calls_gives_way_too() {
    let server = with_open_files(160, &[]);
    let rest =
        |count| open(count, &server.at.http, b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\nGET /hea");
    // A rest begins with the answer, and calls that arrive together are answered in any order.
    let (mut oldest, mut status) = (rest(1).remove(0), [0; 12]);
    oldest.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 200");
    let _others = rest(99);
    eventually("a newcomer to get in", || (server.get("/healthz").status == 200).then_some(()));
    logged(&server, MAKING_ROOM);
    eventually("the oldest to be closed", || is_closed(&oldest).then_some(()));
}

/// All are in the middle of their handshakes at the same time.
fn crowd_joins(count: usize) {
    let class = Class::broadcasting_on(Server::with(setup(&["--tls-generate"])));
    let server = &class.server;
    let users = server.accounts(count.div_ceil(200), &[]);
    let config = Arc::new(trusting(&generated(server), "http/1.1"));
    let mut late = 0;
    let longest = chatting(&class, || {
        let hello = |mut stream| {
            let name = "localhost".try_into().unwrap();
            let mut tls = ClientConnection::new(config.clone(), name).unwrap();
            _ = tls.write_tls(&mut stream);
            StreamOwned::new(tls, stream)
        };
        let began = Instant::now();
        let mut crowd: Vec<_> = open(count, &server.at.http, &[]).into_iter().map(hello).collect();
        for (stream, user) in crowd.iter_mut().zip(users.iter().cycle()) {
            let request = format!(
                "GET /websocket?token={} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n\
                 Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                 Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
                user.token
            );
            let mut status = [0; 12];
            let mut upgrade = |stream: &mut Secure| {
                stream.write_all(request.as_bytes()).and_then(|()| stream.read_exact(&mut status))
            };
            if let Err(error) = upgrade(stream) {
                // One thread plays them all, and on a busy machine passes the limit for a handshake.
                assert!(began.elapsed() >= Duration::from_secs(10), "{error}");
                *stream = hello(tcp(&server.at.http));
                upgrade(stream).unwrap();
                late += 1;
            }
            assert_eq!(&status, b"HTTP/1.1 101");
        }
    });
    println!("a crowd of {count} over TLS: {late} came twice, the slowest chat took {longest:.0?}");
    assert!(!server.log().contains(MAKING_ROOM));
}

#[test]
fn a_crowd_that_shakes_hands_at_once_all_gets_in() {
    crowd_joins(100);
}

/// One test, since two of its parts at once would need more descriptors than a test may have.
#[test]
#[ignore = "soak"]
fn ten_thousand_of_each_kind() {
    for limit in [19_000, 4_096] {
        for kind in 0..9 {
            let class = Class::broadcasting_on(with_open_files(limit, &["--tls-generate"]));
            let (name, address, bytes) = kinds(&class.server).swap_remove(kind);
            let longest = chatting(&class, || {
                let before = class.server.memory_mib("VmRSS");
                let (_held, asked) = (open(10_000, address, &bytes), Instant::now());
                newcomer_joins(&class);
                let joined = asked.elapsed();
                Signal::burst(1).publish(&class.rtmp(&class.host)).finish();
                let grown = class.server.memory_mib("VmRSS").saturating_sub(before);
                print!("{limit} open files, {name}: +{grown} MiB, a newcomer took {joined:.0?}, ");
            });
            println!("the slowest chat {longest:.0?}");
            assert!(!class.server.log().contains("ERROR"), "{}", class.server.log());
        }
    }

    let class = Class::broadcasting_on(with_open_files(19_000, &[]));
    let held = open(17_000, &class.server.at.http, b"GET / HT");
    newcomer_joins(&class);
    logged(&class.server, MAKING_ROOM);
    assert!(is_closed(&held[0]) && !is_closed(&held[1_000]));
    drop((held, class));

    crowd_joins(10_000);
}
