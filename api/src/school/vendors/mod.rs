//! WeChat Pay and Alipay, behind one set of calls. Each call may be repeated safely.

mod alipay;
mod keys;
mod wechat;

use std::sync::Arc;

pub use alipay::Alipay;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use lectern_rooms::{Phrase, Time};
use lectern_storage::school::orders::PayMethod;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
pub use wechat::WeChatPay;

use crate::error::ApiError;
use crate::vendor::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Vendor {
    WeChat,
    Alipay,
}

impl Vendor {
    pub fn of(method: PayMethod) -> Option<Self> {
        match method {
            PayMethod::Wechat => Some(Self::WeChat),
            PayMethod::Alipay => Some(Self::Alipay),
            PayMethod::Transfer => None,
        }
    }
}

/// Those that are set up.
#[derive(Clone, Debug)]
pub struct Vendors {
    pub wechat: Option<Arc<WeChatPay>>,
    pub alipay: Option<Arc<Alipay>>,
}

pub struct Charge<'a> {
    /// 6 to 32 letters and digits.
    pub order_no: &'a str,
    pub fen: i64,
    pub subject: &'a str,
    /// Alipay takes no payment after this. WeChat Pay takes one until the trade is closed.
    pub expires_at: Time,
    pub notify_url: &'a str,
    /// Where Alipay sends the buyer afterwards.
    pub return_url: &'a str,
}

pub enum PayAt {
    /// The text of a QR code.
    Scan(String),
    /// The vendor's own page.
    Visit(String),
}

/// Money that the vendor has taken.
#[derive(Clone, Debug)]
pub struct Payment {
    pub order_no: String,
    /// The vendor's number for it.
    pub trade_no: String,
    pub fen: i64,
}

pub struct Refund<'a> {
    pub order_no: &'a str,
    /// The vendor pays back once for each of these, however often it is asked.
    pub refund_no: &'a str,
    pub fen: i64,
    /// What was paid.
    pub of_fen: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refunded {
    Done,
    /// Accepted. Ask again later, with the same number.
    UnderWay,
}

#[derive(Debug, thiserror::Error)]
pub enum VendorError {
    #[error("that vendor is not set up")]
    NotSetUp,
    /// With the vendor's error code. Nothing was done.
    #[error("the vendor refused: {0}")]
    Refused(String),
    /// The call may or may not have been carried out.
    #[error("the vendor's answer is unknown: {0}")]
    Unknown(String),
}

impl VendorError {
    fn refused(code: &str) -> Self {
        Self::Refused(code.chars().filter(char::is_ascii_graphic).take(64).collect())
    }

    /// That we may not ask about a refund does not say that none is under way.
    fn while_asking(self) -> Self {
        match self {
            Self::Refused(code) => Self::Unknown(format!("it will not tell of the refund: {code}")),
            other => other,
        }
    }

    fn forged() -> Self {
        Self::Unknown("its signature is wrong; check the vendor's public key".to_owned())
    }
}

impl From<Fault> for VendorError {
    fn from(fault: Fault) -> Self {
        Self::Unknown(fault.to_string())
    }
}

impl From<VendorError> for ApiError {
    fn from(error: VendorError) -> Self {
        tracing::warn!(%error, "a call to a payment vendor failed");
        match error {
            VendorError::NotSetUp => {
                Self::conflict("not_enabled", "此功能暂未开启！", "This feature is not turned on.")
            }
            VendorError::Refused(code) => Self::conflict(
                "vendor_refused",
                format!("支付平台拒绝了此请求（{code}）"),
                format!("The payment service refused this request ({code})."),
            ),
            VendorError::Unknown(_) => {
                let phrase = Phrase::new(
                    "支付平台暂时没有响应，请稍后再试",
                    "The payment service is not answering. Try again in a moment.",
                );
                Self::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", phrase)
            }
        }
    }
}

enum Adapter<'a> {
    WeChat(&'a WeChatPay),
    Alipay(&'a Alipay),
}

impl Vendors {
    fn adapter(&self, vendor: Vendor) -> Result<Adapter<'_>, VendorError> {
        let adapter = match vendor {
            Vendor::WeChat => self.wechat.as_deref().map(Adapter::WeChat),
            Vendor::Alipay => self.alipay.as_deref().map(Adapter::Alipay),
        };
        adapter.ok_or(VendorError::NotSetUp)
    }

    pub fn offers(&self, vendor: Vendor) -> bool {
        self.adapter(vendor).is_ok()
    }

    /// A repeat must give the same subject and amount.
    pub async fn begin(
        &self,
        vendor: Vendor,
        charge: &Charge<'_>,
        now: Time,
    ) -> Result<PayAt, VendorError> {
        match self.adapter(vendor)? {
            Adapter::WeChat(wechat) => wechat.begin(charge, now).await.map(PayAt::Scan),
            Adapter::Alipay(alipay) => alipay.begin(charge, now).map(PayAt::Visit),
        }
    }

    /// Refuses a notice that is not the vendor's own, or is for another merchant. `None` is a true
    /// notice of something other than a payment, which is acknowledged all the same.
    pub fn read_notice(
        &self,
        vendor: Vendor,
        headers: &HeaderMap,
        body: &[u8],
        now: Time,
    ) -> Result<Option<Payment>, ApiError> {
        let read = match self.adapter(vendor)? {
            Adapter::WeChat(wechat) => wechat.read_notice(headers, body, now),
            Adapter::Alipay(alipay) => alipay.read_notice(body),
        };
        read.map_err(|cause| {
            tracing::warn!(?vendor, cause, "refused a payment notice");
            let phrase = Phrase::new("支付通知验签失败", "The notice is not signed by the vendor.");
            ApiError::new(StatusCode::BAD_REQUEST, "bad_signature", phrase)
        })
    }

    /// The answer that stops the vendor from sending a notice again.
    pub fn acknowledge(&self, vendor: Vendor) -> Response {
        match vendor {
            Vendor::WeChat => StatusCode::NO_CONTENT.into_response(),
            Vendor::Alipay => "success".into_response(),
        }
    }

    /// `None` if the order is unpaid there, or unknown.
    pub async fn ask(
        &self,
        vendor: Vendor,
        order_no: &str,
        now: Time,
    ) -> Result<Option<Payment>, VendorError> {
        match self.adapter(vendor)? {
            Adapter::WeChat(wechat) => wechat.ask(order_no, now).await,
            Adapter::Alipay(alipay) => alipay.ask(order_no, now).await,
        }
    }

    /// Has the vendor take no payment for it any more. Refused if it has been paid meanwhile.
    /// Alipay knows of an order only once the buyer has signed in there, and until then its page
    /// stays good up to `expires_at`.
    pub async fn close(
        &self,
        vendor: Vendor,
        order_no: &str,
        now: Time,
    ) -> Result<(), VendorError> {
        match self.adapter(vendor)? {
            Adapter::WeChat(wechat) => wechat.close(order_no, now).await,
            Adapter::Alipay(alipay) => alipay.close(order_no, now).await,
        }
    }

    /// Asks what has become of the refund, and makes it only if the vendor says that there is none.
    pub async fn refund(
        &self,
        vendor: Vendor,
        refund: &Refund<'_>,
        now: Time,
    ) -> Result<Refunded, VendorError> {
        match self.adapter(vendor)? {
            Adapter::WeChat(wechat) => wechat.refund(refund, now).await,
            Adapter::Alipay(alipay) => alipay.refund(refund, now).await,
        }
    }
}

/// Both vendors keep Beijing time.
fn in_beijing(Time(millis): Time, format: &str) -> String {
    let time = chrono::DateTime::from_timestamp_millis(millis).unwrap_or_default();
    time.with_timezone(&chrono_tz::Asia::Shanghai).format(format).to_string()
}

/// WeChat takes 127 bytes and no emoji; Alipay takes no `/`, `=` or `&`.
fn plain_subject(subject: &str) -> String {
    let plain = |c: char| c.len_utf8() < 4 && (c.is_alphanumeric() || "-【】（）：，".contains(c));
    let subject = String::from_iter(subject.chars().map(|c| if plain(c) { c } else { ' ' }));
    let subject = subject.trim();
    if subject.is_empty() { "课程" } else { &subject[..subject.floor_char_boundary(127)] }.into()
}

/// All of a vendor's settings, or none of them.
fn all_or_none<const N: usize>(
    given: [Option<String>; N],
    flags: &str,
) -> anyhow::Result<Option<[String; N]>> {
    let given = given.map(|one| one.unwrap_or_default().trim().to_owned());
    let missing = given.iter().filter(|one| one.is_empty()).count();
    anyhow::ensure!(missing == 0 || missing == N, "{flags} go together");
    Ok((missing == 0).then_some(given))
}

fn endpoint(given: Option<String>, default: &str, flag: &str) -> anyhow::Result<url::Url> {
    let given = given.as_deref().unwrap_or(default);
    let url = url::Url::parse(given).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or_else(|| anyhow::anyhow!("{flag} {given} is not like {default}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_course_name_makes_a_subject_that_both_vendors_take() {
        assert_eq!(plain_subject("C/C++ & 机器人🤖"), "C C     机器人");
        assert_eq!(plain_subject("🤖"), "课程");
        assert_eq!(plain_subject(&"课".repeat(60)), "课".repeat(42));
    }
}
