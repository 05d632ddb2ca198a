//! Passwords and the first admin.

use std::net::IpAddr;

use anyhow::{anyhow, ensure};
use lectern_broker::{
    Broker, Passwords, Places, SharedLimiter, Turn, Turns, is_first_password, now, random_password,
};
use lectern_rooms::{Rate, Refusal, Time, UserNo};
use lectern_storage::{Account, IssuedLogin, NewAccount, StoreError};
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use crate::accounts::{Device, rules};
use crate::app::Services;
use crate::error::ApiError;
use crate::extract::Address;

const FOR_ONE_ACCOUNT: Rate = Rate { burst: 10.0, per_second: 1.0 / 30.0 };
/// Every pupil of a large school may mistype in the same minute.
const FROM_ONE_ADDRESS: Rate = Rate { burst: 5_000.0, per_second: 5.0 };
/// A large school may press the button in the same second, from one address.
const WAITING: usize = 4_096;
/// Each is a write that the rooms' commits may have to wait for.
const CODES: Places = Places { at_work: 8, in_a_line: 512, in_all_lines: WAITING };
const NAME_BYTES: usize = 256;
pub const PASSWORD_BYTES: usize = 256;
pub const ADMIN: &str = "admin";

/// A name that nobody has runs out of guesses too, or the limit would tell which names exist.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub enum Guessed {
    Account(UserNo),
    Name(String),
    /// By its hash. A new password has a new allowance, so a reset lets its owner in while
    /// somebody guesses.
    Password(UserNo, String),
}

/// Wrong passwords. A guess is counted before it is checked, so that many at once gain nothing.
pub struct Attempts {
    accounts: SharedLimiter<Guessed>,
    addresses: SharedLimiter<IpAddr>,
    passwords: Turns<IpAddr>,
    codes: Turns<IpAddr>,
}

impl Attempts {
    pub fn new(broker: Option<&Broker>) -> Self {
        // One more than can hash, which meanwhile looks up its account.
        let at_work = Passwords::workers() + 1;
        Self {
            accounts: SharedLimiter::new("password-account", FOR_ONE_ACCOUNT, broker),
            addresses: SharedLimiter::new("password-address", FROM_ONE_ADDRESS, broker),
            passwords: Turns::new(Places { at_work, in_a_line: WAITING, in_all_lines: WAITING }),
            codes: Turns::new(CODES),
        }
    }

    /// Held while a password is checked or hashed for somebody who is not the school's staff.
    pub async fn password_turn(&self, from: Address) -> Result<Turn<IpAddr>, Refusal> {
        self.passwords.take(from.network()).await
    }

    /// Held while an SMS code is sent or checked.
    pub async fn code_turn(&self, from: Address) -> Result<Turn<IpAddr>, Refusal> {
        self.codes.take(from.network()).await
    }

    async fn take(&self, guessed: &Guessed, from: Address, now: Time) -> Result<(), Refusal> {
        self.addresses.take(from.network(), now).await?;
        let taken = self.accounts.take(guessed.clone(), now).await;
        if taken.is_err() {
            self.addresses.give_back(&from.network(), now).await;
        }
        taken
    }

    async fn give_back(&self, guessed: &Guessed, from: Address, now: Time) {
        self.accounts.give_back(guessed, now).await;
        self.addresses.give_back(&from.network(), now).await;
    }
}

impl Services {
    /// Returns the login and when it expires.
    pub async fn sign_in(
        &self,
        name: &str,
        password: String,
        remember: bool,
        device: Device,
    ) -> Result<(IssuedLogin, Time), ApiError> {
        let name = name.trim();
        if name.len() > NAME_BYTES || name.contains('\0') || password.len() > PASSWORD_BYTES {
            return Err(ApiError::wrong_credentials());
        }
        // Before the lookups, so that a flood that is turned away costs the database nothing.
        let from = Address(device.address);
        let turn = self.attempts.password_turn(from).await?;
        let plain = rules::mobile(name).unwrap_or_else(|_| name.nfkc().collect());
        let mut account = self.store.account_named(name).await?;
        if account.is_none() && plain != name {
            account = self.store.account_named(&plain).await?;
        }
        let guessed = account.as_ref().map(|account| Guessed::Account(account.user_no));
        let guessed = guessed.unwrap_or(Guessed::Name(plain));
        let proven = self.try_in_turn(turn, guessed, account, password, from).await?;
        let account = proven.ok_or_else(ApiError::wrong_credentials)?;
        self.issue_login(&account, remember, device.via("password")).await
    }

    /// The account, with its hash as it now is, if this is its password.
    pub async fn try_password(
        &self,
        guessed: Guessed,
        account: Option<Account>,
        password: String,
        from: Address,
    ) -> Result<Option<Account>, ApiError> {
        if password.len() > PASSWORD_BYTES {
            return Ok(None);
        }
        let turn = self.attempts.password_turn(from).await?;
        self.try_in_turn(turn, guessed, account, password, from).await
    }

    async fn try_in_turn(
        &self,
        turn: Turn<IpAddr>,
        guessed: Guessed,
        account: Option<Account>,
        password: String,
        from: Address,
    ) -> Result<Option<Account>, ApiError> {
        let guessed = match &account {
            Some(Account { user_no, password_hash: Some(hash), .. }) => {
                Guessed::Password(*user_no, hash.clone())
            }
            _ => guessed,
        };
        turn.may_be_a_guess();
        self.attempts.take(&guessed, from, now()).await?;
        let proven = self.verify(account, password).await;
        if matches!(proven, Ok(Some(_))) {
            turn.was_right();
        }
        if !matches!(proven, Ok(None)) {
            self.attempts.give_back(&guessed, from, now()).await;
        }
        proven
    }

    /// The light hash of a roster's first password is replaced on the way.
    async fn verify(
        &self,
        mut account: Option<Account>,
        password: String,
    ) -> Result<Option<Account>, ApiError> {
        let passwords = self.broker.passwords();
        loop {
            let hash = account.as_ref().and_then(|account| account.password_hash.clone());
            let right = passwords.verify(password.clone(), hash.clone()).await?;
            let proven = account.filter(|_| right);
            let Some(weak) = hash.filter(|hash| is_first_password(hash)) else {
                return Ok(proven);
            };
            // For a wrong password too: a quick refusal would point out the unused accounts.
            let strong = passwords.hash(password.clone()).await?;
            let Some(proven) = proven else { return Ok(None) };
            if self.store.replace_password(proven.user_no, &weak, &strong).await? {
                return Ok(Some(Account { password_hash: Some(strong), ..proven }));
            }
            account = self.store.account(proven.user_no).await?;
        }
    }

    /// Makes the user `admin` on a first start. Returns its password if we had to make one up.
    pub async fn ensure_admin(&self) -> anyhow::Result<Option<String>> {
        if self.store.has_admin().await? || self.store.account_named(ADMIN).await?.is_some() {
            return Ok(None);
        }
        let given = std::env::var("LECTERN_ADMIN_PASSWORD").ok().filter(|given| !given.is_empty());
        let password = given.clone().unwrap_or_else(|| random_password(16));
        ensure!(
            password.len() <= PASSWORD_BYTES,
            "LECTERN_ADMIN_PASSWORD is over {PASSWORD_BYTES} bytes"
        );
        let admin = NewAccount {
            username: Some(ADMIN.to_owned()),
            nickname: Some("管理员".to_owned()),
            password_hash: Some(self.hash_at_start(&password).await?),
            admin: true,
            ..NewAccount::default()
        };
        match self.store.create_account(&admin, now()).await {
            // Another node was quicker.
            Err(StoreError::Conflict) => Ok(None),
            created => Ok(created.map(|_| given.is_none().then_some(password))?),
        }
    }

    pub async fn hash_in_turn(&self, password: String, from: Address) -> Result<String, Refusal> {
        let _turn = self.attempts.password_turn(from).await?;
        self.broker.passwords().hash(password).await
    }

    pub async fn hash_at_start(&self, password: &str) -> anyhow::Result<String> {
        let hash = self.broker.passwords().hash(password.to_owned()).await;
        hash.map_err(|_| anyhow!("cannot hash a password"))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn only_failures_count_against_a_schools_address() {
        let (attempts, now) = (Attempts::new(None), Time(1_800_000_000_000));
        let [school, home] = [1, 2].map(|host| Address([192, 0, 2, host].into()));
        let guess =
            async |no, from, at| attempts.take(&Guessed::Account(UserNo(no)), from, at).await;
        for no in 0..20_000 {
            guess(no, school, now).await.unwrap();
            attempts.give_back(&Guessed::Account(UserNo(no)), school, now).await;
        }
        let (mut mistyped, mut guesses) = (0, 0);
        for no in 0..20_000 {
            mistyped += i32::from(guess(no, school, now).await.is_ok());
            guesses += i32::from(guess(-1, home, now).await.is_ok());
        }
        assert_eq!((mistyped, guesses), (5_000, 10));
        guess(0, school, now + Duration::from_secs(1)).await.unwrap();
        guess(1, home, now).await.unwrap();
        guess(-1, home, now + Duration::from_secs(30)).await.unwrap();
    }
}
