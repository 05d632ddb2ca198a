//! Follows `--tls-cert` and `--tls-key`. It compares their content, since a renewal may swap a
//! symbolic link, a folder or a mount, or keep a file's time and size.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::{TimeDelta, Utc};

use super::Shown;
use super::certificate::{Certificate, Pem};

const LOOK_EVERY: Duration = Duration::from_secs(1);
const WARN_EVERY: Duration = Duration::from_hours(24);
const WARN_BEFORE: TimeDelta = TimeDelta::days(14);

pub struct Watcher {
    pub shown: Arc<Shown>,
    files: Arc<(PathBuf, PathBuf)>,
    in_use: Certificate,
    /// What has been taken or complained of.
    judged: Result<Pem, String>,
    warned: Option<Instant>,
}

impl Watcher {
    pub fn open(cert: &Path, key: &Path) -> anyhow::Result<Self> {
        let pem = Pem::read(cert, key)?;
        let (in_use, files) = (pem.parse(cert, key)?, Arc::new((cert.into(), key.into())));
        Ok(Self { shown: Shown::new(&in_use), files, in_use, judged: Ok(pem), warned: None })
    }

    pub async fn run(&mut self) {
        let mut before = None;
        loop {
            self.warn_of_expiry();
            tokio::time::sleep(LOOK_EVERY).await;
            let files = self.files.clone();
            let read = move || Pem::read(&files.0, &files.1).map_err(|error| format!("{error:#}"));
            let Ok(found) = tokio::task::spawn_blocking(read).await else { continue };
            // Only what has stood still: a chain that is half written can look whole.
            if before.take().is_some_and(|before| before == found) {
                self.judge(found);
            } else if found != self.judged {
                before = Some(found);
            }
        }
    }

    fn judge(&mut self, found: Result<Pem, String>) {
        let (cert, key) = &*self.files;
        let parse = |pem: &Pem| pem.parse(cert, key).map_err(|error| format!("{error:#}"));
        match found.as_ref().map_err(String::clone).and_then(parse) {
            Ok(next) if next.keyed.cert == self.in_use.keyed.cert => {}
            Ok(next) => {
                self.shown.replace(&next);
                (self.in_use, self.warned) = (next, None);
            }
            Err(error) => tracing::error!(%error, "the earlier certificate stays in use"),
        }
        self.judged = found;
    }

    fn warn_of_expiry(&mut self) {
        let (until, notice) = (self.in_use.not_after, WARN_BEFORE.min(self.in_use.lifetime() / 6));
        if until - Utc::now() < notice && self.warned.is_none_or(|at| at.elapsed() >= WARN_EVERY) {
            self.warned = Some(Instant::now());
            tracing::warn!(
                "the certificate in {} ends at {until}; renew it",
                self.files.0.display()
            );
        }
    }
}
