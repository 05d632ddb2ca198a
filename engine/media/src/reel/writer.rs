//! Appends to a reel.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use parking_lot::Mutex;

use super::index::{HEADING, Index, Line};
use super::{
    Extent, INDEX, MEDIA, TABLES, damaged, extent, formats_of, millis, on_disk, read_range,
};
use crate::fmp4::{self, Cut, Formats};
use crate::frame::{AudioFormat, Ticks};

/// About this much is lost when the server is killed.
const SYNC_EVERY: Duration = Duration::from_secs(2);
/// Bytes of lines that may wait for a sync, which only a source faster than the clock reaches.
const WAITING_BYTES: usize = 64 * 1024;

/// What became of a cut.
#[derive(Debug, PartialEq)]
pub enum Take {
    Written,
    /// The reel has it already, or it follows a break and does not begin with a key frame.
    Skipped,
    /// One MP4 track cannot hold both its sound and the reel's, so it needs a reel of its own.
    OtherSound,
}

/// The one writer of a reel. After an error, open the reel again: that drops the torn tail.
pub struct Recorder {
    writer: Arc<Mutex<Writer>>,
    extent: Extent,
}

impl Recorder {
    /// Begins a reel in a folder that exists, or goes on with the one that is there.
    pub async fn open(folder: PathBuf) -> io::Result<Self> {
        let writer = on_disk(move || Writer::open(&folder)).await?;
        Ok(Self { extent: writer.extent(), writer: Arc::new(Mutex::new(writer)) })
    }

    /// The first cut can be read at once, and the others after the next sync.
    pub async fn append(&mut self, cut: Cut, wall: SystemTime) -> io::Result<Take> {
        let writer = self.writer.clone();
        let take;
        (take, self.extent) = on_disk(move || {
            let mut writer = writer.lock();
            Ok((writer.append(cut, millis(wall))?, writer.extent()))
        })
        .await?;
        Ok(take)
    }

    /// `append` syncs by itself every two seconds. This is for a pause, and for the end.
    pub async fn sync(&mut self) -> io::Result<()> {
        let writer = self.writer.clone();
        on_disk(move || writer.lock().sync()).await
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }
}

struct Writer {
    media: File,
    tables: File,
    index: Index,
    last: Option<Line>,
    formats: Option<Formats>,
    /// Where the source's next cut starts, if there is no break.
    expected: Option<Ticks>,
    waiting: String,
    synced_at: Instant,
}

impl Writer {
    fn open(folder: &Path) -> io::Result<Self> {
        let open =
            |name| OpenOptions::new().read(true).append(true).create(true).open(folder.join(name));
        let (media, tables, mut index) = (open(MEDIA)?, open(TABLES)?, Index::new(open(INDEX)?)?);
        let (media_bytes, tables_bytes) = (media.metadata()?.len(), tables.metadata()?.len());
        let last = index.drop_torn_tail(|line| {
            line.media.end <= media_bytes && line.tables_end <= tables_bytes
        })?;
        index.file.set_len(if last.is_some() { index.bytes() } else { 0 })?;
        media.set_len(last.as_ref().map_or(0, |line| line.media.end))?;
        tables.set_len(last.as_ref().map_or(0, |line| line.tables_end))?;
        #[cfg(unix)]
        for folder in folder.ancestors().take(2) {
            File::open(folder)?.sync_all()?;
        }
        Ok(Self {
            formats: last
                .as_ref()
                .map(|line| formats_of(&read_range(&media, &line.init)?))
                .transpose()?,
            waiting: if last.is_some() { String::new() } else { HEADING.to_owned() },
            expected: None,
            synced_at: Instant::now(),
            media,
            tables,
            index,
            last,
        })
    }

    fn extent(&self) -> Extent {
        extent(self.index.lines, self.last.as_ref())
    }

    fn append(&mut self, cut: Cut, wall: u64) -> io::Result<Take> {
        if self.formats.as_ref().is_some_and(|have| !one_track(&have.audio, &cut.formats.audio)) {
            return Ok(Take::OtherSound);
        }
        let repeated = self.expected.is_some_and(|expected| cut.start < expected)
            && self.last.as_ref().is_some_and(|last| wall <= last.wall);
        if repeated || self.expected != Some(cut.start) && !cut.independent() {
            return Ok(Take::Skipped);
        }
        self.expected = Some(cut.start + cut.duration);
        let last = self.last.as_ref();
        let start = last.map_or(0, Line::end);
        let by = start - cut.start;
        let cut = cut.shifted(by);

        let mut end = last.map_or(0, |line| line.media.end);
        let mut write = |bytes: &[u8]| -> io::Result<Range<u64>> {
            (&self.media).write_all(bytes)?;
            end += bytes.len() as u64;
            Ok(end - bytes.len() as u64..end)
        };
        let init = match last {
            Some(line) if self.formats.as_ref() == Some(&cut.formats) => line.init.clone(),
            _ => write(&fmp4::init(&cut.formats))?,
        };
        let fragment = fmp4::fragment(&cut);
        let moof_bytes = fragment.first_chunk().map(|size| u32::from_be_bytes(*size) as usize);
        let moof = moof_bytes.and_then(|bytes| fragment.get(..bytes));
        let moof = moof.ok_or_else(|| damaged("a fragment"))?;
        self.tables.write_all(moof)?;
        let line = Line {
            media: write(&fragment)?,
            init,
            tables_end: last.map_or(0, |line| line.tables_end) + moof.len() as u64,
            start,
            duration: cut.duration,
            independent: cut.independent(),
            wall: last.map_or(0, |line| line.wall).max(wall),
        };
        self.waiting += &line.text()?;
        self.index.lines += 1;
        (self.last, self.formats) = (Some(line), Some(cut.formats));

        let due = self.synced_at.elapsed() >= SYNC_EVERY || self.waiting.len() >= WAITING_BYTES;
        if due || self.index.lines == 1 {
            self.sync()?;
        }
        Ok(Take::Written)
    }

    fn sync(&mut self) -> io::Result<()> {
        // Taken first: after a failed sync the data may be gone, though a second one would pass.
        let lines = std::mem::take(&mut self.waiting);
        if !lines.is_empty() {
            self.media.sync_data()?;
            self.tables.sync_data()?;
            self.index.file.write_all(lines.as_bytes())?;
            self.index.file.sync_data()?;
        }
        self.synced_at = Instant::now();
        Ok(())
    }
}

fn one_track(one: &AudioFormat, other: &AudioFormat) -> bool {
    (one.codec(), one.sample_rate()) == (other.codec(), other.sample_rate())
}
