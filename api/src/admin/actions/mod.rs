//! The log of admin actions. No route changes it.

mod fields;
mod subject;
pub mod titles;
mod watching;

use std::time::Duration;

use axum::extract::State;
use lectern_broker::{Limiter, keep_running, now, sure_now, unavailable};
use lectern_rooms::{Rate, Time, UserNo};
use lectern_storage::{Action, ActionFilter};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
pub use watching::watch;

use super::{Content, may};
use crate::app::{App, Services};
use crate::error::{ApiError, lang};
use crate::extract::{Admin, Listing, Moment, Query};
use crate::routes::keyword;

const KEPT: Duration = Duration::from_hours(365 * 24);
const PURGE_EVERY: Duration = Duration::from_hours(1);
const FAILED_SIGN_INS: Rate = Rate { burst: 10.0, per_second: 1.0 / 3600.0 };
const FAILURES: Rate = Rate { burst: 500.0, per_second: 1.0 / 60.0 };

/// How many failures the log takes for each account. What succeeds is always logged.
pub struct Allowances {
    failed_sign_ins: Limiter<UserNo>,
    failures: Limiter<UserNo>,
}

impl Default for Allowances {
    fn default() -> Self {
        Self { failed_sign_ins: Limiter::new(FAILED_SIGN_INS), failures: Limiter::new(FAILURES) }
    }
}

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_actions))
}

pub fn start(app: &App) {
    keep_running("interventions", app, |app| {
        let heard = app.broker.interventions();
        watching::follow_rooms(app, heard)
    });
    keep_running("action-upkeep", app, |app| async move {
        loop {
            app.broker.duty().await;
            _ = app.store.purge_actions(sure_now().before(KEPT)).await.map_err(unavailable);
            tokio::time::sleep(PURGE_EVERY).await;
        }
    });
}

impl Services {
    async fn log_action(&self, action: Action) {
        if action.failure.is_some() && self.actions.failures.take(action.user_no, now()).is_err() {
            return;
        }
        if let Err(error) = self.store.add_action(action.clone()).await {
            tracing::error!(%error, ?action, "cannot add to the action log");
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ActionSearch {
    /// Part of the user's or the API key's name, the title or the subject, or a whole user number or address.
    blurry: Option<String>,
    /// Only what came from this IP address.
    address: Option<String>,
    failed: Option<bool>,
    /// A time.
    from: Option<String>,
    /// A time.
    before: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ActionRow {
    id: i64,
    at: Time,
    user_no: UserNo,
    /// As it was then.
    user_name: String,
    /// The API key that made the call, if one did.
    #[schema(required)]
    key_name: Option<String>,
    /// In the request's language.
    title: String,
    /// A method and a route, or `LIVE` and a command of the live protocol.
    deed: String,
    subject: String,
    address: String,
    #[schema(value_type = HashMap<String, serde_json::Value>)]
    fields: serde_json::Value,
    millis: i64,
    /// The word of a failure.
    #[schema(required)]
    error: Option<String>,
    #[schema(required)]
    cause: Option<String>,
}

impl From<(i64, Action)> for ActionRow {
    fn from((id, action): (i64, Action)) -> Self {
        let title = titles::find(&action.deed).map_or(&*action.deed, |title| title.text(lang()));
        Self {
            id,
            at: action.at,
            user_no: action.user_no,
            user_name: action.user_name,
            key_name: action.key_name,
            title: title.to_owned(),
            deed: action.deed,
            subject: action.subject,
            address: action.address,
            fields: serde_json::from_str(&action.fields).unwrap_or_default(),
            millis: action.millis,
            cause: action.failure.as_ref().map(|(_, phrase)| phrase.text(lang()).to_owned()),
            error: action.failure.map(|(word, _)| word),
        }
    }
}

/// As the log writes it. An empty one asks for nothing.
fn ip_address(given: Option<String>) -> Result<Option<String>, ApiError> {
    let given = given.as_deref().map(str::trim).filter(|text| !text.is_empty());
    let address = given.map(str::parse::<std::net::IpAddr>).transpose().map_err(|_| {
        ApiError::bad("请输入正确的IP地址", "Enter a valid IP address.").field("address")
    })?;
    Ok(address.map(|address| address.to_canonical().to_string()))
}

/// What staff have done, newest first. It sorts by `at` or `millis`.
#[utoipa::path(get, path = "/api/logs", tag = "action log", params(ActionSearch, Listing), responses((status = 200, body = Content<ActionRow>)))]
async fn list_actions(
    State(app): State<App>,
    _: Admin<may::ReadActions>,
    Query(search): Query<ActionSearch>,
    listing: Listing,
) -> Result<Content<ActionRow>, ApiError> {
    let time =
        |text: Option<String>| Moment::Text(text.unwrap_or_default()).time(app.settings.time_zone);
    let keyword = keyword(search.blurry)?;
    let filter = ActionFilter {
        deeds: keyword.as_deref().map(titles::matching).unwrap_or_default(),
        keyword,
        address: ip_address(search.address)?,
        failed: search.failed,
        from: time(search.from)?,
        before: time(search.before)?,
    };
    let order = listing.order(&["at", "millis"])?;
    Ok(Content::of(app.store.actions(filter, order, listing.page()).await?, Into::into))
}
