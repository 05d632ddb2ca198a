//! Follows the system's clock, but not while a class would feel the jump.

use std::time::Duration;

use lectern_rooms::Time;
use lectern_storage::{ClockReading, Store, StoreError};
use tokio::time::{Instant, sleep};

use crate::{Broker, clock, unavailable};

const LOOK_EVERY: Duration = Duration::from_secs(1);
const NOTE_EVERY: Duration = Duration::from_mins(10);
const RETRY_AFTER: Duration = Duration::from_secs(30);
/// A room that is left on air with a tab open must not keep the time wrong for ever.
const CLASSES_END_WITHIN: Duration = Duration::from_hours(4);
/// In milliseconds, as are the next two. Less than this is left alone.
const NOISE: i64 = 20;
/// Up to this is followed at once.
const CORRECTION: i64 = 2_000;
/// A server that seems to have been off for longer may have woken with a wrong clock.
const LONGEST_REST: i64 = 7 * 24 * 3_600_000;

/// Compares the clock with what it said when the server last ran. A node that is not `alone` moves
/// no deadline, since rooms on other nodes hold them.
pub(crate) async fn start(store: &Store, alone: bool) -> Result<(), StoreError> {
    if let Some(last) = store.last_clock_reading().await? {
        let now = clock::now();
        let by = now.0 - last.at;
        let reading = if (-CORRECTION..=LONGEST_REST).contains(&by) {
            clock::as_of(last, now.0)
        } else {
            tracing::warn!("the clock has jumped {} since the server last ran", described(by));
            clock::jumped(last, by)
        };
        if by < -CORRECTION && alone {
            store.pull_deadlines_back(now).await?;
        }
        clock::step(0, reading);
        tell_doubt(reading);
    }
    _ = store.note_clock(clock::reading()).await.map_err(unavailable);
    Ok(())
}

pub(crate) async fn watch(broker: Broker) {
    let (mut known_lead, mut jumped_at, mut noted_at) = (0, Instant::now(), Instant::now());
    loop {
        sleep(LOOK_EVERY).await;
        let Some(lead) = clock::system_lead() else { continue };
        let by = lead - std::mem::replace(&mut known_lead, lead);
        if by.abs() > CORRECTION {
            jumped_at = Instant::now();
            let next = match lead.abs() > CORRECTION {
                true => "the server keeps its own time until no class is under way",
                false => "it agrees with the server's time again",
            };
            tracing::warn!("the system clock jumped {}; {next}", described(by));
        } else if lead.abs() > CORRECTION {
            let directory = &broker.0.directory;
            if !directory.has_class() || jumped_at.elapsed() > CLASSES_END_WITHIN {
                match directory.without_rooms(follow(&broker, lead)).await {
                    Ok(()) => known_lead = 0,
                    Err(error) => {
                        unavailable(error);
                        sleep(RETRY_AFTER).await;
                    }
                }
            }
        } else if lead.abs() > NOISE {
            clock::step(lead, clock::reading());
            known_lead = 0;
        }
        if noted_at.elapsed() > NOTE_EVERY {
            noted_at = Instant::now();
            _ = broker.0.store.note_clock(clock::reading()).await.map_err(unavailable);
        }
    }
}

async fn follow(broker: &Broker, lead: i64) -> Result<(), StoreError> {
    let (store, reading) = (&broker.0.store, clock::jumped(clock::reading(), lead));
    if lead < 0 && !broker.is_clustered() {
        store.pull_deadlines_back(Time(reading.at)).await?;
    }
    store.note_clock(reading).await?;
    clock::step(lead, reading);
    tracing::warn!("the server's time followed the clock {}, to {}", described(lead), clock::now());
    tell_doubt(reading);
    Ok(())
}

fn tell_doubt(ClockReading { doubted, doubted_until, .. }: ClockReading) {
    if doubted > CORRECTION {
        let until = Time(doubted_until);
        tracing::warn!("in case the clock is wrong, the jump ages nothing stored until {until}");
    }
}

fn described(millis: i64) -> String {
    let way = if millis < 0 { "back" } else { "forward" };
    let seconds = millis.unsigned_abs() as f64 / 1000.0;
    let units = [("days", 86_400.0), ("hours", 3_600.0), ("minutes", 60.0)];
    let fitting = units.into_iter().find(|(_, length)| seconds >= 1.5 * length);
    let (unit, length) = fitting.unwrap_or(("seconds", 1.0));
    format!("{way} by {:.1} {unit}", seconds / length)
}
