//! A room's task from its start to its end, which may be a panic.

use std::collections::VecDeque;
use std::sync::Arc;

use lectern_rooms::{Output, Refusal, RoomNo};
use lectern_storage::survive;
use tokio::sync::mpsc;

use super::{LiveRoom, Request};
use crate::directory::Pulse;
use crate::mqtt::Reason;
use crate::{Broker, Happening, REST_AFTER_PANIC, unavailable};

pub(crate) fn spawn(broker: Broker, no: RoomNo, inbox: mpsc::Receiver<Request>, pulse: Arc<Pulse>) {
    tokio::spawn(live(broker, no, inbox, pulse));
}

async fn live(broker: Broker, no: RoomNo, mut inbox: mpsc::Receiver<Request>, pulse: Arc<Pulse>) {
    let directory = &broker.0.directory;
    let running = directory.running.read().await;
    let (mut loaded, mut left_over) = (None, VecDeque::new());
    let outcome: Option<Result<(), Refusal>> = survive(async {
        let tenure = Box::pin(broker.take_room(no)).await?;
        let room = LiveRoom::load(broker.clone(), no, pulse.clone(), tenure).await;
        let room = room.map_err(unavailable)?;
        loaded.insert(room.ok_or(Refusal::RoomNotFound)?).run(&mut inbox, &mut left_over).await;
        Ok(())
    })
    .await;
    let had_video = (loaded.as_ref())
        .is_some_and(|it| !it.room.stage().is_empty() || it.room.output() != Output::default());

    if outcome.is_none() {
        tracing::error!(room = %no, "a room's task panicked, and the room is loaded again");
        left_over.extend((0..inbox.len()).filter_map(|_| inbox.try_recv().ok()));
        left_over.drain(..).for_each(|request| request.refuse(no, Refusal::Unavailable));
        if let Some(key) = loaded.take().and_then(|room| room.deciding) {
            directory.blame(no, key);
        }
        pulse.online.store(0, std::sync::atomic::Ordering::Relaxed);
        broker.0.labs.close(no, Reason::ImplementationSpecificError);
        tokio::time::sleep(REST_AFTER_PANIC).await;
    }
    let at_rest = outcome == Some(Err(Refusal::RoomNotFound))
        || loaded.as_ref().is_some_and(LiveRoom::is_at_rest);
    drop((loaded, running));
    Box::pin(broker.review_claim(no, at_rest)).await;
    inbox.close();
    directory.forget_closed(no);
    // The next task must be told what is live, and video may not have heard of the last commit.
    if (had_video || outcome.is_none()) && !directory.is_shutting_down() {
        broker.announce_here(Happening::RoomChanged { room: no });
    }

    while let Some(request) = inbox.recv().await {
        left_over.push_back(request);
    }
    for request in left_over {
        match (&outcome, request) {
            (_, Request::Gone(_) | Request::ShutDown) => {}
            (Some(Err(refusal)), request) => request.refuse(no, refusal.clone()),
            (_, Request::Attach(line) | Request::Follow(line)) => line.end(),
            (_, request) if request.is_void() => {}
            (_, request) => broker.send(no, request).await,
        }
    }
}
