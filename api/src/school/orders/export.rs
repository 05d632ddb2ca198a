//! Orders as a spreadsheet.

use axum::extract::State;
use chrono::DateTime;
use chrono_tz::Tz;
use lectern_rooms::Time;
use lectern_storage::Page;
use lectern_storage::school::orders::{Order, OrderStatus, PayMethod};
use lectern_storage::school::people::People;
use serde::Deserialize;
use utoipa::IntoParams;

use super::listing::OrderQuery;
use crate::admin::may;
use crate::app::App;
use crate::error::{ApiError, say};
use crate::extract::{Admin, Query};
use crate::sheets::{Download, Format, Table};

const MOST_ROWS: u64 = 100_000;
const HEADER: [(&str, &str); 13] = [
    ("订单号", "Order"),
    ("课程", "Course"),
    ("讲师", "Lecturer"),
    ("学员", "Buyer"),
    ("用户编号", "User number"),
    ("课程价格（分）", "Price (fen)"),
    ("订单金额（分）", "Amount (fen)"),
    ("状态", "Status"),
    ("支付方式", "Method"),
    ("交易号", "Trade number"),
    ("下单时间", "Ordered"),
    ("支付时间", "Paid"),
    ("退款时间", "Refunded"),
];
const NUMBERS: [usize; 2] = [5, 6];

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct OrderSheet {
    /// `xlsx` unless it is `csv`.
    #[param(value_type = Option<String>)]
    format: Option<Format>,
}

/// Exports all the orders that the filters find, up to 100,000.
#[utoipa::path(
    get,
    path = "/api/orders/download",
    tag = "orders",
    params(OrderQuery, OrderSheet),
    responses(Download)
)]
pub async fn export_orders(
    State(app): State<App>,
    admin: Admin<may::ListOrders>,
    Query(query): Query<OrderQuery>,
    Query(OrderSheet { format }): Query<OrderSheet>,
) -> Result<Download, ApiError> {
    let (records, filter) = (app.store.records(), query.filter(&app)?);
    let _turn = Table::turn(admin.login.actor.user_no).await?;
    let total = records.orders(filter.clone(), Page { offset: 0, size: 0 }).await?.total;
    if total > MOST_ROWS {
        return Err(ApiError::bad(
            format!("一次最多导出 {MOST_ROWS} 个订单，现有 {total} 个。请缩小筛选范围"),
            format!("An export holds at most {MOST_ROWS} orders, not {total}. Narrow the filters."),
        ));
    }
    let orders = records.orders(filter, Page { offset: 0, size: MOST_ROWS }).await?.rows;
    let mut users: Vec<_> = orders.iter().flat_map(|o| [o.user_no, o.lecturer_user_no]).collect();
    users.sort_unstable_by_key(|user| user.0);
    users.dedup();
    let (people, zone) = (records.people(users).await?, app.settings.time_zone);
    let rows = orders.into_iter().map(|order| row(order, &people, zone)).collect();
    let (table, name) = (Table { header: HEADER.map(say).into(), rows }, say(("订单", "orders")));
    table.download_with_numbers(format.unwrap_or_default(), &name, NUMBERS.into()).await
}

fn row(order: Order, people: &People, zone: Tz) -> Vec<String> {
    let time = |time: Option<Time>| {
        let moment = time.and_then(|time| DateTime::from_timestamp_millis(time.0));
        let shown = moment.map(|at| at.with_timezone(&zone).format("%F %T").to_string());
        shown.unwrap_or_default()
    };
    vec![
        order.order_no,
        order.course_name,
        people.member(order.lecturer_user_no).nickname,
        people.member(order.user_no).nickname,
        order.user_no.to_string(),
        order.price.to_string(),
        order.amount.to_string(),
        say(match order.status {
            OrderStatus::Pending => ("待支付", "To be paid"),
            OrderStatus::Paid => ("支付成功", "Paid"),
            OrderStatus::Failed => ("支付失败", "Payment failed"),
            OrderStatus::Closed => ("订单关闭", "Closed"),
            OrderStatus::Exception => ("订单异常", "Order exception"),
            OrderStatus::Refunded => ("已退款", "Refunded"),
        }),
        say(match order.method {
            Some(PayMethod::Wechat) => ("微信支付", "WeChat Pay"),
            Some(PayMethod::Alipay) => ("支付宝", "Alipay"),
            Some(PayMethod::Transfer) => ("银行转账", "Bank transfer"),
            None => ("", ""),
        }),
        order.trade_no.unwrap_or_default(),
        time(Some(order.created_at)),
        time(order.paid_at),
        time(order.refunded_at),
    ]
}
