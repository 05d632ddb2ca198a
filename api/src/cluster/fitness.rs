//! A node that cannot hold a class sends its viewers to one that can. If none can, NATS or the
//! database is down for all, and the viewers may as well wait where they are.

use std::net::SocketAddr;
use std::time::Duration;

use axum::http::StatusCode;
use futures_util::future::join_all;
use lectern_broker::Unfit;
use lectern_rooms::{Outage, Phrase, Refusal};
use tokio::time::{sleep, timeout};

use super::peers::Peers;
use crate::app::App;
use crate::error::ApiError;

const LOOK_EVERY: Duration = Duration::from_millis(250);
/// Nodes notice the start and the end of an outage a little apart.
const LOOKS: u32 = 6;
const ANSWER_WITHIN: Duration = Duration::from_secs(1);

/// For the health checks.
pub fn check(app: &App) -> Result<(), ApiError> {
    let (chinese, english) = match app.broker.unfit() {
        None => return Ok(()),
        Some(Unfit::NoDatabase) => return Err(Refusal::Outage(Outage::Unreachable).into()),
        Some(Unfit::Draining) => ("此节点正在排空", "This node is drained."),
        Some(Unfit::NoLease) => ("此节点与 NATS 失去联系", "This node is cut off from NATS."),
    };
    Err(ApiError::from(Refusal::Unavailable).saying(Phrase::new(chinese, english)))
}

pub async fn watch(app: App) {
    let (broker, mut looks) = (&app.broker, 0);
    loop {
        sleep(LOOK_EVERY).await;
        let unfit = broker.unfit();
        if unfit != Some(Unfit::NoDatabase) {
            broker.step_aside(false);
        }
        looks = match unfit {
            None => 0,
            Some(Unfit::Draining) => LOOKS,
            Some(_) if another_may_be_fit(&app).await => LOOKS.min(looks + 1),
            Some(_) => 0,
        };
        if looks < LOOKS {
            broker.take_viewers();
            continue;
        }
        if broker.takes_viewers() {
            tracing::warn!(cause = ?unfit, "this node sends its viewers to the others");
        }
        if unfit == Some(Unfit::NoDatabase) {
            broker.step_aside(true);
        }
        broker.send_viewers_away();
    }
}

/// Silence may mean that it is this node that is cut off.
async fn another_may_be_fit(app: &App) -> bool {
    let ask = async |address: SocketAddr| match timeout(
        ANSWER_WITHIN,
        app.peers.send_to(address, Peers::get("/healthz")),
    )
    .await
    {
        Ok(Ok(answer)) => answer.status() == StatusCode::OK,
        Ok(Err(_)) => false,
        Err(_) => true,
    };
    let asked = Vec::from_iter(app.broker.acquaintances().into_iter().map(ask));
    join_all(asked).await.contains(&true)
}
