//! Limits that count attempts on all nodes together. The node on duty keeps the count.

use std::time::Duration;

use dashmap::DashMap;
use lectern_rooms::{Rate, Refusal};
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use super::calls::{Call, Miss};
use super::claims::Key;
use crate::message::to_json;
use crate::{Broker, Limiter, now};

/// After that, each node counts for itself.
const COUNTED_WITHIN: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
pub(super) struct Draw {
    limit: String,
    rate: Rate,
    /// A hash, since a key may hold a secret.
    key: Vec<u8>,
}

impl Draw {
    fn new(limit: &str, rate: Rate, key: &impl Serialize) -> Self {
        let key = digest(&SHA256, to_json(key).as_bytes()).as_ref()[..16].to_vec();
        Self { limit: limit.to_owned(), rate, key }
    }
}

#[derive(Default)]
pub(super) struct Book(DashMap<String, Limiter<Vec<u8>>>);

impl Book {
    pub fn take(&self, Draw { limit, rate, key }: Draw) -> Result<(), Refusal> {
        self.0.entry(limit).or_insert_with(|| Limiter::new(rate)).take(key, now())
    }

    pub fn give_back(&self, Draw { limit, key, .. }: Draw) {
        self.0.get(&limit).inspect(|limiter| limiter.give_back(&key, now()));
    }
}

impl Broker {
    /// `None` if the cluster could not be asked.
    pub(crate) async fn draw(
        &self,
        (limit, rate): (&str, Rate),
        key: &impl Serialize,
        taking: bool,
    ) -> Option<Result<(), Refusal>> {
        let draw = Draw::new(limit, rate, key);
        let call = if taking { Call::Take(draw) } else { Call::GiveBack(draw) };
        let asked = async {
            let keeper = self.term().ok()?.holder(self, Key::Duty).await.ok()??;
            match keeper.call(&call).await {
                Ok(()) => Some(Ok(())),
                Err(Miss::Refused(refusal)) => Some(Err(refusal)),
                Err(Miss::NotHere | Miss::Lost) => None,
            }
        };
        timeout(COUNTED_WITHIN, asked).await.ok()?
    }
}
