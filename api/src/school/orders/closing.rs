//! Ends orders that were not paid in time, and trades that an order no longer needs.
//!
//! All that is left to do is in the orders' rows, so a restart loses none of it.

use std::time::Duration;

use futures_util::StreamExt;
use lectern_broker::{now, sure_now, unavailable};
use lectern_rooms::{Lang, Time};
use lectern_storage::school::orders::{Order, OrderStatus, PayMethod};

use super::ledger::{self, Money};
use super::{find, vendor};
use crate::app::App;
use crate::error::ApiError;

const BATCH: usize = 100;
const AT_ONCE: usize = 8;

pub async fn keep_closing(app: App) {
    let pause =
        (vendor::order_lasts(&app) / 4).clamp(Duration::from_millis(250), Duration::from_secs(15));
    loop {
        app.broker.duty().await;
        let due = app.store.records().orders_due(now(), BATCH as u64).await;
        let mut due = due.map_err(unavailable).unwrap_or_default();
        // A jump of the clock that may be wrong closes no order that was placed before it.
        let sure = sure_now();
        let mid_jump = Time(sure.0.midpoint(now().0));
        due.retain(|order| order.created_at > mid_jump || order.due_at <= Some(sure));
        let rounds = futures_util::stream::iter(due).map(|order| wind_up(&app, order, now()));
        let done: Vec<_> = rounds.buffer_unordered(AT_ONCE).collect().await;
        if done.len() < BATCH || done.iter().any(Result::is_err) {
            tokio::time::sleep(pause).await;
        }
    }
}

pub async fn record(app: &App, order_no: &str, money: Money) -> Result<(), ApiError> {
    let change = app.store.change().await?;
    let mut order = find(&change, order_no).await?;
    ledger::receive(&change, &mut order, money, now()).await?;
    Ok(change.commit().await?)
}

/// Whether the vendor has money for the order, which is then on record.
pub async fn collect(app: &App, order_no: &str, method: PayMethod) -> Result<bool, ApiError> {
    match vendor::ask(app, method, order_no).await? {
        Some(money) => record(app, order_no, money).await.map(|()| true),
        None => Ok(false),
    }
}

async fn end_trade(app: &App, order_no: &str, method: PayMethod) -> Result<(), ApiError> {
    if collect(app, order_no, method).await? {
        return Ok(());
    }
    vendor::close(app, method, order_no).await
}

/// For an order that is due. It stays open for as long as a vendor may hold money for it.
pub async fn wind_up(app: &App, due: Order, now: Time) -> Result<(), ApiError> {
    let (order_no, mut ended) = (&due.order_no, Vec::new());
    for &method in &due.tried {
        match end_trade(app, order_no, method).await {
            Ok(()) => ended.push(method),
            Err(error) => {
                let error = error.phrase().text(Lang::English);
                tracing::warn!(order_no, ?method, error, "cannot end a trade, and will try again");
            }
        }
    }
    let change = app.store.change().await?;
    let mut order = find(&change, order_no).await?;
    order.tried.retain(|method| !ended.contains(method));
    if order.tried.is_empty() && ledger::awaits_buyer(&order) && order.expires_at <= now {
        ledger::give_up(&change, &mut order, OrderStatus::Closed).await?;
    }
    ledger::save(&change, &mut order, now).await?;
    if !order.tried.is_empty() {
        let wait = now.since(order.created_at) / 10;
        order.due_at = Some(now + wait.clamp(Duration::from_secs(1), Duration::from_hours(1)));
        change.save_order(&order).await?;
    }
    Ok(change.commit().await?)
}
