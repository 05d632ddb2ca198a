//! One run: a fresh server on one core, and the load on another.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lectern_load::lectern::accounts;
use lectern_load::report::Report;
use serde_json::{Value, json};

use crate::machine::{self, Cores};
use crate::options::Options;
use crate::sample::Sample;
use crate::server::{Peer, Server, pinned};

pub const EVENT_BYTES: usize = 200;
/// The largest audience of any row.
pub const MOST_VIEWERS: u32 = 15_000;

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// On this transport.
    Lectern(&'a str),
    /// The same, but read through `/metrics`, which also counts its writes and costs it a little.
    Scraped(&'a str),
    Peer(Peer),
}

impl<'a> Subject<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Subject::Lectern(transport) | Subject::Scraped(transport) => transport,
            Subject::Peer(peer) => peer.name(),
        }
    }
}

/// A data folder with accounts in it.
pub struct School {
    pub data: PathBuf,
    pub host_token: String,
}

/// A tester whose report nobody reads. Dropping it ends it.
pub struct Crowd(Child);

impl Drop for Crowd {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Rig<'a> {
    pub options: &'a Options,
    pub scratch: PathBuf,
    programs: PathBuf,
    pub cores: Cores,
    pub metrics_token: String,
    _lock: File,
}

impl<'a> Rig<'a> {
    pub fn new(options: &'a Options) -> Result<Rig<'a>> {
        // The peers inherit the limit, and not all of them raise their own.
        let (files, needed) =
            (rlimit::increase_nofile_limit(65_536)?, u64::from(MOST_VIEWERS) + 200);
        ensure!(files >= needed, "{needed} open files are needed, but `ulimit -Hn` allows {files}");
        let lock = File::create(options.out.join("lock"))?;
        lock.try_lock().context("another bench is running on this folder")?;
        let scratch = options.out.join("bench-scratch");
        _ = fs::remove_dir_all(&scratch);
        fs::create_dir(&scratch)?;
        machine::require_disk(&scratch)?;
        Ok(Rig {
            options,
            scratch,
            programs: options.programs()?,
            cores: Cores::choose()?,
            metrics_token: format!("{:032x}", rand::random::<u128>()),
            _lock: lock,
        })
    }

    pub fn conditions(&self) -> String {
        let Options { runs, seconds, no_peers, rumqttd, .. } = self.options;
        let version = |program: &Path, flag| {
            let said = Command::new(program).arg(flag).output().ok()?.stdout;
            Some(
                String::from_utf8_lossy(&said)
                    .lines()
                    .next()?
                    .replace(": v", " ")
                    .replace(" version", ""),
            )
        };
        let peers =
            [(Path::new("mosquitto"), "-h"), (Path::new("nats-server"), "-v"), (rumqttd, "-V")];
        let peers =
            peers.into_iter().filter(|_| !no_peers).filter_map(|(path, flag)| version(path, flag));
        let peers: String = peers.map(|peer| format!("; {peer}")).collect();
        format!("{}; median of {runs} × {seconds} s{peers}", machine::describe())
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.programs.join(name)
    }

    pub fn school(&self, name: &str, viewers: u32) -> Result<School> {
        self.school_with(name, viewers, &[])
    }

    /// `database` has the flags that name it.
    pub fn school_with(&self, name: &str, viewers: u32, database: &[&str]) -> Result<School> {
        let data = self.scratch.join(name);
        fs::create_dir_all(&data)?;
        let audience = |flags: &[&str]| self.audience(&data, &[flags, database].concat());
        fs::write(data.join("tokens.jsonl"), audience(&["--count", &viewers.to_string()])?)?;
        let host: Value = serde_json::from_slice(&audience(&["--count", "1", "--lecturer"])?)?;
        let host_token = host["token"].as_str().context("the lecturer has no token")?.into();
        Ok(School { data, host_token })
    }

    pub fn audience(&self, data: &Path, flags: &[&str]) -> Result<Vec<u8>> {
        let mut command = pinned(self.programs.join("lectern"), self.cores.server);
        output(command.args(["audience", "--data"]).arg(data).args(flags))
    }

    pub fn open(&self, school: &School) -> Result<Server> {
        self.open_with(school, &[])
    }

    pub fn open_with(&self, school: &School, flags: &[&str]) -> Result<Server> {
        let mut flags: Vec<_> = flags.iter().map(OsStr::new).collect();
        if let Some(folder) = &self.options.client_dir {
            flags.extend([OsStr::new("--client-dir"), folder.as_os_str()]);
        }
        let program = pinned(self.programs.join("lectern"), self.cores.server);
        Server::lectern(program, &school.data, &self.metrics_token, &flags)
    }

    pub fn run(&self, school: &School, subject: Subject, flags: &str) -> Result<Sample> {
        let server = match subject {
            Subject::Lectern(_) | Subject::Scraped(_) => self.open(school)?,
            Subject::Peer(peer) => {
                Server::peer(peer, &self.options.rumqttd, &self.scratch, self.cores.server)?
            }
        };
        Ok(Sample::from(&self.load(&server, school, subject, flags)?))
    }

    pub fn load(
        &self,
        server: &Server,
        school: &School,
        subject: Subject,
        flags: &str,
    ) -> Result<Report> {
        let mut command = pinned(self.programs.join("lectern-load"), self.cores.load);
        command.args(["--json", "--url", &server.url]);
        match subject {
            Subject::Scraped(_) => command.env("LECTERN_METRICS_TOKEN", &self.metrics_token),
            _ => command.args(["--server-pid", &server.pid().to_string()]),
        };
        command.args(["--event-bytes", &EVENT_BYTES.to_string()]).args(flags.split_whitespace());
        match subject {
            Subject::Peer(peer) => command.args(["--target", peer.protocol()]),
            Subject::Lectern(transport) | Subject::Scraped(transport) => command
                .env("LECTERN_HOST_TOKEN", &school.host_token)
                .args(["--transport", transport, "--tokens"])
                .arg(school.data.join("tokens.jsonl")),
        };
        report(command, flags, subject.name())
    }

    /// Its complaints go to `tester.log` in the school's folder.
    pub fn crowd(&self, school: &School, core: usize, flags: &str) -> Result<Crowd> {
        let mut tester = pinned(self.program("lectern-load"), core);
        tester.args(flags.split_whitespace()).arg("--tokens").arg(school.data.join("tokens.jsonl"));
        let log = File::create(school.data.join("tester.log"))?;
        Ok(Crowd(tester.stdout(Stdio::null()).stderr(log).spawn()?))
    }

    /// Aims the tester at a server that needs no accounts, whose address is among the flags.
    pub fn load_plain(&self, server: &Server, flags: &str) -> Result<Report> {
        let mut command = pinned(self.programs.join("lectern-load"), self.cores.load);
        command.args(["--json", "--server-pid", &server.pid().to_string()]);
        command.args(flags.split_whitespace());
        report(command, flags, "a peer")
    }

    pub fn floor(
        &self,
        viewers: u32,
        rate: f64,
        flushes: f64,
        bytes: f64,
        seconds: u32,
    ) -> Result<Sample> {
        let Cores { server, load } = self.cores;
        let flags = format!(
            "--viewers {viewers} --rate {rate} --flushes {flushes} --bytes {bytes:.0} \
             --seconds {seconds} --server-core {server} --load-core {load}"
        );
        let mut command = pinned(self.programs.join("lectern-floor"), load);
        Ok(serde_json::from_slice(&output(command.args(flags.split_whitespace()))?)?)
    }
}

impl Drop for Rig<'_> {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.scratch);
    }
}

impl School {
    /// Opens a room that outlives the tester's runs.
    pub fn open_room(&self, server: &Server) -> Result<String> {
        let room =
            self.call(server, "room/create", json!({"name": "Bench", "kind": "ordinary"}))?;
        let no = room["data"]["room_no"].as_str().context("room/create gave no room_no")?;
        self.call(server, "room/start", json!({"room_no": no}))?;
        Ok(no.into())
    }

    pub fn time_entry(&self, server: &Server, room: &str) -> Result<Duration> {
        let began = Instant::now();
        self.call(server, "room/enter", json!({"room_no": room}))?;
        Ok(began.elapsed())
    }

    pub fn viewer_token(&self) -> Result<String> {
        Ok(accounts::read(&self.data.join("tokens.jsonl"))?.swap_remove(0).token)
    }

    pub fn call(&self, server: &Server, path: &str, body: Value) -> Result<Value> {
        let request = ureq::post(format!("{}/live/api/{path}", server.url));
        let request =
            request.config().proxy(None).timeout_global(Some(Duration::from_secs(30))).build();
        let answer = request.header("authorization", &self.host_token).send_json(body);
        Ok(answer.with_context(|| format!("{path} failed"))?.body_mut().read_json()?)
    }
}

/// A run that lost messages fails and still reports, which is a result like any other.
fn report(mut tester: Command, flags: &str, subject: &str) -> Result<Report> {
    let said = tester.output()?;
    serde_json::from_slice(&said.stdout).with_context(|| {
        let complaint = String::from_utf8_lossy(&said.stderr);
        format!("lectern-load {flags} gave no report on {subject}: {}", complaint.trim())
    })
}

pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let said = command.output().context("cannot run setpriv, which is part of util-linux")?;
    ensure!(said.status.success(), "{}", String::from_utf8_lossy(&said.stderr).trim());
    Ok(said.stdout)
}
