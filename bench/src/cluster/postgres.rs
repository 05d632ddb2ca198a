//! A PostgreSQL that syncs its commits, on the bench's disk.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use lectern_load::scenario::cpu_seconds;

use crate::server::free_address;

pub struct Postgres {
    /// Ends the database when its standard input closes.
    keeper: Child,
    folder: PathBuf,
    pub url: String,
}

impl Postgres {
    pub fn start(scratch: &Path, core: usize) -> Result<Postgres> {
        let (port, password) = (free_address()?.port(), format!("{:x}", rand::random::<u128>()));
        let folder = scratch.canonicalize()?;
        let mut command = Command::new("taskset");
        command.args([
            "-c",
            &core.to_string(),
            "sh",
            "-c",
            include_str!("../../../scripts/postgres"),
        ]);
        command.args(["sh", &port.to_string(), "on"]).env("PGPASSWORD", &password);
        command.env("TMPDIR", &folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let url = format!("postgres://lectern:{password}@127.0.0.1:{port}/lectern");
        let mut postgres = Postgres { keeper: command.spawn()?, folder, url };
        let said = postgres.keeper.stdout.take().context("no pipe")?;
        ensure!(BufReader::new(said).lines().next().is_some(), "PostgreSQL does not start");
        Ok(postgres)
    }

    /// Of its processes that run now, which all work in its folder.
    pub fn cpu_seconds(&self) -> f64 {
        let ours = |entry: fs::DirEntry| {
            let inside = fs::read_link(entry.path().join("cwd")).ok()?.starts_with(&self.folder);
            cpu_seconds(entry.file_name().to_str()?.parse().ok().filter(|_| inside)?)
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(ours).sum()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        drop(self.keeper.stdin.take());
        _ = self.keeper.wait();
    }
}
