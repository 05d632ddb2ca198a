//! Finding a coupon by what was typed, with a limit on guessing.

use std::net::IpAddr;

use lectern_broker::{Broker, SharedLimiter};
use lectern_rooms::{Rate, Time, UserNo};
use lectern_storage::school::Records;
use unicode_normalization::UnicodeNormalization;

use crate::error::ApiError;
use crate::text::Field;

const CODE: Field = Field::new("code", "兑换码", "The code", 64);
const BY_ONE_USER: Rate = Rate { burst: 10.0, per_second: 1.0 / 60.0 };
/// A whole school may share an address.
const FROM_ONE_ADDRESS: Rate = Rate { burst: 500.0, per_second: 0.5 };

/// Wrong codes. A guess is counted before it is checked, so that many at once gain nothing.
pub struct Guesses {
    users: SharedLimiter<UserNo>,
    addresses: SharedLimiter<IpAddr>,
}

/// Codes are read aloud and typed with Chinese input methods, so case, width and spaces do not count.
pub fn normal_code(typed: &str) -> String {
    typed.nfkc().filter(|one| !one.is_whitespace()).map(|one| one.to_ascii_uppercase()).collect()
}

pub fn unknown() -> ApiError {
    ApiError::missing(
        "兑换码不存在，请检查后重试",
        "There is no such code. Check it and try again.",
    )
}

impl Guesses {
    pub fn new(broker: &Broker) -> Self {
        Self {
            users: SharedLimiter::new("coupon-user", BY_ONE_USER, Some(broker)),
            addresses: SharedLimiter::new("coupon-address", FROM_ONE_ADDRESS, Some(broker)),
        }
    }

    /// The id of the coupon that has this code.
    pub async fn find(
        &self,
        records: &Records<'_>,
        (user_no, from): (UserNo, IpAddr),
        typed: &str,
        now: Time,
    ) -> Result<i64, ApiError> {
        let code = normal_code(&CODE.required(typed)?);
        self.users.take(user_no, now).await?;
        if let Err(refusal) = self.addresses.take(from, now).await {
            self.users.give_back(&user_no, now).await;
            return Err(refusal.into());
        }
        let coupon = records.coupon_by_code(&code).await?.ok_or_else(unknown)?;
        self.users.give_back(&user_no, now).await;
        self.addresses.give_back(&from, now).await;
        Ok(coupon.id)
    }
}
