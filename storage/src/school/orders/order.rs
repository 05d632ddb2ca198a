use lectern_rooms::{Time, UserNo};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::tables::course_order::Model;
use crate::entity::{from_word, word};
use crate::{Result, StoreError, from_json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OrderStatus {
    Pending,
    Paid,
    Failed,
    Closed,
    Exception,
    Refunded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PayMethod {
    Wechat,
    Alipay,
    Transfer,
}

/// What an order needs of an admin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OrderTask {
    CheckTransfer,
    SettlePayment,
}

/// What the buyer says of their bank transfer.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
pub struct Transfer {
    pub payer: String,
    pub reference: Option<String>,
    /// The key of a picture.
    pub receipt: Option<String>,
    /// Whether an admin has looked for the money.
    pub checked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = CourseOrder)]
pub struct Order {
    pub order_no: String,
    pub user_no: UserNo,
    pub course_id: i64,
    pub lecturer_user_no: UserNo,
    /// As it was when the order was made.
    pub course_name: String,
    /// In fen, before the coupon.
    pub price: i64,
    /// In fen, after the coupon.
    pub amount: i64,
    pub coupon_id: Option<i64>,
    pub status: OrderStatus,
    /// How it was paid, or else the way last chosen. None if there was nothing to pay.
    pub method: Option<PayMethod>,
    /// The vendor's number for the payment.
    pub trade_no: Option<String>,
    /// The vendors that may take money for it.
    #[serde(skip)]
    pub tried: Vec<PayMethod>,
    pub transfer: Option<Transfer>,
    pub task: Option<OrderTask>,
    /// An admin's words to the buyer.
    pub note: Option<String>,
    pub created_at: Time,
    pub expires_at: Time,
    /// When to try next to close it, or its trades with the vendors.
    #[serde(skip)]
    pub due_at: Option<Time>,
    pub paid_at: Option<Time>,
    pub refunded_at: Option<Time>,
}

impl Order {
    pub fn has_unchecked_transfer(&self) -> bool {
        self.transfer.as_ref().is_some_and(|transfer| !transfer.checked)
    }
}

impl TryFrom<Model> for Order {
    type Error = StoreError;

    fn try_from(row: Model) -> Result<Self> {
        let tried = [(row.tried_wechat, PayMethod::Wechat), (row.tried_alipay, PayMethod::Alipay)];
        let transfer = row.transfer.as_deref().map(from_json).transpose();
        Ok(Self {
            order_no: row.order_no,
            user_no: UserNo(row.user_no),
            course_id: row.course_id,
            lecturer_user_no: UserNo(row.lecturer_user_no),
            course_name: row.course_name,
            price: row.price,
            amount: row.amount,
            coupon_id: row.coupon_id,
            status: from_word(&row.status)?,
            method: row.method.as_deref().map(from_word).transpose()?,
            trade_no: row.trade_no,
            tried: tried
                .into_iter()
                .filter_map(|(tried, method)| tried.then_some(method))
                .collect(),
            transfer: transfer?,
            task: row.task.as_deref().map(from_word).transpose()?,
            note: row.note,
            created_at: Time(row.created_at),
            expires_at: Time(row.expires_at),
            due_at: row.due_at.map(Time),
            paid_at: row.paid_at.map(Time),
            refunded_at: row.refunded_at.map(Time),
        })
    }
}

impl From<Order> for Model {
    fn from(order: Order) -> Self {
        Self {
            order_no: order.order_no,
            user_no: order.user_no.0,
            course_id: order.course_id,
            lecturer_user_no: order.lecturer_user_no.0,
            course_name: order.course_name,
            price: order.price,
            amount: order.amount,
            coupon_id: order.coupon_id,
            status: word(order.status),
            method: order.method.map(word),
            trade_no: order.trade_no,
            tried_wechat: order.tried.contains(&PayMethod::Wechat),
            tried_alipay: order.tried.contains(&PayMethod::Alipay),
            transfer: order.transfer.map(|transfer| serde_json::json!(transfer).to_string()),
            task: order.task.map(word),
            note: order.note,
            created_at: order.created_at.0,
            expires_at: order.expires_at.0,
            due_at: order.due_at.map(|time| time.0),
            paid_at: order.paid_at.map(|time| time.0),
            refunded_at: order.refunded_at.map(|time| time.0),
        }
    }
}
