//! Runs one task for each room that needs one, and tells it when its room changes.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::FutureExt;
use lectern_broker::{Happening, REST_AFTER_PANIC, now, unavailable};
use lectern_rooms::{RoomNo, Time};
use lectern_storage::survive;
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use crate::app::App;

pub const RETRY_AFTER: Duration = Duration::from_secs(2);
/// The time of day can jump, and a timer does not notice.
const LONGEST_SLEEP: Duration = Duration::from_secs(30);

/// The server is stopping.
pub struct Dismissed;

/// A task's news of its room.
pub struct Pokes(watch::Receiver<()>);

impl Pokes {
    pub async fn next(&mut self) -> Result<(), Dismissed> {
        self.0.changed().await.map_err(|_| Dismissed)
    }

    pub async fn next_or(&mut self, time: Time) -> Result<(), Dismissed> {
        while now() < time {
            tokio::select! {
                poke = self.next() => return poke,
                () = sleep(time.since(now()).min(LONGEST_SLEEP)) => {}
            }
        }
        Ok(())
    }

    pub async fn next_or_retry(&mut self) -> Result<(), Dismissed> {
        tokio::time::timeout(RETRY_AFTER, self.next()).await.unwrap_or(Ok(()))
    }
}

/// `job` returns when its room needs nothing more, and is run again at the room's next change.
pub async fn follow<Job>(app: App, job: fn(App, RoomNo, Pokes) -> Job)
where
    Job: Future<Output = Result<(), Dismissed>> + Send + 'static,
{
    let mut stopping = app.library.stopping.subscribe();
    let mut happenings = app.broker.happenings();
    // With each room: whether it has changed since its task began.
    let mut working: HashMap<RoomNo, (watch::Sender<()>, bool)> = HashMap::new();
    let mut tasks = JoinSet::new();
    let mut survey_at = Some(Instant::now());
    loop {
        let news = tokio::select! {
            _ = stopping.wait_for(|stopping| *stopping).map(drop) => break,
            happening = happenings.recv() => happening.map(|happening| match happening {
                Happening::RoomChanged { room }
                | Happening::BroadcastEnded { room }
                | Happening::RoomDeleted { room }
                | Happening::RoomLeft { room } => vec![room],
                _ => Vec::new(),
            }),
            Some(Ok((room, panicked))) = tasks.join_next() => {
                let again = working.remove(&room).is_some_and(|(_, again)| again);
                Ok(Vec::from_iter((again || panicked).then_some(room)))
            }
            () = sleep_until(survey_at.unwrap_or_else(Instant::now)), if survey_at.is_some() => {
                let rooms = app.store.rooms_needing_tasks(now()).await.map_err(unavailable);
                survey_at = rooms.is_err().then(|| Instant::now() + RETRY_AFTER);
                Ok(rooms.into_iter().flatten().chain(working.keys().copied()).collect())
            }
        };
        let rooms = match news {
            Ok(rooms) => rooms,
            Err(RecvError::Lagged(_)) => {
                survey_at = Some(Instant::now());
                continue;
            }
            Err(RecvError::Closed) => break,
        };
        for room in rooms {
            if let Some((pokes, again)) = working.get_mut(&room) {
                *again = true;
                pokes.send_replace(());
            } else if app.broker.owns(room) {
                let (pokes, receiver) = watch::channel(());
                working.insert(room, (pokes, false));
                let task = survive(job(app.clone(), room, Pokes(receiver)));
                tasks.spawn(async move {
                    let panicked = task.await.is_none();
                    if panicked {
                        sleep(REST_AFTER_PANIC).await;
                    }
                    (room, panicked)
                });
            }
        }
    }
    drop(working);
    tasks.join_all().await;
}
