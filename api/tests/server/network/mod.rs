//! TLS, proxies, and what keeps the ports open under a flood.

mod acme;
mod acme_advice;
pub mod authority;
mod descriptors;
mod files;
mod http2;
mod https;
mod nginx;
mod proxies;
mod strangers;

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::WebSocket;

use crate::harness::{Server, Setup, eventually, fresh_id};

fn setup(flags: &[&str]) -> Setup {
    let mut setup = Setup::unlimited();
    setup.flags.extend(flags.iter().map(|&flag| flag.to_owned()));
    setup
}

fn with_open_files(limit: u32, flags: &[&str]) -> Server {
    let wrapper = vec!["prlimit".into(), format!("--nofile={limit}")];
    Server::with(Setup { wrapper, ..setup(flags) })
}

/// For a program that cannot pick its own port. Give each test a loopback address of its own, so
/// that nothing else takes the port meanwhile.
fn free_ports<const N: usize>(ip: &str) -> [String; N] {
    crate::harness::unused_ports(ip).map(|port| format!("{ip}:{port}"))
}

/// The first line of the log that has these words.
#[track_caller]
fn logged(server: &Server, words: &str) -> String {
    eventually(words, || server.log().lines().find(|line| line.contains(words)).map(Into::into))
}

/// However often its cause came up. A test on a busy machine may last for a few such lines.
#[track_caller]
fn assert_seldom(server: &Server, words: &str) {
    let times = server.log().matches(words).count();
    assert!((1..=4).contains(&times), "{words} is logged {times} times");
}

/// Says something in a room that has been joined, and hears it.
#[track_caller]
fn chat_over(socket: &mut WebSocket<impl Read + Write>, room: &str, text: &str) {
    let command = json!({"id": fresh_id(), "room": room, "type": "chat", "text": text});
    socket.send(command.to_string().into()).unwrap();
    let messages = std::iter::repeat_with(|| socket.read().unwrap().into_data());
    let mut messages = messages.filter_map(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
    assert_eq!(messages.find(|message| message["type"] == "chat").unwrap()["text"], text);
}

/// Whether the server has closed it. It does not wait, and discards what the server sent.
fn is_closed(mut stream: &TcpStream) -> bool {
    stream.set_nonblocking(true).unwrap();
    let drained = std::io::copy(&mut stream, &mut std::io::sink());
    !drained.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

#[test]
fn settings_that_cannot_work_say_why() {
    // Were one of these to start, it would find nobody at this directory.
    let [nobody] = free_ports("127.8.0.1");
    let directory = format!("--acme-directory https://{nobody}/dir");
    let acme = format!("--acme {directory}");
    let named = format!("{acme} --public-url https://class.test");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("large"), vec![b'-'; (1 << 20) + 1]).unwrap();
    std::fs::write(folder.path().join("empty"), "").unwrap();
    for (flags, cause) in [
        ("--tls-only", "needs a certificate"),
        ("--trusted-proxy nginx", "--trusted-proxy nginx is not an address"),
        ("--tls-cert large --tls-key large", "over 1 MiB"),
        ("--tls-cert empty --tls-key empty", "cannot read a PEM certificate"),
        (&directory, "need --acme"),
        (&acme, "needs a --public-url"),
        (&format!("{acme} --public-url https://127.0.0.1"), "needs a --public-url"),
        (&format!("{named} --tls-cert a --tls-key b"), "either --acme"),
        (&format!("{named} --acme-contact nobody"), "--acme-contact nobody"),
        (&format!("{named} --acme-root empty"), "holds no PEM certificate"),
    ] {
        let mut command = crate::harness::lectern();
        let output = command.current_dir(&folder).arg("serve").args(flags.split(' ')).output();
        let output = output.unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause), "{flags}: {said}");
    }
}
