//! A task for each webhook that has something due, so that a dead one delays no other.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use lectern_broker::{keep_running, now, unavailable};
use lectern_storage::StoreError;
use lectern_storage::integrations::{Attempt, Delivery, DeliveryFault, EventKind, Webhook};
use reqwest::StatusCode;
use tokio::sync::{Notify, OnceCell};
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::{sleep, timeout};

use super::reach::Reach;
use super::schedule::{self, HORIZON};
use super::sending::{Answered, Sender};
use crate::app::App;

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// Also what keeps a long queue from hammering a receiver that is in trouble.
const REST_AFTER_FAILURE: Duration = Duration::from_millis(500);
const REST_AFTER_OUTAGE: Duration = Duration::from_secs(5);
const TRIM_EVERY: Duration = Duration::from_mins(1);
const QUEUE: u64 = 10_000;
const HISTORY: u64 = 1_000;

#[derive(Default)]
pub struct Couriers {
    news: Notify,
    sender: OnceCell<Sender>,
}

impl Couriers {
    /// After an admin's change. Events need none: they are found within a second.
    pub(super) fn wake(&self) {
        self.news.notify_one();
    }
}

pub(super) fn reach(app: &App) -> Reach {
    Reach::with(&app.settings.integrations.webhook_networks)
}

pub fn start(app: &App) {
    keep_running("webhooks", app, dispatch);
}

async fn dispatch(app: App) {
    let mut running: HashMap<i64, JoinHandle<()>> = HashMap::new();
    let mut trimmed: Option<Instant> = None;
    loop {
        app.broker.duty().await;
        let Ok(webhooks) = app.store.webhooks().await.map_err(unavailable) else {
            sleep(REST_AFTER_OUTAGE).await;
            continue;
        };
        if trimmed.is_none_or(|at| at.elapsed() >= TRIM_EVERY) {
            trimmed = Some(Instant::now());
            _ = trim(&app, &webhooks).await.map_err(unavailable);
        }
        running.retain(|_, courier| !courier.is_finished());
        for Webhook { id, .. } in webhooks.iter().filter(|webhook| !webhook.terms.paused) {
            running.entry(*id).or_insert_with(|| tokio::spawn(deliver_due(app.clone(), *id)));
        }
        // An admin on another node cannot wake it.
        let idle = webhooks.is_empty() && !app.broker.is_clustered();
        let look_after = if idle { TRIM_EVERY } else { LOOK_EVERY };
        _ = timeout(look_after, app.integrations.couriers.news.notified()).await;
    }
}

async fn trim(app: &App, webhooks: &[Webhook]) -> Result<(), StoreError> {
    for Webhook { id, .. } in webhooks {
        let count = app.store.trim_deliveries(*id, QUEUE, HISTORY).await?;
        if count > 0 {
            tracing::warn!(
                webhook = id,
                count,
                "a webhook's queue is full, so its oldest events failed"
            );
        }
    }
    Ok(())
}

async fn deliver_due(app: App, id: i64) {
    while app.broker.is_on_duty() {
        match deliver_next(&app, id).await {
            Ok(true) => {}
            Ok(false) => return,
            Err(error) => {
                unavailable(error);
                return sleep(REST_AFTER_OUTAGE).await;
            }
        }
    }
}

/// False if there is nothing to send.
async fn deliver_next(app: &App, id: i64) -> Result<bool, StoreError> {
    let Some(delivery) = app.store.next_delivery(id, now(), now() + HORIZON).await? else {
        return Ok(false);
    };
    // Read anew each time, so that a pause, a new address or a new secret holds at once.
    let webhook = app.store.webhook(id).await?.filter(|webhook| !webhook.terms.paused);
    let Some(webhook) = webhook else { return Ok(false) };
    let answer = match sender(app).await {
        Ok(sender) => sender.send(&webhook, &delivery, now()).await,
        Err(error) => {
            tracing::error!(error = format!("{error:#}"), "cannot set up HTTPS for webhooks");
            Err(DeliveryFault::Unreachable)
        }
    };
    let attempt = judge(&delivery, &answer);
    if answer.is_ok_and(|answer| answer.status == StatusCode::GONE) {
        tracing::warn!(webhook = id, "a webhook answered 410 Gone, and is paused");
        _ = app.store.pause_webhook(id, &webhook.terms.url).await.map_err(unavailable);
    }
    // Giving up here would send it again and again for as long as the disk is full.
    while app.store.note_attempt(&delivery, attempt).await.map_err(unavailable).is_err() {
        sleep(REST_AFTER_OUTAGE).await;
    }
    if attempt.fault.is_some() {
        sleep(REST_AFTER_FAILURE).await;
    }
    Ok(true)
}

fn judge(delivery: &Delivery, answer: &Result<Answered, DeliveryFault>) -> Attempt {
    let (at, answered) = (now(), answer.as_ref().ok());
    let fault = match answer {
        Ok(answer) => (!answer.status.is_success()).then_some(DeliveryFault::Refused),
        Err(fault) => Some(*fault),
    };
    let wait = schedule::wait(delivery.attempts, answered.and_then(|answer| answer.retry_after));
    let wait = wait.filter(|_| fault.is_some() && delivery.event != EventKind::Test);
    let status = answered.map(|answer| answer.status.as_u16());
    Attempt { at, status, fault, again_at: wait.map(|wait| at + wait) }
}

async fn sender(app: &App) -> anyhow::Result<&Sender> {
    let reach = reach(app);
    let make = || async { Ok(spawn_blocking(|| Sender::new(reach)).await??) };
    app.integrations.couriers.sender.get_or_try_init(make).await
}
