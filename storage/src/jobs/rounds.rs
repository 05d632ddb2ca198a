//! Rounds. Their items and tally are in a table apart, so that lists need not read them.

use lectern_rooms::{
    BroadcastId, JobId, JobItem, JobRecord, JobRound, JobState, JobTally, OpenJobs, OpenRound,
    RoomNo, Round, Time,
};
use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QueryTrait};

use super::{submissions, to_json};
use crate::connect::Transaction;
use crate::entity::jobs::job_round::{self, Column};
use crate::entity::jobs::{job_round_content, job_submission};
use crate::entity::{from_word, word};
use crate::insert::{Existing, insert};
use crate::{Result, Store, from_json};

/// Rows of any table that is keyed by round.
pub(super) fn of_round(job_id: JobId, broadcast_id: BroadcastId) -> Expr {
    Expr::col("job_id").eq(job_id.0).and(Expr::col("broadcast_id").eq(i64::from(broadcast_id)))
}

impl Store {
    /// Of one broadcast or of all, newest first.
    pub async fn rounds(
        &self,
        no: RoomNo,
        broadcast_id: Option<BroadcastId>,
    ) -> Result<Vec<JobRound>> {
        let of_broadcast = broadcast_id.map(|id| Column::BroadcastId.eq(i64::from(id)));
        let chosen = of_broadcast.into_iter().fold(Column::RoomNo.eq(no.0), ExprTrait::and);
        heads(&self.reader, chosen).await
    }

    /// The job's latest unless a broadcast is given, with its tally as it was when it last closed.
    pub async fn round(
        &self,
        no: RoomNo,
        job_id: JobId,
        broadcast_id: Option<BroadcastId>,
    ) -> Result<Option<(Round, JobTally)>> {
        let query = (job_round::Entity::find().filter(Column::JobId.eq(job_id.0)))
            .filter(Column::RoomNo.eq(no.0))
            .apply_if(broadcast_id, |q, id| q.filter(Column::BroadcastId.eq(i64::from(id))))
            .order_by_desc(Column::BroadcastId);
        let Some(row) = query.one(&self.reader).await? else { return Ok(None) };
        let content = job_round_content::Entity::find_by_id((row.job_id, row.broadcast_id));
        let Some(content) = content.one(&self.reader).await? else { return Ok(None) };
        let items = from_json::<Vec<JobItem>>(&content.items)?.into();
        Ok(Some((Round { head: head(row)?, items }, from_json(&content.tally)?)))
    }

    pub(crate) async fn load_jobs(&self, no: RoomNo) -> Result<OpenJobs> {
        let open = Column::RoomNo.eq(no.0).and(Column::State.eq(word(JobState::Open)));
        let mut jobs = OpenJobs::default();
        for head in heads(&self.reader, open).await?.iter().rev() {
            if let Some((round, _)) = self.round(no, head.job_id, Some(head.broadcast_id)).await? {
                jobs.0.push(OpenRound::new(round, &self.all_submissions(head).await?));
            }
        }
        Ok(jobs)
    }
}

/// Newest first.
pub(super) async fn heads(db: &impl ConnectionTrait, chosen: Expr) -> Result<Vec<JobRound>> {
    let query = job_round::Entity::find().filter(chosen).order_by_desc(Column::OpenedAt);
    query.order_by_asc(Column::JobId).all(db).await?.into_iter().map(head).collect()
}

fn head(row: job_round::Model) -> Result<JobRound> {
    Ok(JobRound {
        job_id: JobId(row.job_id),
        broadcast_id: row.broadcast_id as u32,
        title: row.title,
        kind: from_word(&row.kind)?,
        item_count: row.item_count as u32,
        points: row.points as u32,
        opened_at: Time(row.opened_at),
        deadline: row.deadline.map(Time),
        state: from_word(&row.state)?,
    })
}

/// Submissions come in crowds, so they are left in `bulk` for the caller to insert.
pub(crate) async fn write_record(
    db: &Transaction,
    bulk: &mut Vec<job_submission::Model>,
    no: RoomNo,
    record: &JobRecord,
) -> Result<()> {
    let (round, state) = match record {
        JobRecord::Opened(open) => return write_opened(db, no, open).await,
        JobRecord::Submitted { job_id, broadcast_id, submission } => {
            bulk.push(submissions::to_row(*job_id, *broadcast_id, submission));
            return Ok(());
        }
        JobRecord::Closed { job_id, broadcast_id, tally } => {
            job_round_content::Entity::update_many()
                .col_expr(job_round_content::Column::Tally, to_json(tally).into())
                .filter(of_round(*job_id, *broadcast_id))
                .exec(db)
                .await?;
            (of_round(*job_id, *broadcast_id), JobState::Closed)
        }
        JobRecord::Revealed { job_id, broadcast_id } => {
            (of_round(*job_id, *broadcast_id), JobState::Revealed)
        }
    };
    let update = job_round::Entity::update_many().col_expr(Column::State, word(state).into());
    update.filter(round).exec(db).await?;
    Ok(())
}

async fn write_opened(db: &Transaction, no: RoomNo, open: &OpenRound) -> Result<()> {
    let Round { head, items } = &open.round;
    let (job_id, broadcast_id) = (head.job_id.0, head.broadcast_id as i32);
    let row = job_round::Model {
        job_id,
        broadcast_id,
        room_no: no.0,
        title: head.title.clone(),
        kind: word(head.kind),
        item_count: head.item_count as i32,
        points: head.points as i32,
        opened_at: head.opened_at.0,
        deadline: head.deadline.map(|time| time.0),
        state: word(head.state),
    };
    insert::<job_round::ActiveModel>(db, vec![row], Existing::Replace).await?;
    let (items, tally) = (to_json(items), to_json(&open.tally));
    let content = job_round_content::Model { job_id, broadcast_id, items, tally };
    insert::<job_round_content::ActiveModel>(db, vec![content], Existing::Replace).await
}
