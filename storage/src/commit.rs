//! The write path of rooms: whatever they have waiting goes into one transaction and one sync.

mod writer;

use std::collections::BTreeMap;

use lectern_rooms::{BroadcastId, Logged, Record, Role, RoomNo, SanctionKind, Time, Visit};
use sea_orm::sea_query::ExprTrait;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DbBackend, EntityTrait, IntoActiveModel,
    QueryFilter,
};
pub(crate) use writer::{Queued, spawn_writer};

use crate::connect::{Pool, Transaction, begin};
use crate::entity::jobs::job_submission;
use crate::entity::{
    admission, broadcast, guest, receipt, roll_call, room, room_event, room_role, sanction,
    sign_in, visit, word,
};
use crate::insert::{Existing, insert, replace};
use crate::stage::{MovedHands, guest_row};
use crate::{Fence, Receipt, Result, StoreError, lab, rooms};

/// All or none of this is stored.
#[derive(Debug)]
pub struct RoomCommit {
    pub room: RoomNo,
    /// In a cluster, the one that the room was loaded under.
    pub fence: Option<Fence>,
    pub records: Vec<Record>,
    pub receipts: Vec<Receipt>,
    /// A later entry for the same visit replaces an earlier one.
    pub visits: Vec<Visit>,
    /// The broadcast was still running at this time.
    pub alive: Option<(BroadcastId, Time)>,
}

impl RoomCommit {
    pub fn new(room: RoomNo) -> Self {
        let (records, receipts, visits) = Default::default();
        Self { room, fence: None, records, receipts, visits, alive: None }
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
            && self.receipts.is_empty()
            && self.visits.is_empty()
            && self.alive.is_none()
    }
}

/// The rows that come in crowds, which go in as few statements as possible.
#[derive(Default)]
struct Bulk {
    events: Vec<room_event::Model>,
    receipts: Vec<receipt::Model>,
    sign_ins: Vec<sign_in::Model>,
    submissions: Vec<job_submission::Model>,
    hands: MovedHands,
    questions: crate::questions::QuestionWrites,
    order: crate::order::OrderWrites,
    cases: crate::cases::CaseRows,
    visits: BTreeMap<(i64, i32, i64, i64), visit::Model>,
}

async fn write(writer: &Pool, group: &[Queued]) -> Result<()> {
    let transaction = begin(writer).await?;
    crate::fence::check(&transaction, group.iter().map(|(commit, _)| &**commit)).await?;
    let mut bulk = Bulk::default();
    for (commit, _) in group {
        let room_no = commit.room.0;
        for record in &commit.records {
            write_record(&transaction, &mut bulk, commit.room, record).await?;
        }
        count_other_events(&transaction, commit).await?;
        bulk.receipts.extend(commit.receipts.iter().map(|receipt| receipt::Model {
            room_no,
            key: receipt.key,
            body_hash: receipt.body_hash,
            answer: receipt.answer.clone(),
            at: receipt.at.0,
        }));
        for visit in &commit.visits {
            let (broadcast_id, user_no) = (visit.broadcast_id as i32, visit.user_no.0);
            let (joined_at, left_at) = (visit.joined_at.0, visit.left_at.map(|time| time.0));
            let row = visit::Model { room_no, broadcast_id, user_no, joined_at, left_at };
            bulk.visits.insert((room_no, broadcast_id, user_no, joined_at), row);
        }
        if let Some((broadcast_id, at)) = commit.alive {
            stamp_broadcast(&transaction, room_no, broadcast_id, broadcast::Column::AliveAt, at)
                .await?;
        }
    }
    insert::<room_event::ActiveModel>(&transaction, bulk.events, Existing::Conflict).await?;
    insert::<receipt::ActiveModel>(&transaction, bulk.receipts, Existing::Replace).await?;
    insert::<sign_in::ActiveModel>(&transaction, bulk.sign_ins, Existing::Replace).await?;
    insert::<job_submission::ActiveModel>(&transaction, bulk.submissions, Existing::Replace)
        .await?;
    bulk.hands.write(&transaction).await?;
    bulk.questions.write(&transaction).await?;
    bulk.order.write(&transaction).await?;
    bulk.cases.write(&transaction).await?;
    let visits = bulk.visits.into_values().collect();
    insert::<visit::ActiveModel>(&transaction, visits, Existing::Replace).await?;
    crate::tripwire("writer");
    // SQLite shows nobody a commit that failed, and its next one overwrites it in the log.
    let remote = transaction.get_database_backend() == DbBackend::Postgres;
    transaction.commit().await.map_err(|error| match remote {
        true => StoreError::InDoubt(Box::new(error.into())),
        false => error.into(),
    })
}

async fn write_record(
    db: &Transaction,
    bulk: &mut Bulk,
    no: RoomNo,
    record: &Record,
) -> Result<()> {
    let room_no = no.0;
    match record {
        Record::Event(event) => bulk.events.push(event_row(room_no, event)),
        Record::Order(record) => bulk.order.note(no, record),
        Record::Cases(record) => bulk.cases.note(db, &mut bulk.events, no, record).await?,
        Record::Info(info) => {
            let mut row = rooms::to_row(info).into_active_model().reset_all();
            row.not_set(room::Column::DeletedAt);
            row.not_set(room::Column::OtherEvents);
            room::Entity::update_many()
                .set(row)
                .filter(room::Column::RoomNo.eq(room_no))
                .exec(db)
                .await?;
        }
        Record::BroadcastStarted { broadcast_id, at } => {
            crate::integrations::outbox::class_started(db, no, *broadcast_id, *at).await?;
            let (broadcast_id, started_at, alive_at) = (*broadcast_id as i32, at.0, at.0);
            let row =
                broadcast::Model { room_no, broadcast_id, started_at, alive_at, ended_at: None };
            insert::<broadcast::ActiveModel>(db, vec![row], Existing::Conflict).await?;
        }
        Record::BroadcastEnded { broadcast_id, at } => {
            crate::integrations::outbox::class_ended(db, no, *broadcast_id, *at).await?;
            stamp_broadcast(db, room_no, *broadcast_id, broadcast::Column::EndedAt, *at).await?;
            crate::cases::end_kicks(db, no).await?;
            crate::register::write_down(db, no, *broadcast_id).await?;
            (sanction::Entity::delete_many().filter(sanction::Column::RoomNo.eq(room_no)))
                .filter(sanction::Column::Kind.eq(word(SanctionKind::Kick)))
                .exec(db)
                .await?;
        }
        Record::Deleted { at } => {
            (room::Entity::update_many().col_expr(room::Column::DeletedAt, at.0.into()))
                .filter(room::Column::RoomNo.eq(room_no))
                .exec(db)
                .await?;
        }
        Record::Role { user_no, role: Role::Viewer } => {
            room_role::Entity::delete_by_id((room_no, user_no.0)).exec(db).await?;
        }
        Record::Role { user_no, role } => {
            let row = room_role::Model { room_no, user_no: user_no.0, role: word(role) };
            replace::<room_role::ActiveModel>(db, row).await?;
        }
        Record::Sanctioned(sanction) => {
            let row = sanction::Model {
                room_no,
                user_no: sanction.user_no.0,
                kind: word(sanction.kind),
                until: sanction.until.map(|time| time.0),
                by_user_no: sanction.by.0,
                at: sanction.at.0,
            };
            replace::<sanction::ActiveModel>(db, row).await?;
        }
        Record::Lifted { user_no, kind } => {
            sanction::Entity::delete_by_id((room_no, user_no.0, word(kind))).exec(db).await?;
        }
        Record::Admitted { user_no } => {
            let row = admission::Model { room_no, user_no: user_no.0 }.into_active_model();
            admission::Entity::insert(row)
                .on_conflict_do_nothing()
                .exec_without_returning(db)
                .await?;
        }
        Record::AdmissionsCleared => {
            let of_room = admission::Column::RoomNo.eq(room_no);
            admission::Entity::delete_many().filter(of_room).exec(db).await?;
        }
        Record::SignPlan(record) => crate::sign_plans::write(db, no, record).await?,
        Record::RollCallStarted(started) => {
            let row = roll_call::Model {
                room_no,
                sign_id: started.sign_id as i32,
                broadcast_id: started.broadcast_id as i32,
                started_at: started.started_at.0,
                deadline: started.deadline.0,
                code: started.code.map(i32::from),
                ended_at: None,
            };
            insert::<roll_call::ActiveModel>(db, vec![row], Existing::Conflict).await?;
        }
        Record::RollCallEnded { sign_id, at } => {
            (roll_call::Entity::update_many().col_expr(roll_call::Column::EndedAt, at.0.into()))
                .filter(roll_call::Column::RoomNo.eq(room_no))
                .filter(roll_call::Column::SignId.eq(*sign_id))
                .exec(db)
                .await?;
        }
        Record::Lab { open } => lab::set_open(db, no, *open).await?,
        Record::DeviceAdded(device) => lab::add_device(db, no, device).await?,
        Record::DeviceRemoved { device_id } => lab::remove_device(db, no, *device_id).await?,
        Record::HandRaised { user_no, at } => bulk.hands.note(no, *user_no, Some(*at)),
        Record::HandLowered { user_no } => bulk.hands.note(no, *user_no, None),
        Record::Board(record) => crate::board::write(db, no, record).await?,
        Record::Job(record) => {
            crate::jobs::write_record(db, &mut bulk.submissions, no, record).await?
        }
        Record::Shelf(record) => crate::shelf::write(db, no, record).await?,
        Record::Question(record) => bulk.questions.note(no, record),
        Record::HandsCleared => bulk.hands.clear(db, no).await?,
        Record::Guest(guest) => replace::<guest::ActiveModel>(db, guest_row(no, guest)).await?,
        Record::GuestLeft { user_no } => {
            guest::Entity::delete_by_id((room_no, user_no.0)).exec(db).await?;
        }
        Record::Signed { sign_id, user_no, at } => {
            let (sign_id, user_no) = (*sign_id as i32, user_no.0);
            bulk.sign_ins.push(sign_in::Model { room_no, sign_id, user_no, at: at.0 });
        }
    }
    Ok(())
}

async fn count_other_events(db: &Transaction, commit: &RoomCommit) -> Result<()> {
    let others = commit
        .records
        .iter()
        .filter(|record| matches!(record, Record::Event(Logged { author: None, .. })));
    let count = others.count() as i64;
    add_other_events(db, commit.room, count).await
}

pub(crate) async fn add_other_events(db: &Transaction, no: RoomNo, count: i64) -> Result<()> {
    if count != 0 {
        let column = room::Column::OtherEvents;
        (room::Entity::update_many().col_expr(column, column.into_expr().add(count)))
            .filter(room::Column::RoomNo.eq(no.0))
            .exec(db)
            .await?;
    }
    Ok(())
}

pub(crate) fn event_row(room_no: i64, event: &Logged) -> room_event::Model {
    room_event::Model {
        room_no,
        seq: event.seq as i64,
        at: event.at.0,
        author: event.author.map(|author| author.0),
        json: event.json.to_string(),
    }
}

async fn stamp_broadcast(
    db: &Transaction,
    room_no: i64,
    broadcast_id: BroadcastId,
    column: broadcast::Column,
    at: Time,
) -> Result<()> {
    (broadcast::Entity::update_many().col_expr(column, at.0.into()))
        .filter(broadcast::Column::RoomNo.eq(room_no))
        .filter(broadcast::Column::BroadcastId.eq(broadcast_id))
        .exec(db)
        .await?;
    Ok(())
}
