//! Video through the real server, with real WebRTC peers and a real ffmpeg.

mod breaks;
pub mod library;
mod mixing;
#[path = "../../../../engine/media/tests/forwarding/peer/mod.rs"]
pub mod peer;
mod playlists;
mod pseudo;
mod publishers;
mod recording;
mod replays;
mod sources;
mod stage;
mod stage_settings;
mod uploads;
mod webrtc;

use serde_json::{Value, json};

use self::peer::{Caller, Codec, Peer};
use crate::harness::{Answer, Class, Playlist, Signal, User, agent, eventually, text};

/// The harness blocks, so the peers run on another thread.
pub fn with_peers(test: impl Future<Output = ()>) {
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    runtime.worker_threads(1).enable_all().build().unwrap().block_on(test);
}

pub fn camera() -> Caller {
    Caller::publisher(1, &[Codec::Opus, Codec::H264])
}

fn whip(class: &Class, user: &User, source: &str) -> String {
    text(&class.call(user, "room/appToken", json!({"source": source})).data()["whip"])
}

fn whep(class: &Class, user: &User) -> String {
    class.play_url(user, "whep")
}

pub fn offer(class: &Class, address: &str, sdp: &str) -> Answer {
    agent(&class.server).post(address).content_type("application/sdp").send(sdp).unwrap().into()
}

/// The peer, and the address of its session.
#[track_caller]
fn connect(class: &Class, address: &str, caller: Caller) -> (Peer, String) {
    let answer = offer(class, address, &caller.offer);
    assert_eq!(answer.status, 201, "{}", answer.body);
    assert_eq!(answer.headers["content-type"], "application/sdp");
    let candidate = format!("{} typ host", class.server.at.rtc.replace(':', " "));
    assert!(text(&answer.body).contains(&candidate));
    let location = answer.headers["location"].to_str().unwrap().to_owned();
    (caller.connect(&text(&answer.body)), location)
}

fn go_live(class: &Class, user: &User) -> Peer {
    connect(class, &whip(class, user, "camera"), camera()).0
}

async fn watch(class: &Class, address: &str) -> Peer {
    let (mut viewer, _) = connect(class, address, Caller::viewer());
    viewer.sees(1).await;
    viewer
}

/// What is on stage.
fn streams(class: &Class) -> Vec<Value> {
    class.host_calls("room/getPlayUrl", json!({}))["streams"].as_array().unwrap().clone()
}

#[track_caller]
fn stream_when(class: &Class, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
    eventually(what, || streams(class).into_iter().find(&holds))
}

/// Publishes all of a signal, and gives the rewind playlist once it holds it all.
#[track_caller]
fn burst(class: &Class, signal: Signal) -> Playlist {
    signal.publish(&class.rtmp(&class.host)).finish();
    let all = f64::from(signal.seconds.unwrap()) - 0.05;
    let address = class.play_url(&class.host, "hls_rewind");
    class.server.playlist_when(&address, "the burst", |list| list.seconds() >= all)
}
