//! In a cluster, only the latest owner of a room can store anything for it.

use std::collections::HashMap;

use lectern_rooms::RoomNo;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use crate::connect::{Transaction, begin};
use crate::entity::room_fence::{ActiveModel, Column, Entity, Model};
use crate::insert::replace;
use crate::padding::padded;
use crate::{Result, RoomCommit, Store, StoreError};

/// The keys are those of the write lock. A transaction of ours is never silent for so long.
const END_SILENT_WRITER: &str = "SELECT pg_terminate_backend(pid)
    FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND classid = 1281713012 AND objid = 1 AND granted
        AND datname = current_database() AND wait_event = 'ClientRead'
        AND state_change < clock_timestamp() - interval '1 second'";

/// Counts a room's owners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fence(i64);

impl Store {
    /// Once this returns, each commit under an earlier fence is stored already or never will be.
    pub async fn raise_fence(&self, RoomNo(room_no): RoomNo) -> Result<Fence> {
        let transaction = begin(&self.writer).await?;
        let last = Entity::find_by_id(room_no).one(&transaction).await?;
        let fence = last.map_or(0, |last| last.fence) + 1;
        replace::<ActiveModel>(&transaction, Model { room_no, fence }).await?;
        transaction.commit().await?;
        Ok(Fence(fence))
    }

    /// A node that froze or lost its power in a transaction would keep all others from writing
    /// until PostgreSQL noticed.
    pub async fn end_silent_writer(&self) -> Result<()> {
        self.reader.execute_unprepared(END_SILENT_WRITER).await?;
        Ok(())
    }
}

/// The write lock keeps the fences as they are until the transaction ends.
pub(crate) async fn check(
    db: &Transaction,
    commits: impl Iterator<Item = &RoomCommit> + Clone,
) -> Result<()> {
    let mut claimed = commits.filter_map(|commit| Some((commit.room.0, commit.fence?)));
    let rooms = Vec::from_iter(claimed.clone().map(|(room_no, _)| room_no));
    if rooms.is_empty() {
        return Ok(());
    }
    let rows = Entity::find().filter(Column::RoomNo.is_in(padded(&rooms))).all(db).await?;
    let latest = HashMap::<_, _>::from_iter(rows.iter().map(|row| (row.room_no, Fence(row.fence))));
    let holds = claimed.all(|(room_no, fence)| latest.get(&room_no) == Some(&fence));
    holds.then_some(()).ok_or(StoreError::Fenced)
}
