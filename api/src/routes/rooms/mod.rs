//! Making, running, finding and entering rooms.

mod entering;
mod finding;
mod hosting;

pub use finding::{ListedRoom, keyword};
use lectern_rooms::RoomNo;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;

use crate::app::App;

pub fn routes() -> OpenApiRouter<App> {
    hosting::routes().merge(finding::routes()).merge(entering::routes())
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
pub struct InRoom {
    #[serde(alias = "roomNo")]
    pub room_no: RoomNo,
}
