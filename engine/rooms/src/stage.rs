//! What clients are told about a room's video, and about those who ask to be in it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Seq, Time, UserNo};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    #[default]
    Camera,
    Screen,
}

/// A live publication.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct StageStream {
    pub stream_id: String,
    pub user_no: UserNo,
    pub source: Source,
    pub audio: bool,
    pub video: bool,
    /// Whether WebRTC can carry it. If not, it is seen only as HLS.
    pub webrtc: bool,
    /// Nothing has come from its publisher for two seconds.
    pub stalled: bool,
}

/// How the stage is mixed into one picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    #[default]
    Grid,
    Speaker,
    Screen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AudioCodec {
    Aac,
    Opus,
}

/// Why a recording stopped by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RecordingFault {
    DiskFull,
    Quota,
    WriteFailed,
}

/// What the server makes of the stage, for HLS viewers and the recording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct Output {
    /// There is a playlist.
    pub hls: bool,
    #[schema(required)]
    pub audio: Option<AudioCodec>,
    /// The playlist carries the mix.
    pub mixing: bool,
    #[schema(required)]
    pub recording_fault: Option<RecordingFault>,
}

/// A viewer who has been invited to the stage.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Guest {
    pub user_no: UserNo,
    #[schema(value_type = String)]
    pub nickname: Arc<str>,
    /// By `stage_silence`. A mute silences too, and does not show here.
    pub silenced: bool,
    /// The event that first named them, which keeps the list in order.
    #[serde(skip)]
    pub since: Seq,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Hand {
    pub user_no: UserNo,
    #[schema(value_type = String)]
    pub nickname: Arc<str>,
    pub at: Time,
}

/// The raised hands of those who are in the room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Hands {
    pub count: usize,
    /// The oldest 100, oldest first.
    pub first: Vec<Hand>,
}
