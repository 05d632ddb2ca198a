//! Tells followers that a lecturer has gone live, and clears old notices away.
//!
//! It works from what is stored, so a missed happening or a crash neither loses nor repeats one.

use std::time::Duration;

use lectern_broker::{Happening, keep_running, now, sure_now, unavailable};
use lectern_rooms::Phrase;
use lectern_storage::school::centre::Announcement;
use lectern_storage::{Result, Store};
use tokio::sync::broadcast::Receiver;
use tokio::time::{sleep, timeout};

use crate::app::App;

/// A room that is started early opens by the clock, and nothing happens then.
const LOOK_EVERY: Duration = Duration::from_secs(20);
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);
/// A room that starts again within this time is the same class after a mishap.
const SAME_CLASS: Duration = Duration::from_mins(10);
/// To one transaction, for which every room's writes wait.
const FOLLOWERS_AT_ONCE: u64 = 250;
const NOTICES_LAST: Duration = Duration::from_hours(90 * 24);
const TIDY_EVERY: Duration = Duration::from_hours(1);

pub fn start(app: &App) {
    keep_running("herald", app, |app| async move {
        let mut happenings = app.broker.happenings();
        loop {
            app.broker.duty().await;
            _ = announce_all(&app.store).await.map_err(unavailable);
            sleep(BETWEEN_LOOKS).await;
            _ = timeout(LOOK_EVERY, room_changed(&mut happenings)).await;
            happenings = happenings.resubscribe();
        }
    });
    keep_running("notice-upkeep", app, |app| async move {
        loop {
            app.broker.duty().await;
            _ = tidy(&app.store).await.map_err(unavailable);
            sleep(TIDY_EVERY).await;
        }
    });
}

async fn room_changed(happenings: &mut Receiver<Happening>) {
    while let Ok(happening) = happenings.recv().await {
        if matches!(happening, Happening::RoomChanged { .. }) {
            return;
        }
    }
}

async fn announce_all(store: &Store) -> Result<()> {
    for due in store.records().announcements_due(now()).await? {
        match due.last_at.filter(|at| due.told_up_to.is_none() && now().since(*at) < SAME_CLASS) {
            Some(last_at) => {
                let change = store.change().await?;
                change.note_announced(&due, last_at).await?;
                change.commit().await?;
            }
            None => announce(store, due).await?,
        }
    }
    Ok(())
}

async fn announce(store: &Store, mut due: Announcement) -> Result<()> {
    let name = store.records().people(vec![due.lecturer]).await?.member(due.lecturer).nickname;
    let text = Phrase::new(
        format!("您关注的{name}开播了：{}", due.room_name),
        format!("{name} is live: {}", due.room_name),
    );
    let link = format!("/lives?id={}", due.room_no);
    loop {
        let change = store.change().await?;
        let followers = change.followers_to_tell(&due, FOLLOWERS_AT_ONCE).await?;
        change.tell_all(&followers, &text, &link, now()).await?;
        let more = followers.len() as u64 == FOLLOWERS_AT_ONCE;
        due.told_up_to = followers.last().copied().filter(|_| more);
        change.note_announced(&due, now()).await?;
        change.commit().await?;
        if !more {
            return Ok(());
        }
    }
}

async fn tidy(store: &Store) -> Result<()> {
    loop {
        let change = store.change().await?;
        let more = change.prune_notices(sure_now().before(NOTICES_LAST)).await?;
        if !more {
            change.release_lost_documents().await?;
            return change.commit().await;
        }
        change.commit().await?;
    }
}
