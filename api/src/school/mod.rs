//! The school around the rooms. Each folder is one subject, with its routes, the titles of its
//! admin actions and its part of `--demo`.

pub mod access;
pub mod activities;
pub mod applications;
pub mod attachments;
pub mod catalogue;
pub mod centre;
pub mod content;
pub mod coupons;
pub mod courses;
pub mod insights;
pub mod invoices;
pub mod orders;
pub mod refunds;
pub mod studios;
pub mod study;
pub mod vendors;

use lectern_broker::{Broker, SharedLimiter, now};
use lectern_rooms::{Rate, RoomNo, UserNo};
use lectern_storage::Account;
use utoipa_axum::router::OpenApiRouter;

use crate::admin::actions::titles::Title;
use crate::app::App;
use crate::error::ApiError;

/// Of what one user adds: comments, questions, sign-ups, orders and the like.
const WRITES: Rate = Rate { burst: 60.0, per_second: 0.5 };

pub const TITLES: &[&[Title]] = &[
    activities::TITLES,
    applications::TITLES,
    catalogue::TITLES,
    centre::TITLES,
    content::TITLES,
    coupons::TITLES,
    courses::TITLES,
    invoices::TITLES,
    orders::TITLES,
    refunds::TITLES,
    studios::TITLES,
    study::TITLES,
];

pub fn routes() -> OpenApiRouter<App> {
    attachments::routes()
        .merge(activities::routes())
        .merge(applications::routes())
        .merge(catalogue::routes())
        .merge(centre::routes())
        .merge(content::routes())
        .merge(coupons::routes())
        .merge(courses::routes())
        .merge(insights::routes())
        .merge(invoices::routes())
        .merge(orders::routes())
        .merge(refunds::routes())
        .merge(studios::routes())
        .merge(study::routes())
}

pub struct School {
    writes: SharedLimiter<UserNo>,
    guesses: coupons::Guesses,
}

impl School {
    pub fn new(broker: &Broker) -> Self {
        let writes = SharedLimiter::new("school-writes", WRITES, Some(broker));
        Self { writes, guesses: coupons::Guesses::new(broker) }
    }

    /// Counts one write of this user's, and refuses it if they come too fast.
    pub async fn pace(&self, user_no: UserNo) -> Result<(), ApiError> {
        Ok(self.writes.take(user_no, now()).await?)
    }
}

/// The people and rooms of `--demo`.
pub struct Cast {
    pub lecturer: Account,
    pub assistant: Account,
    pub viewers: Vec<Account>,
    /// The lecturer's. The first two may go live at once, and the others are scheduled.
    pub rooms: Vec<RoomNo>,
}

/// Each subject builds on those before it.
pub async fn demo(app: &App, cast: &Cast) -> Result<(), ApiError> {
    Box::pin(applications::demo(app, cast)).await?;
    Box::pin(studios::demo(app, cast)).await?;
    Box::pin(courses::demo(app, cast)).await?;
    Box::pin(coupons::demo(app, cast)).await?;
    Box::pin(orders::demo(app, cast)).await?;
    Box::pin(study::demo(app, cast)).await?;
    Box::pin(catalogue::demo(app, cast)).await?;
    Box::pin(invoices::demo(app, cast)).await?;
    Box::pin(refunds::demo(app, cast)).await?;
    Box::pin(activities::demo(app, cast)).await?;
    Box::pin(centre::demo(app, cast)).await?;
    Box::pin(content::demo(app, cast)).await?;
    Ok(())
}
