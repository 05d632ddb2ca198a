//! The steps of each broadcast's board. The log has them too, but cannot find those of one page.

use std::sync::Arc;

use lectern_rooms::{
    Board, BoardLane, BoardPage, BoardRecord, BoardStep, BroadcastId, RoomInfo, RoomNo, Seq, Time,
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, Select};

use crate::connect::Transaction;
use crate::entity::board::board_step::{self, Column, Entity};
use crate::insert::{Existing, insert};
use crate::{Result, Store, from_json};

fn name(lane: BoardLane) -> String {
    match lane {
        BoardLane::Turns => "turns".to_owned(),
        BoardLane::Pen => "pen".to_owned(),
        BoardLane::Page(BoardPage { file_id: None, number }) => format!("blank/{number}"),
        BoardLane::Page(BoardPage { file_id: Some(id), number }) => format!("{id}/{number}"),
    }
}

pub(crate) async fn write(db: &Transaction, no: RoomNo, record: &BoardRecord) -> Result<()> {
    let BoardRecord::Step(step) = record else { return Ok(()) };
    let row = board_step::Model {
        room_no: no.0,
        broadcast_id: step.broadcast_id as i32,
        lane: name(step.change.lane()),
        seq: step.seq as i64,
        at: step.at.0,
        json: serde_json::json!(step.change).to_string(),
    };
    insert::<board_step::ActiveModel>(db, vec![row], Existing::Conflict).await
}

fn of_broadcast(no: RoomNo, broadcast_id: BroadcastId) -> Select<Entity> {
    (Entity::find().filter(Column::RoomNo.eq(no.0)))
        .filter(Column::BroadcastId.eq(broadcast_id))
        .order_by_asc(Column::Seq)
}

fn from_row(row: board_step::Model) -> Result<BoardStep> {
    Ok(BoardStep {
        seq: row.seq as Seq,
        at: Time(row.at),
        broadcast_id: row.broadcast_id as BroadcastId,
        change: from_json(&row.json)?,
    })
}

impl Store {
    pub(crate) async fn load_board(&self, info: &RoomInfo) -> Result<Board> {
        let steps = of_broadcast(info.view.room_no, Board::broadcast_of(info));
        let mut board = Board::default();
        for row in steps.all(&self.reader).await? {
            board.apply(&BoardRecord::Step(Arc::new(from_row(row)?)));
        }
        Ok(board)
    }

    /// Oldest first, up to and including the time `through`.
    pub async fn board_steps(
        &self,
        no: RoomNo,
        broadcast_id: BroadcastId,
        lane: BoardLane,
        through: Time,
    ) -> Result<Vec<BoardStep>> {
        let steps = (of_broadcast(no, broadcast_id).filter(Column::Lane.eq(name(lane))))
            .filter(Column::At.lte(through.0));
        steps.all(&self.reader).await?.into_iter().map(from_row).collect()
    }
}
