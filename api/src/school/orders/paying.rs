//! What a buyer does with an open order.

use std::time::Duration;

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::{Time, UserNo};
use lectern_storage::school::Records;
use lectern_storage::school::orders::{Order, OrderStatus, PayMethod, Transfer};
use serde::Deserialize;
use utoipa::ToSchema;

use super::vendor::{self, PayStep};
use super::{OrderRef, closing, ledger, own, placing};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{BaseUrl, Body, Caller};
use crate::routes::{Answer, Front};
use crate::school::access;
use crate::school::attachments::{self, Kind};
use crate::text::Field;

/// From when the order was made. Banks do not work at weekends.
const TRANSFER_WITHIN: Duration = Duration::from_hours(72);
const PAYER: Field = Field::new("payer", "付款人", "The payer", 60);
const REFERENCE: Field = Field::new("reference", "转账流水号", "The reference", 60);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PayRequest {
    order_no: String,
    method: PayMethod,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TransferReport {
    pub order_no: String,
    pub payer: String,
    pub reference: Option<String>,
    /// The key of a picture uploaded as a `scan`.
    pub receipt: Option<String>,
}

pub fn not_pending() -> ApiError {
    let (chinese, english) = ("该订单已不是待支付状态", "This order no longer waits to be paid.");
    ApiError::conflict("order_not_pending", chinese, english)
}

fn check_awaits_buyer(order: &Order) -> Result<(), ApiError> {
    match order.status {
        _ if ledger::awaits_buyer(order) => Ok(()),
        OrderStatus::Pending => Err(ApiError::conflict(
            "transfer_waiting",
            "转账信息已提交，请等待工作人员确认",
            "Your transfer is waiting for our staff to confirm it.",
        )),
        _ => Err(not_pending()),
    }
}

async fn payable(
    records: &Records<'_>,
    buyer: UserNo,
    order_no: &str,
    now: Time,
) -> Result<Order, ApiError> {
    let order = own(records, buyer, order_no).await?;
    check_awaits_buyer(&order)?;
    if order.expires_at <= now {
        return Err(not_pending());
    }
    if records.is_learner(order.course_id, buyer).await? {
        return Err(placing::already_learner());
    }
    access::on_offer(&access::find(records, order.course_id).await?)?;
    Ok(order)
}

/// Chooses a way to pay.
///
/// WeChat Pay gives a QR code and Alipay an address to go to. A transfer gives neither, and keeps
/// the order open for three days.
#[utoipa::path(post, path = "/course/auth/order/pay", tag = "orders", request_body = PayRequest, responses((status = 200, body = Front<PayStep>)))]
pub async fn pay_order(
    State(app): State<App>,
    Caller(login): Caller,
    base: BaseUrl,
    Body(PayRequest { order_no, method }): Body<PayRequest>,
) -> Answer<PayStep> {
    let buyer = login.actor.user_no;
    app.school.pace(buyer).await?;
    let order = payable(&app.store.records(), buyer, &order_no, now()).await?;
    let step = vendor::begin(&app, &base, &order, method).await?;
    // Nobody can pay a trade before we answer, so one that fails from here on needs no closing.
    let change = app.store.change().await?;
    let mut order = payable(&change, buyer, &order_no, now()).await?;
    order.method = Some(method);
    if method == PayMethod::Transfer {
        order.expires_at = order.expires_at.max(order.created_at + TRANSFER_WITHIN);
    } else if !order.tried.contains(&method) {
        order.tried.push(method);
    }
    ledger::save(&change, &mut order, now()).await?;
    change.commit().await?;
    Front::ok(step)
}

/// It is taken as long as the order is pending: by now the money has left the buyer.
pub async fn report(
    app: &App,
    buyer: UserNo,
    report: TransferReport,
    now: Time,
) -> Result<Order, ApiError> {
    let (payer, reference) =
        (PAYER.required(&report.payer)?, REFERENCE.optional(report.reference.as_deref())?);
    let change = app.store.change().await?;
    let mut order = own(&change, buyer, &report.order_no).await?;
    if order.status != OrderStatus::Pending {
        return Err(not_pending());
    }
    let (holder, receipt) = (format!("order:{}", order.order_no), report.receipt);
    attachments::hold(&change, &holder, buyer, &[Kind::Scan], receipt.as_slice(), "receipt")
        .await?;
    order.method = Some(PayMethod::Transfer);
    order.transfer = Some(Transfer { payer, reference, receipt, checked: false });
    ledger::save(&change, &mut order, now).await?;
    change.commit().await?;
    Ok(order)
}

/// Says that a bank transfer has been made, or corrects what was said.
///
/// The order then stays open until an admin confirms or refuses it.
#[utoipa::path(post, path = "/course/auth/order/transfer", tag = "orders", request_body = TransferReport, responses((status = 200, body = Front<Order>)))]
pub async fn report_transfer(
    State(app): State<App>,
    Caller(login): Caller,
    Body(said): Body<TransferReport>,
) -> Answer<Order> {
    app.school.pace(login.actor.user_no).await?;
    Front::ok(report(&app, login.actor.user_no, said, now()).await?)
}

/// Asks the vendors whether the order has been paid, in case their notice is lost or late.
#[utoipa::path(post, path = "/course/auth/order/check", tag = "orders", request_body = OrderRef, responses((status = 200, body = Front<Order>)))]
pub async fn check_order(
    State(app): State<App>,
    Caller(login): Caller,
    Body(OrderRef { order_no }): Body<OrderRef>,
) -> Answer<Order> {
    let (records, buyer) = (app.store.records(), login.actor.user_no);
    app.school.pace(buyer).await?;
    let mut failure = None;
    for method in own(&records, buyer, &order_no).await?.tried {
        failure = closing::collect(&app, &order_no, method).await.err().or(failure);
    }
    let order = own(&records, buyer, &order_no).await?;
    failure.filter(|_| order.status == OrderStatus::Pending).map_or(Front::ok(order), Err)
}

pub async fn cancel(app: &App, buyer: UserNo, order_no: &str, now: Time) -> Result<(), ApiError> {
    let change = app.store.change().await?;
    let mut order = own(&change, buyer, order_no).await?;
    check_awaits_buyer(&order)?;
    order.expires_at = order.expires_at.min(now);
    ledger::save(&change, &mut order, now).await?;
    change.commit().await?;
    closing::wind_up(app, order, now).await
}

/// Cancels an order.
///
/// The vendors are asked first, so the order may come back paid, or pending if one is unreachable.
/// It is then closed as soon as that one answers.
#[utoipa::path(post, path = "/course/auth/order/cancel", tag = "orders", request_body = OrderRef, responses((status = 200, body = Front<Order>)))]
pub async fn cancel_order(
    State(app): State<App>,
    Caller(login): Caller,
    Body(OrderRef { order_no }): Body<OrderRef>,
) -> Answer<Order> {
    let buyer = login.actor.user_no;
    app.school.pace(buyer).await?;
    cancel(&app, buyer, &order_no, now()).await?;
    Front::ok(own(&app.store.records(), buyer, &order_no).await?)
}
