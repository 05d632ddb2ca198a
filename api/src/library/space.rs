//! Keeps videos within the quota, and away from the disk's last bytes, which the database needs.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use lectern_rooms::VideoId;
use parking_lot::Mutex;

use super::Trouble;
use crate::settings::Settings;

pub struct Space {
    folder: PathBuf,
    quota: u64,
    reserve: u64,
    tally: Mutex<Tally>,
}

struct Tally {
    /// Every video that has a row, or is about to.
    sizes: HashMap<VideoId, u64>,
    used: u64,
    /// Since the last count. Their rows may be behind.
    changed: HashSet<VideoId>,
}

impl Space {
    pub fn new(settings: &Settings, folder: PathBuf, sizes: Vec<(VideoId, u64)>) -> Self {
        let used = sizes.iter().map(|(_, bytes)| bytes).sum();
        let (sizes, changed) = (sizes.into_iter().collect(), HashSet::new());
        let tally = Mutex::new(Tally { sizes, used, changed });
        Self { folder, quota: settings.recording_quota, reserve: settings.disk_reserve, tally }
    }

    pub fn recount(&self, stored: Vec<(VideoId, u64)>) {
        let Tally { sizes, used, changed } = &mut *self.tally.lock();
        let ours = std::mem::replace(sizes, stored.into_iter().collect());
        sizes.extend(changed.drain().filter_map(|id| Some((id, *ours.get(&id)?))));
        *used = sizes.values().sum();
    }

    pub fn used(&self) -> u64 {
        self.tally.lock().used
    }

    pub fn knows(&self, id: VideoId) -> bool {
        self.tally.lock().sizes.contains_key(&id)
    }

    /// Sets `bytes` aside for a new video.
    pub fn claim(&self, bytes: u64) -> Result<VideoId, Trouble> {
        self.check_disk(bytes)?;
        let mut tally = self.tally.lock();
        if tally.used + bytes > self.quota {
            return Err(Trouble::Quota);
        }
        loop {
            let id = VideoId(rand::random_range(10i64.pow(14)..10i64.pow(15)));
            if let Entry::Vacant(free) = tally.sizes.entry(id) {
                free.insert(bytes);
                tally.used += bytes;
                tally.changed.insert(id);
                return Ok(id);
            }
        }
    }

    pub fn resize(&self, id: VideoId, bytes: u64) {
        let Tally { sizes, used, changed } = &mut *self.tally.lock();
        if let Some(size) = sizes.get_mut(&id) {
            changed.insert(id);
            *used = *used - std::mem::replace(size, bytes) + bytes;
        }
    }

    pub fn free(&self, id: VideoId) {
        let mut tally = self.tally.lock();
        tally.changed.remove(&id);
        tally.used -= tally.sizes.remove(&id).unwrap_or(0);
    }

    /// Whether a video may grow.
    pub fn check(&self) -> Result<(), Trouble> {
        self.check_disk(0)?;
        if self.used() < self.quota { Ok(()) } else { Err(Trouble::Quota) }
    }

    pub fn check_disk(&self, wanted: u64) -> Result<(), Trouble> {
        match lectern_media::free_bytes(&self.folder) {
            Some(free) if free < self.reserve.saturating_add(wanted) => Err(Trouble::DiskFull),
            _ => Ok(()),
        }
    }
}
