//! `lectern doctor`: what would keep a server with these settings from holding a class. It changes
//! nothing, and may run beside the server.

mod address;
mod certificate;
mod cluster;
mod database;
mod disk;
mod machine;
mod ports;
mod report;

use std::net::SocketAddr;

use anyhow::ensure;
use chrono::Utc;
use serde_json::Value;

use self::report::Report;
use crate::data_folder::DataFolder;
use crate::settings::Given;

#[derive(clap::Args)]
pub struct Request {
    #[command(flatten)]
    settings: Given,
}

/// What the server on this data folder says of itself in `listening.json`.
struct Running(Value);

impl Running {
    fn pid(&self) -> Option<u64> {
        self.0["pid"].as_u64()
    }

    fn address(&self, listener: &str) -> Option<SocketAddr> {
        self.0[listener].as_str()?.parse().ok()
    }
}

pub async fn run(Request { settings }: Request) -> anyhow::Result<()> {
    let (settings, now, mut report) = (settings.settle()?, Utc::now(), Report::default());
    let running = find_server(&settings.data, report.on("server"));
    let running = running.as_ref();
    ports::tcp(&settings, running, report.on("ports")).await;
    ports::udp(&settings, running, report.on("udp")).await;
    address::check(&settings, running, report.on("address")).await;
    certificate::check(&settings, now, report.on("certificate"));
    disk::data_folder(&settings, report.on("disk"));
    machine::open_files(running, report.on("open files"));
    database::check(&settings, report.on("database")).await;
    cluster::check(&settings, report.on("cluster")).await;
    machine::ffmpeg(&settings, report.on("ffmpeg")).await;
    disk::backups(&settings, now, report.on("backups"));
    let failures = report.finish();
    ensure!(failures == 0, "fix what is marked FAIL, and run this again");
    Ok(())
}

fn find_server(data: &DataFolder, report: &mut Report) -> Option<Running> {
    let shown = data.0.display();
    // The file alone proves nothing, since a crash leaves it behind.
    if !data.is_in_use() {
        report.ok(format!("none is running on {shown}"));
        return None;
    }
    let listening = std::fs::read(data.path("listening.json")).ok();
    let running = listening.and_then(|file| serde_json::from_slice(&file).ok()).map(Running);
    match running.as_ref().and_then(Running::pid) {
        Some(pid) => report.ok(format!("running on {shown}, as process {pid}")),
        None => report.warn(
            format!("a server is starting or stopping on {shown}, or a restore is under way"),
            "Run this again when that is over. Until then its ports may look taken.",
        ),
    }
    running
}
