//! A reel's pictures and sound, which need not be beside its index.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

/// Its calls wait for the network.
pub trait Remote: Send + Sync {
    fn read(&self, range: &Range<u64>) -> io::Result<Vec<u8>>;
}

pub enum Media {
    File(File),
    Remote(Arc<dyn Remote>),
}

impl Media {
    pub(super) fn read(&self, range: &Range<u64>) -> io::Result<Vec<u8>> {
        match self {
            Self::File(file) => super::read_range(file, range),
            Self::Remote(remote) => remote.read(range),
        }
    }
}
