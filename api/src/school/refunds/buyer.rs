use axum::extract::State;
use lectern_broker::now;
use lectern_storage::school::refunds::{Ticket, TicketFilter};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::thread::{TicketThread, thread};
use super::ticket::{self, NewTicket, Party, TicketReply};
use crate::app::App;
use crate::extract::{Body, Caller, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer, Nothing};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_own_tickets))
        .routes(routes!(open_own_ticket))
        .routes(routes!(view_own_ticket))
        .routes(routes!(reply_to_own_ticket))
        .routes(routes!(close_own_ticket))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct OwnTickets {
    order_no: Option<String>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Deserialize, ToSchema)]
struct TicketId {
    id: i64,
}

/// The caller's after-sales tickets, newest first.
#[utoipa::path(post, path = "/course/auth/ticket/list", tag = "refunds", request_body = OwnTickets, responses((status = 200, body = FrontList<Ticket>)))]
async fn list_own_tickets(
    State(app): State<App>,
    Caller(login): Caller,
    Body(OwnTickets { order_no, paging }): Body<OwnTickets>,
) -> ListAnswer<Ticket> {
    let filter = TicketFilter { buyer: Some(login.actor.user_no), order_no, ..Default::default() };
    FrontList::ok(app.store.records().tickets(filter, paging.into()).await?, |row| row)
}

/// Ask for a refund or for help. An order has one open ticket at a time.
#[utoipa::path(post, path = "/course/auth/ticket/open", tag = "refunds", request_body = NewTicket, responses((status = 200, body = Front<Ticket>)))]
async fn open_own_ticket(
    State(app): State<App>,
    Caller(login): Caller,
    Body(form): Body<NewTicket>,
) -> Answer<Ticket> {
    app.school.pace(login.actor.user_no).await?;
    Front::ok(ticket::open(&app, Party::Buyer(login.actor.user_no), form, now()).await?)
}

/// One of the caller's tickets, with its messages.
#[utoipa::path(post, path = "/course/auth/ticket/view", tag = "refunds", request_body = TicketId, responses((status = 200, body = Front<TicketThread>)))]
async fn view_own_ticket(
    State(app): State<App>,
    Caller(login): Caller,
    Body(TicketId { id }): Body<TicketId>,
) -> Answer<TicketThread> {
    Front::ok(thread(&app, Party::Buyer(login.actor.user_no), id).await?)
}

/// Write in one of the caller's tickets.
#[utoipa::path(post, path = "/course/auth/ticket/reply", tag = "refunds", request_body = TicketReply, responses((status = 200, body = Front<Nothing>)))]
async fn reply_to_own_ticket(
    State(app): State<App>,
    Caller(login): Caller,
    Body(form): Body<TicketReply>,
) -> Answer<Nothing> {
    app.school.pace(login.actor.user_no).await?;
    ticket::reply(&app, Party::Buyer(login.actor.user_no), form, now()).await?;
    Front::ok(Nothing {})
}

/// Close one of the caller's tickets.
#[utoipa::path(post, path = "/course/auth/ticket/close", tag = "refunds", request_body = TicketId, responses((status = 200, body = Front<Nothing>)))]
async fn close_own_ticket(
    State(app): State<App>,
    Caller(login): Caller,
    Body(TicketId { id }): Body<TicketId>,
) -> Answer<Nothing> {
    ticket::close(&app, Party::Buyer(login.actor.user_no), id, "", now()).await?;
    Front::ok(Nothing {})
}
