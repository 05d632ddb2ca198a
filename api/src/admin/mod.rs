//! The back office's calls, under `/api`. They have no envelope.

pub mod actions;
mod backups;
pub mod dashboard;
mod deploy;
mod dictionaries;
mod list;
pub mod may;
mod menus;
mod monitor;
mod nodes;
mod online;
mod order;
pub mod ranks;
mod roles;
mod rooms;
pub mod roster;
pub mod row_id;
mod site;
mod storage;
mod users;

pub use list::{Content, Created};
use utoipa_axum::router::OpenApiRouter;

use crate::app::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .merge(crate::sms::routes())
        .merge(actions::routes())
        .merge(dashboard::routes())
        .merge(nodes::routes())
        .merge(online::routes())
        .merge(rooms::routes())
        .merge(users::routes())
        .merge(roles::routes())
        .merge(menus::routes())
        .merge(dictionaries::routes())
        .merge(site::routes())
        .merge(monitor::routes())
        .merge(roster::routes())
        .merge(storage::routes())
        .merge(deploy::routes())
        .merge(backups::routes())
}
