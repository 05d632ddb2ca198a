//! Makes one continuous programme of a room's streams, for HLS viewers and the recording.
//!
//! Each room has a task. Its `switcher` picks the main picture or the mix and puts it on the room's
//! timeline, and its `press` cuts that up and hands out the cuts.

mod lower;
mod press;
mod switcher;
mod tap;
mod task;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use parking_lot::RwLock;
use tokio::sync::{mpsc, oneshot};

pub use self::tap::Tap;
use self::task::Call;
use crate::hls::{Miss, Name, Piece, Playlist, Position, Show};
use crate::{Feed, Ffmpeg, Layout, limits};

#[derive(Debug, Clone)]
pub struct StudioConfig {
    /// Holds a folder of live segments for each room.
    pub folder: PathBuf,
    pub rewind: Duration,
    /// Bytes of the disk that are left free.
    pub disk_reserve: u64,
    /// Dates the cuts. It must be the one that dates the chat, which a replay lines up with them.
    pub clock: fn() -> std::time::SystemTime,
    pub ffmpeg: Option<Ffmpeg>,
}

/// What a room wants of its studio.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Plan {
    /// The one that is on air. Nothing from before it can be rewound to or recorded.
    pub broadcast: Option<u32>,
    pub mix: Option<Layout>,
    pub lower_qualities: bool,
}

/// What a room's HLS viewers can get.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Output {
    pub room: u64,
    pub hls: bool,
    /// `aac` or `opus`.
    pub audio: Option<&'static str>,
    pub mixing: bool,
}

/// Every room's studio. Clones share them.
#[derive(Clone)]
pub struct Studios(Arc<Shared>);

struct Shared {
    config: StudioConfig,
    rooms: RwLock<HashMap<u64, Handle>>,
    outputs: mpsc::Sender<Output>,
}

struct Handle {
    /// Bounded by its callers: each waits for an answer, or is a session of the port.
    calls: mpsc::UnboundedSender<Call>,
    show: Arc<Show>,
}

impl Studios {
    /// The channel gives a room's output whenever it changes.
    pub fn start(
        config: StudioConfig,
        mut feeds: mpsc::Receiver<Feed>,
    ) -> (Self, mpsc::Receiver<Output>) {
        let (outputs, reports) = mpsc::channel(limits::QUEUED_REPORTS);
        let studios = Self(Arc::new(Shared { config, rooms: RwLock::default(), outputs }));
        let porter = studios.clone();
        tokio::spawn(async move {
            while let Some(feed) = feeds.recv().await {
                porter.call(feed.room, Call::Feed(feed));
            }
        });
        (studios, reports)
    }

    pub async fn direct(&self, room: u64, plan: Plan) {
        let (done, applied) = oneshot::channel();
        self.call(room, Call::Direct(plan, done));
        _ = applied.await;
    }

    /// Takes the room off air, and once its streams have ended keeps nothing of it on disk.
    pub async fn dismiss(&self, room: u64) {
        let (done, applied) = oneshot::channel();
        self.call(room, Call::Dismiss(done));
        _ = applied.await;
    }

    /// The cuts of that broadcast, from its latest key frame until it ends.
    pub async fn tap(&self, room: u64, broadcast: u32) -> Tap {
        let (outlet, tap) = Tap::new(broadcast);
        let (done, opened) = oneshot::channel();
        self.call(room, Call::Tap(outlet, done));
        _ = opened.await;
        tap
    }

    pub async fn playlist(
        &self,
        room: u64,
        playlist: Playlist,
        position: Position,
    ) -> Result<Bytes, Miss> {
        self.show(room).ok_or(Miss::NotLive)?.playlist(playlist, position).await
    }

    pub async fn piece(&self, room: u64, name: Name) -> Option<Piece> {
        self.show(room)?.piece(name).await
    }

    /// Returns once each has handed out and shelved all that it held.
    pub async fn stop(&self) {
        let rooms: Vec<_> = self.0.rooms.read().values().map(|room| room.calls.clone()).collect();
        rooms.iter().for_each(|calls| _ = calls.send(Call::Stop));
        for calls in rooms {
            calls.closed().await;
        }
    }

    fn show(&self, room: u64) -> Option<Arc<Show>> {
        self.0.rooms.read().get(&room).map(|handle| handle.show.clone())
    }

    /// Sends under the lock, which is how a studio that leaves knows that it has missed nothing.
    fn call(&self, room: u64, call: Call) {
        let mut rooms = self.0.rooms.write();
        if rooms.get(&room).is_none_or(|handle| handle.calls.is_closed()) {
            let (calls, inbox) = mpsc::unbounded_channel();
            let show = Arc::new(Show::new(room, self.0.config.folder.join(room.to_string())));
            tokio::spawn(task::run(self.0.clone(), room, show.clone(), inbox));
            rooms.insert(room, Handle { calls, show });
        }
        _ = rooms[&room].calls.send(call);
    }
}

#[cfg(test)]
mod tests;
