//! Ends open sessions when the right to them ends.

use std::sync::Arc;
use std::time::Duration;

use lectern_broker::{Broker, Happening, now, unavailable};
use lectern_media::{Media, Revocation};
use lectern_rooms::{Access, Actor, Role, RoomNo, UserNo};
use lectern_storage::{LoginId, Store, StoreError};
use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::RecvError;

use super::director::Director;

const SWEEP_EVERY: Duration = Duration::from_mins(1);

pub async fn follow(
    mut happenings: Receiver<Happening>,
    broker: Broker,
    media: Media,
    director: Arc<Director>,
) {
    loop {
        let revocation = match happenings.recv().await {
            Ok(Happening::PutOut { room, user_no }) => holder(room, user_no),
            Ok(Happening::RoleChanged { room, user_no, role: Role::Viewer }) => {
                // Apart, so that a busy room holds up no other room's sanctions.
                tokio::spawn(apply_gate(room, user_no, broker.clone(), media.clone()));
                continue;
            }
            Ok(Happening::RoleChanged { .. } | Happening::RoomChanged { .. }) => continue,
            Ok(Happening::PublishingEnded { room, user_no }) => publishing(room, user_no),
            Ok(Happening::KeysVoided { user_no }) => {
                for (room, _) in director.publishers().into_iter().filter(|on| on.1 == user_no) {
                    media.revoke(publishing(room, user_no)).await;
                }
                continue;
            }
            Ok(Happening::SignedOut { login }) => Revocation::Login(login.0.cast_unsigned()),
            Ok(
                Happening::BroadcastEnded { room }
                | Happening::RoomDeleted { room }
                | Happening::RoomLeft { room },
            ) => Revocation::Room(room.0.cast_unsigned()),
            // Whoever still has the right comes back, and is checked on the way in.
            Err(RecvError::Lagged(_)) => Revocation::Everything,
            Err(RecvError::Closed) => return,
        };
        media.revoke(revocation).await;
    }
}

/// Staff pass the gate, so one who is staff no longer may be on the wrong side of it.
async fn apply_gate(room: RoomNo, user_no: UserNo, broker: Broker, media: Media) {
    let viewer = Actor::nameless(user_no);
    if broker.owns(room) && broker.authorize(room, &viewer, Access::Watch).await.is_err() {
        media.revoke(holder(room, user_no)).await;
    }
}

fn holder(room: RoomNo, user_no: UserNo) -> Revocation {
    Revocation::Holder { room: room.0.cast_unsigned(), holder: user_no.0.cast_unsigned() }
}

pub fn publishing(room: RoomNo, user_no: UserNo) -> Revocation {
    Revocation::Publishing { room: room.0.cast_unsigned(), holder: user_no.0.cast_unsigned() }
}

/// A login may expire, or an account be removed, under an outside player or encoder, of which the
/// broker knows nothing.
pub async fn sweep(store: Store, media: Media, director: Arc<Director>) {
    loop {
        tokio::time::sleep(SWEEP_EVERY).await;
        _ = sweep_once(&store, &media, &director).await.map_err(unavailable);
    }
}

async fn sweep_once(store: &Store, media: &Media, director: &Director) -> Result<(), StoreError> {
    let open: Vec<_> =
        media.logins().await.into_iter().map(|id| LoginId(id.cast_signed())).collect();
    let live = store.live_logins(&open, now()).await?;
    for login in open.into_iter().filter(|login| !live.contains(login)) {
        media.revoke(Revocation::Login(login.0.cast_unsigned())).await;
    }
    for (room, user_no) in director.publishers() {
        if !store.account(user_no).await?.is_some_and(|account| account.enabled) {
            media.revoke(publishing(room, user_no)).await;
        }
    }
    Ok(())
}
