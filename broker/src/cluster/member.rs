//! A node of the cluster as this one knows it, and the task that carries their letters.

use std::collections::HashMap;
use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bytes::{BufMut, Bytes};
use dashmap::DashMap;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::sync::{oneshot, watch};
use tokio::time::{Instant, MissedTickBehavior, interval};

use super::calls::{self, Miss};
use super::channel::Channel;
use super::letter::{Down, Json, Letter, Up, untranslatable};
use super::term::Term;
use super::{Report, gateway};
use crate::Broker;

const TICK: Duration = Duration::from_millis(100);
const AT_ONCE: usize = 256;

/// Names a node for as long as one lease lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NodeId(pub(super) u64);

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for NodeId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

/// Another node, to which HTTP can be passed on.
#[derive(Clone)]
pub struct Node(pub(super) Arc<Member>);

impl Node {
    pub fn address(&self) -> Option<SocketAddr> {
        self.0.report.lock().address
    }

    pub async fn gone(&self) {
        self.0.gone().await;
    }
}

/// The queues need no bound of their own: the task never waits for a room, and [`Channel`] has one.
pub(super) struct Member {
    pub id: NodeId,
    pub is_us: bool,
    pub report: Mutex<Report>,
    pub heard: Mutex<Instant>,
    pub frames: UnboundedSender<Bytes>,
    /// Of our relays, to the rooms that it runs.
    pub lines: DashMap<u64, UnboundedSender<Down>>,
    pub calls: DashMap<u64, oneshot::Sender<Result<Json, Miss>>>,
    outbox: UnboundedSender<Letter>,
    numbers: AtomicU64,
    gone: watch::Sender<bool>,
}

impl Member {
    pub fn start(broker: &Broker, term: &Arc<Term>, report: Report) -> Arc<Self> {
        let ((outbox, letters), (frames, arrivals)) =
            (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let member = Arc::new(Self {
            id: report.id,
            is_us: report.id == term.id,
            report: report.into(),
            heard: Instant::now().into(),
            frames,
            lines: DashMap::new(),
            calls: DashMap::new(),
            outbox,
            numbers: AtomicU64::new(0),
            gone: watch::Sender::default(),
        });
        let (broker, term) = (broker.clone(), term.clone());
        let mut post = Post { broker, term, member: member.clone(), gateways: HashMap::new() };
        tokio::spawn(async move {
            let (member, term) = (post.member.clone(), post.term.clone());
            tokio::select! {
                () = member.gone() => {}
                () = term.lease.ended() => {}
                () = post.carry(letters, arrivals) => {}
            }
        });
        member
    }

    pub fn send(&self, letter: Letter) {
        _ = self.outbox.send(letter);
    }

    /// For a line or a call.
    pub fn next_number(&self) -> u64 {
        self.numbers.fetch_add(1, Ordering::Relaxed)
    }

    pub fn mark_gone(&self) {
        self.gone.send_replace(true);
    }

    pub fn is_gone(&self) -> bool {
        *self.gone.borrow()
    }

    /// Its term has ended, or ours has.
    pub async fn gone(&self) {
        _ = self.gone.subscribe().wait_for(|gone| *gone).await;
    }
}

struct Post {
    broker: Broker,
    term: Arc<Term>,
    member: Arc<Member>,
    /// Of its relays, to the rooms that we run.
    gateways: HashMap<u64, UnboundedSender<Up>>,
}

impl Post {
    async fn carry(
        &mut self,
        mut outbox: UnboundedReceiver<Letter>,
        mut frames: UnboundedReceiver<Bytes>,
    ) {
        let (mut channel, mut ticks) = (Channel::default(), interval(TICK));
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (mut leaving, mut arrived) = (Vec::new(), Vec::new());
        while !channel.is_stuck() {
            tokio::select! {
                _ = outbox.recv_many(&mut leaving, AT_ONCE) => {}
                Some(frame) = frames.recv() => {
                    channel.read_frame(frame, &mut arrived);
                }
                _ = ticks.tick() => channel.tick(),
            }
            for letter in leaving.drain(..) {
                if self.member.is_us {
                    self.deliver(letter);
                } else if let Some(bytes) = encode(&letter) {
                    channel.push(bytes, letter.stand_in().as_ref().and_then(encode));
                }
            }
            for bytes in arrived.drain(..) {
                _ = serde_json::from_slice(&bytes)
                    .map(|it| self.deliver(it))
                    .map_err(untranslatable);
            }
            self.send_frames(&mut channel).await;
        }
        tracing::error!(node = %self.member.id, "a node takes nothing that it is sent, and is put out");
        self.term.put_out(&self.broker, self.member.id).await;
    }

    async fn send_frames(&self, channel: &mut Channel) {
        loop {
            let mut frame = Vec::new();
            frame.put_u64(self.term.id.0);
            if !channel.write_frame(&mut frame) {
                return;
            }
            self.broker.0.metrics.cluster_bytes.inc_by(frame.len() as u64);
            self.term.publish(self.member.id, frame.into()).await;
        }
    }

    fn deliver(&mut self, letter: Letter) {
        let Self { broker, member, gateways, .. } = self;
        match letter {
            Letter::Up(line, Up::Open(no)) => {
                gateways.insert(line, gateway::open(broker, member, line, no));
            }
            Letter::Up(line, Up::Close) => _ = gateways.remove(&line),
            Letter::Up(line, up) => _ = gateways.get(&line).map(|gateway| gateway.send(up)),
            Letter::Down(line, down) => _ = member.lines.get(&line).map(|relay| relay.send(down)),
            Letter::Call(number, call) => calls::answer(broker, member, number, call),
            Letter::Answer(number, answer) => {
                _ = member.calls.remove(&number).map(|(_, caller)| caller.send(answer));
            }
            Letter::News(news) => broker.hear(news),
        }
    }
}

impl Drop for Post {
    fn drop(&mut self) {
        // Letters would be lost without a word. A new term starts every line afresh.
        if !self.member.is_gone() {
            self.term.lease.end();
        }
        self.member.mark_gone();
    }
}

fn encode(letter: &Letter) -> Option<Bytes> {
    serde_json::to_vec(letter).map(Bytes::from).map_err(untranslatable).ok()
}
