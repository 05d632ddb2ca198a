//! The buyer's side: asking for an invoice, and fetching it.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::{Time, UserNo};
use lectern_storage::school::Records;
use lectern_storage::school::invoices::{Invoice, InvoiceFilter, InvoiceStatus};
use lectern_storage::school::orders::{Order, OrderStatus};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{check_waiting, file_of, gone};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer, Nothing};
use crate::school::attachments::Attachment;
use crate::school::orders;
use crate::text::Field;

const TITLE: Field = Field::new("title", "发票抬头", "The title", 100);
const TAX_NO: Field = Field::new("taxNo", "纳税人识别号", "The tax number", 20);
const REMARK: Field = Field::new("remark", "备注", "The remark", 200).with_lines();
const MOST_FOR_AN_ORDER: usize = 10;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_own_invoices))
        .routes(routes!(list_orders_to_invoice))
        .routes(routes!(request_invoice))
        .routes(routes!(withdraw_invoice))
        .routes(routes!(download_own_invoice))
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum InvoiceKind {
    Person,
    Company,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct InvoiceRequest {
    pub order_no: String,
    pub kind: InvoiceKind,
    pub title: String,
    /// A company's: 15 to 20 letters and digits.
    pub tax_no: Option<String>,
    pub remark: Option<String>,
}

fn tax_no(typed: Option<&str>) -> Result<String, ApiError> {
    let number = TAX_NO.required(typed.unwrap_or_default())?.to_ascii_uppercase();
    if !(15..=20).contains(&number.len()) || !number.bytes().all(|one| one.is_ascii_alphanumeric())
    {
        return Err(ApiError::bad(
            "纳税人识别号应为 15 至 20 位数字或字母",
            "A tax number is 15 to 20 digits and letters.",
        )
        .field("taxNo"));
    }
    Ok(number)
}

fn check_invoiceable(order: &Order, earlier: &[Invoice]) -> Result<(), ApiError> {
    let refuse = |word, chinese: &'static str, english: &'static str| {
        Err(ApiError::conflict(word, chinese, english).field("orderNo"))
    };
    if order.status != OrderStatus::Paid {
        refuse("not_paid", "只有支付成功的订单才能开票", "Only a paid order can be invoiced.")
    } else if order.amount == 0 {
        refuse("nothing_paid", "实付 0 元的订单不能开票", "Nothing was paid for this order.")
    } else if earlier.iter().any(|one| InvoiceStatus::STANDING.contains(&one.status)) {
        refuse("invoiced", "该订单已申请过发票", "This order has an invoice already.")
    } else if earlier.len() >= MOST_FOR_AN_ORDER {
        refuse("too_many_invoices", "一个订单最多申请 10 次发票", "An order may have 10 requests.")
    } else {
        Ok(())
    }
}

pub async fn request(
    app: &App,
    user_no: UserNo,
    form: InvoiceRequest,
    now: Time,
) -> Result<Invoice, ApiError> {
    let (title, remark) = (TITLE.required(&form.title)?, REMARK.optional(form.remark.as_deref())?);
    let is_company = form.kind == InvoiceKind::Company;
    let tax_no = is_company.then(|| tax_no(form.tax_no.as_deref())).transpose()?;
    let change = app.store.change().await?;
    let order = orders::own(&change, user_no, &form.order_no).await?;
    check_invoiceable(&order, &change.invoices_for(&order.order_no).await?)?;
    let invoice = Invoice {
        id: 0,
        order_no: order.order_no,
        user_no,
        course_name: order.course_name,
        amount: order.amount,
        title,
        tax_no,
        remark,
        status: InvoiceStatus::Requested,
        invoice_no: None,
        file: None,
        reason: None,
        created_at: now,
        decided_at: None,
    };
    let invoice = change.add_invoice(invoice).await?;
    change.commit().await?;
    Ok(invoice)
}

async fn own(records: &Records<'_>, user_no: UserNo, id: i64) -> Result<Invoice, ApiError> {
    records.invoice(id).await?.filter(|invoice| invoice.user_no == user_no).ok_or_else(gone)
}

/// The caller's invoices, newest first.
#[utoipa::path(post, path = "/course/auth/invoice/list", tag = "invoices", request_body = Paging, responses((status = 200, body = FrontList<Invoice>)))]
async fn list_own_invoices(
    State(app): State<App>,
    Caller(login): Caller,
    Body(paging): Body<Paging>,
) -> ListAnswer<Invoice> {
    let filter = InvoiceFilter { buyer: Some(login.actor.user_no), ..InvoiceFilter::default() };
    FrontList::ok(app.store.records().invoices(filter, paging.into()).await?, |row| row)
}

/// The caller's paid orders that have no invoice, newest first.
#[utoipa::path(post, path = "/course/auth/invoice/orders", tag = "invoices", request_body = Paging, responses((status = 200, body = FrontList<Order>)))]
async fn list_orders_to_invoice(
    State(app): State<App>,
    Caller(login): Caller,
    Body(paging): Body<Paging>,
) -> ListAnswer<Order> {
    let found = app.store.records().orders_to_invoice(login.actor.user_no, paging.into()).await?;
    FrontList::ok(found, |row| row)
}

/// Ask for an invoice for what was paid for an order.
#[utoipa::path(post, path = "/course/auth/invoice/request", tag = "invoices", request_body = InvoiceRequest, responses((status = 200, body = Front<Invoice>)))]
async fn request_invoice(
    State(app): State<App>,
    Caller(login): Caller,
    Body(form): Body<InvoiceRequest>,
) -> Answer<Invoice> {
    app.school.pace(login.actor.user_no).await?;
    Front::ok(request(&app, login.actor.user_no, form, now()).await?)
}

#[derive(Deserialize, ToSchema)]
struct InvoiceId {
    id: i64,
}

/// Take back a request that is not yet decided.
#[utoipa::path(post, path = "/course/auth/invoice/withdraw", tag = "invoices", request_body = InvoiceId, responses((status = 200, body = Front<Nothing>)))]
async fn withdraw_invoice(
    State(app): State<App>,
    Caller(login): Caller,
    Body(InvoiceId { id }): Body<InvoiceId>,
) -> Answer<Nothing> {
    let change = app.store.change().await?;
    check_waiting(&own(&change, login.actor.user_no, id).await?)?;
    change.delete_invoice(id).await?;
    change.commit().await?;
    Front::ok(Nothing {})
}

/// A fresh link to the file of an invoice that is issued and not void.
#[utoipa::path(post, path = "/course/auth/invoice/download", tag = "invoices", request_body = InvoiceId, responses((status = 200, body = Front<Attachment>)))]
async fn download_own_invoice(
    State(app): State<App>,
    Caller(login): Caller,
    Body(InvoiceId { id }): Body<InvoiceId>,
) -> Answer<Attachment> {
    let invoice = own(&app.store.records(), login.actor.user_no, id).await?;
    if invoice.status != InvoiceStatus::Issued {
        let (chinese, english) =
            ("发票尚未开具或已作废", "This invoice is not issued, or is void.");
        return Err(ApiError::conflict("not_issued", chinese, english));
    }
    Front::ok(file_of(&app, invoice).await?)
}
