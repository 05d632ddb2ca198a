//! The bytes of stored files: in the data folder, or in an S3-compatible bucket.

use std::ops::Range;
use std::path::Path;
use std::time::Duration;
use std::{fmt, io};

use bytes::Bytes;
use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::local::LocalFileSystem;
use object_store::path::Path as Location;
use object_store::{ClientOptions, GetOptions, ObjectStore, ObjectStoreExt, RetryConfig};
use serde::{Deserialize, Serialize};
use tokio::fs::File;
use tokio::io::AsyncReadExt;

/// The folder of the data folder, and the prefix in the bucket.
pub const FILES: &str = "files";
/// The most that one upload to the bucket holds in memory. S3 takes no part under 5 MiB.
const PART_BYTES: u64 = 5 << 20;
const ANSWERS_WITHIN: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Local,
    S3,
}

pub struct Bucket {
    /// Names the bucket too if its host begins with the bucket's name.
    pub endpoint: String,
    pub name: String,
    pub region: String,
    pub access_key: String,
    pub secret_key: String,
}

impl fmt::Debug for Bucket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at {}", self.name, self.endpoint)
    }
}

impl Bucket {
    /// The keys are always given, so the library never looks for any of its own.
    pub(crate) fn connect(&self) -> object_store::Result<AmazonS3> {
        // No limit on a whole request, since a download goes at its reader's pace.
        let client = (ClientOptions::new().with_allow_http(true).with_timeout_disabled())
            .with_read_timeout(ANSWERS_WITHIN);
        AmazonS3Builder::new()
            .with_endpoint(&self.endpoint)
            .with_virtual_hosted_style_request(self.endpoint.contains(&format!("//{}.", self.name)))
            .with_bucket_name(&self.name)
            .with_region(&self.region)
            .with_access_key_id(&self.access_key)
            .with_secret_access_key(&self.secret_key)
            .with_disable_bulk_delete(true)
            .with_client_options(client)
            .with_retry(RetryConfig { max_retries: 2, ..RetryConfig::default() })
            .build()
    }
}

pub struct Objects {
    local: LocalFileSystem,
    s3: Option<AmazonS3>,
    /// The nodes of a cluster keep local files in the bucket too, so that all of them can read them.
    shared: bool,
}

fn location(key: &str) -> Location {
    Location::from_iter([FILES, key])
}

impl Objects {
    pub fn open(data: &Path, bucket: Option<&Bucket>, clustered: bool) -> io::Result<Self> {
        let local = LocalFileSystem::new_with_prefix(data)?.with_fsync(true);
        let s3 = bucket.map(Bucket::connect).transpose()?;
        Ok(Self { local, shared: clustered && s3.is_some(), s3 })
    }

    /// The bucket, if there is one.
    pub fn preferred(&self) -> Place {
        if self.s3.is_some() { Place::S3 } else { Place::Local }
    }

    fn at(&self, place: Place) -> io::Result<&dyn ObjectStore> {
        match (place, &self.s3) {
            (Place::Local, _) => Ok(&self.local),
            (Place::S3, Some(s3)) => Ok(s3),
            (Place::S3, None) => Err(io::Error::other("the file is in S3, and no bucket is set")),
        }
    }

    /// `spooled` is a file's path within the data folder. It is durable when this returns.
    pub async fn put(&self, place: Place, key: &str, spooled: &str) -> io::Result<()> {
        let place = if self.shared { Place::S3 } else { place };
        let (store, from, to) = (self.at(place)?, Location::from(spooled), location(key));
        let mut options = File::options();
        let path = self.local.path_to_filesystem(&from)?;
        let file = options.read(true).write(true).open(path).await?;
        if place == Place::Local {
            file.sync_all().await?;
            return Ok(store.rename(&from, &to).await?);
        }
        upload(store, &to, file).await
    }

    /// Moves a local file into the bucket, if this is a cluster that has one.
    pub async fn share(&self, key: &str) -> io::Result<()> {
        if self.shared {
            self.put(Place::S3, key, &format!("{FILES}/{key}")).await?;
            remove(&self.local, key).await?;
        }
        Ok(())
    }

    pub async fn read(&self, place: Place, key: &str, range: Range<u64>) -> io::Result<Pieces> {
        let location = location(key);
        let in_bucket = match fetch(self.at(place)?, &location, range.clone()).await {
            Err(error) if error.kind() == io::ErrorKind::NotFound && place == Place::Local => {
                fetch(self.s3.as_ref().ok_or(error)?, &location, range.clone()).await
            }
            found if place == Place::Local => return found,
            found => found,
        };
        let (pieces, s3) = (in_bucket?, self.s3.clone().ok_or(io::ErrorKind::NotFound)?);
        let download = Download { s3, location, asked_from: range.start, left: range, pieces };
        Ok(futures_util::stream::try_unfold(download, Download::next).boxed())
    }

    pub async fn delete(&self, place: Place, key: &str) -> io::Result<()> {
        let was_there = remove(self.at(place)?, key).await?;
        match &self.s3 {
            Some(s3) if place == Place::Local && !was_there => remove(s3, key).await.map(drop),
            _ => Ok(()),
        }
    }
}

/// Says whether it was there, as far as the store tells.
async fn remove(store: &dyn ObjectStore, key: &str) -> io::Result<bool> {
    match store.delete(&location(key)).await {
        Err(object_store::Error::NotFound { .. }) => Ok(false),
        deleted => Ok(deleted.map(|()| true)?),
    }
}

pub(crate) async fn upload(
    store: &dyn ObjectStore,
    to: &Location,
    mut file: File,
) -> io::Result<()> {
    let mut part = next_part(&mut file).await?;
    if (part.len() as u64) < PART_BYTES {
        store.put(to, part.into()).await?;
        return Ok(());
    }
    let mut upload = store.put_multipart(to).await?;
    let sent = async {
        while !part.is_empty() {
            upload.put_part(part.into()).await?;
            part = next_part(&mut file).await?;
        }
        upload.complete().await?;
        Ok(())
    };
    let sent = sent.await;
    if sent.is_err() {
        _ = upload.abort().await;
    }
    sent
}

type Pieces = BoxStream<'static, io::Result<Bytes>>;

async fn fetch(
    store: &dyn ObjectStore,
    location: &Location,
    range: Range<u64>,
) -> io::Result<Pieces> {
    let found = store.get_opts(location, GetOptions::new().with_range(Some(range))).await?;
    Ok(found.into_stream().map_err(io::Error::from).boxed())
}

/// The library mends a broken download only twice, and only in its first three minutes. A slow
/// reader's takes longer, so it is taken up again for as long as each try brings something.
struct Download {
    s3: AmazonS3,
    location: Location,
    asked_from: u64,
    left: Range<u64>,
    pieces: Pieces,
}

impl Download {
    async fn next(mut self) -> io::Result<Option<(Bytes, Self)>> {
        while !self.left.is_empty() {
            match self.pieces.next().await.unwrap_or(Err(io::ErrorKind::UnexpectedEof.into())) {
                Ok(bytes) => {
                    self.left.start += bytes.len() as u64;
                    return Ok(Some((bytes, self)));
                }
                Err(error) if self.left.start == self.asked_from => return Err(error),
                Err(_) => {
                    self.asked_from = self.left.start;
                    self.pieces = fetch(&self.s3, &self.location, self.left.clone()).await?;
                }
            }
        }
        Ok(None)
    }
}

async fn next_part(file: &mut File) -> io::Result<Vec<u8>> {
    let mut part = Vec::new();
    file.take(PART_BYTES).read_to_end(&mut part).await?;
    Ok(part)
}
