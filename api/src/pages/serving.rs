//! Hands deployed pages out, under a policy that gives them an origin of their own. So their
//! scripts reach neither our cookies nor our storage, in a frame or opened directly.

use std::fs::File;
use std::io::{self, Read};

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::Response;
use lectern_media::reel::on_disk;
use lectern_storage::DeployedPage;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::names::{self, INDEX, ROUTES};
use crate::app::App;
use crate::data_folder::PAGES;
use crate::error::ApiError;
use crate::extract::{Body, Credentials};
use crate::files::failed;
use crate::library::ranges::{self, Piece};
use crate::routes::{Answer, Front};

const POLICY: &str = "sandbox allow-scripts allow-forms allow-modals allow-downloads allow-popups \
    allow-popups-to-escape-sandbox allow-top-navigation-by-user-activation";
const SNIFFED_BYTES: u64 = 64 * 1024;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(view_deployed_page)).routes(routes!(get_page_file))
}

/// It cannot be guessed, which is what keeps a page for the signed-in from others.
pub fn address(page: &DeployedPage) -> String {
    format!("/pages/{}/{INDEX}", page.version)
}

pub fn not_deployed() -> ApiError {
    ApiError::missing("此页面尚未部署", "Nothing is deployed at this page.")
}

#[derive(Deserialize, ToSchema)]
struct PageWanted {
    /// A route of the site, such as `about`.
    #[serde(default)]
    page: String,
}

#[derive(Serialize, ToSchema)]
struct PageFound {
    /// Null if nothing is deployed.
    url: Option<String>,
}

/// Where a route's deployed page is. Some routes need a login.
#[utoipa::path(post, path = "/user/api/page/view", tag = "site", security(()), request_body = PageWanted, responses((status = 200, body = Front<PageFound>)))]
async fn view_deployed_page(
    State(app): State<App>,
    credentials: Credentials,
    Body(PageWanted { page }): Body<PageWanted>,
) -> Answer<PageFound> {
    let route = super::route_named(&page)?;
    if !ROUTES.contains(&(route, true)) {
        credentials.live()?;
    }
    let pages = app.store.deployed_pages().await?;
    Front::ok(PageFound { url: pages.iter().find(|page| page.route == route).map(address) })
}

/// Editors in China save UTF-8 or GBK, and often do not say which.
fn media_type(path: &str, start: &[u8]) -> String {
    let kind = mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream");
    let text = kind.starts_with("text/") || kind.ends_with("javascript");
    let declared = start.windows(7).any(|word| word.eq_ignore_ascii_case(b"charset"));
    match str::from_utf8(start).err().and_then(|error| error.error_len()) {
        _ if !text || start.is_ascii() || declared => kind.to_owned(),
        None => format!("{kind}; charset=utf-8"),
        Some(_) => format!("{kind}; charset=gb18030"),
    }
}

/// A file of a deployed page.
#[utoipa::path(get, path = "/pages/{version}/{*path}", tag = "site", security(()),
    params(("version" = String, Path), ("*path" = String, Path)), responses((status = 200)))]
async fn get_page_file(
    State(app): State<App>,
    path: Result<Path<(String, String)>, PathRejection>,
    request: HeaderMap,
) -> Result<Response, ApiError> {
    let Path((version, path)) = path.map_err(|_| ApiError::not_found())?;
    let version = u128::from_str_radix(&version, 16).map_err(|_| ApiError::not_found())?;
    let path = names::normal(&if path.ends_with('/') { path + INDEX } else { path });
    let path = path.ok_or_else(ApiError::not_found)?;
    let name = format!("{version:032x}/{}", names::on_our_disk(&path));
    // A node may still have the files of a page that another has removed.
    if app.broker.is_clustered() || app.files.vault.is_some() {
        let shown = app.store.deployed_pages().await?;
        shown
            .iter()
            .find(|page| name.starts_with(&page.version))
            .ok_or_else(ApiError::not_found)?;
        super::sharing::fetch(&app, &name).await.map_err(failed)?;
    }
    let place = app.settings.data.path(PAGES).join(&name);
    let opened = on_disk(move || {
        let (file, mut start) = (File::open(place)?, Vec::new());
        (&file).take(SNIFFED_BYTES).read_to_end(&mut start)?;
        Ok((file.metadata()?.len(), file, media_type(&path, &start)))
    });
    let (bytes, file, kind) = match opened.await {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(ApiError::not_found()),
        opened => opened.map_err(failed)?,
    };
    let mut response = ranges::respond(&request, &name, vec![Piece::File(file, 0..bytes)]);
    for (name, value) in [
        (header::CONTENT_TYPE, kind.as_str()),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        // A page is a stranger even to its own fonts and modules.
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "private, max-age=86400, immutable"),
    ] {
        let value = HeaderValue::from_str(value).map_err(|_| ApiError::not_found())?;
        response.headers_mut().insert(name, value);
    }
    Ok(response)
}
