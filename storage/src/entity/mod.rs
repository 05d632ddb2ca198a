//! The tables. Times are milliseconds since 1970 in UTC.

use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};

use crate::{Result, StoreError};

macro_rules! entity {
    ($module:ident, $table:literal, { $($fields:tt)* }) => {
        pub mod $module {
            use sea_orm::entity::prelude::*;

            #[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
            #[sea_orm(table_name = $table)]
            pub struct Model { $($fields)* }

            #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
            pub enum Relation {}

            impl ActiveModelBehavior for ActiveModel {}
        }
    };
}

pub(crate) use entity;

pub mod actions;
pub mod board;
pub mod cases;
pub mod codes;
pub mod files;
pub mod jobs;
pub mod logins;
pub mod order;
pub mod questions;
pub mod register;
pub mod rights;
pub mod shelf;
pub mod site;

entity!(secret, "secret", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub name: String,
    pub value: String,
});

entity!(room_fence, "room_fence", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    pub fence: i64,
});

entity!(account, "account", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_no: i64,
    pub username: Option<String>,
    pub mobile: Option<String>,
    pub password_hash: Option<String>,
    pub nickname: String,
    pub user_type: i32,
    pub is_test: bool,
    pub created_at: i64,
    pub real_name: Option<String>,
    pub class_name: Option<String>,
    pub student_no: Option<String>,
    pub avatar_name: Option<String>,
    pub signature: Option<String>,
    pub enabled: bool,
});

entity!(account_role, "account_role", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub role: String,
});

entity!(login, "login", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: i64,
    pub token_hash: Vec<u8>,
    pub user_no: i64,
    pub created_at: i64,
    pub expires_at: i64,
    pub address: Option<String>,
    pub agent: Option<String>,
    pub via: Option<String>,
});

entity!(room, "room", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    pub name: String,
    pub description: String,
    pub kind: String,
    pub lecturer_user_no: i64,
    pub status: i32,
    pub password_hash: Option<String>,
    pub play_start: Option<i64>,
    pub play_end: Option<i64>,
    pub broadcast_id: Option<i32>,
    pub started_at: Option<i64>,
    pub created_at: i64,
    pub deleted_at: Option<i64>,
    /// Events that are not chat, or no longer. The rest of the log is the count of messages, which
    /// so costs no scan to read and no write to keep while people only chat.
    pub other_events: i64,
    pub record_always: bool,
    pub lower_qualities: bool,
    pub video_id: Option<i64>,
    pub recording: bool,
    pub mix: Option<String>,
    pub submitted_at: Option<i64>,
    pub review_reason: Option<String>,
    /// A JSON array of names.
    pub classes: String,
});

entity!(broadcast, "broadcast", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub broadcast_id: i32,
    pub started_at: i64,
    /// When the room last reported that it was running. Visits that a crash left open end here.
    pub alive_at: i64,
    pub ended_at: Option<i64>,
});

entity!(room_event, "room_event", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub seq: i64,
    pub at: i64,
    /// Set for a chat message that has not been deleted.
    pub author: Option<i64>,
    pub json: String,
});

entity!(receipt, "receipt", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub key: i64,
    pub body_hash: i64,
    pub answer: String,
    pub at: i64,
});

entity!(room_role, "room_role", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_no: i64,
    pub role: String,
});

entity!(sanction, "sanction", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub kind: String,
    pub until: Option<i64>,
    pub by_user_no: i64,
    pub at: i64,
});

entity!(admission, "admission", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_no: i64,
});

entity!(roll_call, "roll_call", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub sign_id: i32,
    pub broadcast_id: i32,
    pub started_at: i64,
    pub deadline: i64,
    pub ended_at: Option<i64>,
    pub code: Option<i32>,
});

entity!(sign_in, "sign_in", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub sign_id: i32,
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_no: i64,
    pub at: i64,
});

entity!(visit, "visit", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub broadcast_id: i32,
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub joined_at: i64,
    pub left_at: Option<i64>,
});

entity!(hand, "hand", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_no: i64,
    pub at: i64,
});

entity!(guest, "guest", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_no: i64,
    pub silenced: bool,
    pub since: i64,
});

entity!(stream_key, "stream_key", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_no: i64,
    /// How often the key has been renewed. One that never was has no row.
    pub generation: i64,
});

entity!(open_lab, "open_lab", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
});

entity!(device, "device", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub room_no: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub device_id: i64,
    pub name: String,
    pub user_no: Option<i64>,
    pub password_hash: Vec<u8>,
    pub created_at: i64,
});

entity!(video, "video", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub video_id: i64,
    pub owner: i64,
    pub state: String,
    pub room_no: Option<i64>,
    pub broadcast_id: Option<i32>,
    pub name: String,
    pub fingerprint: String,
    pub size: i64,
    pub sha256: Option<Vec<u8>>,
    pub error: Option<String>,
    pub bytes: i64,
    pub millis: i64,
    pub created_at: i64,
    pub changed_at: i64,
});

/// Enums are stored under their wire names, which are as fixed as the schema.
pub fn word(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}

pub fn from_word<T: DeserializeOwned>(word: &str) -> Result<T> {
    T::deserialize(word.into_deserializer())
        .map_err(|error: serde::de::value::Error| StoreError::Unreadable(error.to_string()))
}
