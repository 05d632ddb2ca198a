//! What a room holds for its audience: courseware and photos. The bytes are elsewhere.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Phrase, Refusal, Time};

/// Counts up, and is never used again.
pub type FileId = i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = PhotoSize)]
pub struct Photo {
    pub width: u32,
    pub height: u32,
    #[serde(skip)]
    pub thumbnail: FileId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct RoomFile {
    #[schema(value_type = i64)]
    pub file_id: FileId,
    pub name: String,
    /// In bytes.
    pub size: u64,
    pub at: Time,
    /// Courseware has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub photo: Option<Photo>,
    /// It has been shown as slides, so replays would miss it.
    pub shown: bool,
}

impl RoomFile {
    pub fn new(file_id: FileId, name: String, size: u64, at: Time) -> Self {
        Self { file_id, name, size, at, photo: None, shown: false }
    }

    pub fn kind(&self) -> FileKind {
        if self.photo.is_some() { FileKind::Photo } else { FileKind::Courseware }
    }

    pub fn is_pdf(&self) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, suffix)| suffix.eq_ignore_ascii_case("pdf"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Courseware,
    Photo,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ShelfRecord {
    /// A new file, or a change to one.
    Put(Box<RoomFile>),
    Dropped(Vec<FileId>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shelf(Arc<BTreeMap<FileId, RoomFile>>);

impl FromIterator<RoomFile> for Shelf {
    fn from_iter<I: IntoIterator<Item = RoomFile>>(files: I) -> Self {
        Self(Arc::new(files.into_iter().map(|file| (file.file_id, file)).collect()))
    }
}

impl Shelf {
    pub const MOST_FILES: usize = 200;
    pub const MOST_PHOTOS: usize = 1_000;
    pub const MOST_BYTES: u64 = 4 << 30;

    pub fn apply(&mut self, record: &ShelfRecord) {
        let files = Arc::make_mut(&mut self.0);
        match record {
            ShelfRecord::Put(file) => _ = files.insert(file.file_id, RoomFile::clone(file)),
            ShelfRecord::Dropped(ids) => ids.iter().for_each(|id| _ = files.remove(id)),
        }
    }

    pub fn get(&self, file_id: FileId) -> Option<&RoomFile> {
        self.0.get(&file_id)
    }

    pub fn courseware(&self, file_id: FileId) -> Option<&RoomFile> {
        self.get(file_id).filter(|file| file.photo.is_none())
    }

    pub fn files(&self) -> impl Iterator<Item = &RoomFile> {
        self.0.values()
    }

    /// Newest first.
    pub fn listed(&self, kind: FileKind) -> impl Iterator<Item = &RoomFile> {
        self.0.values().rev().filter(move |file| file.kind() == kind)
    }

    pub fn bytes(&self) -> u64 {
        self.0.values().fold(0, |sum, file| sum.saturating_add(file.size))
    }

    pub fn check_space(&self, kind: FileKind, size: u64) -> Result<(), Refusal> {
        let (most, chinese, english) = match kind {
            FileKind::Courseware => (Self::MOST_FILES, "个课件", "files"),
            FileKind::Photo => (Self::MOST_PHOTOS, "张照片", "photos"),
        };
        let (chinese, english) = if self.listed(kind).count() >= most {
            (format!("{most} {chinese}"), format!("{most} {english}"))
        } else if self.bytes().saturating_add(size) > Self::MOST_BYTES {
            let most = Self::MOST_BYTES >> 30;
            (format!("{most} GB 的课件和照片"), format!("{most} GB of files and photos"))
        } else {
            return Ok(());
        };
        Err(Refusal::ShelfFull(Phrase::new(
            format!("一个直播间最多保存 {chinese}，请先删除一些"),
            format!("A room holds at most {english}. Delete some first."),
        )))
    }
}
