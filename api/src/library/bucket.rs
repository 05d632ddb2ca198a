//! Reels in the bucket, which is where a cluster keeps them.
//!
//! Each file of a reel is cut into blocks, as `videos/ID/FILE/NUMBER`. Since the files only grow, a
//! recording is sent while it runs, by writing its last block again. To read a reel, a node copies
//! its index and tables to its own disk, and asks for the media by range.

use std::collections::HashMap;
use std::io::{self, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use lectern_media::reel::{INDEX, MEDIA, Reel, Remote, TABLES, on_disk};
use lectern_rooms::VideoId;
use lectern_storage::Vault;
use parking_lot::Mutex;
use tokio::fs::{self, File};
use tokio::io::{AsyncReadExt, AsyncSeekExt, AsyncWriteExt};
use tokio::runtime::Handle;

use crate::data_folder::VIDEOS;

/// Part of the format.
const BLOCK: u64 = 1 << 20;
const BLOCKS_AT_ONCE: usize = 4;
/// After this, the bucket is asked whether the reel has grown.
const FRESH_FOR: Duration = Duration::from_secs(1);
const COPY_KEPT: Duration = Duration::from_hours(1);

type Locked<T> = Mutex<HashMap<VideoId, Arc<tokio::sync::Mutex<T>>>>;

pub struct Reels {
    vault: Vault,
    copies: PathBuf,
    /// How much of each file is in the bucket.
    sent: Locked<[u64; 3]>,
    copied_at: Locked<Option<Instant>>,
}

fn block_path(id: VideoId, file: &str, block: u64) -> String {
    format!("{VIDEOS}/{id}/{file}/{block}")
}

impl Reels {
    pub fn new(vault: Vault, copies: PathBuf) -> Self {
        Self { vault, copies, sent: Locked::default(), copied_at: Locked::default() }
    }

    /// Sends what the reel in `folder` has gained since the last call.
    pub async fn send(&self, id: VideoId, folder: PathBuf) -> io::Result<()> {
        let sent = self.sent.lock().entry(id).or_default().clone();
        let (mut sent, opened) = (sent.lock().await, folder.clone());
        let lengths = on_disk(move || Ok(Reel::open(&opened)?.lengths())).await?;
        for ((file, length), sent) in lengths.into_iter().zip(sent.iter_mut()) {
            let blocks = if length > *sent { *sent / BLOCK..length.div_ceil(BLOCK) } else { 0..0 };
            let path = folder.join(file);
            let send = |block| self.send_block(block_path(id, file, block), &path, block, length);
            // A reader takes the index for as far as it goes, so its blocks arrive in order.
            let at_once = if file == INDEX { 1 } else { BLOCKS_AT_ONCE };
            stream::iter(blocks).map(send).buffered(at_once).try_collect::<()>().await?;
            *sent = length;
        }
        Ok(())
    }

    async fn send_block(&self, to: String, from: &Path, block: u64, length: u64) -> io::Result<()> {
        let (mut file, start) = (File::open(from).await?, block * BLOCK);
        let mut bytes = vec![0; BLOCK.min(length - start) as usize];
        file.seek(SeekFrom::Start(start)).await?;
        file.read_exact(&mut bytes).await?;
        self.vault.put(&to, bytes.into()).await
    }

    pub fn forget_sent(&self, id: VideoId) {
        self.sent.lock().remove(&id);
    }

    pub async fn open(&self, id: VideoId) -> io::Result<Reel> {
        let copied_at = self.copied_at.lock().entry(id).or_default().clone();
        let (mut copied_at, folder) = (copied_at.lock().await, self.copies.join(id.to_string()));
        if copied_at.is_none_or(|at| at.elapsed() > FRESH_FOR) {
            fs::create_dir_all(&folder).await?;
            if self.copy(id, INDEX, &folder).await? == 0 {
                return Err(io::ErrorKind::NotFound.into());
            }
            self.copy(id, TABLES, &folder).await?;
            *copied_at = Some(Instant::now());
        }
        let media = Arc::new(Reader { media: self.media(id), runtime: Handle::current() });
        on_disk(move || Ok(Reel::open(&folder)?.with_media(media))).await
    }

    /// Adds what the copy lacks, and gives its length.
    async fn copy(&self, id: VideoId, name: &str, folder: &Path) -> io::Result<u64> {
        let mut file = File::options().append(true).create(true).open(folder.join(name)).await?;
        let mut length = file.metadata().await?.len();
        loop {
            let (path, have) = (block_path(id, name, length / BLOCK), length % BLOCK);
            let size = self.vault.size(&path).await?.unwrap_or(0);
            if size > have {
                file.write_all(&self.vault.read(&path, have..size).await?).await?;
                file.flush().await?;
                length += size - have;
            }
            if size != BLOCK {
                return Ok(length);
            }
        }
    }

    pub fn media(&self, id: VideoId) -> Blocks {
        Blocks { vault: self.vault.clone(), id }
    }

    pub async fn remove(&self, id: VideoId) -> io::Result<()> {
        self.forget_sent(id);
        self.vault.remove_folder(&format!("{VIDEOS}/{id}")).await
    }

    /// Deletes the copies that nobody has read lately.
    pub async fn tidy(&self) {
        let all = Vec::from_iter(self.copied_at.lock().iter().map(|(id, at)| (*id, at.clone())));
        for (id, lock) in all {
            let mut copied_at = lock.lock().await;
            if copied_at.is_none_or(|at| at.elapsed() > COPY_KEPT) {
                *copied_at = None;
                _ = fs::remove_dir_all(self.copies.join(id.to_string())).await;
                let mut all = self.copied_at.lock();
                // The map's and this one.
                if Arc::strong_count(&lock) == 2 {
                    all.remove(&id);
                }
            }
        }
    }
}

/// One reel's media file.
pub struct Blocks {
    vault: Vault,
    id: VideoId,
}

impl Blocks {
    /// The start of the range, as far as it lies in one block.
    pub async fn read_some(&self, Range { start, end }: Range<u64>) -> io::Result<Bytes> {
        let (block, from) = (start / BLOCK, start % BLOCK);
        let within = from..BLOCK.min(from + (end - start));
        self.vault.read(&block_path(self.id, MEDIA, block), within).await
    }
}

struct Reader {
    media: Blocks,
    runtime: Handle,
}

impl Remote for Reader {
    fn read(&self, range: &Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while range.start + (bytes.len() as u64) < range.end {
            let rest = range.start + bytes.len() as u64..range.end;
            bytes.extend(self.runtime.block_on(self.media.read_some(rest))?);
        }
        Ok(bytes)
    }
}
