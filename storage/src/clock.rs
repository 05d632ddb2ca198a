//! What time the server last took it to be, and the deadlines that a clock set back would stretch.

use lectern_rooms::Time;
use sea_orm::{ConnectionTrait, EntityTrait};
use serde::{Deserialize, Serialize};

use crate::connect::begin;
use crate::entity::secret;
use crate::insert::{Existing, insert};
use crate::{Result, Store};

const NAME: &str = "clock";

/// A table, the column of its rows' start, and those that are reckoned from it.
const DEADLINES: &[(&str, &str, &[&str])] = &[
    ("sanction", "at", &["until"]),
    ("roll_call", "started_at", &["deadline", "ended_at"]),
    ("job_round", "opened_at", &["deadline"]),
    ("login", "created_at", &["expires_at"]),
    ("sms_code", "created_at", &["expires_at"]),
    ("course_order", "created_at", &["expires_at", "due_at"]),
];

/// In milliseconds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ClockReading {
    pub at: i64,
    /// How much of the way to `at` was a jump that may yet be taken back, and until when.
    pub doubted: i64,
    pub doubted_until: i64,
}

impl Store {
    pub async fn last_clock_reading(&self) -> Result<Option<ClockReading>> {
        let row = secret::Entity::find_by_id(NAME).one(&self.reader).await?;
        Ok(row.and_then(|row| serde_json::from_str(&row.value).ok()))
    }

    pub async fn note_clock(&self, reading: ClockReading) -> Result<()> {
        let row =
            secret::Model { name: NAME.into(), value: serde_json::json!(reading).to_string() };
        let transaction = begin(&self.writer).await?;
        insert::<secret::ActiveModel>(&transaction, vec![row], Existing::Replace).await?;
        Ok(transaction.commit().await?)
    }

    /// Whatever began after `now` begins now instead, and keeps its length. No room may be loaded.
    pub async fn pull_deadlines_back(&self, Time(now): Time) -> Result<()> {
        let transaction = begin(&self.writer).await?;
        for (table, start, ends) in DEADLINES {
            let moved =
                ends.iter().map(|end| format!(r#", "{end}" = "{end}" - "{start}" + {now}"#));
            let moved: String = moved.collect();
            let update =
                format!(r#"UPDATE "{table}" SET "{start}" = {now}{moved} WHERE "{start}" > {now}"#);
            transaction.execute_unprepared(&update).await?;
        }
        Ok(transaction.commit().await?)
    }
}
