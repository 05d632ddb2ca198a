//! Six digits that prove a mobile number, once. A number has one good code at a time.
//!
//! Asking for a code tells nothing of whether the number has an account. Only the right code does.

mod routes;
#[cfg(test)]
mod tests;

use std::net::IpAddr;
use std::time::Duration;

use lectern_broker::Limiter;
use lectern_rooms::{Phrase, Rate, Time, UserNo};
use lectern_storage::{CodePurpose, NewCode, Store, StoredCode};
pub use routes::routes;
use unicode_normalization::UnicodeNormalization;

use crate::error::ApiError;
use crate::extract::Address;
use crate::sms::{Aliyun, Unsent};

const DIGITS: usize = 6;
const LASTS: Duration = Duration::from_mins(10);
const GUESSES: i32 = 5;
const INTERVAL: Duration = Duration::from_mins(1);
const DAY: Duration = Duration::from_hours(24);
const IN_A_DAY: usize = 10;
const FROM_ONE_ADDRESS: Rate = Rate { burst: 3_000.0, per_second: 0.1 };

pub struct Codes {
    store: Store,
    aliyun: Option<Aliyun>,
    addresses: Limiter<IpAddr>,
    /// Held from counting the day's messages until one is added, so that no class waits for the count.
    counting: tokio::sync::Mutex<()>,
}

pub struct Wish {
    pub mobile: String,
    /// Unless given: a reset if the number has an account, and otherwise to register.
    pub purpose: Option<CodePurpose>,
    pub caller: Option<UserNo>,
    pub address: Address,
}

impl Codes {
    pub fn new(store: Store, aliyun: Option<Aliyun>) -> Self {
        Self {
            store,
            aliyun,
            addresses: Limiter::new(FROM_ONE_ADDRESS),
            counting: Default::default(),
        }
    }

    pub async fn send(&self, wish: Wish, now: Time) -> Result<(), ApiError> {
        let Wish { mobile, purpose, caller, address } = wish;
        // A student number may look like a mobile, and whoever has that phone is a stranger.
        let owner = (self.store.account_named(&mobile).await?)
            .filter(|account| account.mobile.as_ref() == Some(&mobile))
            .map(|account| account.user_no);
        let (purpose, user_no) = match (purpose, owner) {
            (Some(CodePurpose::Register), _) | (None, None) => (CodePurpose::Register, None),
            (Some(CodePurpose::Reset) | None, _) => (CodePurpose::Reset, owner),
            (Some(CodePurpose::Bind), _) => {
                (CodePurpose::Bind, Some(caller.ok_or_else(ApiError::unauthorized)?))
            }
        };
        let code = NewCode {
            mobile,
            purpose,
            user_no,
            digits: format!("{:0DIGITS$}", rand::random_range(..10_u32.pow(DIGITS as u32))),
            by_hand: self.aliyun.is_none(),
            guesses_left: GUESSES,
            created_at: now,
            expires_at: now + LASTS,
        };
        self.addresses.take(address.network(), now)?;
        let counting = self.counting.lock().await;
        self.check_budget(now).await?;
        let added = self.store.add_code(&code, |earlier| may_send(earlier, now)).await?;
        drop(counting);
        let id = added.inspect_err(|_| self.addresses.give_back(&address.network(), now))?;

        let sent = match &self.aliyun {
            Some(aliyun) => aliyun.send(&code.mobile, &code.digits, now).await,
            None => Ok(()),
        };
        match &sent {
            Ok(()) => self.store.release_code(id, &code, None).await?,
            Err(doubt @ Unsent::Unconfirmed) => {
                self.store.release_code(id, &code, Some(doubt.word())).await?
            }
            Err(unsent) => self.store.fail_code(id, unsent.word()).await?,
        }
        Ok(sent?)
    }

    /// Anybody can ask for a code for any number, and the school pays for each.
    async fn check_budget(&self, now: Time) -> Result<(), ApiError> {
        let Some(Aliyun { per_day, .. }) = self.aliyun else { return Ok(()) };
        let oldest = self.store.nth_code_sent(per_day, now + INTERVAL).await?;
        let wait = oldest.map(|at| DAY.saturating_sub(now.since(at)));
        let Some(wait) = wait.filter(|wait| !wait.is_zero()) else { return Ok(()) };
        tracing::warn!(per_day, "refused to send an SMS: --sms-per-day is used up");
        let phrase = Phrase::new(
            "本站今天的短信已达上限，请稍后再试或联系管理员",
            "This site has sent all its SMS for the day. Try later, or ask an admin.",
        );
        Err(ApiError::too_fast(phrase, wait))
    }

    /// The code, if `guess` is it. It stays good until storage spends it on a change.
    pub async fn check(
        &self,
        mobile: &str,
        guess: &str,
        purpose: Option<CodePurpose>,
        now: Time,
    ) -> Result<StoredCode, ApiError> {
        let guess: String = guess.trim().nfkc().take(DIGITS + 1).collect();
        if guess.len() != DIGITS || !guess.bytes().all(|digit| digit.is_ascii_digit()) {
            let refusal = ApiError::bad("验证码格式不正确，应为 6 位数字", "A code is six digits.");
            return Err(refusal.field("code"));
        }
        let stored = self.store.waiting_code(mobile, now).await?.ok_or_else(spent)?;
        let right = stored.code.digits == guess;
        match self.store.guess_code(stored.id, right).await?.ok_or_else(spent)? {
            _ if right && purpose.is_none_or(|purpose| purpose == stored.code.purpose) => {
                Ok(stored)
            }
            _ if right => Err(misplaced()),
            0 => Err(wrong(
                "验证码错误次数过多，请重新获取".into(),
                "The code was wrong too often. Ask for a new one.".into(),
            )),
            left => Err(wrong(
                format!("验证码错误，还可以再试 {left} 次"),
                format!("The code is wrong. Tries left: {left}."),
            )),
        }
    }
}

/// `earlier` is newest first.
fn may_send(earlier: &[Time], now: Time) -> Result<(), ApiError> {
    // A code from the future, after the clock was set back, holds nobody up.
    let wait = |nth: usize, span: Duration| {
        let at = earlier.iter().filter(|at| **at <= now + INTERVAL).nth(nth - 1)?;
        Some(span.saturating_sub(now.since(*at))).filter(|wait| !wait.is_zero())
    };
    if let Some(wait) = wait(IN_A_DAY, DAY) {
        let phrase = Phrase::new(
            format!("一个手机号每天最多获取 {IN_A_DAY} 次验证码，请明天再试"),
            format!("A number gets at most {IN_A_DAY} codes a day. Try again tomorrow."),
        );
        return Err(ApiError::too_fast(phrase, wait));
    }
    let Some(wait) = wait(1, INTERVAL) else { return Ok(()) };
    let seconds = wait.as_millis().div_ceil(1000);
    let phrase = Phrase::new(
        format!("验证码已发送，{seconds} 秒后可重新获取"),
        format!("A code was just sent. You can ask for another in {seconds} s."),
    );
    Err(ApiError::too_fast(phrase, wait))
}

fn wrong(chinese: String, english: String) -> ApiError {
    ApiError::conflict("wrong_code", chinese, english).field("code")
}

pub fn misplaced() -> ApiError {
    wrong(
        "此验证码不能用于这项操作，请重新获取".into(),
        "This code was sent for something else. Ask for a new one.".into(),
    )
}

pub fn spent() -> ApiError {
    let english = "This number has no code that is still good. Ask for a new one.";
    ApiError::conflict("code_expired", "验证码已失效，请重新获取", english).field("code")
}
