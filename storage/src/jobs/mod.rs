//! Jobs as they are prepared, the rounds in which they were asked, and what was answered.

mod papers;
mod rounds;
mod submissions;

pub use papers::StoredJob;
pub(crate) use rounds::write_record;
use serde::Serialize;

use crate::connect::{Transaction, begin};
use crate::{Result, Store};

/// A change to a job or a mark. It holds the write lock from its first read to its commit, and
/// dropping it undoes all that it did.
pub struct JobChange(Transaction);

impl Store {
    pub async fn job_change(&self) -> Result<JobChange> {
        Ok(JobChange(begin(&self.writer).await?))
    }
}

impl JobChange {
    pub async fn commit(self) -> Result<()> {
        Ok(self.0.commit().await?)
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("jobs hold only strings and numbers")
}
