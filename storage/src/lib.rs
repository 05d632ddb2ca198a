//! The database: its tables, migrations, queries and transactions, by subject.
//!
//! Nothing outside this crate holds SQL. This crate decides no rule and reads no clock.

mod accounts;
mod actions;
mod attendance;
mod board;
mod cases;
mod claim;
mod clock;
mod codes;
mod commit;
mod connect;
mod copy;
mod credentials;
mod dictionaries;
mod entity;
mod fault;
mod fence;
mod files;
mod insert;
mod inspect;
pub mod integrations;
mod jobs;
mod lab;
mod log;
mod logins;
mod menus;
mod migration;
mod monitor;
mod names;
mod objects;
mod online;
mod order;
mod padding;
mod pages;
mod panics;
mod profile;
mod questions;
mod receipts;
mod register;
mod report;
mod rights;
mod roles;
mod rooms;
mod roster;
mod sanctions;
pub mod school;
mod search;
mod secrets;
mod sessions;
mod shelf;
mod sign_plans;
mod site;
mod snapshot;
mod staffing;
mod stage;
mod tick;
mod totals;
mod users;
mod vault;
mod videos;
mod vouchers;
mod wechat;

use std::sync::Arc;

pub use accounts::{ADMIN_ROLE, Account, NewAccount, UserType};
pub use actions::{Action, ActionFilter};
pub use attendance::{Attendance, RollCallRow, SignInRow};
pub use cases::{ListedThread, OpenReport};
pub use claim::{DatabaseClaim, Sharing};
pub use clock::ClockReading;
pub use codes::{CodePurpose, CodeState, NewCode, StoredCode};
pub use commit::RoomCommit;
pub use connect::Database;
pub use dictionaries::{Dictionary, DictionaryEdit, DictionaryEntry};
pub use fence::Fence;
pub use files::{Purpose, StoredFile};
pub use inspect::{Defect, Inspection, is_postgres_url};
pub use jobs::{JobChange, StoredJob};
pub use logins::{IssuedLogin, Login, LoginId};
pub use menus::{Menu, MenuEdit};
pub use monitor::{DatabaseSizes, PoolUse, SLOW_STATEMENT, Statements};
pub use names::Named;
pub use objects::{Bucket, FILES, Objects, Place};
pub use online::{OnlineFilter, OnlineLogin};
pub use pages::DeployedPage;
pub use panics::{survive, tripwire};
pub use receipts::Receipt;
pub use register::{Person, Unanswered};
pub use rights::Rights;
pub use roles::{Grantable, RoleTerms, StoredRole};
pub use rooms::{RoomFilter, StoredRoom};
pub use roster::{Holder, Renewal};
use sea_orm::{DbErr, SqlErr};
pub use search::{Order, Page, Paged};
pub use secrets::random_token;
pub use sessions::{LoginOrigin, Session};
pub use site::SiteSettings;
pub use snapshot::{Belongings, holds_programs};
pub use staffing::{Staffing, Traces};
use tokio::sync::mpsc;
pub use totals::{PastBroadcast, Totals};
pub use users::UserFilter;
pub use vault::Vault;
pub use videos::{Replay, ReplayFilter, StoredVideo, VideoState};

/// A handle to the database. Clones share their connections.
#[derive(Clone)]
pub struct Store {
    reader: connect::Pool,
    writer: connect::Pool,
    commits: mpsc::Sender<commit::Queued>,
    lookups: mpsc::Sender<logins::Lookup>,
    monitor: monitor::Monitor,
    gate_changes: Arc<school::gate::GateChanges>,
}

/// Cloneable, since one failed transaction fails every room that had a part in it.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("a row with that key already exists")]
    Conflict,
    #[error("another node has taken the room over")]
    Fenced,
    #[error("the database was written by a newer version of Lectern (it has migration {0})")]
    Newer(String),
    #[error("the database URL must start with sqlite: or postgres://")]
    UnsupportedUrl,
    #[error("the database holds a value that this version cannot read: {0}")]
    Unreadable(String),
    #[error("{0}")]
    Unfit(String),
    /// The commit may have been stored, or may yet be.
    #[error("a commit had no answer: {0}")]
    InDoubt(Box<StoreError>),
    #[error("the database is closed")]
    Closed,
    #[error("{0}")]
    Database(Arc<DbErr>),
}

impl From<DbErr> for StoreError {
    fn from(error: DbErr) -> Self {
        match error.sql_err() {
            Some(SqlErr::UniqueConstraintViolation(_)) => Self::Conflict,
            _ => Self::Database(Arc::new(error)),
        }
    }
}

pub type Result<T> = std::result::Result<T, StoreError>;

fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| StoreError::Unreadable(error.to_string()))
}

/// Rows to a statement, which keeps its parameters far below what SQLite and PostgreSQL take.
const ROWS_PER_STATEMENT: usize = 1_000;
