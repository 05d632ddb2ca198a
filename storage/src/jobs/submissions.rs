//! What each user answered in a round.

use std::collections::HashMap;

use lectern_rooms::{BroadcastId, JobId, JobRound, RoomNo, Submission, Time, UserNo};
use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, JoinType, PaginatorTrait, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, RelationDef, Select,
};

use super::rounds::of_round;
use super::{JobChange, to_json};
use crate::accounts::account_of;
use crate::entity::account;
use crate::entity::jobs::job_round;
use crate::entity::jobs::job_submission::{self, Column};
use crate::insert::{Existing, insert};
use crate::{Page, Result, Store, from_json};

fn submissions(round: &JobRound) -> Select<job_submission::Entity> {
    job_submission::Entity::find().filter(of_round(round.job_id, round.broadcast_id))
}

fn waits_for_a_mark() -> Expr {
    Column::Unmarked.gt(0)
}

impl Store {
    /// In no order.
    pub async fn all_submissions(&self, round: &JobRound) -> Result<Vec<Submission>> {
        read(&self.reader, submissions(round)).await
    }

    /// Best first, and of equals the earliest.
    pub async fn submissions(
        &self,
        round: &JobRound,
        only_unmarked: bool,
        page: Page,
    ) -> Result<Vec<Submission>> {
        let query = submissions(round)
            .apply_if(only_unmarked.then(waits_for_a_mark), QueryFilter::filter)
            .order_by_desc(Column::Score)
            .order_by_asc(Column::At)
            .order_by_asc(Column::UserNo);
        read(&self.reader, query.offset(page.offset).limit(page.size)).await
    }

    pub async fn count_submissions(&self, round: &JobRound, only_unmarked: bool) -> Result<u64> {
        let chosen = only_unmarked.then(waits_for_a_mark);
        Ok(submissions(round).apply_if(chosen, QueryFilter::filter).count(&self.reader).await?)
    }

    pub async fn submission(&self, round: &JobRound, of: UserNo) -> Result<Option<Submission>> {
        Ok(read(&self.reader, submissions(round).filter(Column::UserNo.eq(of.0))).await?.pop())
    }

    pub async fn rank_of_score(&self, round: &JobRound, score: u32) -> Result<u64> {
        let better = submissions(round).filter(Column::Score.gt(score as i32));
        Ok(better.count(&self.reader).await? + 1)
    }

    pub async fn scores(&self, round: &JobRound) -> Result<Vec<(UserNo, u32)>> {
        let query = submissions(round).select_only().columns([Column::UserNo, Column::Score]);
        let rows: Vec<(i64, i32)> = query.into_tuple().all(&self.reader).await?;
        Ok(rows.into_iter().map(|(user_no, score)| (UserNo(user_no), score as u32)).collect())
    }

    /// One user's score in each round of the room that they answered.
    pub async fn scores_of(
        &self,
        no: RoomNo,
        user_no: UserNo,
    ) -> Result<HashMap<(JobId, BroadcastId), u32>> {
        let answers: RelationDef = job_round::Entity::belongs_to(job_submission::Entity)
            .from((job_round::Column::JobId, job_round::Column::BroadcastId))
            .to((Column::JobId, Column::BroadcastId))
            .into();
        let query = (job_round::Entity::find().select_only())
            .columns([Column::JobId, Column::BroadcastId, Column::Score])
            .join(JoinType::InnerJoin, answers)
            .filter(job_round::Column::RoomNo.eq(no.0).and(Column::UserNo.eq(user_no.0)));
        let rows: Vec<(i64, i32, i32)> = query.into_tuple().all(&self.reader).await?;
        let rows = rows.into_iter();
        Ok(rows.map(|(job, id, score)| ((JobId(job), id as u32), score as u32)).collect())
    }
}

impl JobChange {
    pub async fn submission(&self, round: &JobRound, of: UserNo) -> Result<Option<Submission>> {
        Ok(read(&self.0, submissions(round).filter(Column::UserNo.eq(of.0))).await?.pop())
    }

    pub async fn save_marks(&self, round: &JobRound, submission: &Submission) -> Result<()> {
        let row = to_row(round.job_id, round.broadcast_id, submission);
        insert::<job_submission::ActiveModel>(&self.0, vec![row], Existing::Replace).await
    }
}

async fn read(
    db: &impl ConnectionTrait,
    query: Select<job_submission::Entity>,
) -> Result<Vec<Submission>> {
    let query = (query.select_only().columns([Column::UserNo, Column::At, Column::Answers]))
        .column(account::Column::Nickname)
        .join(JoinType::InnerJoin, account_of::<job_submission::Entity>(Column::UserNo));
    let rows: Vec<(i64, i64, String, String)> = query.into_tuple().all(db).await?;
    let submission = |(user_no, at, answers, nickname): (i64, i64, String, String)| {
        let (user_no, answers) = (UserNo(user_no), from_json(&answers)?);
        Ok(Submission { user_no, nickname: nickname.into(), at: Time(at), answers })
    };
    rows.into_iter().map(submission).collect()
}

pub(super) fn to_row(
    job_id: JobId,
    broadcast_id: BroadcastId,
    submission: &Submission,
) -> job_submission::Model {
    job_submission::Model {
        job_id: job_id.0,
        broadcast_id: broadcast_id as i32,
        user_no: submission.user_no.0,
        at: submission.at.0,
        score: submission.score() as i32,
        unmarked: submission.unmarked() as i32,
        answers: to_json(&submission.answers),
    }
}
