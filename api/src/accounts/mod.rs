//! How people get an account, and get into it.

mod auth;
mod captcha;
mod codes;
mod device;
mod links;
pub mod passwords;
mod pending;
mod profile;
mod register;
mod robot;
pub mod rules;
mod scan;
mod sessions;
mod voucher;
mod wechat;

pub use auth::{DEFAULT_ROLE, shown_roles};
pub use captcha::Captchas;
pub use codes::Codes;
pub use device::{Device, device_name};
pub use scan::Scans;
pub use sessions::{REMEMBERED, SignedIn};
use utoipa_axum::router::OpenApiRouter;
pub use wechat::{WeChat, WeChatVisits};

use crate::app::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .merge(codes::routes())
        .merge(register::routes())
        .merge(passwords::routes())
        .merge(auth::routes())
        .merge(sessions::routes())
        .merge(profile::routes())
        .merge(scan::routes())
        .merge(wechat::routes())
        .merge(voucher::routes())
        .merge(robot::routes())
        .merge(links::routes())
}
