//! Gets the certificate from an ACME authority (RFC 8555), and decides when to ask again.

mod client;
mod folder;
mod order;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use chrono::{DateTime, TimeDelta, Utc};
use instant_acme::{Account, CertificateIdentifier, Error, NewAccount};

use self::client::Client;
use self::folder::{Attempts, Folder};
use super::certificate::Pem;
use super::{Certificate, Shown, generated};
use crate::data_folder::DataFolder;
use crate::settings::Settings;
use crate::settings::network::Acme;

/// After each order that fails. Let's Encrypt allows five failed checks of a name in an hour.
const PAUSE_MINUTES: [i64; 7] = [2, 10, 30, 60, 120, 240, 480];
/// It also allows five certificates for a name in a week. That matters when a new one looks due at
/// once, because our clock is wrong or the authority keeps asking for another.
const PAUSE_AFTER_ISSUE: TimeDelta = TimeDelta::hours(34);
/// A pause that ends later than this was noted by a wrong clock.
const LONGEST_PAUSE: TimeDelta = TimeDelta::days(7);
/// Failing to reach the authority counts against no limit. This pause doubles.
const FIRST_RECONNECT: TimeDelta = TimeDelta::seconds(1);
const LAST_RECONNECT: TimeDelta = TimeDelta::minutes(10);
const ASK_ADVICE_EVERY: Duration = Duration::from_hours(6);
/// The wall clock may jump meanwhile.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

pub fn stored(data: &DataFolder, acme: &Acme) -> anyhow::Result<Certificate> {
    let folder = Folder::new(data, acme);
    folder.certificate().unwrap_or_else(|| {
        let why = folder.attempts().error;
        let why = why.as_deref().unwrap_or("the server orders one when it starts");
        Err(anyhow!("{} has no certificate yet: {why}", acme.name))
    })
}

pub struct Renewer {
    pub shown: Arc<Shown>,
    acme: Acme,
    folder: Folder,
    client: Client,
    in_use: Option<Certificate>,
    /// A certificate that the disk has not taken yet.
    unsaved: Option<String>,
    attempts: Attempts,
    reconnect: TimeDelta,
    /// When the authority would have us renew (RFC 9773), and when we last asked.
    advice: Option<DateTime<Utc>>,
    asked: Option<Instant>,
    /// Where in the advised window, so that not all servers come at its start.
    thousandths: i32,
}

impl Renewer {
    /// Until there is a certificate, a self-signed one stands in.
    pub fn open(settings: &Settings, acme: &Acme) -> anyhow::Result<Self> {
        let folder = Folder::new(&settings.data, acme);
        let damaged = |error: &_| tracing::warn!("{error:#}; a new certificate is ordered");
        let in_use = folder.certificate().and_then(|found| found.inspect_err(damaged).ok());
        let shown = match &in_use {
            Some(certificate) => Shown::new(certificate),
            None => Shown::new(&generated::ensure(settings)?),
        };
        Ok(Self {
            shown,
            acme: acme.clone(),
            client: Client::new(acme.root.as_deref())?,
            attempts: folder.attempts(),
            folder,
            in_use,
            unsaved: None,
            reconnect: FIRST_RECONNECT,
            advice: None,
            asked: None,
            thousandths: rand::random_range(0..1000),
        })
    }

    pub async fn run(&mut self) {
        if let Attempts { error: Some(error), not_before, .. } = &self.attempts {
            tracing::warn!(
                "the last try for a certificate failed: {error}. The next is at {not_before}, or \
                 delete {} in the data folder and restart",
                self.folder.attempts
            );
        }
        loop {
            self.save().await;
            self.ask_advice().await;
            let now = Utc::now();
            let pause = Some(self.attempts.not_before).filter(|end| *end <= now + LONGEST_PAUSE);
            match (self.due().max(pause.unwrap_or(now)) - now).to_std() {
                Ok(wait) if !wait.is_zero() => tokio::time::sleep(wait.min(LONGEST_SLEEP)).await,
                _ => self.renew().await,
            }
        }
    }

    /// With a third of its life left, or sooner if the authority asks, as before it revokes.
    fn due(&self) -> DateTime<Utc> {
        let Some(in_use) = &self.in_use else { return DateTime::UNIX_EPOCH };
        let usual = in_use.not_after - in_use.lifetime() / 3;
        self.advice.map_or(usual, |advice| advice.min(usual))
    }

    fn identifier(&self) -> Option<CertificateIdentifier<'static>> {
        CertificateIdentifier::try_from(self.in_use.as_ref()?.leaf()).ok()
    }

    /// Not every authority gives any, and the certificate's own dates will do without.
    async fn ask_advice(&mut self) {
        if self.asked.is_some_and(|asked| asked.elapsed() < ASK_ADVICE_EVERY) {
            return;
        }
        let Some(identifier) = self.identifier() else { return };
        self.asked = Some(Instant::now());
        let Ok(account) = self.account().await else { return };
        let Ok((advice, _)) = account.renewal_info(&identifier).await else { return };
        let window = advice.suggested_window;
        let (start, end) = (window.start.unix_timestamp(), window.end.unix_timestamp());
        let at = start + (end - start) * i64::from(self.thousandths) / 1000;
        self.advice = DateTime::from_timestamp(at, 0);
    }

    async fn renew(&mut self) {
        self.client.take_retry_at();
        let outcome = match self.account().await {
            Ok(account) => self.order(&account).await,
            Err(error) => {
                self.attempts.not_before = Utc::now() + self.reconnect;
                self.reconnect = LAST_RECONNECT.min(self.reconnect * 2);
                Err(error.context(format!("cannot use the authority at {}", self.acme.directory)))
            }
        };
        if let Err(error) = outcome {
            if is_account_gone(&error) {
                self.folder.forget_account().await;
            }
            if let Some(asked) = self.client.take_retry_at() {
                let asked = asked.min(Utc::now() + LONGEST_PAUSE);
                self.attempts.not_before = self.attempts.not_before.max(asked);
            }
            let (name, next) = (&self.acme.name, self.attempts.not_before);
            let meanwhile = match &self.in_use {
                Some(in_use) => format!("the present one ends at {}", in_use.not_after),
                None => "a self-signed one stands in".to_owned(),
            };
            self.attempts.error = Some(format!("{error:#}"));
            _ = self.folder.keep_attempts(&self.attempts).await;
            tracing::error!(%next, "no new certificate for {name}, and {meanwhile}: {error:#}");
        }
    }

    async fn account(&self) -> anyhow::Result<Account> {
        let builder = Account::builder_with_http(Box::new(self.client.clone()));
        if let Some(credentials) = self.folder.account().await? {
            return Ok(builder.from_credentials(credentials).await?);
        }
        let contact = self.acme.contact.as_ref().map(|address| format!("mailto:{address}"));
        let contact = Vec::from_iter(contact.as_deref());
        let new = NewAccount {
            contact: &contact,
            terms_of_service_agreed: true,
            only_return_existing: false,
        };
        let (account, credentials) =
            builder.create(&new, self.acme.directory.to_string(), None).await?;
        self.folder.keep_account(&credentials).await?;
        Ok(account)
    }

    async fn order(&mut self, account: &Account) -> anyhow::Result<()> {
        // Noted first, so that an order counts even if the server dies in it. A disk that cannot
        // take this could not keep the certificate either.
        let pause = PAUSE_MINUTES[self.attempts.orders.min(PAUSE_MINUTES.len() - 1)];
        self.attempts.orders = self.attempts.orders.saturating_add(1);
        self.attempts.not_before = Utc::now() + TimeDelta::minutes(pause);
        self.reconnect = FIRST_RECONNECT;
        self.folder.keep_attempts(&self.attempts).await?;

        let name = &self.acme.name;
        let text = order::place(account, name, self.identifier(), &self.shown).await?;
        let pem = Pem { chain: text.clone().into(), key: text.clone().into() };
        let file = Path::new(&self.folder.certificate);
        let issued = pem.parse(file, file).context("the authority's answer is of no use")?;
        ensure!(issued.covers(name), "the authority issued a certificate for another name");
        self.shown.replace(&issued);

        let pause = PAUSE_AFTER_ISSUE.min(issued.lifetime() / 2);
        self.attempts = Attempts { not_before: Utc::now() + pause, ..Attempts::default() };
        (self.in_use, self.unsaved) = (Some(issued), Some(text));
        (self.advice, self.asked) = (None, None);
        Ok(())
    }

    async fn save(&mut self) {
        let Some(pem) = self.unsaved.clone() else { return };
        match self.folder.keep_certificate(pem).await {
            Ok(()) => {
                self.unsaved = None;
                _ = self.folder.keep_attempts(&self.attempts).await;
            }
            Err(error) => tracing::error!("the new certificate is only in memory: {error:#}"),
        }
    }
}

fn is_account_gone(error: &anyhow::Error) -> bool {
    let Some(Error::Api(problem)) = error.downcast_ref() else { return false };
    problem.r#type.as_deref() == Some("urn:ietf:params:acme:error:accountDoesNotExist")
}
