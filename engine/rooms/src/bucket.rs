use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Time;

/// `burst` at once, then `per_second`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rate {
    pub burst: f64,
    pub per_second: f64,
}

/// A token bucket. It counts what was used, so a new one is full at any rate.
#[derive(Clone, Copy, Debug)]
pub struct Bucket {
    used: f64,
    at: Time,
}

impl Default for Bucket {
    fn default() -> Self {
        Self { used: 0.0, at: Time(0) }
    }
}

impl Bucket {
    fn used(&self, rate: Rate, now: Time) -> f64 {
        (self.used - now.since(self.at).as_secs_f64() * rate.per_second).max(0.0)
    }

    /// Takes a token, or says how long until there is one.
    pub fn take(&mut self, rate: Rate, now: Time) -> Result<(), Duration> {
        // Moving `at` even on a refusal keeps the bucket filling after the clock is set back.
        *self = Self { used: self.used(rate, now), at: now };
        let missing = self.used + 1.0 - rate.burst;
        if missing > 1e-9 {
            let millis = (missing / rate.per_second * 1000.0).ceil();
            return Err(Duration::from_millis(millis as u64));
        }
        self.used += 1.0;
        Ok(())
    }

    pub fn give_back(&mut self) {
        self.used = (self.used - 1.0).max(0.0);
    }

    pub fn is_full(&self, rate: Rate, now: Time) -> bool {
        self.used(rate, now) == 0.0
    }
}
