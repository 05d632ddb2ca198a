//! A room's HLS on the nodes that do not run it. However many ask, each thing is fetched once.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use bytes::Bytes;
use lectern_broker::Node;
use parking_lot::Mutex;
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use crate::app::App;
use crate::cluster::Peers;

const ENTRIES: usize = 16_384;
/// Beyond this, a piece is given to those who wait for it, and not kept.
const KEPT_BYTES: usize = 256 << 20;
const LARGEST: usize = 128 << 20;
/// The other node holds a request for up to seven seconds, until the part exists.
const FETCHED_WITHIN: Duration = Duration::from_secs(15);

type Fetched = Result<Bytes, StatusCode>;

pub struct Mirror {
    entries: Mutex<HashMap<String, watch::Receiver<Option<Fetched>>>>,
    space: Semaphore,
}

impl Default for Mirror {
    fn default() -> Self {
        Self { entries: Mutex::default(), space: Semaphore::new(KEPT_BYTES) }
    }
}

impl Mirror {
    pub async fn fetch(
        self: &Arc<Self>,
        app: &App,
        node: Node,
        path: String,
        kept: Duration,
    ) -> Fetched {
        let mut entry = {
            let mut entries = self.entries.lock();
            if entries.len() >= ENTRIES && !entries.contains_key(&path) {
                return Err(StatusCode::SERVICE_UNAVAILABLE);
            }
            let begin = |path: &String| self.clone().begin(app.clone(), node, path.clone(), kept);
            entries.entry(path).or_insert_with_key(begin).clone()
        };
        let fetched = entry.wait_for(Option::is_some).await.ok().and_then(|found| found.clone());
        fetched.unwrap_or(Err(StatusCode::SERVICE_UNAVAILABLE))
    }

    /// On a task of its own, since the viewer who asked first may hang up.
    fn begin(
        self: Arc<Self>,
        app: App,
        node: Node,
        path: String,
        kept: Duration,
    ) -> watch::Receiver<Option<Fetched>> {
        let (outcome, entry) = watch::channel(None);
        tokio::spawn(async move {
            let fetched = timeout(FETCHED_WITHIN, get(&app, &node, &path)).await.ok().flatten();
            let fetched = fetched.unwrap_or(Err(StatusCode::SERVICE_UNAVAILABLE));
            let size = fetched.as_ref().ok().map(|bytes| bytes.len() as u32);
            app.broker.count_mirrored(size.unwrap_or(0).into());
            outcome.send_replace(Some(fetched));
            if let Some(Ok(_space)) = size.map(|size| self.space.try_acquire_many(size)) {
                sleep(kept).await;
            }
            self.entries.lock().remove(&path);
        });
        entry
    }
}

async fn get(app: &App, node: &Node, path: &str) -> Option<Fetched> {
    let answer = app.peers.send(node, Peers::get(path)).await.ok()?;
    let (status, bytes) =
        (answer.status(), axum::body::to_bytes(answer.into_body(), LARGEST).await.ok()?);
    Some(if status == StatusCode::OK { Ok(bytes) } else { Err(status) })
}
