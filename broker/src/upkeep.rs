//! Work that nobody asks for.

use std::time::Duration;

use lectern_storage::StoreError;
use tokio::time::{Instant, MissedTickBehavior, interval_at};

use crate::room::RECEIPTS_LAST;
use crate::{Broker, now, sure_now, unavailable};

const EVERY: Duration = Duration::from_mins(1);
const PURGE_EVERY_TICKS: u32 = 60;
const CODES_KEPT: Duration = Duration::from_hours(7 * 24);
/// An expired token is kept for a while, so that its owner is told "expired" and not "invalid".
const EXPIRED_LOGINS_KEPT: Duration = Duration::from_hours(30 * 24);

pub(crate) async fn run(broker: Broker) {
    // Not at once: right after a restart, the cores belong to the classes that are coming back.
    let mut ticks = interval_at(Instant::now() + EVERY, EVERY);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    for tick in (0..PURGE_EVERY_TICKS).cycle() {
        ticks.tick().await;
        _ = close_ended_logins(&broker).await.map_err(unavailable);
        if tick == 0 && broker.is_on_duty() {
            _ = purge(&broker).await.map_err(unavailable);
        }
    }
}

/// A login may expire under an open connection, or be removed by another process.
pub(crate) async fn close_ended_logins(broker: &Broker) -> Result<(), StoreError> {
    let open = broker.0.roster.logins();
    let ids: Vec<_> = open.iter().map(|(_, login)| *login).collect();
    let live = broker.0.store.live_logins(&ids, now()).await?;
    for (user_no, login) in open.into_iter().filter(|(_, login)| !live.contains(login)) {
        broker.close_login(user_no, login);
    }
    Ok(())
}

async fn purge(broker: &Broker) -> Result<(), StoreError> {
    broker.0.store.purge_receipts(sure_now().before(RECEIPTS_LAST)).await?;
    broker.0.store.purge_codes(sure_now().before(CODES_KEPT)).await?;
    broker.0.store.purge_logins(sure_now().before(EXPIRED_LOGINS_KEPT)).await
}
