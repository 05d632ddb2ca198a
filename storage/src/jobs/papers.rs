//! Prepared jobs.

use lectern_rooms::{ItemId, JobId, JobKind, JobRound, JobState, Paper, RoomNo, Time, UserNo};
use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait,
};

use super::rounds::heads;
use super::{JobChange, to_json};
use crate::entity::jobs::{job, job_item, job_round};
use crate::entity::{from_word, room, word};
use crate::insert::{Existing, insert};
use crate::search::paged;
use crate::{Named, Page, Paged, Result, Store, from_json};

#[derive(Debug)]
pub struct StoredJob {
    pub job_id: JobId,
    pub room_no: RoomNo,
    pub room_name: String,
    pub title: String,
    pub kind: JobKind,
    pub seconds: Option<u32>,
    pub item_count: u32,
    pub points: u32,
    pub created_at: Time,
    pub latest: Option<JobRound>,
}

impl Store {
    /// Newest first.
    pub async fn jobs(&self, no: RoomNo, page: Page) -> Result<Paged<StoredJob>> {
        self.jobs_where(job::Column::RoomNo.eq(no.0), page).await
    }

    /// Those of every room that `host` has, except one.
    pub async fn jobs_of_host(
        &self,
        host: UserNo,
        except: RoomNo,
        page: Page,
    ) -> Result<Paged<StoredJob>> {
        let rooms = (room::Entity::find().select_only().column(room::Column::RoomNo))
            .filter(room::Column::LecturerUserNo.eq(host.0))
            .filter(room::Column::RoomNo.ne(except.0))
            .filter(room::Column::DeletedAt.is_null());
        self.jobs_where(job::Column::RoomNo.in_subquery(rooms.into_query()), page).await
    }

    pub async fn job(&self, job_id: JobId) -> Result<Option<StoredJob>> {
        let one = Page { offset: 0, size: 1 };
        Ok(self.jobs_where(job::Column::JobId.eq(job_id.0), one).await?.rows.pop())
    }

    pub async fn job_of_item(&self, item_id: ItemId) -> Result<Option<JobId>> {
        let item = job_item::Entity::find_by_id(item_id.0).one(&self.reader).await?;
        Ok(item.map(|item| JobId(item.job_id)))
    }

    /// `None` also for a job of another room.
    pub async fn paper(&self, no: RoomNo, job_id: JobId) -> Result<Option<Paper>> {
        paper(&self.reader, no, job_id).await
    }

    async fn jobs_where(&self, chosen: Expr, page: Page) -> Result<Paged<StoredJob>> {
        let query = (job::Entity::find().filter(chosen).order_by_desc(job::Column::CreatedAt))
            .order_by_asc(job::Column::JobId);
        let Paged { rows, total } = paged(query, page, &self.reader).await?;
        let rooms: Vec<_> = rows.iter().map(|row| row.room_no).collect();
        let names = self.names(Named::Room, &rooms).await?;
        let listed = job_round::Column::JobId.is_in(rows.iter().map(|row| row.job_id));
        let rounds = heads(&self.reader, listed).await?;
        let stored = |row: job::Model| {
            let own = rounds.iter().filter(|round| round.job_id.0 == row.job_id);
            Ok(StoredJob {
                job_id: JobId(row.job_id),
                room_no: RoomNo(row.room_no),
                room_name: names.get(&row.room_no).cloned().unwrap_or_default(),
                latest: own.max_by_key(|round| round.broadcast_id).cloned(),
                title: row.title,
                kind: from_word(&row.kind)?,
                seconds: row.seconds.map(|seconds| seconds as u32),
                item_count: row.item_count as u32,
                points: row.points as u32,
                created_at: Time(row.created_at),
            })
        };
        Ok(Paged { rows: rows.into_iter().map(stored).collect::<Result<_>>()?, total })
    }
}

impl JobChange {
    pub async fn paper(&self, no: RoomNo, job_id: JobId) -> Result<Option<Paper>> {
        paper(&self.0, no, job_id).await
    }

    pub async fn count_jobs(&self, no: RoomNo) -> Result<u64> {
        Ok(job::Entity::find().filter(job::Column::RoomNo.eq(no.0)).count(&self.0).await?)
    }

    pub async fn open_round(&self, job_id: JobId) -> Result<Option<JobRound>> {
        let open = job_round::Column::State.eq(word(JobState::Open));
        Ok(heads(&self.0, job_round::Column::JobId.eq(job_id.0).and(open)).await?.pop())
    }

    /// Adds the job, or replaces all of it.
    pub async fn save(
        &self,
        no: RoomNo,
        job_id: JobId,
        paper: &Paper,
        created_at: Time,
    ) -> Result<()> {
        self.remove(job_id).await?;
        let row = job::Model {
            job_id: job_id.0,
            room_no: no.0,
            title: paper.title.clone(),
            kind: word(paper.kind),
            seconds: paper.seconds.map(|seconds| seconds as i32),
            item_count: paper.items.len() as i32,
            points: paper.as_asked().iter().map(|item| item.asked.points as i32).sum(),
            created_at: created_at.0,
        };
        insert::<job::ActiveModel>(&self.0, vec![row], Existing::Conflict).await?;
        let items = paper.items.iter().enumerate().map(|(place, item)| job_item::Model {
            item_id: item.asked.item_id.0,
            job_id: job_id.0,
            place: place as i32,
            json: to_json(item),
        });
        let items: Vec<_> = items.collect();
        insert::<job_item::ActiveModel>(&self.0, items, Existing::Conflict).await
    }

    /// Its rounds stay.
    pub async fn remove(&self, JobId(job_id): JobId) -> Result<()> {
        let of_job = job_item::Column::JobId.eq(job_id);
        job_item::Entity::delete_many().filter(of_job).exec(&self.0).await?;
        job::Entity::delete_by_id(job_id).exec(&self.0).await?;
        Ok(())
    }
}

async fn paper(db: &impl ConnectionTrait, no: RoomNo, job_id: JobId) -> Result<Option<Paper>> {
    let query = job::Entity::find_by_id(job_id.0).filter(job::Column::RoomNo.eq(no.0));
    let Some(job) = query.one(db).await? else { return Ok(None) };
    let items = (job_item::Entity::find().filter(job_item::Column::JobId.eq(job_id.0)))
        .order_by_asc(job_item::Column::Place)
        .all(db)
        .await?;
    Ok(Some(Paper {
        title: job.title,
        kind: from_word(&job.kind)?,
        seconds: job.seconds.map(|seconds| seconds as u32),
        items: items.iter().map(|item| from_json(&item.json)).collect::<Result<_>>()?,
    }))
}
