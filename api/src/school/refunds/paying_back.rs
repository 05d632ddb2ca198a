//! A refund. That the vendor is being asked is stored first, and it is always asked under the same
//! number, so that neither a crash nor a second click pays twice or loses track of the money.

use std::time::Duration;

use lectern_broker::now;
use lectern_rooms::{Time, UserNo};
use lectern_storage::Page;
use lectern_storage::school::Change;
use lectern_storage::school::orders::Order;
use lectern_storage::school::refunds::{RefundWay, Ticket, TicketFilter, TicketStatus};
use serde::Deserialize;
use utoipa::ToSchema;

use super::any_order;
use super::ticket::{self, Party, TEXT, TicketReply};
use crate::app::App;
use crate::error::ApiError;
use crate::school::coupons;
use crate::school::vendors::{Refund, Refunded, Vendor, VendorError};

const ASK_AGAIN_AFTER: Duration = Duration::from_secs(60);
const MOST_IN_A_ROUND: u64 = 1_000;

#[derive(Deserialize, ToSchema)]
pub struct RefundForm {
    /// Of the ticket.
    id: i64,
    way: RefundWay,
    /// A word to the buyer.
    text: Option<String>,
}

fn paid_through(order: &Order) -> Result<Vendor, ApiError> {
    order.method.and_then(Vendor::of).ok_or_else(|| {
        ApiError::conflict(
            "no_vendor",
            "该订单不是通过微信或支付宝支付的，不能原路退回",
            "This order was not paid through WeChat Pay or Alipay.",
        )
        .field("way")
    })
}

pub async fn refund(app: &App, admin: UserNo, form: RefundForm, now: Time) -> Result<(), ApiError> {
    let (RefundForm { id, way, text }, party) = (form, Party::Staff(admin));
    let change = app.store.change().await?;
    let ticket = ticket::find(&change, party, id).await?;
    match (ticket.status, way) {
        (TicketStatus::Refunded, _) if ticket.refund_way == Some(way) => return Ok(()),
        (TicketStatus::Refunding, RefundWay::Bank) => return Err(ticket::under_way()),
        _ => ticket::check_not_over(&ticket)?,
    }
    let order = any_order(&change, &ticket.order_no).await?;
    ticket::check_refundable(&order)?;
    let earlier = change.ticket_messages(id).await?.pop().map(|last| last.text);
    if let Some(text) =
        TEXT.optional(text.as_deref())?.filter(|text| earlier.as_ref() != Some(text))
    {
        ticket::write(&change, party, TicketReply { id, text, pictures: vec![] }, now).await?;
    }
    if way == RefundWay::Bank {
        return finish(change, ticket, way, now).await;
    }
    if !app.settings.outside.vendors.offers(paid_through(&order)?) {
        return Err(VendorError::NotSetUp.into());
    }
    let asked = Ticket { status: TicketStatus::Refunding, updated_at: now, ..ticket };
    let asked = change.save_ticket(asked).await?;
    change.commit().await?;
    ask_vendor(app, &asked, now).await
}

/// Fails only if the vendor has refused. With no answer, the ticket goes on waiting.
async fn ask_vendor(app: &App, asked: &Ticket, now: Time) -> Result<(), ApiError> {
    let order = any_order(&app.store.records(), &asked.order_no).await?;
    let fen = order.amount;
    let refund_no = format!("{}T{}", order.order_no, asked.id);
    let refund = Refund { order_no: &order.order_no, refund_no: &refund_no, fen, of_fen: fen };
    let outcome = app.settings.outside.vendors.refund(paid_through(&order)?, &refund, now).await;

    let change = app.store.change().await?;
    let ticket = change.ticket(asked.id).await?;
    let Some(mut ticket) = ticket.filter(|ticket| ticket.status != TicketStatus::Refunded) else {
        return Ok(());
    };
    ticket.problem = outcome.as_ref().err().map(VendorError::to_string);
    let refusal = match outcome {
        Ok(Refunded::Done) => return finish(change, ticket, RefundWay::Vendor, now).await,
        Ok(Refunded::UnderWay) | Err(VendorError::Unknown(_)) => None,
        Err(refusal) => Some(refusal),
    };
    if refusal.is_some() && ticket.status == TicketStatus::Refunding {
        ticket.status = TicketStatus::Open;
    }
    change.save_ticket(ticket).await?;
    change.commit().await?;
    refusal.map_or(Ok(()), |refusal| Err(refusal.into()))
}

/// The money is back with the buyer, so all that it bought ends, in one commit.
async fn finish(change: Change, ticket: Ticket, way: RefundWay, now: Time) -> Result<(), ApiError> {
    change.refund_order(&any_order(&change, &ticket.order_no).await?, now).await?;
    change.void_invoice_for(&ticket.order_no, now).await?;
    coupons::give_back(&change, &ticket.order_no).await?;
    ticket::tell_buyer(&change, &ticket, ["已完成退款", "has ended in a refund"], now).await?;
    let (status, refund_way) = (TicketStatus::Refunded, Some(way));
    let done = Ticket { status, refund_way, problem: None, updated_at: now, ..ticket };
    change.save_ticket(done).await?;
    Ok(change.commit().await?)
}

/// Asks again about every refund with no outcome: at start, and then each minute.
pub async fn keep_asking(app: App) {
    loop {
        app.broker.duty().await;
        let waiting = TicketFilter { status: Some(TicketStatus::Refunding), ..Default::default() };
        let round = Page { offset: 0, size: MOST_IN_A_ROUND };
        let found = app.store.records().tickets(waiting, round).await;
        for listed in found.map(|found| found.rows).unwrap_or_default() {
            // An admin may have settled it in another way while this round went on.
            let fresh = app.store.records().ticket(listed.id).await.ok().flatten();
            if let Some(ticket) = fresh.filter(|ticket| ticket.status == TicketStatus::Refunding)
                && let Err(error) = ask_vendor(&app, &ticket, now()).await
            {
                tracing::warn!(ticket = ticket.id, ?error, "a refund did not go through");
            }
        }
        tokio::time::sleep(ASK_AGAIN_AFTER).await;
    }
}
