//! What browsers are told to allow our pages, and which pages may open a WebSocket here.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::Response;
use lectern_rooms::Phrase;
use url::Url;

use crate::app::App;
use crate::error::ApiError;
use crate::extract::BaseUrl;
use crate::settings::Tls;

/// Chakra writes style elements, hls.js and the timers start workers from blobs, pdf.js decodes
/// JPEG 2000 in WebAssembly, and an admin's menu may frame any site.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; \
    worker-src 'self' blob:; frame-src http: https:; object-src 'none'; base-uri 'none'; \
    form-action 'self'";
const PERMISSIONS: HeaderName = HeaderName::from_static("permissions-policy");
const OPENER: HeaderName = HeaderName::from_static("cross-origin-opener-policy");
/// Half a year. Not for subdomains, which may be other people's.
const HTTPS_ONLY: &str = "max-age=15552000";

/// What a handler has set stays.
pub fn protect(app: &App, base: &BaseUrl, path: &str, mut response: Response) -> Response {
    let kind = response.headers().get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    let is = |word| kind.is_some_and(|kind| kind.contains(word));
    let (runs, is_json) = (is("html") || is("javascript") || is("svg"), is("json"));

    let headers = response.headers_mut();
    let own_policy = headers.contains_key(header::CONTENT_SECURITY_POLICY);
    let ancestors = runs.then(|| crate::integrations::frame_ancestors(app, path)).flatten();
    if runs && !own_policy {
        let policy = policy(base, ancestors.as_deref());
        let policy = policy.try_into().unwrap_or(HeaderValue::from_static(POLICY));
        headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    }
    let mut set = |name, value| _ = headers.entry(name).or_insert(HeaderValue::from_static(value));
    set(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    if is_json {
        set(header::CACHE_CONTROL, "no-store");
    }
    if runs && !own_policy {
        // WeChat and Alipay look at the site that a visitor comes from, and need no more of it.
        set(header::REFERRER_POLICY, "strict-origin");
        set(
            PERMISSIONS,
            "camera=(self), microphone=(self), display-capture=(self), geolocation=()",
        );
        if ancestors.is_none() {
            set(header::X_FRAME_OPTIONS, "SAMEORIGIN");
        }
        if base.secure {
            set(OPENER, "same-origin-allow-popups");
        }
    }
    // With it, a browser would no longer offer to go on past a self-signed certificate.
    let network = &app.settings.network;
    if base.secure && network.public_url.is_some() && !matches!(network.tls, Tls::Generated) {
        set(header::STRICT_TRANSPORT_SECURITY, HTTPS_ONLY);
    }
    response
}

/// Chat and video are at the public address, wherever the page was opened. Older Safaris do not
/// count a WebSocket as `'self'`, and the grammar has no place for an IPv6 address.
fn policy(base: &BaseUrl, ancestors: Option<&str>) -> String {
    let host = base.authority.as_str();
    let plain = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte));
    let ours = if plain { format!("{} {}", base.http(""), base.websocket("")) } else { "".into() };
    format!(
        "{POLICY}; connect-src 'self' {ours}; media-src 'self' blob: {ours}; frame-ancestors 'self' {}",
        ancestors.unwrap_or_default()
    )
    .trim_end()
    .to_owned()
}

/// A request from one of our pages, from a site in `--allow-origin`, or from no browser at all.
pub struct KnownOrigin;

impl FromRequestParts<App> for KnownOrigin {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, ApiError> {
        let Ok(base) = BaseUrl::from_request_parts(parts, app).await;
        let Some(origin) = parts.headers.get(header::ORIGIN) else { return Ok(Self) };
        let host = parts.headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let known = |origin: Url| {
            // Either scheme, since a proxy may have taken the TLS off without saying so.
            let is = |authority| {
                let here = Url::parse(&format!("{}://{authority}", origin.scheme()));
                here.is_ok_and(|here| here.origin() == origin.origin())
            };
            host.is_some_and(is)
                || is(base.authority.as_str())
                || app.settings.allowed_origins.contains(&origin.origin())
        };
        if origin.to_str().ok().and_then(|text| text.parse().ok()).is_some_and(known) {
            return Ok(Self);
        }
        let phrase = Phrase::new(
            "该网站的页面不能连接到此服务器，运维人员可用 --allow-origin 放行",
            "Pages of that site may not connect here, unless the operator names it in --allow-origin.",
        );
        Err(ApiError::new(StatusCode::FORBIDDEN, "foreign_origin", phrase))
    }
}
