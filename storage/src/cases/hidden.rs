//! A deleted message moves out of the room's events, so nothing that reads those can show it.

use lectern_rooms::{ActId, CaseFacts, Logged, RoomNo, Seq, Time, UserNo};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Select};

use super::stored;
use crate::commit::{add_other_events, event_row};
use crate::connect::Transaction;
use crate::entity::cases::hidden_message::{self, Column};
use crate::entity::room_event;
use crate::insert::{Existing, insert};
use crate::search::paged;
use crate::{Page, Paged, Result, Store};

fn of_act(no: RoomNo, act_id: ActId) -> Select<hidden_message::Entity> {
    (hidden_message::Entity::find().filter(Column::RoomNo.eq(no.0)))
        .filter(Column::ActId.eq(stored(act_id)))
}

fn from_row(row: hidden_message::Model) -> Logged {
    let author = row.author.map(UserNo);
    Logged { seq: row.seq as Seq, at: Time(row.at), author, json: row.json.into() }
}

impl Store {
    /// `None` unless `seq` is a chat message that has not been deleted.
    pub async fn message(&self, no: RoomNo, seq: Seq) -> Result<Option<Logged>> {
        let event = self.logged(room_event::Entity::find_by_id((no.0, stored(seq)))).await?.pop();
        Ok(event.filter(|event| event.author.is_some()))
    }

    /// As many of a user's latest messages as one command deletes, in order.
    pub async fn messages_by(&self, no: RoomNo, author: UserNo) -> Result<Vec<Logged>> {
        let theirs = (room_event::Entity::find().filter(room_event::Column::RoomNo.eq(no.0)))
            .filter(room_event::Column::Author.eq(author.0))
            .order_by_desc(room_event::Column::Seq)
            .limit(CaseFacts::MOST_DELETED as u64);
        let mut messages = self.logged(theirs).await?;
        messages.reverse();
        Ok(messages)
    }

    /// What an act deleted and is still deleted, in order.
    pub async fn hidden_by(&self, no: RoomNo, act_id: ActId, page: Page) -> Result<Paged<Logged>> {
        let in_order = of_act(no, act_id).order_by_asc(Column::Seq);
        Ok(paged(in_order, page, &self.reader).await?.map(from_row))
    }
}

pub(super) async fn hide(
    db: &Transaction,
    unwritten: &mut [room_event::Model],
    no: RoomNo,
    act_id: ActId,
    messages: &[Logged],
) -> Result<()> {
    let (mut kept, mut redacted) = (Vec::new(), Vec::new());
    let mut unwritten: Vec<_> = unwritten.iter_mut().filter(|row| row.room_no == no.0).collect();
    for message in messages {
        let room_event::Model { room_no, seq, at, author, json } = event_row(no.0, message);
        kept.push(hidden_message::Model { room_no, act_id: stored(act_id), seq, at, author, json });
        let stand_in = event_row(room_no, &Logged::redacted(no, message.seq, message.at));
        match unwritten.binary_search_by_key(&seq, |row| row.seq) {
            Ok(index) => *unwritten[index] = stand_in,
            Err(_) => redacted.push(stand_in),
        }
    }
    insert::<hidden_message::ActiveModel>(db, kept, Existing::Conflict).await?;
    insert::<room_event::ActiveModel>(db, redacted, Existing::Replace).await?;
    add_other_events(db, no, messages.len() as i64).await
}

pub(super) async fn restore(
    db: &Transaction,
    no: RoomNo,
    act_id: ActId,
    messages: &[Logged],
) -> Result<()> {
    let rows = messages.iter().map(|message| event_row(no.0, message)).collect();
    insert::<room_event::ActiveModel>(db, rows, Existing::Replace).await?;
    (hidden_message::Entity::delete_many().filter(Column::RoomNo.eq(no.0)))
        .filter(Column::ActId.eq(stored(act_id)))
        .exec(db)
        .await?;
    add_other_events(db, no, -(messages.len() as i64)).await
}
