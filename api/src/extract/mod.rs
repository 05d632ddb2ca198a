//! What handlers take from a request. Who may call a handler shows in its signature.

mod address;
mod admin;
mod body;
mod caller;
mod moment;
mod query;

use std::convert::Infallible;

pub use address::Address;
pub use admin::Admin;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{Uri, header};
pub use body::{Body, Ids, JSON_BYTES, Paging, read as read_body};
pub use caller::{Caller, Credentials, Lecturer};
pub use moment::{Moment, given};
pub use query::{Listing, Query};

use crate::app::App;

pub fn query_value(uri: &Uri, name: &str) -> Option<String> {
    let mut pairs = url::form_urlencoded::parse(uri.query()?.as_bytes());
    pairs.find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

/// What a trusted proxy says of the address that the caller opened.
#[derive(Clone, Default)]
pub struct Forwarded {
    pub secure: bool,
    pub host: Option<Authority>,
}

/// Where the caller reaches this server: `--public-url`, or else where the request came to.
pub struct BaseUrl {
    pub secure: bool,
    pub authority: Authority,
}

impl BaseUrl {
    pub fn http(&self, path: &str) -> String {
        format!("{}://{}{path}", if self.secure { "https" } else { "http" }, self.authority)
    }

    pub fn websocket(&self, path: &str) -> String {
        self.http(path).replacen("http", "ws", 1)
    }
}

impl FromRequestParts<App> for BaseUrl {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let host = parts.headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let forwarded = parts.extensions.get::<Forwarded>();
        let named =
            forwarded.and_then(|forwarded| forwarded.host.as_ref()).or(parts.uri.authority());
        let proxy_has_tls = forwarded.is_some_and(|forwarded| forwarded.secure);
        let own_scheme = if proxy_has_tls { "https" } else { app.settings.scheme() };
        let (scheme, authority) = match &app.settings.network.public_url {
            Some(url) => (url.scheme(), Some(url.authority())),
            None => (own_scheme, named.map(Authority::as_str).or(host)),
        };
        let authority = authority.and_then(|text| text.parse().ok());
        let authority = authority.unwrap_or_else(|| Authority::from_static("localhost"));
        Ok(Self { secure: scheme == "https", authority })
    }
}
