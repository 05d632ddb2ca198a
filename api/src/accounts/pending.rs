//! Sign-ins that have begun and are not finished. They are in memory: after a restart, the user
//! asks for a new picture.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::time::Duration;

use lectern_broker::Limiter;
use lectern_rooms::{Rate, Refusal, Time};
use parking_lot::Mutex;
use ring::digest::{SHA256, digest};

use super::Device;

const KEPT: usize = 20_000;
/// Enough for a school behind one address, and too little for one address to fill the store.
const STARTS: Rate = Rate { burst: 1_000.0, per_second: 10.0 };

pub struct Pending<V> {
    lasts: Duration,
    starts: Limiter<IpAddr>,
    entries: Mutex<Entries<V>>,
}

struct Entries<V> {
    by_id: HashMap<String, (Time, V)>,
    oldest_first: VecDeque<(Time, String)>,
}

/// The name under which others may see what `secret` collects.
pub fn public_id(secret: &str) -> String {
    let hash = digest(&SHA256, secret.as_bytes());
    hash.as_ref()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl<V> Pending<V> {
    pub fn new(lasts: Duration) -> Self {
        let entries = Entries { by_id: HashMap::new(), oldest_first: VecDeque::new() };
        Self { lasts, starts: Limiter::new(STARTS), entries: Mutex::new(entries) }
    }

    /// Returns when it expires.
    pub fn start(&self, by: &Device, id: &str, value: V, now: Time) -> Result<Time, Refusal> {
        self.starts.take(by.network(), now)?;
        Ok(self.insert(id, value, now))
    }

    fn insert(&self, id: &str, value: V, now: Time) -> Time {
        let Entries { by_id, oldest_first } = &mut *self.entries.lock();
        while let Some((expires_at, oldest)) = oldest_first.front()
            && (*expires_at <= now || oldest_first.len() >= KEPT)
        {
            by_id.remove(oldest);
            oldest_first.pop_front();
        }
        let expires_at = now + self.lasts;
        by_id.insert(id.to_owned(), (expires_at, value));
        oldest_first.push_back((expires_at, id.to_owned()));
        expires_at
    }

    pub fn with<T>(&self, id: &str, now: Time, change: impl FnOnce(&mut V) -> T) -> Option<T> {
        let mut entries = self.entries.lock();
        let (expires_at, value) = entries.by_id.get_mut(id)?;
        (now < *expires_at).then(|| change(value))
    }

    pub fn take(&self, id: &str, now: Time) -> Option<V> {
        let (expires_at, value) = self.entries.lock().by_id.remove(id)?;
        (now < expires_at).then_some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_good_once_and_until_it_expires() {
        let pending = Pending::new(Duration::from_mins(2));
        pending.insert("early", 1, Time(0));
        pending.insert("late", 2, Time(0));

        assert_eq!(pending.take("early", Time(119_999)), Some(1));
        assert_eq!(pending.take("early", Time(119_999)), None);
        assert_eq!(pending.with("late", Time(120_000), |value| *value), None);
        assert_eq!(pending.take("late", Time(120_000)), None);
    }

    #[test]
    fn the_oldest_makes_room() {
        let pending = Pending::new(Duration::from_mins(2));
        for id in 0..=KEPT {
            pending.insert(&id.to_string(), id, Time(0));
        }
        assert_eq!(pending.entries.lock().by_id.len(), KEPT);
        assert_eq!((pending.take("0", Time(0)), pending.take("1", Time(0))), (None, Some(1)));
    }
}
