//! What the nodes of a cluster keep in the bucket beside stored files, under the paths that it
//! would have in a data folder.

use std::io;
use std::ops::Range;

use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt};
use object_store::aws::AmazonS3;
use object_store::path::Path as Location;
use object_store::{ObjectStore, ObjectStoreExt};

use crate::Bucket;

const DELETIONS_AT_ONCE: usize = 8;

/// Clones share their connections.
#[derive(Clone)]
pub struct Vault(AmazonS3);

impl Vault {
    pub fn open(bucket: &Bucket) -> io::Result<Self> {
        Ok(Self(bucket.connect()?))
    }

    /// Readers get the old bytes or the new, never a part.
    pub async fn put(&self, path: &str, bytes: Bytes) -> io::Result<()> {
        self.0.put(&Location::from(path), bytes.into()).await?;
        Ok(())
    }

    pub async fn put_file(&self, path: &str, file: tokio::fs::File) -> io::Result<()> {
        crate::objects::upload(&self.0, &Location::from(path), file).await
    }

    /// `None` if there is no such object.
    pub async fn size(&self, path: &str) -> io::Result<Option<u64>> {
        match self.0.head(&Location::from(path)).await {
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            found => Ok(Some(found?.size)),
        }
    }

    pub async fn read(&self, path: &str, range: Range<u64>) -> io::Result<Bytes> {
        let wanted = range.end - range.start;
        let bytes = self.0.get_range(&Location::from(path), range).await?;
        (bytes.len() as u64 == wanted).then_some(bytes).ok_or(io::ErrorKind::UnexpectedEof.into())
    }

    /// The names of the folders in `folder`.
    pub async fn folders(&self, folder: &str) -> io::Result<Vec<String>> {
        let found = self.0.list_with_delimiter(Some(&Location::from(folder))).await?;
        Ok(found.common_prefixes.iter().filter_map(Location::filename).map(Into::into).collect())
    }

    pub async fn remove_folder(&self, folder: &str) -> io::Result<()> {
        let all: Vec<_> = self.0.list(Some(&Location::from(folder))).try_collect().await?;
        let remove =
            async |object: object_store::ObjectMeta| match self.0.delete(&object.location).await {
                Err(object_store::Error::NotFound { .. }) => Ok(()),
                deleted => deleted,
            };
        let removals = Vec::from_iter(all.into_iter().map(remove));
        let mut removals = futures_util::stream::iter(removals).buffer_unordered(DELETIONS_AT_ONCE);
        while removals.try_next().await?.is_some() {}
        Ok(())
    }
}
