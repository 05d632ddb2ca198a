//! Remembers that a ticket was good, since a player shows it twice a second.

use std::time::{Duration, Instant};

use dashmap::DashMap;
use lectern_rooms::{Access, RoomNo, UserNo};
use lectern_storage::LoginId;
use parking_lot::Mutex;

use super::PURPOSE;
use crate::app::App;
use crate::error::ApiError;

/// For what nobody announces, such as a login that expires.
const GOOD_FOR: Duration = Duration::from_secs(30);
/// How long a node keeps the word of a room that runs elsewhere. Sanctions are announced.
const ROOM_ASKED_EVERY: Duration = Duration::from_mins(5);
/// Further tickets are checked in full at every request.
const MOST: usize = 200_000;

#[derive(Default)]
pub struct Passes {
    by_ticket: DashMap<Box<str>, Pass>,
    swept: Mutex<Option<Instant>>,
}

#[derive(Clone, Copy)]
struct Pass {
    room: RoomNo,
    user_no: UserNo,
    login: LoginId,
    /// The broker's, from before the check, so that nothing that happened during it is missed.
    /// The first check has none, since only it tells whose ticket this is.
    stamp: Option<u64>,
    checked: Instant,
    room_asked: Instant,
}

impl Passes {
    /// The room that the ticket's holder may watch now.
    pub async fn check(&self, app: &App, ticket: &str) -> Result<RoomNo, ApiError> {
        let pass = self.by_ticket.get(ticket).map(|pass| *pass);
        let stamp = pass.map(|pass| app.broker.rights_stamp(pass.room, pass.user_no, pass.login));
        match pass.filter(|pass| pass.stamp == stamp) {
            Some(pass) if pass.checked.elapsed() < GOOD_FOR => Ok(pass.room),
            // Boxed, or every waiting request would be as large as a query.
            old => Box::pin(self.issue(app, ticket, stamp, old.map(|old| old.room_asked))).await,
        }
    }

    async fn issue(
        &self,
        app: &App,
        ticket: &str,
        stamp: Option<u64>,
        room_asked: Option<Instant>,
    ) -> Result<RoomNo, ApiError> {
        let checked = Instant::now();
        let (login, room) =
            app.broker.redeem(PURPOSE, ticket).await?.ok_or_else(ApiError::unauthorized)?;
        let room_asked =
            room_asked.filter(|at| at.elapsed() < ROOM_ASKED_EVERY && !app.broker.owns(room));
        if room_asked.is_none() {
            app.authorize_watching(room, &login, Access::Watch).await?;
        }

        let mut swept = self.swept.lock();
        if swept.is_none_or(|swept| swept.elapsed() >= GOOD_FOR) {
            *swept = Some(checked);
            self.by_ticket.retain(|_, pass| pass.checked.elapsed() < 2 * GOOD_FOR);
        }
        if stamp.is_some() || self.by_ticket.len() < MOST {
            let (user_no, room_asked) = (login.actor.user_no, room_asked.unwrap_or(checked));
            let pass = Pass { room, user_no, login: login.id, stamp, checked, room_asked };
            self.by_ticket.insert(ticket.into(), pass);
        }
        Ok(room)
    }
}
