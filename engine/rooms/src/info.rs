use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use unicode_segmentation::UnicodeSegmentation;
use utoipa::ToSchema;

use crate::{BroadcastId, Layout, Phrase, Refusal, Review, RoomNo, Time, UserNo, VideoId};

const NAME_CHARACTERS: usize = 60;
const DESCRIPTION_CHARACTERS: usize = 2_000;
/// They travel in every snapshot.
const MOST_CLASSES: usize = 200;
/// One character as a reader counts it can be any number of bytes, so bytes are capped too.
const TEXT_BYTES: usize = 8 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = RoomKind)]
pub enum Kind {
    Interactive,
    Ordinary,
    Pseudo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    UnderReview = 0,
    NotStarted = 1,
    Broadcasting = 2,
    Ended = 3,
    AuditFailed = 4,
}

impl Status {
    pub fn from_code(code: i64) -> Option<Self> {
        [Self::UnderReview, Self::NotStarted, Self::Broadcasting, Self::Ended, Self::AuditFailed]
            .into_iter()
            .find(|status| *status as i64 == code)
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

impl<'de> Deserialize<'de> for Status {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_code(i64::deserialize(deserializer)?).ok_or(de::Error::custom("no such status"))
    }
}

/// A room as anybody may see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = Room)]
pub struct RoomView {
    pub room_no: RoomNo,
    pub name: String,
    pub description: String,
    pub kind: Kind,
    pub lecturer_user_no: UserNo,
    pub lecturer_name: String,
    /// 0 under review, 1 not started, 2 broadcasting, 3 ended, 4 audit failed.
    #[schema(value_type = u8)]
    pub status: Status,
    pub has_password: bool,
    /// The roster's classes that it is limited to. With none, it is open to all.
    pub classes: Vec<String>,
    #[schema(required)]
    pub play_start: Option<Time>,
    #[schema(required)]
    pub play_end: Option<Time>,
    /// The latest broadcast.
    #[schema(required, value_type = Option<u32>)]
    pub broadcast_id: Option<BroadcastId>,
    /// When the latest broadcast started.
    #[schema(required)]
    pub started_at: Option<Time>,
    pub created_at: Time,
    /// Each broadcast is recorded from its start.
    pub record_always: bool,
    /// HLS is also offered at 360p and 180p, if the server has ffmpeg.
    pub lower_qualities: bool,
    /// What a pseudo room plays.
    #[schema(required)]
    pub video_id: Option<VideoId>,
    /// The broadcast on air is being recorded.
    pub recording: bool,
    /// How the broadcast on air is being mixed.
    #[schema(required)]
    pub mix: Option<Layout>,
    #[serde(skip)]
    pub review: Review,
}

/// A room with its secret. It cannot be serialised, so the secret cannot leak into an answer.
#[derive(Clone, Debug, PartialEq)]
pub struct RoomInfo {
    pub view: RoomView,
    pub password_hash: Option<String>,
}

/// What a host may set. `None` leaves a field as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoomChanges {
    pub name: Option<String>,
    pub description: Option<String>,
    pub kind: Option<Kind>,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub password_hash: Option<Option<String>>,
    pub classes: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub play_start: Option<Option<Time>>,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub play_end: Option<Option<Time>>,
    pub record_always: Option<bool>,
    pub lower_qualities: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub video_id: Option<Option<VideoId>>,
    /// Whether the site reviews rooms. That is not the host's to say.
    pub reviewed: bool,
}

/// A null clears the field, where serde would take it for one that is left out.
fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

impl RoomInfo {
    pub fn new(
        room_no: RoomNo,
        lecturer: &crate::Actor,
        settings: RoomChanges,
        now: Time,
    ) -> Result<Self, Refusal> {
        let view = RoomView {
            room_no,
            name: String::new(),
            description: String::new(),
            kind: Kind::Ordinary,
            lecturer_user_no: lecturer.user_no,
            lecturer_name: lecturer.nickname.to_string(),
            status: Status::NotStarted,
            has_password: false,
            classes: Vec::new(),
            play_start: None,
            play_end: None,
            broadcast_id: None,
            started_at: None,
            created_at: now,
            record_always: false,
            lower_qualities: false,
            video_id: None,
            recording: false,
            mix: None,
            review: Review::default(),
        };
        Self { view, password_hash: None }.changed(settings, now)
    }

    pub(crate) fn changed(&self, changes: RoomChanges, now: Time) -> Result<Self, Refusal> {
        let Self { mut view, password_hash } = self.clone();
        let password_hash = changes.password_hash.unwrap_or(password_hash);
        view.has_password = password_hash.is_some();
        view.name = changes.name.map_or(view.name, |name| name.trim().to_owned());
        view.description = changes.description.unwrap_or(view.description);
        view.classes = changes.classes.map_or(Ok(view.classes), class_list)?;
        view.kind = changes.kind.unwrap_or(view.kind);
        view.play_start = changes.play_start.unwrap_or(view.play_start);
        view.play_end = changes.play_end.unwrap_or(view.play_end);
        view.record_always = changes.record_always.unwrap_or(view.record_always);
        view.lower_qualities = changes.lower_qualities.unwrap_or(view.lower_qualities);
        view.video_id = changes.video_id.unwrap_or(view.video_id);

        if view.name.is_empty() {
            return Err(Refusal::bad_request("请输入直播间名称", "The room needs a name."));
        }
        if view.name.contains(char::is_control) || view.description.contains('\0') {
            return Err(Refusal::bad_request(
                "名称和简介不能含有控制字符",
                "The name and description may not hold control characters.",
            ));
        }
        check_length(&view.name, NAME_CHARACTERS, "名称", "The name")
            .map_err(Refusal::BadRequest)?;
        check_length(&view.description, DESCRIPTION_CHARACTERS, "简介", "The description")
            .map_err(Refusal::BadRequest)?;
        if view.play_start.zip(view.play_end).is_some_and(|(start, end)| end <= start) {
            return Err(Refusal::bad_request(
                "结束时间必须晚于开始时间",
                "play_end must be later than play_start.",
            ));
        }
        view.follow_edit(&self.view, changes.reviewed, now)?;
        Ok(Self { view, password_hash })
    }

    /// The broadcast that is on air.
    pub fn on_air(&self) -> Option<BroadcastId> {
        self.view.broadcast_id.filter(|_| self.view.status == Status::Broadcasting)
    }
}

/// The names as a room keeps them: trimmed, in order, and each once.
pub fn class_list(given: Vec<String>) -> Result<Vec<String>, Refusal> {
    let names = BTreeSet::from_iter(given.into_iter().map(|name| name.trim().to_owned()));
    if names.len() > MOST_CLASSES {
        return Err(Refusal::bad_request(
            format!("一个直播间最多限定 {MOST_CLASSES} 个班级"),
            format!("A room can be limited to at most {MOST_CLASSES} classes."),
        ));
    }
    Ok(Vec::from_iter(names))
}

pub(crate) fn check_length(
    text: &str,
    characters: usize,
    chinese: &str,
    english: &str,
) -> Result<(), Phrase> {
    let fits = text.len() <= characters
        || text.len() <= TEXT_BYTES && text.graphemes(true).nth(characters).is_none();
    if fits {
        return Ok(());
    }
    Err(Phrase::new(
        format!("{chinese}不能超过 {characters} 个字（8 KiB）"),
        format!("{english} may have at most {characters} characters (8 KiB)."),
    ))
}
