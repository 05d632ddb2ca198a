use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Answer, Front};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::BaseUrl;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(health))
        .routes(routes!(readiness))
        .routes(routes!(api_docs))
        .routes(routes!(view_site))
}

/// Answers once every listener is ready, whatever the database does. A node of a cluster answers 503 while it is drained, or cut off from NATS or the database.
#[utoipa::path(get, path = "/healthz", tag = "site", security(()), responses((status = 200, body = str)))]
async fn health(State(app): State<App>) -> Result<&'static str, ApiError> {
    crate::cluster::check_fitness(&app).map(|()| "ok")
}

/// Answers 200 if the database serves reads and writes, and else 503 with the cause.
#[utoipa::path(get, path = "/readyz", tag = "site", security(()), responses((status = 200, body = str)))]
async fn readiness(State(app): State<App>) -> Result<&'static str, ApiError> {
    crate::cluster::check_fitness(&app)?;
    app.broker.ready().await?;
    Ok("ok")
}

/// This document.
#[utoipa::path(get, path = "/v3/api-docs", tag = "site", security(()), responses((status = 200, body = Object)))]
async fn api_docs() -> Json<utoipa::openapi::OpenApi> {
    Json(super::document())
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Site {
    /// A server holds one site, so this and `no` are always 1.
    id: u32,
    no: &'static str,
    domain: String,
    /// Where the caller reaches the server, without a slash at the end.
    main_url: String,
    name: String,
    logo: Option<String>,
    footer_txt: Option<String>,
    show_footer: bool,
    support_phone: Option<String>,
    opening_hours: Option<String>,
    case_number: Option<String>,
    programming_url: Option<String>,
    docs_url: Option<String>,
    review_rooms: bool,
    open_registration: bool,
    user_agreement: Option<String>,
    /// The cookie in which the web client keeps its token. The server reads no cookie.
    token_name: &'static str,
    time_zone: &'static str,
    demo: bool,
    /// Whether the server has ffmpeg, which mixing and lower qualities need.
    ffmpeg: bool,
    /// Whether codes go out by SMS. If not, an admin reads them from the outbox.
    sms: bool,
    /// Whether users can sign in with WeChat.
    wechat: bool,
}

/// What the client needs before anybody signs in.
#[utoipa::path(post, path = "/user/api/site/view", tag = "site", security(()), responses((status = 200, body = Front<Site>)))]
async fn view_site(State(app): State<App>, base: BaseUrl) -> Answer<Site> {
    let (settings, site) = (&app.settings, app.store.site().await?);
    Front::ok(Site {
        id: 1,
        no: "1",
        domain: base.authority.host().to_owned(),
        main_url: base.http(""),
        name: site.name.unwrap_or_else(|| settings.site_name.clone()),
        logo: site.logo,
        footer_txt: site.footer_text,
        show_footer: site.show_footer,
        support_phone: site.support_phone,
        opening_hours: site.opening_hours,
        case_number: site.case_number,
        programming_url: site.programming_url,
        docs_url: site.docs_url,
        review_rooms: site.review_rooms,
        open_registration: site.open_registration,
        user_agreement: site.user_agreement,
        token_name: "lectern-token",
        time_zone: settings.time_zone.name(),
        demo: settings.demo,
        ffmpeg: app.video.ffmpeg.is_some(),
        sms: app.settings.outside.sms.is_some(),
        wechat: app.settings.outside.wechat.is_some(),
    })
}
