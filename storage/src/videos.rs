//! Recordings and uploads. Their bytes are in files; these rows say whose they are.

use std::time::Duration;

use lectern_rooms::{BroadcastId, Kind, RoomNo, SanctionKind, Status, Time, UserNo, VideoId};
use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, EntityTrait, FromQueryResult, IntoActiveModel, JoinType,
    PaginatorTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select,
};
use serde::{Deserialize, Serialize};

use crate::accounts::account_of;
use crate::connect::begin;
use crate::entity::video::{self, Column};
use crate::entity::{account, broadcast, from_word, room, sanction, word};
use crate::integrations::outbox;
use crate::search::contains;
use crate::{Page, Paged, Result, Store};

/// A pseudo room that was due longer ago than this has been missed, whatever its video.
const LONGEST_RUN: Duration = Duration::from_hours(7 * 24);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VideoState {
    Recording,
    Uploading,
    Preparing,
    Ready,
    Failed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredVideo {
    pub id: VideoId,
    /// Who uploaded it, or the host of the room that was recorded.
    pub owner: UserNo,
    pub state: VideoState,
    /// `None` for an upload.
    pub recorded: Option<(RoomNo, BroadcastId)>,
    /// The uploaded file's name, fingerprint, size and digest.
    pub name: String,
    pub fingerprint: String,
    pub size: u64,
    pub sha256: Option<Vec<u8>>,
    /// The word for why it failed.
    pub error: Option<String>,
    /// What it counts against the quota.
    pub bytes: u64,
    pub duration: Duration,
    pub created_at: Time,
    /// For a finished recording, when it ended.
    pub changed_at: Time,
}

/// A recording, with what a list shows of its room.
pub struct Replay {
    pub video: StoredVideo,
    pub room_name: String,
    pub lecturer_name: String,
    pub has_password: bool,
}

#[derive(Clone, Debug, Default)]
pub struct ReplayFilter {
    pub id: Option<VideoId>,
    pub room_no: Option<RoomNo>,
    pub broadcast_id: Option<BroadcastId>,
    pub owner: Option<UserNo>,
    /// Part of the room's or the lecturer's name, or the whole room number.
    pub keyword: Option<String>,
    /// Leaves out the rooms that have put this user out.
    pub open_to: Option<UserNo>,
}

#[derive(FromQueryResult)]
struct ReplayRow {
    #[sea_orm(nested)]
    video: video::Model,
    room_name: String,
    lecturer_name: Option<String>,
    has_password: bool,
}

impl Store {
    pub async fn add_video(&self, new: &StoredVideo) -> Result<()> {
        let row = to_row(new).into_active_model();
        video::Entity::insert(row).exec_without_returning(&self.writer).await?;
        Ok(())
    }

    /// Fails with a conflict if its owner has another with that digest. One that has been removed
    /// stays removed.
    pub async fn update_video(&self, changed: &StoredVideo) -> Result<()> {
        let row = to_row(changed).into_active_model().reset_all();
        let update = video::Entity::update_many().set(row).filter(Column::VideoId.eq(changed.id.0));
        let transaction = begin(&self.writer).await?;
        if changed.state == VideoState::Ready && changed.recorded.is_some() {
            match video::Entity::find_by_id(changed.id.0).one(&transaction).await? {
                Some(row) if row.state == word(VideoState::Recording) => {
                    outbox::recording_ready(&transaction, changed).await?;
                }
                // When a room moves, both nodes close its recording, and the first has more of it.
                Some(row) if row.bytes.cast_unsigned() > changed.bytes => return Ok(()),
                _ => {}
            }
        }
        update.exec(&transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn remove_video(&self, id: VideoId) -> Result<()> {
        video::Entity::delete_by_id(id.0).exec(&self.writer).await?;
        Ok(())
    }

    pub async fn video(&self, id: VideoId) -> Result<Option<StoredVideo>> {
        Ok(self.videos(video::Entity::find_by_id(id.0)).await?.pop())
    }

    /// Every video's `bytes`.
    pub async fn video_sizes(&self) -> Result<Vec<(VideoId, u64)>> {
        let sizes = video::Entity::find().select_only().columns([Column::VideoId, Column::Bytes]);
        let sizes: Vec<(i64, i64)> = sizes.into_tuple().all(&self.reader).await?;
        Ok(sizes.into_iter().map(|(id, bytes)| (VideoId(id), bytes as u64)).collect())
    }

    /// Oldest first.
    pub async fn videos_in(
        &self,
        states: &[VideoState],
        owner: Option<UserNo>,
    ) -> Result<Vec<StoredVideo>> {
        let query = (video::Entity::find().filter(Column::State.is_in(states.iter().map(word))))
            .apply_if(owner, |q, owner| q.filter(Column::Owner.eq(owner.0)));
        self.videos(query.order_by_asc(Column::CreatedAt)).await
    }

    pub async fn running_recordings(&self, no: RoomNo) -> Result<Vec<StoredVideo>> {
        let query =
            video::Entity::find().filter(Column::RoomNo.eq(no.0)).filter(is(VideoState::Recording));
        self.videos(query.order_by_asc(Column::CreatedAt)).await
    }

    /// Newest first.
    pub async fn uploads(
        &self,
        owner: UserNo,
        id: Option<VideoId>,
        page: Page,
    ) -> Result<Paged<StoredVideo>> {
        let query = video::Entity::find()
            .filter(Column::Owner.eq(owner.0).and(Column::RoomNo.is_null()))
            .apply_if(id, |q, id| q.filter(Column::VideoId.eq(id.0)));
        let total = query.clone().count(&self.reader).await?;
        Ok(Paged { rows: self.videos(newest(query, page)).await?, total })
    }

    /// The recordings of rooms that exist, newest first.
    pub async fn replays(&self, filter: ReplayFilter, page: Page) -> Result<Paged<Replay>> {
        let of_room = video::Entity::belongs_to(room::Entity).from(Column::RoomNo);
        let query = video::Entity::find()
            .column_as(room::Column::Name, "room_name")
            .column_as(account::Column::Nickname, "lecturer_name")
            .column_as(room::Column::PasswordHash.is_not_null(), "has_password")
            .join(JoinType::InnerJoin, of_room.to(room::Column::RoomNo).into())
            .join(JoinType::LeftJoin, account_of::<video::Entity>(Column::Owner))
            .filter(room::Column::DeletedAt.is_null())
            .apply_if(filter.id, |q, id| q.filter(Column::VideoId.eq(id.0)))
            .apply_if(filter.room_no, |q, no| q.filter(Column::RoomNo.eq(no.0)))
            .apply_if(filter.broadcast_id, |q, id| q.filter(Column::BroadcastId.eq(i64::from(id))))
            .apply_if(filter.owner, |q, owner| q.filter(Column::Owner.eq(owner.0)))
            .apply_if(filter.keyword, |q, keyword| {
                let numbered = Column::RoomNo.eq(keyword.parse::<i64>().unwrap_or(0));
                let named = contains(room::Column::Name, &keyword);
                q.filter(numbered.or(named).or(contains(account::Column::Nickname, &keyword)))
            })
            .apply_if(filter.open_to, |q, user_no| {
                let kinds = [SanctionKind::Kick, SanctionKind::Blacklist].map(word);
                let closed = (sanction::Entity::find().select_only())
                    .column(sanction::Column::RoomNo)
                    .filter(sanction::Column::UserNo.eq(user_no.0))
                    .filter(sanction::Column::Kind.is_in(kinds));
                q.filter(Column::RoomNo.not_in_subquery(closed.into_query()))
                    .filter(crate::rooms::approved_or_staffed_by(Some(user_no)))
            });
        let total = query.clone().count(&self.reader).await?;
        let rows = newest(query, page).into_model().all(&self.reader).await?.into_iter();
        let rows = rows.map(|ReplayRow { video, room_name, lecturer_name, has_password }| {
            let lecturer_name = lecturer_name.unwrap_or_default();
            Ok(Replay { video: from_row(video)?, room_name, lecturer_name, has_password })
        });
        Ok(Paged { rows: rows.collect::<Result<_>>()?, total })
    }

    /// What nobody will come back for: finished recordings that ended before `recorded_before` or
    /// whose room is gone, uploads that were left unfinished or failed before `left_before`, and
    /// the uploads of accounts that are gone.
    pub async fn stale_videos(
        &self,
        recorded_before: Option<Time>,
        left_before: Time,
    ) -> Result<Vec<StoredVideo>> {
        let rooms = room::Entity::find().select_only().column(room::Column::RoomNo);
        let rooms = rooms.filter(room::Column::DeletedAt.is_null()).into_query();
        let accounts = account::Entity::find().select_only().column(account::Column::UserNo);
        let expired = Column::ChangedAt.lt(recorded_before.map_or(i64::MIN, |time| time.0));
        let recordings = (Column::RoomNo.is_not_null().and(is(VideoState::Ready)))
            .and(expired.or(Column::RoomNo.not_in_subquery(rooms)));
        let left = (is(VideoState::Uploading).or(is(VideoState::Failed)))
            .and(Column::ChangedAt.lt(left_before.0));
        let ownerless =
            Column::RoomNo.is_null().and(Column::Owner.not_in_subquery(accounts.into_query()));
        self.videos(video::Entity::find().filter(recordings.or(left).or(ownerless))).await
    }

    /// The pseudo rooms that have this video and have yet to end.
    pub async fn rooms_playing(&self, id: VideoId, now: Time) -> Result<Vec<RoomNo>> {
        let ahead =
            room::Column::Status.ne(Status::Ended as i32).or(room::Column::PlayStart.gt(now.0));
        self.room_numbers(pseudo().and(room::Column::VideoId.eq(id.0)).and(ahead)).await
    }

    /// Rooms on air, pseudo rooms that may be due, and rooms with a recording that is not closed.
    pub async fn rooms_needing_tasks(&self, now: Time) -> Result<Vec<RoomNo>> {
        let due = pseudo()
            .and(room::Column::VideoId.is_not_null())
            .and(room::Column::PlayStart.gt(now.before(LONGEST_RUN).0));
        let on_air = room::Column::Status.eq(Status::Broadcasting as i32);
        let mut rooms = self.room_numbers(on_air.or(due)).await?;
        let running = self.videos_in(&[VideoState::Recording], None).await?;
        rooms.extend(running.iter().filter_map(|video| Some(video.recorded?.0)));
        Ok(rooms)
    }

    pub async fn broadcast_end(&self, no: RoomNo, id: BroadcastId) -> Result<Option<Time>> {
        let row = broadcast::Entity::find_by_id((no.0, id as i32)).one(&self.reader).await?;
        Ok(row.and_then(|row| row.ended_at).map(Time))
    }

    async fn room_numbers(&self, condition: Expr) -> Result<Vec<RoomNo>> {
        let query = room::Entity::find().select_only().column(room::Column::RoomNo);
        let query = query.filter(room::Column::DeletedAt.is_null().and(condition));
        Ok(query.into_tuple().all(&self.reader).await?.into_iter().map(RoomNo).collect())
    }

    async fn videos(&self, query: Select<video::Entity>) -> Result<Vec<StoredVideo>> {
        query.all(&self.reader).await?.into_iter().map(from_row).collect()
    }
}

fn is(state: VideoState) -> Expr {
    Column::State.eq(word(state))
}

fn pseudo() -> Expr {
    room::Column::Kind.eq(word(Kind::Pseudo))
}

fn newest(query: Select<video::Entity>, page: Page) -> Select<video::Entity> {
    let ordered = query.order_by_desc(Column::CreatedAt).order_by_asc(Column::VideoId);
    ordered.offset(page.offset).limit(page.size)
}

fn to_row(video: &StoredVideo) -> video::Model {
    video::Model {
        video_id: video.id.0,
        owner: video.owner.0,
        state: word(video.state),
        room_no: video.recorded.map(|(no, _)| no.0),
        broadcast_id: video.recorded.map(|(_, id)| id as i32),
        name: video.name.clone(),
        fingerprint: video.fingerprint.clone(),
        size: video.size as i64,
        sha256: video.sha256.clone(),
        error: video.error.clone(),
        bytes: video.bytes as i64,
        millis: video.duration.as_millis() as i64,
        created_at: video.created_at.0,
        changed_at: video.changed_at.0,
    }
}

fn from_row(row: video::Model) -> Result<StoredVideo> {
    Ok(StoredVideo {
        id: VideoId(row.video_id),
        owner: UserNo(row.owner),
        state: from_word(&row.state)?,
        recorded: row.room_no.zip(row.broadcast_id).map(|(no, id)| (RoomNo(no), id as u32)),
        name: row.name,
        fingerprint: row.fingerprint,
        size: row.size as u64,
        sha256: row.sha256,
        error: row.error,
        bytes: row.bytes as u64,
        duration: Duration::from_millis(row.millis as u64),
        created_at: Time(row.created_at),
        changed_at: Time(row.changed_at),
    })
}
