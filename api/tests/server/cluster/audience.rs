//! A class on all nodes and transports that talks, and resumes on the next node when it is closed.
//! At its end, what each of them saw and was told is compared with what is stored.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::Cluster;
use super::tab::{Broken, Tab, Way};
use crate::harness::{Listening, User, eventually, fresh_id, text};

const VIEWERS: usize = 18;
/// One for each node and transport.
const SPEAKERS: usize = 9;
const SPEAK_EVERY: Duration = Duration::from_millis(250);
const UNANSWERED: usize = 3;
const RETRY_AFTER: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Shared {
    hushed: AtomicBool,
    over: AtomicBool,
    refusals: AtomicU64,
    /// When the last ack came, and the longest wait between two.
    pause: Mutex<(Option<Instant>, Duration)>,
}

/// What the test can see of a person while they are at it.
#[derive(Default)]
struct Watched {
    /// Plus one, or 0 while they have not joined.
    node: AtomicUsize,
    joins: AtomicU64,
    seen: AtomicU64,
    acks: AtomicU64,
    /// They will say no more, and all that they have said is acknowledged.
    finished: AtomicBool,
}

struct Person {
    user: User,
    way: Way,
    credentials: Value,
    room: String,
    speaks: bool,
    shared: Arc<Shared>,
    watched: Arc<Watched>,
    seen: Vec<Value>,
    /// Ids, oldest first. Each is also the text.
    unanswered: VecDeque<String>,
    acknowledged: Vec<(u64, String)>,
    was_refused: bool,
}

impl Person {
    fn live(mut self, nodes: &[Listening], first: usize) -> Person {
        for node in (0..nodes.len()).cycle().skip(first) {
            if let Some(mut tab) = Tab::open(&nodes[node], self.way, &self.user, &self.credentials)
                && self.attend(&mut tab, node).is_ok()
            {
                break;
            }
            self.watched.node.store(0, SeqCst);
            if self.shared.over.load(SeqCst) {
                break;
            }
            thread::sleep(RETRY_AFTER);
        }
        self
    }

    fn attend(&mut self, tab: &mut Tab, node: usize) -> Result<(), Broken> {
        tab.send(
            &json!({"id": "join", "room": self.room, "type": "join", "since": self.seen.len()}),
        );
        let (mut joined, mut due) = (false, Instant::now());
        let mut unsent = self.unanswered.clone();
        while !self.shared.over.load(SeqCst) {
            let hushed = self.shared.hushed.load(SeqCst);
            if joined && Instant::now() >= due {
                due = Instant::now() + SPEAK_EVERY;
                if self.speaks && !hushed && self.unanswered.len() < UNANSWERED {
                    self.unanswered.push_back(fresh_id());
                    unsent.extend(self.unanswered.back().cloned());
                }
                for id in unsent.drain(..) {
                    tab.send(&json!({"id": id, "room": self.room, "type": "chat", "text": id}));
                }
            }
            self.watched.finished.store(hushed && self.unanswered.is_empty(), SeqCst);
            let Some(message) = tab.next()? else { continue };
            match (message["type"].as_str().unwrap(), message["id"].as_str()) {
                ("ack", Some("join")) => {
                    assert!(!std::mem::replace(&mut joined, true), "two acks of one join");
                    tab.subscribe("events");
                    self.watched.joins.fetch_add(1, SeqCst);
                    self.watched.node.store(node + 1, SeqCst);
                }
                ("ack", Some(id)) => self.take_ack(id, message["seq"].as_u64().unwrap()),
                ("error", id) => {
                    assert_eq!(message["error"], "unavailable", "{message}");
                    unsent.push_back(id.filter(|id| *id != "join").ok_or(Broken)?.into());
                    self.was_refused = true;
                    self.shared.refusals.fetch_add(1, SeqCst);
                }
                ("closing", _) => assert_eq!(message["retry"], true, "{message}"),
                ("reset", _) => panic!("{:?} lost its history", self.way),
                _ if message["seq"].is_u64() => {
                    assert_eq!(message["seq"], self.seen.len() + 1, "over {:?}", self.way);
                    self.seen.push(message);
                    self.watched.seen.store(self.seen.len() as u64, SeqCst);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn take_ack(&mut self, id: &str, seq: u64) {
        let at = self.unanswered.iter().position(|owed| owed == id).expect("a second ack");
        let in_order = at == 0 && self.acknowledged.last().is_none_or(|last| last.0 < seq);
        // What was refused is sent again, after what came behind it.
        assert!(in_order || self.was_refused, "{id} is out of order");
        self.acknowledged.extend(self.unanswered.remove(at).map(|id| (seq, id)));
        self.watched.acks.fetch_add(1, SeqCst);
        let (last, longest) = &mut *self.shared.pause.lock().unwrap();
        *longest =
            last.replace(Instant::now()).map_or(*longest, |last| last.elapsed().max(*longest));
    }
}

pub struct Audience {
    shared: Arc<Shared>,
    watched: Vec<Arc<Watched>>,
    people: Vec<JoinHandle<Person>>,
}

impl Audience {
    /// Returns once all are in, and talking.
    pub fn of(cluster: &Cluster) -> Audience {
        let (class, shared) = (&cluster.nodes[0], Arc::<Shared>::default());
        let nodes = Vec::from_iter(cluster.nodes.iter().map(|node| node.server.at.clone()));
        let (mut watched, mut people) = (Vec::new(), Vec::new());
        for (number, user) in class.server.accounts(VIEWERS, &[]).into_iter().enumerate() {
            let person = Person {
                way: [Way::WebSocket, Way::Mqtt, Way::MqttOverWebSocket][number / 3 % 3],
                credentials: class.credentials(&user),
                user,
                room: class.room.clone(),
                speaks: number < SPEAKERS,
                shared: shared.clone(),
                watched: Arc::default(),
                seen: Vec::new(),
                unanswered: VecDeque::new(),
                acknowledged: Vec::new(),
                was_refused: false,
            };
            watched.push(person.watched.clone());
            let nodes = nodes.clone();
            people.push(thread::spawn(move || person.live(&nodes, number % nodes.len())));
        }
        let audience = Audience { shared, watched, people };
        audience.wait_for_talk(None);
        audience
    }

    #[track_caller]
    pub fn wait(&self, what: &str, holds: impl Fn() -> bool) {
        eventually(what, || {
            assert!(!self.people.iter().any(JoinHandle::is_finished), "somebody has failed");
            holds().then_some(())
        });
    }

    /// Until all but those on one node are in the room, and their speakers have had new acks.
    #[track_caller]
    pub fn wait_for_talk(&self, except_on: Option<usize>) {
        let before = Vec::from_iter(self.watched.iter().map(|one| one.acks.load(SeqCst)));
        let talks = |(number, one): (usize, &Arc<Watched>)| {
            let node = one.node.load(SeqCst).checked_sub(1);
            let spoke =
                number >= SPEAKERS || one.acks.load(SeqCst) > before[number] + UNANSWERED as u64;
            node.is_some() && (spoke || node == except_on)
        };
        self.wait("the talk to go on", || self.watched.iter().enumerate().all(talks));
    }

    pub fn count_on(&self, node: usize) -> usize {
        self.watched.iter().filter(|one| one.node.load(SeqCst) == node + 1).count()
    }

    /// How many of those who began on this node have had to join again.
    pub fn resumed_of(&self, node: usize) -> usize {
        self.watched.iter().skip(node).step_by(3).filter(|one| one.joins.load(SeqCst) > 1).count()
    }

    pub fn refusals(&self) -> u64 {
        self.shared.refusals.load(SeqCst)
    }

    #[track_caller]
    pub fn check(mut self, cluster: &Cluster) {
        self.wait_for_talk(None);
        self.shared.hushed.store(true, SeqCst);
        let query = format!(
            "SELECT json FROM room_event WHERE room_no = {} ORDER BY seq",
            cluster.nodes[0].room
        );
        let stored = || {
            let rows = cluster.database.sql(&query).into_iter();
            Vec::from_iter(rows.map(|row| serde_json::from_str::<Value>(&row[0]).unwrap()))
        };
        self.wait("all answers", || self.watched.iter().all(|one| one.finished.load(SeqCst)));
        self.wait("all events", || {
            let count = stored().len() as u64;
            self.watched.iter().all(|one| one.seen.load(SeqCst) == count)
        });
        self.shared.over.store(true, SeqCst);

        let (stored, mut told) = (stored(), BTreeMap::new());
        for person in self.people.drain(..).map(|person| person.join().unwrap()) {
            assert!(person.seen == stored, "{:?} saw another history", person.way);
            for (seq, id) in person.acknowledged {
                assert_eq!(told.insert(seq, id), None, "number {seq} was given out twice");
            }
        }
        let chat = stored.iter().filter(|event| event["type"] == "chat");
        let said = chat.map(|event| (event["seq"].as_u64().unwrap(), text(&event["text"])));
        assert_eq!(BTreeMap::from_iter(said), told);
        let longest = self.shared.pause.lock().unwrap().1;
        println!(
            "{} messages, {} refusals, longest pause {longest:?}",
            told.len(),
            self.refusals()
        );
    }
}

impl Drop for Audience {
    fn drop(&mut self) {
        self.shared.over.store(true, SeqCst);
    }
}
