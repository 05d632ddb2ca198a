//! One long lesson whose viewers come and go, and what the server holds meanwhile.

pub mod table;
pub mod verdict;

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lectern_load::lectern::accounts::Account;
use lectern_load::report::Report;
use lectern_load::scenario::{SHARE_PRESENT, figure};
use serde::{Deserialize, Serialize};

use crate::machine;
use crate::options::{Options, TRANSPORTS};
use crate::rig::output;
use crate::server::{Server, tied};

const SAMPLES: u32 = 720;
/// Slow enough that no queue builds up, whose freed memory would hide a leak.
const HISTORY_A_SECOND: u32 = 500;
/// How long the server may take to let go of everything, and a starved tester to catch up.
const PATIENCE: Duration = Duration::from_mins(3);
const MIB: f64 = 1_048_576.0;
const TOKENS: &str = "tokens.jsonl";

#[derive(Serialize, Deserialize)]
pub struct Soak {
    pub conditions: String,
    /// With nobody connected.
    pub before: Gauges,
    pub after: Gauges,
    /// From the first message to the last.
    pub samples: Vec<Gauges>,
    pub report: Report,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Gauges {
    pub seconds: f64,
    pub connections: f64,
    pub rooms: f64,
    pub messages: f64,
    pub resident_mib: f64,
    /// Without the program's own pages, which the kernel drops and fetches as it likes.
    pub memory_mib: f64,
    pub tasks: f64,
    pub descriptors: f64,
    pub wal_mib: f64,
    pub tester_mib: f64,
}

/// Unlike the benchmarks' server, this one has every core, as a school's does.
struct Watched {
    server: Server,
    programs: PathBuf,
    data: PathBuf,
    token: String,
}

pub fn measure(options: &Options) -> Result<Soak> {
    let (data, programs) = (options.out.join("soak"), options.programs()?.canonicalize()?);
    let lock = File::create(options.out.join("lock"))?;
    lock.try_lock().context("another bench is running on this folder")?;
    _ = fs::remove_dir_all(&data);
    fs::create_dir(&data)?;
    let token = format!("{:032x}", rand::random::<u128>());
    let server = Server::lectern(tied(programs.join("lectern")), &data, &token, &[])?;
    let watched = Watched { server, programs, data, token };

    // Before the history, since a write by another process empties SQLite's cache.
    let accounts = (f64::from(options.soak_viewers) / SHARE_PRESENT).ceil();
    fs::write(watched.data.join(TOKENS), watched.accounts(&format!("--count {accounts}"))?)?;
    let host: Account = serde_json::from_slice(&watched.accounts("--count 1 --lecturer")?)?;
    watched.store_history(options.soak_history)?;
    let before = watched.once(|now| now.connections + now.rooms == 0.0)?;

    let length = Duration::from_secs(options.soak_seconds.into());
    let stay = (length.as_secs_f64() / 10.0).min(60.0);
    let mut tester = watched.start_tester(&format!(
        "--scenario lesson --transport ws=6,mqtt=1,mqtt-ws=3 --tokens {TOKENS} \
         --host-token {} --seconds {} --churn {stay}",
        host.token, options.soak_seconds
    ))?;
    let samples = watched.follow(&mut tester, before, length)?;
    let report = watched.report(tester)?;
    let after = watched.once(|now| verdict::is_idle(&before, now))?;
    Ok(Soak { conditions: machine::describe(), before, after, samples, report })
}

impl Watched {
    fn accounts(&self, flags: &str) -> Result<Vec<u8>> {
        let mut command = tied(self.programs.join("lectern"));
        output(command.args(["audience", "--data"]).arg(&self.data).args(flags.split(' ')))
    }

    fn store_history(&self, messages: u32) -> Result<()> {
        eprintln!("Storing {messages} messages");
        let seconds = f64::from(messages) / f64::from(HISTORY_A_SECOND);
        let flags = format!("--data . --viewers 4 --rate {HISTORY_A_SECOND} --seconds {seconds}");
        let report = self.report(self.start_tester(&flags)?)?;
        ensure!(report.passed, "storing the history failed: {}", report.failures.join(", "));
        Ok(())
    }

    fn start_tester(&self, flags: &str) -> Result<Child> {
        let mut command = tied(self.programs.join("lectern-load"));
        command.args(["--json", "--url", &self.server.url]).current_dir(&self.data);
        command.args(["--metrics-token", &self.token]);
        command.args(["--wait", &PATIENCE.as_secs().to_string()]).args(flags.split_whitespace());
        command.stdout(File::create(self.data.join("report.json"))?);
        Ok(command.stderr(File::create(self.data.join("tester.log"))?).spawn()?)
    }

    fn report(&self, mut tester: Child) -> Result<Report> {
        tester.wait()?;
        serde_json::from_slice(&fs::read(self.data.join("report.json"))?).with_context(|| {
            let log = fs::read_to_string(self.data.join("tester.log")).unwrap_or_default();
            format!("lectern-load gave no report: {}", log.lines().last().unwrap_or_default())
        })
    }

    fn follow(&self, tester: &mut Child, before: Gauges, length: Duration) -> Result<Vec<Gauges>> {
        let (mut samples, mut began) = (Vec::new(), None::<Instant>);
        while tester.try_wait()?.is_none() && began.is_none_or(|at| at.elapsed() < length) {
            // A sample that fails costs a point of the chart, and must not cost the hour.
            match self.read() {
                Ok(now) if now.messages > before.messages => {
                    let seconds = began.get_or_insert_with(Instant::now).elapsed().as_secs_f64();
                    let tester_mib = machine::anonymous_mib(tester.id()).unwrap_or(0.0);
                    let sample = Gauges { seconds, tester_mib, ..now };
                    if samples.len() % 12 == 0 {
                        eprintln!("{}", table::row(&format!("{seconds:.0} s"), &[sample]));
                    }
                    samples.push(sample);
                }
                Ok(_) => {}
                Err(error) => eprintln!("no sample: {error:#}"),
            }
            sleep((length / SAMPLES).max(Duration::from_millis(100)));
        }
        Ok(samples)
    }

    /// The first reading that fits, or the last that there was patience for.
    fn once(&self, fits: impl Fn(&Gauges) -> bool) -> Result<Gauges> {
        let began = Instant::now();
        loop {
            sleep(Duration::from_millis(200));
            let now = self.read();
            if now.as_ref().is_ok_and(&fits) || began.elapsed() > PATIENCE {
                return now;
            }
        }
    }

    fn read(&self) -> Result<Gauges> {
        let request = ureq::get(format!("{}/metrics", self.server.url));
        let request = request.config().proxy(None).timeout_global(Some(PATIENCE / 6)).build();
        let page =
            request.header("authorization", &self.token).call()?.body_mut().read_to_string()?;
        let gauge = |name: &str| figure(&page, name).with_context(|| format!("no metric {name}"));
        let connections =
            TRANSPORTS.map(|over| format!("lectern_connections{{transport=\"{over}\"}}"));
        let wal = fs::metadata(self.data.join("lectern.db-wal")).map_or(0, |file| file.len());
        Ok(Gauges {
            connections: connections.iter().map(|name| gauge(name)).sum::<Result<_>>()?,
            rooms: gauge("lectern_rooms")?,
            messages: gauge("lectern_messages_total")?,
            resident_mib: gauge("process_resident_memory_bytes")? / MIB,
            memory_mib: machine::anonymous_mib(self.server.pid())
                .context("cannot read its memory")?,
            tasks: gauge("lectern_tasks")?,
            descriptors: gauge("process_open_fds")?,
            wal_mib: wal as f64 / MIB,
            ..Gauges::default()
        })
    }
}
