//! One server, or one cluster, to a database. Two would both number a room's events.

use std::fs::File;

use anyhow::{Context, anyhow};
use lectern_storage::{DatabaseClaim, Sharing};
use tokio::sync::watch;
use tokio::task::JoinSet;

/// Lasts until it is dropped or the process ends.
#[derive(Default)]
pub struct Claim {
    _file: Option<File>,
    keeping: JoinSet<()>,
    reachable: watch::Sender<bool>,
}

pub async fn of(url: Option<&str>) -> anyhow::Result<Claim> {
    take(url, Sharing::Alone).await
}

/// The data folder's own database is covered by the folder's lock.
pub async fn take(url: Option<&str>, sharing: Sharing) -> anyhow::Result<Claim> {
    let mut claim = Claim::default();
    let Some(url) = url else { return Ok(claim) };
    if let Some(rest) = url.strip_prefix("sqlite:") {
        let path = rest.trim_start_matches("//").split('?').next().unwrap_or_default();
        let file = File::create(format!("{path}.lock"))
            .with_context(|| format!("cannot open the database: cannot write beside {path}"))?;
        file.try_lock().map_err(|_| anyhow!("another server is running on {path}"))?;
        claim._file = Some(file);
    } else if url.starts_with("postgres") {
        let taken = DatabaseClaim::take(url, sharing).await.context("cannot open the database")?;
        let taken = taken.context(
            "another server is running on this database, and only nodes with --nats-url can share one; \
            if its machine has died, its claim lapses within 30 seconds",
        )?;
        claim.reachable.send_replace(true);
        claim.keeping.spawn(taken.keep(claim.reachable.clone()));
    }
    Ok(claim)
}

impl Claim {
    /// Whether PostgreSQL answers.
    pub fn reachable(&self) -> watch::Receiver<bool> {
        self.reachable.subscribe()
    }

    /// Returns if another server takes the database while this one is cut off from it.
    pub async fn lost(&mut self) -> anyhow::Error {
        if self.keeping.join_next().await.is_none() {
            std::future::pending::<()>().await;
        }
        anyhow!("another server has taken over the database, so this one stops")
    }
}
