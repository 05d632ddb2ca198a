//! Keeps each room and its video in step. Whatever has happened, it does the same thing: tells the
//! room what is live, reads what the room wants, and has the forwarder and the studio do that. So
//! news may be merged, and a restart is no special case.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use lectern_broker::{Broker, Happening, keep_running, unavailable};
use lectern_media::{Media, Protocol, Revocation, Stage, Studios};
use lectern_rooms::{Kind, Output, Refusal, RoomNo, StageStream, Status, UserNo};
use lectern_storage::{Page, RoomFilter, Store, survive};
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::{broadcast, mpsc, oneshot};

use super::stage;

const RETRY_AFTER: Duration = Duration::from_secs(1);

pub struct Director {
    broker: Broker,
    media: Media,
    studios: Studios,
    desks: DashMap<RoomNo, Desk>,
}

/// What is known of one room. A task of its own works it off, so a busy room holds up no other.
#[derive(Default)]
struct Desk {
    streams: Vec<StageStream>,
    output: Output,
    /// There is news that no pass has begun on.
    due: bool,
    working: bool,
    on_air: bool,
    /// Requests that wait for the next pass.
    waiting: Vec<oneshot::Sender<Result<(), Refusal>>>,
}

impl Desk {
    fn is_bare(&self) -> bool {
        !self.working && !self.on_air && self.streams.is_empty() && self.output == Output::default()
    }
}

impl Director {
    pub fn start(
        broker: Broker,
        store: Store,
        (media, stages): (Media, mpsc::Receiver<Stage>),
        (studios, outputs): (Studios, mpsc::Receiver<lectern_media::Output>),
    ) -> Arc<Self> {
        let director = Arc::new(Self { broker, media, studios, desks: DashMap::new() });
        keep_running("director", &director, move |director| {
            let happenings = director.broker.happenings();
            director.follow_rooms(happenings, store.clone())
        });
        tokio::spawn(director.clone().follow_stages(stages));
        tokio::spawn(director.clone().follow_outputs(outputs));
        director
    }

    pub fn streams(&self, room: RoomNo) -> Vec<StageStream> {
        self.desks.get(&room).map(|desk| desk.streams.clone()).unwrap_or_default()
    }

    /// Everybody who has a live stream, and where.
    pub fn publishers(&self) -> Vec<(RoomNo, UserNo)> {
        let mut all = Vec::new();
        for desk in &self.desks {
            all.extend(desk.streams.iter().map(|stream| (*desk.key(), stream.user_no)));
        }
        all
    }

    /// Returns once the video obeys all that the room has committed so far.
    pub async fn settle(self: &Arc<Self>, room: RoomNo) -> Result<(), Refusal> {
        let (reply, settled) = oneshot::channel();
        self.note(room, |desk| desk.waiting.push(reply));
        settled.await.unwrap_or(Err(Refusal::Unavailable))
    }

    async fn follow_rooms(self: Arc<Self>, mut news: broadcast::Receiver<Happening>, store: Store) {
        loop {
            while self.review_all(&store).await.is_err() {
                tokio::time::sleep(RETRY_AFTER).await;
            }
            loop {
                match news.recv().await.map(Happening::room) {
                    Ok(Some(room)) => self.review(room),
                    Ok(None) => {}
                    Err(RecvError::Lagged(_)) => break,
                    Err(RecvError::Closed) => return,
                }
            }
        }
    }

    async fn review_all(self: &Arc<Self>, store: &Store) -> Result<(), Refusal> {
        let filter = RoomFilter { status: Some(Status::Broadcasting as i32), ..Default::default() };
        let all = Page { offset: 0, size: u32::MAX.into() };
        let on_air = store.rooms(filter, all).await.map_err(unavailable)?.rows;
        let known: Vec<_> = self.desks.iter().map(|desk| *desk.key()).collect();
        for room in on_air.iter().map(|room| room.room_no).chain(known) {
            self.review(room);
        }
        Ok(())
    }

    fn review(self: &Arc<Self>, room: RoomNo) {
        if self.broker.owns(room) || self.desks.contains_key(&room) {
            self.note(room, |_| {});
        }
    }

    async fn follow_stages(self: Arc<Self>, mut stages: mpsc::Receiver<Stage>) {
        while let Some(Stage { room, streams }) = stages.recv().await {
            let streams = streams.into_iter().map(stage::describe).collect();
            self.note(RoomNo(room.cast_signed()), |desk| desk.streams = streams);
        }
    }

    async fn follow_outputs(self: Arc<Self>, mut outputs: mpsc::Receiver<lectern_media::Output>) {
        while let Some(output) = outputs.recv().await {
            let room = RoomNo(output.room.cast_signed());
            self.note(room, |desk| desk.output = stage::output(output));
        }
    }

    fn note(self: &Arc<Self>, room: RoomNo, news: impl FnOnce(&mut Desk)) {
        let mut desk = self.desks.entry(room).or_default();
        news(&mut desk);
        desk.due = true;
        if !std::mem::replace(&mut desk.working, true) {
            tokio::spawn(self.clone().work(room));
        }
    }

    async fn work(self: Arc<Self>, room: RoomNo) {
        loop {
            let (streams, output, waiting) = {
                let mut desk = self.desks.entry(room).or_default();
                desk.working = std::mem::take(&mut desk.due);
                if !desk.working {
                    break;
                }
                (desk.streams.clone(), desk.output, std::mem::take(&mut desk.waiting))
            };
            let on_air = survive(self.pass(room, streams, output)).await;
            let on_air = on_air.unwrap_or(Err(Refusal::Unavailable));
            for reply in waiting {
                _ = reply.send(on_air.clone().map(drop));
            }
            match on_air {
                Ok(on_air) => self.desks.entry(room).or_default().on_air = on_air,
                Err(_) => {
                    tokio::time::sleep(RETRY_AFTER).await;
                    self.desks.entry(room).or_default().due = true;
                }
            }
        }
        self.desks.remove_if(&room, |_, desk| desk.is_bare());
    }

    /// Says whether the room is on air.
    async fn pass(
        &self,
        no: RoomNo,
        streams: Vec<StageStream>,
        output: Output,
    ) -> Result<bool, Refusal> {
        let (room, live) = (no.0.cast_unsigned(), !streams.is_empty());
        let told = match self.broker.owns(no) {
            true => self.broker.set_stage(no, streams, output).await,
            false => Err(Refusal::RoomNotFound),
        };
        let (view, silenced) = match told {
            Ok((view, silenced)) => (Some(view), silenced),
            Err(Refusal::RoomNotFound) => (None, Vec::new()),
            Err(refusal) => return Err(refusal),
        };
        self.media
            .silence(room, silenced.iter().map(|user| user.0.cast_unsigned()).collect())
            .await;
        if live && view.as_ref().is_some_and(|view| view.kind == Kind::Pseudo) {
            self.end_all_but_playout(room).await;
        }
        match &view {
            Some(view) => self.studios.direct(room, stage::plan(view)).await,
            None => self.studios.dismiss(room).await,
        }
        Ok(view.is_some_and(|view| view.status == Status::Broadcasting))
    }

    /// For a room that became a pseudo room while people were publishing in it.
    async fn end_all_but_playout(&self, room: u64) {
        for stream in self.media.stats(room).await {
            if stream.protocol != Protocol::File {
                self.media
                    .revoke(Revocation::Publishing { room, holder: stream.name.holder })
                    .await;
            }
        }
    }
}
