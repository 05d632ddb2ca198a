//! Orders as the payment vendors see them, and the vendors' notices.

use std::time::Duration;

use axum::extract::{Request, State};
use axum::response::Response;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lectern_broker::now;
use lectern_storage::school::orders::{Order, PayMethod, Payment};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Serialize;
use utoipa::ToSchema;

use super::closing;
use super::ledger::Money;
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{BaseUrl, read_body};
use crate::school::vendors::{Charge, PayAt, Refund, Refunded, Vendor, VendorError};

const NOTICE_BYTES: usize = 64 * 1024;

#[derive(Default, Serialize, ToSchema)]
pub struct PayStep {
    /// What the QR code holds.
    code: Option<String>,
    /// The QR code, as a `data:` address.
    img: Option<String>,
    /// The vendor's page.
    url: Option<String>,
}

pub fn order_lasts(app: &App) -> Duration {
    Duration::from_secs(app.settings.outside.order_seconds.into())
}

/// A vendor whose settings have been removed can be asked nothing, and keeps no order open.
fn offered(app: &App, method: PayMethod) -> Option<Vendor> {
    Vendor::of(method).filter(|&vendor| app.settings.outside.vendors.offers(vendor))
}

pub fn methods(app: &App) -> Vec<PayMethod> {
    let online = [PayMethod::Wechat, PayMethod::Alipay].into_iter();
    online.filter(|&method| offered(app, method).is_some()).chain([PayMethod::Transfer]).collect()
}

pub async fn begin(
    app: &App,
    base: &BaseUrl,
    order: &Order,
    method: PayMethod,
) -> Result<PayStep, ApiError> {
    let Some(vendor) = Vendor::of(method) else { return Ok(PayStep::default()) };
    let name = if vendor == Vendor::WeChat { "wechat" } else { "alipay" };
    let charge = Charge {
        order_no: &order.order_no,
        fen: order.amount,
        subject: &order.course_name,
        expires_at: order.expires_at,
        notify_url: &base.http(&format!("/course/api/pay/{name}/notice")),
        return_url: &base.http(&format!("/paySuccess?no={}", order.order_no)),
    };
    Ok(match app.settings.outside.vendors.begin(vendor, &charge, now()).await? {
        PayAt::Visit(url) => PayStep { url: Some(url), ..PayStep::default() },
        PayAt::Scan(code) => {
            let drawn = QrCode::new(&code).map_err(|why| VendorError::Unknown(why.to_string()))?;
            let picture = drawn.render::<svg::Color>().module_dimensions(1, 1).build();
            let img = format!("data:image/svg+xml;base64,{}", STANDARD.encode(picture));
            PayStep { code: Some(code), img: Some(img), url: None }
        }
    })
}

pub async fn ask(app: &App, method: PayMethod, order_no: &str) -> Result<Option<Money>, ApiError> {
    let Some(vendor) = offered(app, method) else { return Ok(None) };
    let paid = app.settings.outside.vendors.ask(vendor, order_no, now()).await?;
    Ok(paid.map(|paid| Money { method, trade_no: paid.trade_no, amount: paid.fen }))
}

pub async fn close(app: &App, method: PayMethod, order_no: &str) -> Result<(), ApiError> {
    let Some(vendor) = offered(app, method) else { return Ok(()) };
    Ok(app.settings.outside.vendors.close(vendor, order_no, now()).await?)
}

/// Safe to repeat, since the vendor knows the refund by the payment's id.
pub async fn refund(app: &App, payment: &Payment) -> Result<Refunded, VendorError> {
    let vendor = Vendor::of(payment.method).ok_or(VendorError::NotSetUp)?;
    let Payment { id, order_no, amount, .. } = payment;
    let refund_no = &format!("{order_no}X{id}");
    let refund = Refund { order_no, refund_no, fen: *amount, of_fen: *amount };
    app.settings.outside.vendors.refund(vendor, &refund, now()).await
}

/// It is acknowledged only once it is stored, so that the vendor repeats one that we lost.
async fn hear(app: &App, method: PayMethod, request: Request) -> Result<Response, ApiError> {
    let (vendor, vendors) =
        (Vendor::of(method).ok_or(VendorError::NotSetUp)?, &app.settings.outside.vendors);
    let (head, body) = request.into_parts();
    let body = read_body(body, NOTICE_BYTES).await?;
    if let Some(paid) = vendors.read_notice(vendor, &head.headers, &body, now())? {
        let money = Money { method, trade_no: paid.trade_no, amount: paid.fen };
        closing::record(app, &paid.order_no, money).await?;
    }
    Ok(vendors.acknowledge(vendor))
}

/// For WeChat Pay, whose signature is the credential.
#[utoipa::path(post, path = "/course/api/pay/wechat/notice", tag = "orders", security(()), responses((status = 204)))]
pub async fn wechat_pay_notice(
    State(app): State<App>,
    request: Request,
) -> Result<Response, ApiError> {
    hear(&app, PayMethod::Wechat, request).await
}

/// For Alipay, whose signature is the credential.
#[utoipa::path(post, path = "/course/api/pay/alipay/notice", tag = "orders", security(()), responses((status = 200, body = String, content_type = "text/plain")))]
pub async fn alipay_notice(State(app): State<App>, request: Request) -> Result<Response, ApiError> {
    hear(&app, PayMethod::Alipay, request).await
}
