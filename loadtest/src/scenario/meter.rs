//! Reads the CPU time and memory of the tester and of the server.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::lectern::Api;
use crate::options::Options;
use crate::report::{Point, Report, Server, Spread, Stage};

const BUSY: f64 = 0.9;
/// `/proc` counts time in these on every architecture in use.
const TICKS_A_SECOND: f64 = 100.0;

pub enum Meter<'a> {
    Blind,
    Process(i32),
    Metrics(&'a Api, &'a str),
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub at: Instant,
    pub tester_cpu: f64,
    pub server: Option<Usage>,
}

#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu: f64,
    pub memory: u64,
    pub deliveries: Option<f64>,
    pub flush_writes: Option<f64>,
}

/// The points of a run, one for each stretch of `between`.
pub struct Timeline<'a> {
    pub meter: Meter<'a>,
    pub began: Instant,
    pub points: Vec<Point>,
    between: Duration,
    /// With the deliveries until then.
    last: (Reading, u64),
}

impl<'a> Timeline<'a> {
    pub fn new(meter: Meter<'a>, before: Reading, between: Duration) -> Self {
        Self { meter, began: before.at, points: Vec::new(), between, last: (before, 0) }
    }

    /// Adds a point if one is due, and only then asks for the `delays` since the last.
    pub fn note(
        &mut self,
        stage: Stage,
        viewers: u64,
        deliveries: u64,
        delays: impl FnOnce() -> Option<Spread>,
    ) {
        let (last, delivered) = self.last;
        if last.at.elapsed() < self.between {
            return;
        }
        let (delays, now) = (delays(), self.meter.read());
        let span = (now.at - last.at).as_secs_f64();
        self.points.push(Point {
            stage,
            viewers,
            seconds: (now.at - self.began).as_secs_f64(),
            deliveries_per_second: ((deliveries - delivered) as f64 / span).round(),
            p50_ms: delays.map(|delays| delays.p50),
            p99_ms: delays.map(|delays| delays.p99),
            tester_cores: (now.tester_cpu - last.tester_cpu) / span,
            server_cores: (now.server.zip(last.server))
                .map(|(now, last)| (now.cpu - last.cpu).max(0.0) / span),
            server_memory_bytes: now.server.map(|server| server.memory),
        });
        self.last = (now, deliveries);
    }
}

/// Before the first join, after the last, and at both ends of the measured time.
pub struct Readings {
    pub before: Reading,
    pub joined: Reading,
    pub first: Reading,
    pub last: Reading,
}

impl Readings {
    /// Adds CPU and memory to a report that has its timeline.
    pub fn enter(self, report: &mut Report, threads: u16, has_run: bool) {
        let Readings { before, joined, first, last } = self;
        let window = (last.at - first.at).as_secs_f64().max(1e-6);
        let usable =
            std::thread::available_parallelism().map_or(1, usize::from).min(threads.into());
        report.tester.cpu_seconds = last.tester_cpu - first.tester_cpu;
        report.tester.cores = report.tester.cpu_seconds / window;
        report.tester.was_the_limit = has_run && report.tester.cores > BUSY * usable as f64;
        if let [Some(before), Some(joined), Some(first), Some(last)] =
            [before, joined, first, last].map(|reading| reading.server)
        {
            let growth = |from: Option<f64>, to: Option<f64>| Some((to? - from?) as u64);
            let memories = report.timeline.iter().filter_map(|point| point.server_memory_bytes);
            report.server = Some(Server {
                cpu_seconds: last.cpu - first.cpu,
                cores: (last.cpu - first.cpu) / window,
                window_seconds: window,
                memory_before_bytes: before.memory,
                memory_joined_bytes: joined.memory,
                memory_end_bytes: last.memory,
                memory_peak_bytes: memories.fold(joined.memory.max(last.memory), u64::max),
                memory_per_viewer_bytes: (last.memory as f64 - before.memory as f64)
                    / report.joined.max(1) as f64,
                deliveries: growth(first.deliveries, last.deliveries),
                flush_writes: growth(first.flush_writes, last.flush_writes),
            });
        }
    }
}

impl<'a> Meter<'a> {
    pub fn new(options: &'a Options, api: Option<&'a Api>) -> Result<Meter<'a>> {
        if let Some(pid) = options.server_pid {
            ensure!(
                Meter::Process(pid).usage().is_some(),
                "cannot read process {pid}: see --server-pid"
            );
            return Ok(Meter::Process(pid));
        }
        if let Some(token) = &options.metrics_token {
            let api = api.context("--metrics-token needs --target lectern")?;
            api.metrics(token)?;
            return Ok(Meter::Metrics(api, token));
        }
        let listed = || {
            let text = std::fs::read(options.data.as_ref()?.join("listening.json")).ok()?;
            serde_json::from_slice::<serde_json::Value>(&text).ok()?["pid"]
                .as_i64()?
                .try_into()
                .ok()
        };
        Ok(listed().map_or(Meter::Blind, Meter::Process))
    }

    pub fn read(&self) -> Reading {
        Reading {
            server: self.usage(),
            at: Instant::now(),
            tester_cpu: cpu_seconds(0).unwrap_or(0.0),
        }
    }

    fn usage(&self) -> Option<Usage> {
        match *self {
            Meter::Blind => None,
            Meter::Process(pid) => {
                let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
                Some(Usage {
                    cpu: cpu_seconds(pid)? + children_cpu_seconds(pid),
                    memory: figure(&status, "VmRSS:")? as u64 * 1024,
                    deliveries: None,
                    flush_writes: None,
                })
            }
            Meter::Metrics(api, token) => {
                let text = api.metrics(token).ok()?;
                Some(Usage {
                    cpu: figure(&text, "process_cpu_seconds_total")?,
                    memory: figure(&text, "process_resident_memory_bytes")? as u64,
                    deliveries: figure(&text, "lectern_deliveries_total"),
                    flush_writes: figure(&text, "lectern_flush_writes_total"),
                })
            }
        }
    }
}

/// The number after `name`, in Prometheus's text or a file of `/proc`.
pub fn figure(text: &str, name: &str) -> Option<f64> {
    text.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok())
}

/// Of those that run, such as the server's ffmpeg, and of those that have ended.
fn children_cpu_seconds(pid: i32) -> f64 {
    let read = |path| std::fs::read_to_string(path).unwrap_or_default();
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let running: String = threads.map(|thread| read(thread.path().join("children"))).collect();
    let running = running.split_whitespace().filter_map(|child| cpu_seconds(child.parse().ok()?));
    let stat = read(format!("/proc/{pid}/stat").into());
    // `cutime` and `cstime`, counted from the end of the name, which may hold spaces.
    let ended = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(13).take(2);
    running.sum::<f64>()
        + ended.filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / TICKS_A_SECOND
}

/// Of a process, or of this one for 0. Unlike `/proc`, the clock is exact and counts ended threads.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn cpu_seconds(pid: i32) -> Option<f64> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call only writes to a local of the type that it expects.
    let was_read = unsafe {
        libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    was_read.then(|| time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
}

#[cfg(not(target_os = "linux"))]
pub fn cpu_seconds(_pid: i32) -> Option<f64> {
    None
}
