//! A reel is a video on disk: a recording, or an upload that has been prepared.
//!
//! It is a folder of files that only grow. `media` holds init segments and fragments from time 0,
//! `tables` a copy of each fragment's `moof`, and `index` a line for each fragment. A line is
//! written only when what it names is on disk, so the index alone says how far a reel goes.
//! `docs/recordings.md` gives the format, which every later version must still open.

mod download;
mod import;
mod index;
mod media;
mod playlist;
mod playout;
#[cfg(test)]
mod tests;
mod writer;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

pub use self::download::Mp4Header;
pub use self::import::{Import, ImportError, Upload};
pub use self::index::Timeline;
use self::index::{Index, Line};
pub use self::media::{Media, Remote};
pub use self::playlist::piece_named;
pub use self::playout::play;
pub use self::writer::{Recorder, Take};
use crate::fmp4::{self, Formats};
use crate::frame::span;

pub const MEDIA: &str = "media";
pub const TABLES: &str = "tables";
pub const INDEX: &str = "index";

/// How far a reel goes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// Fragments, each of half a second at most.
    pub cuts: u64,
    /// Of the media file.
    pub bytes: u64,
    pub duration: Duration,
}

/// A reel as far as it went when it was opened. Its calls wait for the disk.
pub struct Reel {
    folder: PathBuf,
    index: Index,
    last: Option<Line>,
    remote: Option<Arc<dyn Remote>>,
}

impl Reel {
    pub fn open(folder: &Path) -> io::Result<Self> {
        let mut index = Index::new(File::open(folder.join(INDEX))?)?;
        let last = index.drop_torn_tail(|_| true)?;
        Ok(Self { folder: folder.to_owned(), index, last, remote: None })
    }

    /// For a folder that has only the index and the tables.
    pub fn with_media(self, remote: Arc<dyn Remote>) -> Self {
        Self { remote: Some(remote), ..self }
    }

    /// Its files and how much of each counts, in an order in which a copy is never short of what
    /// its index names.
    pub fn lengths(&self) -> [(&'static str, u64); 3] {
        let Some(last) = &self.last else { return [(MEDIA, 0), (TABLES, 0), (INDEX, 0)] };
        [(MEDIA, last.media.end), (TABLES, last.tables_end), (INDEX, self.index.bytes())]
    }

    /// The reel as it was when it had this many cuts.
    pub fn first_cuts(mut self, cuts: u64) -> io::Result<Self> {
        self.index.lines = self.index.lines.min(cuts);
        self.last = self.index.drop_torn_tail(|_| true)?;
        Ok(self)
    }

    pub fn extent(&self) -> Extent {
        extent(self.index.lines, self.last.as_ref())
    }

    pub fn media(&self) -> io::Result<Media> {
        match &self.remote {
            Some(remote) => Ok(Media::Remote(remote.clone())),
            None => File::open(self.folder.join(MEDIA)).map(Media::File),
        }
    }

    pub fn timeline(self) -> Timeline {
        Timeline(self.index)
    }
}

fn extent(cuts: u64, last: Option<&Line>) -> Extent {
    last.map_or_else(Extent::default, |last| Extent {
        cuts,
        bytes: last.media.end,
        duration: span(last.end()),
    })
}

/// Runs work that waits for the disk away from the threads that serve sockets.
pub async fn on_disk<T: Send + 'static>(
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    tokio::task::spawn_blocking(work).await?
}

fn read_range(mut file: &File, range: &Range<u64>) -> io::Result<Vec<u8>> {
    let wanted = range.end - range.start;
    // The length may come from a damaged file, so it is not trusted with an allocation.
    let mut bytes = Vec::with_capacity(wanted.min(1 << 20) as usize);
    file.seek(SeekFrom::Start(range.start))?;
    file.take(wanted).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == wanted { Ok(bytes) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

fn formats_of(init: &[u8]) -> io::Result<Formats> {
    fmp4::read_init(init).ok_or_else(|| damaged("an init segment"))
}

fn damaged(part: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("{part} of the reel is damaged"))
}

fn millis(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}
