//! What a room costs its owner, the node that has its viewers, NATS and PostgreSQL.

mod postgres;
pub mod table;

use std::ffi::OsStr;
use std::fs;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use lectern_load::scenario::{cpu_seconds, figure};
use serde::{Deserialize, Serialize};

use self::postgres::Postgres;
use crate::machine;
use crate::rig::{Crowd, MOST_VIEWERS, Rig, School, Subject};
use crate::sample::Sample;
use crate::server::{Server, pinned};

const SEATED_WITHIN: Duration = Duration::from_secs(120);
const SETTLES_IN: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub viewers: u32,
    pub rate: u32,
    /// The nodes beside the owner. The first has the viewers, and each other has one more.
    pub edges: usize,
    pub kills_owner: bool,
}

const fn work(viewers: u32, rate: u32, edges: usize) -> Work {
    Work { viewers, rate, edges, kills_owner: false }
}

const WORKS: [Work; 8] = [
    work(MOST_VIEWERS, 0, 1),
    work(500, 40, 1),
    work(5000, 40, 1),
    work(MOST_VIEWERS, 40, 1),
    work(5000, 40, 4),
    work(5000, 1000, 1),
    work(5000, 1000, 4),
    Work { kills_owner: true, ..work(5000, 40, 1) },
];

/// Counters at a moment, or their growth between two.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Reading {
    pub seconds: f64,
    /// Of the edge with the viewers, the owner, NATS and PostgreSQL.
    pub cpu: [f64; 4],
    /// Bytes, by that edge and the owner.
    pub sent: [f64; 2],
    pub events: f64,
}

impl Reading {
    fn since(self, then: Reading) -> Reading {
        fn less<const N: usize>(now: [f64; N], then: [f64; N]) -> [f64; N] {
            std::array::from_fn(|at| now[at] - then[at])
        }
        Reading {
            seconds: self.seconds - then.seconds,
            cpu: less(self.cpu, then.cpu),
            sent: less(self.sent, then.sent),
            events: self.events - then.events,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub work: Work,
    pub joining: Reading,
    pub chatting: Reading,
    /// All of it, since viewers first use what the start has left free. Of the edge and the owner.
    pub mib: [Option<f64>; 2],
    pub p99_ms: Option<f64>,
    pub slowest_ms: Option<f64>,
    /// Anything lost, doubled, reordered or refused.
    pub failures: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Costs {
    pub conditions: String,
    pub runs: Vec<Run>,
}

pub fn measure(rig: &Rig) -> Result<Costs> {
    let postgres = Postgres::start(&rig.scratch, rig.cores.load)?;
    let school = rig.school_with("school", MOST_VIEWERS, &["--database-url", &postgres.url])?;
    let mut runs = Vec::new();
    for work in (0..rig.options.runs).flat_map(|_| WORKS) {
        eprintln!("{} viewers, {} a second, {} edges", work.viewers, work.rate, work.edges);
        let nats = Server::jetstream(&fresh(rig, "nats")?, rig.cores.load)?;
        runs.push(Trial { rig, school: &school, postgres: &postgres, nats }.run(work)?);
    }
    let (count, seconds) = (rig.options.runs, rig.options.seconds);
    Ok(Costs {
        conditions: format!("{}; median of {count} × {seconds} s", machine::describe()),
        runs,
    })
}

fn fresh(rig: &Rig, name: &str) -> Result<std::path::PathBuf> {
    let folder = rig.scratch.join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder)?;
    Ok(folder)
}

struct Trial<'a> {
    rig: &'a Rig<'a>,
    school: &'a School,
    postgres: &'a Postgres,
    nats: Server,
}

impl Trial<'_> {
    fn run(&self, work: Work) -> Result<Run> {
        let cores = self.rig.cores;
        let mut owner = self.node("owner", cores.load, false)?;
        let room = self.school.open_room(&owner)?;
        let edge = self.node("edge", cores.server, true)?;
        let _heir = work.kills_owner.then(|| self.node("heir", cores.load, false)).transpose()?;
        let others = (1..work.edges).map(|number| self.seated_edge(number, &room));
        let _others = others.collect::<Result<Vec<_>>>()?;
        sleep(SETTLES_IN);

        let began = Instant::now();
        let window = self.rig.options.seconds;
        let flags = format!(
            "--room {room} --viewers {} --rate {} --warmup 1 --seconds {}",
            work.viewers,
            work.rate,
            window + if work.kills_owner { 6 } else { 2 },
        );
        let before = self.read(&edge, &owner, began)?;
        thread::scope(|scope| {
            let load =
                scope.spawn(|| self.rig.load(&edge, self.school, Subject::Lectern("ws"), &flags));
            self.await_viewers(&edge, work.viewers)?;
            let joining = self.read(&edge, &owner, began)?.since(before);
            sleep(SETTLES_IN * 3 / 2);
            let first = self.read(&edge, &owner, began)?;
            let mib = [&edge, &owner].map(|node| machine::anonymous_mib(node.pid()));
            let chatting = if work.kills_owner {
                owner.stop();
                Reading::default()
            } else {
                sleep(Duration::from_secs(window.into()));
                self.read(&edge, &owner, began)?.since(first)
            };
            let report = load.join().map_err(|_| anyhow!("the tester's thread panicked"))??;
            let Sample { p99_ms, failures, .. } = Sample::from(&report);
            let slowest_ms = report.delay_ms.map(|delay| delay.max);
            Ok(Run { work, joining, chatting, mib, p99_ms, slowest_ms, failures })
        })
    }

    fn node(&self, name: &str, core: usize, edge: bool) -> Result<Server> {
        let edge = format!("--edge={edge}");
        let flags = ["--nats-url", &self.nats.url, "--database-url", &self.postgres.url, &edge];
        let program = pinned(self.rig.program("lectern"), core);
        Server::lectern(
            program,
            &fresh(self.rig, name)?,
            &self.rig.metrics_token,
            &flags.map(OsStr::new),
        )
    }

    fn seated_edge(&self, number: usize, room: &str) -> Result<(Crowd, Server)> {
        let node = self.node(&format!("edge-{number}"), self.rig.cores.load, true)?;
        let flags = format!("--url {} --room {room} --viewers 1 --rate 0 --seconds 600", node.url);
        let listener = self.rig.crowd(self.school, self.rig.cores.load, &flags)?;
        self.await_viewers(&node, 1)?;
        Ok((listener, node))
    }

    fn await_viewers(&self, node: &Server, viewers: u32) -> Result<()> {
        let began = Instant::now();
        while self.gauge(node, "lectern_connections{transport=\"ws\"}")? < viewers.into() {
            ensure!(began.elapsed() < SEATED_WITHIN, "{viewers} viewers did not get in");
            sleep(Duration::from_millis(100));
        }
        Ok(())
    }

    fn gauge(&self, node: &Server, name: &str) -> Result<f64> {
        let request = ureq::get(format!("{}/metrics", node.url)).config().proxy(None).build();
        let request = request.header("authorization", format!("Bearer {}", self.rig.metrics_token));
        figure(&request.call()?.body_mut().read_to_string()?, name)
            .with_context(|| format!("no {name}"))
    }

    fn read(&self, edge: &Server, owner: &Server, began: Instant) -> Result<Reading> {
        let both = |name| anyhow::Ok([self.gauge(edge, name)?, self.gauge(owner, name)?]);
        let cpu = |server: &Server| cpu_seconds(server.pid().cast_signed()).unwrap_or(f64::NAN);
        Ok(Reading {
            sent: both("lectern_cluster_sent_bytes_total")?,
            events: self.gauge(owner, "lectern_events_total")?,
            cpu: [cpu(edge), cpu(owner), cpu(&self.nats), self.postgres.cpu_seconds()],
            seconds: began.elapsed().as_secs_f64(),
        })
    }
}
