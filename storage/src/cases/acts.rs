use lectern_rooms::{ActEntry, ActId, ActState, RoomNo, Time, UserNo};
use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QueryTrait, Select};
use serde_json::json;

use super::{stored, subject};
use crate::connect::Transaction;
use crate::entity::cases::room_act::{self, Column};
use crate::entity::{from_word, word};
use crate::search::paged;
use crate::{Page, Paged, Result, Store, from_json};

fn newest_first(no: RoomNo) -> Select<room_act::Entity> {
    room_act::Entity::find().filter(Column::RoomNo.eq(no.0)).order_by_desc(Column::ActId)
}

impl Store {
    /// The log, newest first: all of it, or what was done to one user.
    pub async fn acts(
        &self,
        no: RoomNo,
        to: Option<UserNo>,
        page: Page,
    ) -> Result<Paged<ActEntry>> {
        let query = newest_first(no).apply_if(to, |q, to| q.filter(Column::UserNo.eq(to.0)));
        let Paged { rows, total } = paged(query, page, &self.reader).await?;
        Ok(Paged { rows: rows.into_iter().map(from_row).collect::<Result<_>>()?, total })
    }

    pub async fn act(&self, no: RoomNo, act_id: ActId) -> Result<Option<ActEntry>> {
        let row = room_act::Entity::find_by_id((no.0, stored(act_id))).one(&self.reader).await?;
        row.map(from_row).transpose()
    }

    pub(super) async fn last_act(&self, no: RoomNo) -> Result<ActId> {
        Ok(newest_first(no).one(&self.reader).await?.map_or(0, |row| row.act_id as ActId))
    }
}

pub(super) fn row(no: RoomNo, entry: &ActEntry) -> room_act::Model {
    room_act::Model {
        room_no: no.0,
        act_id: stored(entry.act_id),
        at: entry.at.0,
        by_user_no: entry.by.user_no.0,
        by_name: entry.by.nickname.to_string(),
        by_role: word(entry.by_role),
        user_no: entry.subject.as_ref().map(|subject| subject.user_no.0),
        nickname: entry.subject.as_ref().map(|subject| subject.nickname.to_string()),
        act: json!(entry.act).to_string(),
        reason: entry.reason.clone(),
        state: word(entry.state),
        matter: entry.matter(),
        undoes: entry.undoes.map(stored),
        displaced: entry.displaced.as_ref().map(|displaced| json!(displaced).to_string()),
    }
}

pub(crate) async fn end_kicks(db: &Transaction, no: RoomNo) -> Result<()> {
    outdate(db, no, Column::Matter.starts_with(ActEntry::KICK)).await
}

pub(super) async fn end_matter(db: &Transaction, no: RoomNo, matter: &str) -> Result<()> {
    outdate(db, no, Column::Matter.eq(matter)).await
}

async fn outdate(db: &Transaction, no: RoomNo, matter: Expr) -> Result<()> {
    let open = Column::State.eq(word(ActState::Undoable));
    settle(db, no, open.and(matter), ActState::Stale).await
}

pub(super) async fn mark_undone(db: &Transaction, no: RoomNo, id: ActId) -> Result<()> {
    settle(db, no, Column::ActId.eq(stored(id)), ActState::Undone).await
}

async fn settle(db: &Transaction, no: RoomNo, acts: Expr, state: ActState) -> Result<()> {
    (room_act::Entity::update_many().col_expr(Column::State, word(state).into()))
        .col_expr(Column::Displaced, Expr::value(None::<String>))
        .filter(Column::RoomNo.eq(no.0))
        .filter(acts)
        .exec(db)
        .await?;
    Ok(())
}

fn from_row(row: room_act::Model) -> Result<ActEntry> {
    Ok(ActEntry {
        act_id: row.act_id as ActId,
        at: Time(row.at),
        by: subject(row.by_user_no, row.by_name),
        by_role: from_word(&row.by_role)?,
        subject: row.user_no.zip(row.nickname).map(|(user_no, name)| subject(user_no, name)),
        act: from_json(&row.act)?,
        reason: row.reason,
        state: from_word(&row.state)?,
        undoes: row.undoes.map(|id| id as ActId),
        displaced: row.displaced.as_deref().map(from_json).transpose()?,
    })
}
