//! A room's courseware and photos, which it keeps in memory so that a crowd's lists cost no query.

use lectern_rooms::{Access, Actor, FileId, Refusal, RoomNo, RoomView, Shelf};

use crate::cluster::{Query, WholeFile, WholeRoom};
use crate::{Broker, now};

pub struct OpenShelf {
    pub room: RoomView,
    pub shelf: Shelf,
    pub may_change: bool,
}

impl Broker {
    pub async fn shelf(
        &self,
        no: RoomNo,
        actor: &Actor,
        access: Access,
    ) -> Result<OpenShelf, Refusal> {
        self.part_of_shelf(no, actor, access, None).await
    }

    /// With `only`, a shelf that holds at most that file.
    pub async fn part_of_shelf(
        &self,
        no: RoomNo,
        actor: &Actor,
        access: Access,
        only: Option<FileId>,
    ) -> Result<OpenShelf, Refusal> {
        let far = self.elsewhere::<(WholeRoom, Vec<WholeFile>, _)>(no, || {
            Query::Shelf(actor.clone(), access, only)
        });
        if let Some((room, files, may_change)) = far.await? {
            let shelf = files.into_iter().map(Into::into).collect();
            return Ok(OpenShelf { room: room.into(), shelf, may_change });
        }
        let actor = actor.clone();
        self.ask(no, move |room| {
            room.authorize(&actor, access, now())?;
            let shelf = &room.ledger().shelf;
            Ok(OpenShelf {
                room: room.info().view.clone(),
                shelf: only
                    .map_or(shelf.clone(), |id| shelf.get(id).cloned().into_iter().collect()),
                may_change: room.authorize(&actor, Access::Produce, now()).is_ok(),
            })
        })
        .await
    }
}
