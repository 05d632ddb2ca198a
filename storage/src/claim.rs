//! One server or one cluster to a PostgreSQL database: a lock that lasts as long as a connection of
//! its own.

use std::time::Duration;

use sea_orm::sqlx::postgres::{PgConnectOptions, PgConnection};
use sea_orm::sqlx::{self, ConnectOptions, Executor};
use sea_orm::{DbErr, RuntimeErr};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

use crate::Result;
use crate::connect::postgres_options;

/// PostgreSQL may not have noticed that our last connection is dead.
const END_OUR_OTHERS: &str = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()";
/// Frees the lock of a machine that lost its power or its network.
const LAPSE: &str = "SET idle_session_timeout = '30s'";
const BEAT: Duration = Duration::from_millis(500);
const ANSWER_WITHIN: Duration = Duration::from_secs(10);
/// A beat that takes longer counts as an outage until it is answered.
const PROMPT: Duration = Duration::from_secs(2);
/// The session of a server that was just killed takes a moment to end.
const HOLDER_ENDS_WITHIN: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    Alone,
    /// With the other nodes of a cluster.
    Shared,
}

pub struct DatabaseClaim {
    options: PgConnectOptions,
    sharing: Sharing,
    session: PgConnection,
}

impl DatabaseClaim {
    /// `None` if another server has the database.
    pub async fn take(url: &str, sharing: Sharing) -> Result<Option<Self>> {
        let name = format!("lectern claim {:016x}", rand::random::<u64>());
        let options = postgres_options(url)?.application_name(&name).disable_statement_logging();
        let failed = |error: sqlx::Error| DbErr::Conn(RuntimeErr::SqlxError(error.into()));
        let session = lock(&options, sharing).await.map_err(failed)?;
        Ok(session.map(|session| Self { options, sharing, session }))
    }

    /// Takes the lock again after each outage, and returns only if another server was quicker.
    /// Its connection waits behind no query, so it also tells whether the database is `reachable`.
    pub async fn keep(self, reachable: watch::Sender<bool>) {
        let Self { options, sharing, mut session } = self;
        loop {
            let error = loop {
                reachable.send_replace(true);
                sleep(BEAT).await;
                let mut beat = std::pin::pin!(in_time(session.execute("SELECT 1")));
                let answer = match timeout(PROMPT, &mut beat).await {
                    Ok(answer) => answer,
                    Err(_) => {
                        reachable.send_replace(false);
                        beat.await
                    }
                };
                if let Err(error) = answer {
                    break error;
                }
            };
            drop(session);
            reachable.send_replace(false);
            tracing::warn!(%error, "lost the claim on the database, and will take it again");
            session = loop {
                match lock(&options, sharing).await {
                    Ok(Some(session)) => break session,
                    Ok(None) => return,
                    Err(_) => sleep(BEAT).await,
                }
            };
            tracing::info!("has the claim on the database again");
        }
    }
}

async fn lock(options: &PgConnectOptions, sharing: Sharing) -> sqlx::Result<Option<PgConnection>> {
    let try_lock = match sharing {
        Sharing::Alone => "SELECT pg_try_advisory_lock(1281713012, 8)",
        Sharing::Shared => "SELECT pg_try_advisory_lock_shared(1281713012, 8)",
    };
    let mut session = in_time(options.connect()).await?;
    if session.server_version_num().is_some_and(|version| version >= 140_000) {
        in_time(session.execute(LAPSE)).await?;
    }
    in_time(session.execute(END_OUR_OTHERS)).await?;
    let deadline = Instant::now() + HOLDER_ENDS_WITHIN;
    while !in_time(sqlx::query_scalar::<_, bool>(try_lock).fetch_one(&mut session)).await? {
        if Instant::now() > deadline {
            return Ok(None);
        }
        sleep(HOLDER_ENDS_WITHIN / 20).await;
    }
    Ok(Some(session))
}

async fn in_time<T>(query: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    timeout(ANSWER_WITHIN, query).await.map_err(std::io::Error::from)?
}
