//! Stream keys, and the publishers who show one.

use axum::http::StatusCode;
use lectern_media::Grant;
use lectern_rooms::{Access, Actor, Phrase, Role, RoomNo, Source, UserNo};

use super::stage::{source_named, word};
use crate::app::App;
use crate::error::ApiError;

const PURPOSE: &str = "stream key";

/// Stands for one source of one user in one room, until they renew it or their password changes.
/// It is tied to no login, since OBS keeps it from week to week, and grants nothing by itself: the
/// room is asked each time.
#[derive(Clone, Copy)]
pub struct StreamKey {
    pub room: RoomNo,
    pub user_no: UserNo,
    pub source: Source,
}

impl StreamKey {
    pub async fn sign(self, app: &App) -> Result<String, ApiError> {
        let tag = app.broker.signer().short_tag(PURPOSE, &self.claims(app).await?);
        Ok(format!("{}.{}.{}.{tag}", self.room, self.user_no, word(self.source)))
    }

    /// What `text` says that it is, and its tag.
    fn read(text: &str) -> Option<(Self, &str)> {
        let mut parts = text.splitn(4, '.');
        let (room, user_no) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some((Self { room, user_no, source: source_named(parts.next()?)? }, parts.next()?))
    }

    async fn claims(self, app: &App) -> Result<String, ApiError> {
        let generation = app.store.key_generation(self.room, self.user_no).await?;
        Ok(format!("{}.{}.{}.{generation}", self.room, self.user_no, word(self.source)))
    }

    pub fn grant(self) -> Grant {
        Grant {
            room: self.room.0.cast_unsigned(),
            holder: self.user_no.0.cast_unsigned(),
            login: 0,
        }
    }
}

/// Whoever has shown a key that is still good.
pub struct Publisher {
    pub key: StreamKey,
    pub shown: String,
    actor: Actor,
}

impl Publisher {
    pub fn looks_like_one(text: &str) -> bool {
        StreamKey::read(text).is_some()
    }

    pub async fn showing(app: &App, text: &str) -> Result<Self, ApiError> {
        let (key, tag) = StreamKey::read(text).ok_or_else(wrong_key)?;
        if !app.broker.signer().is_short_tag(PURPOSE, &key.claims(app).await?, tag) {
            return Err(wrong_key());
        }
        let account = app.store.account(key.user_no).await?;
        let account = account.filter(|account| account.enabled).ok_or_else(wrong_key)?;
        Ok(Self { key, shown: text.to_owned(), actor: account.actor() })
    }

    /// Asks the room, and gives the stream's rank.
    pub async fn admit(&self, app: &App) -> Result<u8, ApiError> {
        let (_, role) = app.broker.authorize(self.key.room, &self.actor, Access::Publish).await?;
        // After a restart, the forwarder may not yet know who is silenced.
        app.video.director.settle(self.key.room).await?;
        Ok(match role {
            Role::Host => 2,
            Role::Assistant => 1,
            Role::Inspector | Role::Viewer => 0,
        })
    }

    /// A ban or a new key between the first check and the opening found no session to end. So ask
    /// again now that there is one.
    pub async fn confirm(&self, app: &App) -> Result<(), ApiError> {
        let Self { key, actor, .. } = Self::showing(app, &self.shown).await?;
        app.broker.authorize(key.room, &actor, Access::Publish).await?;
        Ok(super::check_here(app, key.room)?)
    }
}

pub fn wrong_key() -> ApiError {
    let phrase =
        Phrase::new("推流密钥不正确或已更换", "The stream key is wrong, or has been renewed.");
    ApiError::new(StatusCode::UNAUTHORIZED, "unauthorized", phrase)
}
