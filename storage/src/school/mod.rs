//! The school around the rooms: courses, orders, activities and what belongs to them.
//!
//! Reads are methods of [`Records`], writes of [`Change`].

pub mod activities;
pub mod applications;
pub mod attachments;
pub mod catalogue;
pub mod centre;
pub mod content;
pub mod coupons;
pub mod course;
pub mod courses;
pub mod gate;
pub mod insights;
pub mod invoices;
pub mod notices;
pub mod orders;
pub mod people;
pub mod refunds;
pub mod studios;
pub mod study;
mod tables;

use std::ops::Deref;
use std::sync::Arc;

use parking_lot::Mutex;
use sea_orm::DbErr;

use crate::connect::{Executor, begin};
use crate::{Result, Store};

pub struct Records<'a> {
    db: Executor<'a>,
}

/// Holds the write lock from its first read to its commit, so what its caller has checked is still
/// true when it is stored. Every room's writes wait while it lives. Dropping it undoes all it did.
pub struct Change {
    records: Records<'static>,
    gate_changes: Arc<gate::GateChanges>,
    touched: Mutex<Vec<gate::Touched>>,
}

impl Store {
    pub fn records(&self) -> Records<'_> {
        Records { db: Executor::Pool(&self.reader) }
    }

    pub async fn change(&self) -> Result<Change> {
        let db = Executor::Transaction(begin(&self.writer).await?);
        let (gate_changes, touched) = (self.gate_changes.clone(), Mutex::default());
        Ok(Change { records: Records { db }, gate_changes, touched })
    }
}

impl Deref for Change {
    type Target = Records<'static>;

    fn deref(&self) -> &Self::Target {
        &self.records
    }
}

impl Change {
    pub async fn commit(self) -> Result<()> {
        let Self { records, gate_changes, touched } = self;
        let Executor::Transaction(transaction) = records.db else { return Ok(()) };
        // Apart, so that a caller who hangs up cannot keep rooms from hearing of a commit.
        let committing = tokio::spawn(async move {
            let committed = transaction.commit().await;
            for touched in touched.into_inner() {
                gate_changes.announce(touched);
            }
            committed
        });
        Ok(committing.await.map_err(|error| DbErr::Custom(error.to_string()))??)
    }
}
