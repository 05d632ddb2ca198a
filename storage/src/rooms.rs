use std::collections::HashSet;

use lectern_rooms::{
    Kind, Ledger, Review, RollCall, RoomInfo, RoomNo, RoomView, Status, Time, UserNo, VideoId,
};
use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, IntoActiveModel, JoinType, Order, PaginatorTrait,
    QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select,
};

use crate::accounts::account_of;
use crate::entity::{account, admission, from_word, roll_call, room, room_role, sign_in, word};
use crate::search::{Sorting, contains};
use crate::{Page, Paged, Result, Store, StoreError, from_json};

/// What a room needs to run again.
pub struct StoredRoom {
    pub ledger: Ledger,
    /// Who has been in the broadcast that is on air.
    pub attended: HashSet<UserNo>,
}

#[derive(Clone, Debug, Default)]
pub struct RoomFilter {
    pub room_no: Option<RoomNo>,
    pub status: Option<i32>,
    pub kind: Option<Kind>,
    pub lecturer: Option<UserNo>,
    /// This user is the host or has been given a role.
    pub staff: Option<UserNo>,
    /// A lesson of a course that this user studies or teaches.
    pub lesson_of: Option<UserNo>,
    /// Part of the name or of the lecturer's name, or the whole room number.
    pub keyword: Option<String>,
    /// On air and inside its hours at this time.
    pub open_at: Option<Time>,
    /// `play_start` lies after this time.
    pub starts_after: Option<Time>,
    /// Leaves out the rooms that are not approved, except those where `asker` is staff.
    pub approved_only: bool,
    pub asker: Option<UserNo>,
}

#[derive(FromQueryResult)]
struct RoomRow {
    #[sea_orm(nested)]
    room: room::Model,
    lecturer_name: Option<String>,
}

impl Store {
    /// Fails with a conflict if the number is taken, also by a deleted room.
    pub async fn create_room(&self, info: &RoomInfo) -> Result<()> {
        let row = to_row(info).into_active_model();
        room::Entity::insert(row).exec_without_returning(&self.writer).await?;
        Ok(())
    }

    /// Rooms on air come first, then the newest; upcoming ones by their start.
    pub async fn rooms(&self, filter: RoomFilter, page: Page) -> Result<Paged<RoomView>> {
        use room::Column::{CreatedAt, PlayEnd, PlayStart};
        let on_air = room::Column::Status.eq(Status::Broadcasting as i32);
        let query = existing_rooms()
            .apply_if(filter.room_no, |q, no| q.filter(room::Column::RoomNo.eq(no.0)))
            .apply_if(filter.status, |q, status| q.filter(room::Column::Status.eq(status)))
            .apply_if(filter.kind, |q, kind| q.filter(room::Column::Kind.eq(word(kind))))
            .apply_if(filter.lecturer, |q, no| q.filter(room::Column::LecturerUserNo.eq(no.0)))
            .apply_if(filter.staff, |q, no| q.filter(staffed_by(no)))
            .apply_if(filter.lesson_of, |q, no| q.filter(crate::school::gate::in_courses_of(no)))
            .apply_if(filter.approved_only.then_some(filter.asker), |q, asker| {
                q.filter(approved_or_staffed_by(asker))
            })
            .apply_if(filter.status.filter(|it| *it == Status::UnderReview as i32), |q, _| {
                q.order_by_nullable(room::Column::SubmittedAt, Order::Asc)
            })
            .apply_if(filter.keyword, |q, keyword| {
                let numbered = room::Column::RoomNo.eq(keyword.parse::<i64>().unwrap_or(0));
                let named = contains(room::Column::Name, &keyword);
                q.filter(numbered.or(named).or(contains(account::Column::Nickname, &keyword)))
            })
            .apply_if(filter.open_at, |q, Time(now)| {
                q.filter(on_air.clone())
                    .filter(PlayStart.is_null().or(PlayStart.lte(now)))
                    .filter(PlayEnd.is_null().or(PlayEnd.gte(now)))
            })
            .apply_if(filter.starts_after, |q, Time(now)| {
                q.filter(PlayStart.gt(now)).order_by_asc(PlayStart)
            });
        let total = query.clone().count(&self.reader).await?;
        let query = (query.order_by(on_air, Order::Desc).order_by_desc(CreatedAt))
            .order_by_asc(room::Column::RoomNo)
            .offset(page.offset)
            .limit(page.size);
        let rows = query.into_model::<RoomRow>().all(&self.reader).await?;
        let rows = rows.into_iter().map(|row| Ok(from_row(row)?.view)).collect::<Result<_>>()?;
        Ok(Paged { rows, total })
    }

    /// Also of a room that has been deleted.
    pub async fn host_of(&self, no: RoomNo) -> Result<Option<UserNo>> {
        let room = room::Entity::find_by_id(no.0).one(&self.reader).await?;
        Ok(room.map(|room| UserNo(room.lecturer_user_no)))
    }

    pub async fn has_room(&self, no: RoomNo) -> Result<bool> {
        let room = room::Entity::find_by_id(no.0).one(&self.reader).await?;
        Ok(room.is_some_and(|room| room.deleted_at.is_none()))
    }

    /// For the room's one owner. It also ends the visits that the last owner left open.
    pub async fn load_room(&self, no: RoomNo) -> Result<Option<StoredRoom>> {
        let query = existing_rooms().filter(room::Column::RoomNo.eq(no.0));
        let Some(row) = query.into_model::<RoomRow>().one(&self.reader).await? else {
            return Ok(None);
        };
        let mut ledger = Ledger::new(from_row(row)?);
        ledger.seq = self.last_seq(no).await?;

        let roles = room_role::Entity::find().filter(room_role::Column::RoomNo.eq(no.0));
        for row in roles.all(&self.reader).await? {
            ledger.roles.insert(UserNo(row.user_no), from_word(&row.role)?);
        }
        for sanction in self.all_sanctions(no).await? {
            ledger.sanctions.insert((sanction.user_no, sanction.kind), sanction);
        }
        if ledger.info.password_hash.is_some() {
            let admissions = admission::Entity::find().filter(admission::Column::RoomNo.eq(no.0));
            let rows = admissions.all(&self.reader).await?;
            ledger.admitted = rows.into_iter().map(|row| UserNo(row.user_no)).collect();
        }
        self.load_roll_call(no, &mut ledger).await?;
        ledger.sign_plans = self.load_sign_plans(no).await?;
        self.load_order(no, &mut ledger.order).await?;
        ledger.cases = self.load_cases(no).await?;
        self.load_lab(no, &mut ledger).await?;
        self.load_questions(no, &mut ledger).await?;
        ledger.jobs = self.load_jobs(no).await?;
        ledger.shelf = self.load_shelf(no).await?;
        ledger.board = self.load_board(&ledger.info).await?;
        if ledger.info.view.kind == Kind::Interactive {
            self.load_stage(no, &mut ledger).await?;
        }

        let attended = match ledger.info.view.broadcast_id {
            Some(broadcast_id) => self.recover_visits(no, broadcast_id).await?,
            None => HashSet::new(),
        };
        Ok(Some(StoredRoom { ledger, attended }))
    }

    async fn load_roll_call(&self, no: RoomNo, ledger: &mut Ledger) -> Result<()> {
        let latest = (roll_call::Entity::find().filter(roll_call::Column::RoomNo.eq(no.0)))
            .order_by_desc(roll_call::Column::SignId);
        let Some(row) = latest.one(&self.reader).await? else { return Ok(()) };
        ledger.last_sign_id = row.sign_id as u32;
        if row.ended_at.is_none() {
            ledger.roll_call = Some(RollCall {
                sign_id: row.sign_id as u32,
                broadcast_id: row.broadcast_id as u32,
                started_at: Time(row.started_at),
                deadline: Time(row.deadline),
                code: row.code.map(|code| code as u16),
            });
            let answers = (sign_in::Entity::find().filter(sign_in::Column::RoomNo.eq(no.0)))
                .filter(sign_in::Column::SignId.eq(row.sign_id));
            let rows = answers.all(&self.reader).await?;
            ledger.signed = rows.into_iter().map(|row| UserNo(row.user_no)).collect();
        }
        Ok(())
    }
}

pub(crate) fn staffed_by(UserNo(no): UserNo) -> Expr {
    let appointed = (room_role::Entity::find().select_only().column(room_role::Column::RoomNo))
        .filter(room_role::Column::UserNo.eq(no));
    room::Column::LecturerUserNo.eq(no).or(room::Column::RoomNo.in_subquery(appointed.into_query()))
}

pub(crate) fn approved_or_staffed_by(user_no: Option<UserNo>) -> Expr {
    let unapproved = [Status::UnderReview as i32, Status::AuditFailed as i32];
    let approved = room::Column::Status.is_not_in(unapproved);
    user_no.map(staffed_by).into_iter().fold(approved, ExprTrait::or)
}

fn existing_rooms() -> Select<room::Entity> {
    room::Entity::find()
        .column_as(account::Column::Nickname, "lecturer_name")
        .join(JoinType::LeftJoin, account_of::<room::Entity>(room::Column::LecturerUserNo))
        .filter(room::Column::DeletedAt.is_null())
}

pub(crate) fn to_row(RoomInfo { view, password_hash }: &RoomInfo) -> room::Model {
    room::Model {
        room_no: view.room_no.0,
        name: view.name.clone(),
        description: view.description.clone(),
        kind: word(view.kind),
        lecturer_user_no: view.lecturer_user_no.0,
        status: view.status as i32,
        password_hash: password_hash.clone(),
        play_start: view.play_start.map(|time| time.0),
        play_end: view.play_end.map(|time| time.0),
        broadcast_id: view.broadcast_id.map(|id| id as i32),
        started_at: view.started_at.map(|time| time.0),
        created_at: view.created_at.0,
        deleted_at: None,
        other_events: 0,
        record_always: view.record_always,
        lower_qualities: view.lower_qualities,
        video_id: view.video_id.map(|id| id.0),
        recording: view.recording,
        mix: view.mix.map(word),
        submitted_at: view.review.submitted_at.map(|time| time.0),
        review_reason: view.review.reason.clone(),
        classes: serde_json::json!(view.classes).to_string(),
    }
}

fn from_row(RoomRow { room, lecturer_name }: RoomRow) -> Result<RoomInfo> {
    let status = Status::from_code(room.status.into())
        .ok_or_else(|| StoreError::Unreadable(format!("room status {}", room.status)))?;
    let view = RoomView {
        room_no: RoomNo(room.room_no),
        name: room.name,
        description: room.description,
        kind: from_word(&room.kind)?,
        lecturer_user_no: UserNo(room.lecturer_user_no),
        lecturer_name: lecturer_name.unwrap_or_default(),
        status,
        has_password: room.password_hash.is_some(),
        classes: from_json(&room.classes)?,
        play_start: room.play_start.map(Time),
        play_end: room.play_end.map(Time),
        broadcast_id: room.broadcast_id.map(|id| id as u32),
        started_at: room.started_at.map(Time),
        created_at: Time(room.created_at),
        record_always: room.record_always,
        lower_qualities: room.lower_qualities,
        video_id: room.video_id.map(VideoId),
        recording: room.recording,
        mix: room.mix.as_deref().map(from_word).transpose()?,
        review: Review { submitted_at: room.submitted_at.map(Time), reason: room.review_reason },
    };
    Ok(RoomInfo { view, password_hash: room.password_hash })
}
