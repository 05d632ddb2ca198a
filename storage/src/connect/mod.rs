//! Connections to SQLite or PostgreSQL. Queries are written once, and every statement passes
//! through here, where the two are made to behave alike.

mod dialect;
mod pool;
mod postgres;
mod sqlite;
mod transaction;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

pub(crate) use dialect::{Executor, storable};
pub(crate) use pool::Pool;
pub(crate) use postgres::options as postgres_options;
use sea_orm::sqlx::sqlite::SqliteConnectOptions;
use sea_orm::{DbErr, RuntimeErr};
pub(crate) use transaction::{Transaction, begin, begin_long, begin_reading};

use crate::monitor::Monitor;
use crate::{Result, Store, StoreError, commit, logins, migration};

const READERS: u32 = 4;
/// How long a query waits for one of our own connections.
const CONNECTION_WAIT: Duration = Duration::from_secs(15);
/// How long a write waits for another process's lock before it fails.
const LOCK_WAIT: Duration = Duration::from_secs(3);

/// Where the data is.
#[derive(Clone)]
pub enum Database {
    File(PathBuf),
    Url(String),
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => path.fmt(f),
            Self::Url(_) => f.write_str("a URL, which may hold a password"),
        }
    }
}

impl Store {
    /// Connects and migrates. A SQLite database is created if need be.
    pub async fn open(database: &Database) -> Result<Self> {
        let monitor = Monitor::default();
        let (writer, reader) = match database {
            Database::File(path) => {
                sqlite::pools(SqliteConnectOptions::new().filename(path), &monitor).await?
            }
            Database::Url(url) if url.starts_with("sqlite:") => {
                sqlite::pools(url.parse().map_err(connection_error)?, &monitor).await?
            }
            Database::Url(url) if crate::is_postgres_url(url) => {
                postgres::pools(postgres_options(url)?, &monitor).await?
            }
            Database::Url(_) => return Err(StoreError::UnsupportedUrl),
        };
        migration::run(&writer).await?;
        let store = Self {
            commits: commit::spawn_writer(writer.clone()),
            lookups: logins::spawn_finder(reader.clone()),
            reader,
            writer,
            monitor,
            gate_changes: Default::default(),
        };
        store.reset_statements();
        Ok(store)
    }

    pub fn is_postgres(&self) -> bool {
        self.writer.is_postgres()
    }

    /// Waits for running queries. SQLite then folds its write-ahead log into the database file.
    pub async fn close(&self) -> Result<()> {
        self.reader.close_by_ref().await?;
        Ok(self.writer.close_by_ref().await?)
    }
}

fn connection_error(error: sea_orm::sqlx::Error) -> DbErr {
    DbErr::Conn(RuntimeErr::SqlxError(error.into()))
}
