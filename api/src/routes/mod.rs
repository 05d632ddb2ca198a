//! One registration gives both a route and its entry in the OpenAPI document.

mod accounts;
mod envelope;
mod lab;
mod live;
mod metrics;
mod moderation;
mod questions;
mod records;
mod register;
mod rooms;
mod site;

use axum::http::Uri;
use axum::response::Redirect;
use axum::{Router, middleware};
pub use envelope::{Answer, Front, FrontList, ListAnswer, Nothing};
use lectern_broker::{ClientMessage, ServerMessage};
pub use live::MqttAddresses;
pub use moderation::{SanctionForm, SanctionRow, Sanctioned, keep_matching};
pub use records::{AttendanceRow, raw_event};
pub use rooms::{InRoom, ListedRoom, keyword};
use utoipa::openapi::security::{ApiKey, ApiKeyValue, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa::{OpenApi, openapi};
use utoipa_axum::router::OpenApiRouter;

use crate::app::App;
use crate::client;
use crate::error::{ApiError, Failure};
use crate::extract::BaseUrl;

#[derive(OpenApi)]
#[openapi(
    info(title = "Lectern"),
    components(schemas(Failure, ClientMessage, ServerMessage)),
    security(("token" = [])),
)]
struct Document;

fn registered() -> OpenApiRouter<App> {
    OpenApiRouter::with_openapi(Document::openapi())
        .merge(site::routes())
        .merge(metrics::routes())
        .merge(accounts::routes())
        .merge(rooms::routes())
        .merge(moderation::routes())
        .merge(crate::order::routes())
        .merge(crate::cases::routes())
        .merge(records::routes())
        .merge(questions::routes())
        .merge(register::routes())
        .merge(crate::jobs::routes())
        .merge(crate::report::routes())
        .merge(live::routes())
        .merge(lab::routes())
        .merge(crate::accounts::routes())
        .merge(crate::admin::routes())
        .merge(crate::files::routes())
        .merge(crate::shelf::routes())
        .merge(crate::board::routes())
        .merge(crate::pages::routes())
        .merge(crate::video::routes())
        .merge(crate::library::routes())
        .merge(crate::school::routes())
        .merge(crate::integrations::routes())
}

pub fn all(app: &App) -> Router {
    let routes = Router::from(registered())
        .method_not_allowed_fallback(async || ApiError::wrong_method())
        .fallback(client::serve)
        .layer(middleware::from_fn_with_state(app.clone(), crate::admin::actions::watch));
    let routes = match app.broker.is_clustered() {
        true => routes.layer(middleware::from_fn_with_state(app.clone(), crate::cluster::route)),
        false => routes,
    };
    (routes.layer(middleware::from_fn_with_state(app.clone(), crate::requests::attend)))
        .with_state(app.clone())
}

pub fn to_https(app: &App) -> Router {
    let redirect = async |base: BaseUrl, uri: Uri| {
        Redirect::temporary(&base.http(uri.path_and_query().map_or("/", |path| path.as_str())))
    };
    Router::new().fallback(redirect).with_state(app.clone())
}

pub fn document() -> openapi::OpenApi {
    let mut document = registered().into_openapi();
    document.info.license = None;
    let token = SecurityScheme::ApiKey(ApiKey::Header(ApiKeyValue::new("Authorization")));
    document.components.get_or_insert_default().add_security_scheme("token", token);

    let body = Content::new(Some(Ref::from_schema_name("Failure")));
    let failure =
        ResponseBuilder::new().description("A failure").content("application/json", body).build();
    for path in document.paths.paths.values_mut() {
        for operation in
            [&mut path.get, &mut path.post, &mut path.put, &mut path.delete].into_iter().flatten()
        {
            operation.responses.responses.insert("default".to_owned(), failure.clone().into());
        }
    }
    crate::integrations::describe_webhooks(&mut document);
    document
}
