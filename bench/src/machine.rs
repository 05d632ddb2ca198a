//! The machine's cores, clocks and disk.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use lectern_load::scenario::figure;
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
use rustix::time::{ClockId, clock_gettime};

#[derive(Clone, Copy)]
pub struct Cores {
    pub server: usize,
    pub load: usize,
}

impl Cores {
    /// Two that we may use, and where possible not two threads of one physical core.
    pub fn choose() -> Result<Cores> {
        let allowed = sched_getaffinity(None)?;
        let allowed: Vec<_> = (0..CpuSet::MAX_CPU).filter(|core| allowed.is_set(*core)).collect();
        let [first, .., server] = allowed[..] else { bail!("the bench needs two cores") };
        let siblings = |core: usize| {
            let path = format!("/sys/devices/system/cpu/cpu{core}/topology/thread_siblings_list");
            fs::read_to_string(path).ok()
        };
        let apart = allowed.into_iter().find(|core| siblings(*core) != siblings(server));
        Ok(Cores { server, load: apart.unwrap_or(first) })
    }
}

pub fn pin_this_thread(core: usize) -> Result<()> {
    ensure!(core < CpuSet::MAX_CPU, "there is no core {core}");
    let mut cores = CpuSet::new();
    cores.set(core);
    sched_setaffinity(None, &cores).with_context(|| format!("cannot use core {core}"))
}

pub fn thread_cpu() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

pub fn describe() -> String {
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    let field = |text: &str, name: &str| {
        let value = text.lines().find_map(|line| line.strip_prefix(name)?.split_once(':'));
        value.map_or("unknown", |(_, value)| value.trim()).to_owned()
    };
    let cpus = read("/proc/cpuinfo");
    let memory = field(&read("/proc/meminfo"), "MemTotal");
    format!(
        "{}, {} cores, {:.0} GiB, Linux {}",
        field(&cpus, "model name"),
        cpus.lines().filter(|line| line.starts_with("processor")).count(),
        memory.trim_end_matches(" kB").parse().unwrap_or(0.0) / f64::from(1 << 20),
        read("/proc/sys/kernel/osrelease").split(['-', '\n']).next().unwrap_or_default(),
    )
}

/// A sync in memory is free, and would flatter Lectern.
pub fn require_disk(folder: &Path) -> Result<()> {
    const TMPFS_AND_RAMFS: [u32; 2] = [0x0102_1994, 0x8584_58f6];
    let kind = rustix::fs::statfs(folder)?.f_type as u32;
    ensure!(!TMPFS_AND_RAMFS.contains(&kind), "{} is not on a disk; see --out", folder.display());
    Ok(())
}

/// The p99, in milliseconds, of appending one event and syncing it.
pub fn sync_p99(folder: &Path, rate: u32, seconds: u32, bytes: usize) -> Result<f64> {
    let mut file = File::create(folder.join("sync"))?;
    file.sync_all()?;
    let mut times = Vec::new();
    for _ in 0..rate * seconds {
        std::thread::sleep(Duration::from_secs(1) / rate);
        let began = Instant::now();
        file.write_all(&vec![b'x'; bytes])?;
        file.sync_all()?;
        times.push(began.elapsed());
    }
    times.sort();
    Ok(times[(times.len() * 99).div_ceil(100) - 1].as_secs_f64() * 1000.0)
}

/// A process's heap and stacks, resident or swapped.
pub fn anonymous_mib(pid: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    Some((figure(&status, "RssAnon:")? + figure(&status, "VmSwap:")?) / 1024.0)
}
