//! A room's board, which it keeps in memory so that a crowd of late joiners costs no query.

use std::sync::Arc;

use lectern_rooms::{Access, Actor, BoardPage, BoardStep, Refusal, RoomNo};

use crate::cluster::Query;
use crate::{Broker, now};

impl Broker {
    /// The steps of a page, or else the turns of the pages, oldest first.
    pub async fn board_steps(
        &self,
        no: RoomNo,
        actor: &Actor,
        page: Option<BoardPage>,
    ) -> Result<Vec<Arc<BoardStep>>, Refusal> {
        if let Some(steps) = self.elsewhere(no, || Query::BoardSteps(actor.clone(), page)).await? {
            return Ok(steps);
        }
        let actor = actor.clone();
        self.ask(no, move |room| {
            room.authorize(&actor, Access::Watch, now())?;
            Ok(room.ledger().board.steps(page).to_vec())
        })
        .await
    }
}
