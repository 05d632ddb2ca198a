//! What this process uses of its machine. Only Linux says.

#[cfg(target_os = "linux")]
pub fn cpu_seconds() -> Option<f64> {
    let cpu = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    Some(cpu.tv_sec as f64 + cpu.tv_nsec as f64 / 1e9)
}

#[cfg(target_os = "linux")]
pub fn resident_bytes() -> Option<u64> {
    let statm = std::fs::read_to_string("/proc/self/statm").ok()?;
    Some(statm.split(' ').nth(1)?.parse::<u64>().ok()? * rustix::param::page_size() as u64)
}

/// Since Linux 6.2 the folder's size is the count, which then takes no descriptor to read.
pub fn open_files() -> Option<u64> {
    match std::fs::metadata("/proc/self/fd").map(|folder| folder.len()) {
        Ok(count @ 1..) => Some(count),
        _ => std::fs::read_dir("/proc/self/fd").ok().map(|all| all.count() as u64 - 1),
    }
}

#[cfg(target_os = "linux")]
pub fn most_files() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::Nofile).current
}

#[cfg(not(target_os = "linux"))]
pub fn cpu_seconds() -> Option<f64> {
    None
}

#[cfg(not(target_os = "linux"))]
pub fn resident_bytes() -> Option<u64> {
    None
}

#[cfg(not(target_os = "linux"))]
pub fn most_files() -> Option<u64> {
    None
}
