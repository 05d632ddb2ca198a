//! A server in a temporary folder, and clients for each way into it.

mod captcha;
mod class;
mod client;
mod encoder;
mod http;
mod launch;
pub mod mqtt;
mod office;
pub mod packets;
mod playlist;
mod postgres;
mod probe;
mod process;
mod server;
mod services;

use std::time::{Duration, Instant};

pub use class::Class;
pub use client::{Client, Transport, fresh_id, open_websocket, tcp};
pub use encoder::{Encoder, Signal, ffmpeg};
pub use http::{Answer, agent, crypto};
pub use launch::{Listening, Setup, lectern};
pub use playlist::{Playlist, Segment};
pub use postgres::{Postgres, block_on, on_postgres};
pub use probe::Probe;
pub use process::Process;
pub use server::{ADMIN_PASSWORD, Server, User};
pub use services::{Nats, S3, unused_ports};

/// How long anything may take before a test gives up. It is generous, since it only matters when
/// a test is about to fail.
pub const PATIENCE: Duration = Duration::from_secs(40);

/// Polls until `probe` has an answer.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The string in a field that must hold one.
#[track_caller]
pub fn text(value: &serde_json::Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}")).to_owned()
}

/// One field of every row.
#[track_caller]
pub fn column(rows: &serde_json::Value, field: &str) -> Vec<serde_json::Value> {
    let rows = rows.as_array().unwrap_or_else(|| panic!("not a list: {rows}"));
    rows.iter().map(|row| row[field].clone()).collect()
}

/// The numbers in a list of events.
#[track_caller]
pub fn numbers(events: &serde_json::Value) -> Vec<u64> {
    column(events, "seq").iter().map(|seq| seq.as_u64().unwrap()).collect()
}

/// A time in RFC 3339.
#[track_caller]
pub fn time(value: &serde_json::Value) -> chrono::DateTime<chrono::Utc> {
    chrono::DateTime::parse_from_rfc3339(&text(value)).unwrap().into()
}
