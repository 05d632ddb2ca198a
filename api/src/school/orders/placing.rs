//! Making an order. The price is the course's, whatever the request says.

use axum::extract::State;
use chrono::DateTime;
use lectern_broker::now;
use lectern_rooms::{Time, UserNo};
use lectern_storage::school::Records;
use lectern_storage::school::course::{Course, SellMode};
use lectern_storage::school::orders::{Order, OrderStatus};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::ledger;
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller};
use crate::routes::{Answer, Front};
use crate::school::catalogue::{CourseCard, cards};
use crate::school::{access, coupons};

/// Of one buyer. Each keeps a place from somebody else.
const MOST_OPEN: usize = 10;

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Purchase {
    pub course_id: i64,
    pub coupon_id: Option<i64>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OrderQuote {
    course: CourseCard,
    /// In fen, after the coupon.
    amount: i64,
    /// The caller's order for this course that is still open. No other can be made until it ends.
    open_order_no: Option<String>,
}

enum Offer {
    Open(Box<Order>),
    Amount(i64),
}

pub fn already_learner() -> ApiError {
    ApiError::conflict("already_learner", "您已拥有该课程", "You have this course already.")
}

async fn offer(
    records: &Records<'_>,
    buyer: UserNo,
    Purchase { course_id, coupon_id }: Purchase,
    now: Time,
) -> Result<(Course, Offer), ApiError> {
    let course = access::find(records, course_id).await?;
    if records.is_learner(course_id, buyer).await? {
        return Err(already_learner());
    }
    access::on_offer(&course)?;
    if course.sell_mode != SellMode::Pay {
        let (chinese, english) = ("该课程免费，无需购买", "This course is free. Just join it.");
        return Err(ApiError::conflict("not_for_sale", chinese, english));
    }
    if course.lecturer_user_no == buyer {
        let (chinese, english) = ("不能购买自己的课程", "You cannot buy your own course.");
        return Err(ApiError::conflict("own_course", chinese, english));
    }
    let open = records.open_orders(buyer).await?;
    if let Some(order) = open.iter().find(|order| order.course_id == course_id) {
        return Ok((course, Offer::Open(Box::new(order.clone()))));
    }
    if open.len() >= MOST_OPEN {
        return Err(ApiError::conflict(
            "too_many_orders",
            format!("未完成的订单最多 {MOST_OPEN} 个，请先支付或取消"),
            format!("You may have at most {MOST_OPEN} open orders. Pay or cancel one first."),
        ));
    }
    access::has_a_place(records, &course).await?;
    let off = match coupon_id {
        Some(id) => coupons::discount(records, buyer, id, &course, now).await?,
        None => 0,
    };
    let amount = course.price - off;
    Ok((course, Offer::Amount(amount)))
}

/// The day, and ten digits that say nothing of how much the school sells.
fn new_number(app: &App, now: Time) -> String {
    let moment = DateTime::from_timestamp_millis(now.0).unwrap_or_default();
    let day = moment.with_timezone(&app.settings.time_zone).format("%Y%m%d");
    format!("{day}{:010}", rand::random_range(0..10_000_000_000_u64))
}

pub async fn place(
    app: &App,
    buyer: UserNo,
    purchase: Purchase,
    now: Time,
) -> Result<Order, ApiError> {
    let change = app.store.change().await?;
    let (course, amount) = match offer(&change, buyer, purchase, now).await? {
        (course, Offer::Amount(amount)) => (course, amount),
        (_, Offer::Open(order)) if order.coupon_id == purchase.coupon_id => return Ok(*order),
        (_, Offer::Open(_)) => {
            return Err(ApiError::conflict(
                "order_open",
                "该课程已有未完成的订单，请先支付或取消",
                "You have an open order for this course. Pay or cancel it first.",
            ));
        }
    };
    let mut order_no = new_number(app, now);
    while change.order(&order_no).await?.is_some() {
        order_no = new_number(app, now);
    }
    let mut order = Order {
        order_no,
        user_no: buyer,
        course_id: course.id,
        lecturer_user_no: course.lecturer_user_no,
        course_name: course.name,
        price: course.price,
        amount,
        coupon_id: purchase.coupon_id,
        status: OrderStatus::Pending,
        method: None,
        trade_no: None,
        tried: Vec::new(),
        transfer: None,
        task: None,
        note: None,
        created_at: now,
        expires_at: now + super::vendor::order_lasts(app),
        due_at: None,
        paid_at: None,
        refunded_at: None,
    };
    change.add_order(&order).await?;
    if let Some(id) = order.coupon_id {
        coupons::spend(&change, buyer, id, &order.order_no).await?;
    }
    if amount == 0 {
        ledger::fulfil(&change, &mut order, None, now).await?;
    }
    ledger::save(&change, &mut order, now).await?;
    change.commit().await?;
    Ok(order)
}

/// What an order would cost, or why there can be none.
#[utoipa::path(post, path = "/course/auth/order/quote", tag = "orders", request_body = Purchase, responses((status = 200, body = Front<OrderQuote>)))]
pub async fn quote_order(
    State(app): State<App>,
    Caller(login): Caller,
    Body(purchase): Body<Purchase>,
) -> Answer<OrderQuote> {
    let records = app.store.records();
    let (course, offer) = offer(&records, login.actor.user_no, purchase, now()).await?;
    let course = cards(&records, vec![course]).await?.pop().ok_or_else(access::not_found)?;
    let (amount, open_order_no) = match offer {
        Offer::Open(order) => (order.amount, Some(order.order_no)),
        Offer::Amount(amount) => (amount, None),
    };
    Front::ok(OrderQuote { course, amount, open_order_no })
}

/// Orders a course.
///
/// The order keeps a place and its coupon until it ends. One with nothing to pay is paid at once.
/// The same request again gives the same order.
#[utoipa::path(post, path = "/course/auth/order/create", tag = "orders", request_body = Purchase, responses((status = 200, body = Front<Order>)))]
pub async fn create_order(
    State(app): State<App>,
    Caller(login): Caller,
    Body(purchase): Body<Purchase>,
) -> Answer<Order> {
    app.school.pace(login.actor.user_no).await?;
    Front::ok(place(&app, login.actor.user_no, purchase, now()).await?)
}
