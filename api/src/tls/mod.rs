//! The server's certificate: where it comes from, and replacing it while the server runs.
//! Only new handshakes look at it, so a replacement drops no connection.

mod acme;
mod certificate;
mod files;
mod generated;

use std::sync::Arc;

use lectern_broker::unless_it_panics;
use parking_lot::RwLock;
use rustls::ServerConfig;
use rustls::crypto::CryptoProvider;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio_rustls::TlsAcceptor;

use self::acme::Renewer;
pub use self::certificate::Certificate;
use self::files::Watcher;
use crate::settings::{Settings, Tls};

/// What a certificate authority asks for when it checks a name (RFC 8737).
pub const ACME_PROTOCOL: &[u8] = b"acme-tls/1";

pub struct Certificates {
    config: ServerConfig,
    source: Source,
}

enum Source {
    Generated,
    Files(Watcher),
    Acme(Box<Renewer>),
}

impl Certificates {
    pub fn open(settings: &Settings) -> anyhow::Result<Option<Self>> {
        let (shown, source) = match &settings.network.tls {
            Tls::Off => return Ok(None),
            Tls::Generated => (Shown::new(&generated::ensure(settings)?), Source::Generated),
            Tls::Files { cert, key } => {
                let watcher = Watcher::open(cert, key)?;
                (watcher.shown.clone(), Source::Files(watcher))
            }
            Tls::Acme(acme) => {
                let renewer = Renewer::open(settings, acme)?;
                (renewer.shown.clone(), Source::Acme(Box::new(renewer)))
            }
        };
        let config = ServerConfig::builder_with_provider(Arc::new(crypto()))
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_cert_resolver(shown);
        Ok(Some(Self { config, source }))
    }

    pub fn for_http(&self) -> TlsAcceptor {
        let mut config = self.config.clone();
        config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
        if matches!(self.source, Source::Acme(_)) {
            config.alpn_protocols.push(ACME_PROTOCOL.to_vec());
        }
        Arc::new(config).into()
    }

    /// It names no protocol, so that a client is not refused for the one that it names.
    pub fn for_others(&self) -> TlsAcceptor {
        Arc::new(self.config.clone()).into()
    }

    pub async fn keep_fresh(mut self) {
        while unless_it_panics("certificates", self.follow_source()).await.is_none() {}
    }

    async fn follow_source(&mut self) {
        match &mut self.source {
            Source::Generated => {}
            Source::Files(watcher) => watcher.run().await,
            Source::Acme(renewer) => renewer.run().await,
        }
    }
}

/// The certificate that these settings serve, as it is on disk. `None` if they serve none, or the
/// self-signed one is yet to be made.
pub fn stored(settings: &Settings) -> Option<anyhow::Result<Certificate>> {
    match &settings.network.tls {
        Tls::Off => None,
        Tls::Generated => generated::stored(&settings.data),
        Tls::Files { cert, key } => Some(Certificate::read(cert, key)),
        Tls::Acme(acme) => Some(acme::stored(&settings.data, acme)),
    }
}

#[allow(deprecated, reason = "the other provider needs cmake on some systems")]
fn crypto() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// What a handshake is shown.
#[derive(Debug)]
struct Shown {
    certificate: RwLock<Arc<CertifiedKey>>,
    /// For a certificate authority that is checking our name.
    proof: RwLock<Option<Arc<CertifiedKey>>>,
}

impl Shown {
    fn new(first: &Certificate) -> Arc<Self> {
        Arc::new(Self { certificate: RwLock::new(first.keyed.clone()), proof: RwLock::new(None) })
    }

    fn replace(&self, next: &Certificate) {
        *self.certificate.write() = next.keyed.clone();
        let (names, until) = (next.names.join(" "), next.not_after);
        tracing::info!(names, %until, "a new certificate is in use");
    }
}

impl ResolvesServerCert for Shown {
    fn resolve(&self, hello: ClientHello) -> Option<Arc<CertifiedKey>> {
        match hello.alpn().is_some_and(|offered| offered.eq([ACME_PROTOCOL])) {
            true => self.proof.read().clone(),
            false => Some(self.certificate.read().clone()),
        }
    }
}
