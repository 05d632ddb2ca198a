//! Who was expected in a broadcast, what the roster calls them, and who of them is missing.
//!
//! On air, that is whoever is in the room's classes now. The end of the broadcast writes them down,
//! so that next term's roster changes nothing in this term's lists.

use std::collections::{HashMap, HashSet};

use lectern_rooms::{BroadcastId, Enrolment, Role, RoomNo, SignId, UserNo};
use sea_orm::sea_query::{Expr, ExprTrait, Query};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    Select,
};

use crate::attendance::visits_of;
use crate::connect::Transaction;
use crate::entity::account::{self, Column};
use crate::entity::register::enrolled;
use crate::entity::{broadcast, roll_call, room, room_role, sign_in, visit, word};
use crate::padding::padded;
use crate::search::{Sorting, paged};
use crate::users::holds;
use crate::{ADMIN_ROLE, Page, Paged, ROWS_PER_STATEMENT, Result, Store, from_json};

#[derive(Debug, PartialEq)]
pub struct Person {
    pub user_no: UserNo,
    pub nickname: String,
    pub enrolment: Option<Enrolment>,
}

#[derive(Debug, PartialEq)]
pub struct Unanswered {
    pub person: Person,
    /// At some moment while the roll call was open.
    pub in_room: bool,
}

pub(crate) fn enrolment(
    class_name: Option<String>,
    real_name: Option<String>,
    student_no: Option<String>,
) -> Option<Enrolment> {
    class_name.map(|class_name| Enrolment { real_name, class_name, student_no })
}

fn numbers() -> Select<account::Entity> {
    account::Entity::find().select_only().column(Column::UserNo)
}

/// `None` for a room that is open to all.
async fn in_classes_of(db: &impl ConnectionTrait, no: RoomNo) -> Result<Option<Expr>> {
    let Some(room) = room::Entity::find_by_id(no.0).one(db).await? else { return Ok(None) };
    let classes: Vec<String> = from_json(&room.classes)?;
    Ok((!classes.is_empty())
        .then(|| Column::ClassName.is_in(classes).and(Column::Enabled.eq(true))))
}

pub(crate) async fn write_down(
    db: &Transaction,
    no: RoomNo,
    broadcast_id: BroadcastId,
) -> Result<()> {
    let Some(in_classes) = in_classes_of(db, no).await? else { return Ok(()) };
    let members = (numbers().expr_as(Expr::val(no.0), "room_no"))
        .expr_as(Expr::val(broadcast_id as i32), "broadcast_id")
        .filter(in_classes);
    let statement = (Query::insert().into_table(enrolled::Entity))
        .columns(["user_no", "room_no", "broadcast_id"])
        .select_from(members.into_query())
        .expect("three columns for three")
        .to_owned();
    db.execute(&statement).await?;
    Ok(())
}

fn visitors(visits: Expr) -> Expr {
    let users = visit::Entity::find().select_only().column(visit::Column::UserNo).filter(visits);
    Column::UserNo.in_subquery(users.into_query())
}

/// The host and inspectors cannot answer a roll call, and inspectors leave no visits.
fn is_pupil(no: RoomNo) -> Expr {
    let host = (room::Entity::find_by_id(no.0).select_only()).column(room::Column::LecturerUserNo);
    let holding = |role: Role| {
        let users = (room_role::Entity::find().select_only().column(room_role::Column::UserNo))
            .filter(room_role::Column::RoomNo.eq(no.0))
            .filter(room_role::Column::Role.eq(word(role)));
        Column::UserNo.in_subquery(users.into_query())
    };
    (Column::UserNo.not_in_subquery(host.into_query()))
        .and(holding(Role::Inspector).not())
        .and(holding(Role::Assistant).or(holds(ADMIN_ROLE).not()))
}

fn nobody() -> Expr {
    Column::UserNo.is_in([0_i64; 0])
}

impl Store {
    /// Those of `names` that no account has for its class.
    pub async fn unknown_classes(&self, names: &[String]) -> Result<Vec<String>> {
        let known = (account::Entity::find().select_only().column(Column::ClassName))
            .filter(Column::ClassName.is_in(names.iter().map(String::as_str)))
            .distinct();
        let known: Vec<String> = known.into_tuple().all(&self.reader).await?;
        Ok(names.iter().filter(|name| !known.contains(name)).cloned().collect())
    }

    /// For staff's eyes. It leaves out whoever is not of the broadcast's classes.
    pub async fn enrolments(
        &self,
        no: RoomNo,
        broadcast_id: BroadcastId,
        users: &[UserNo],
    ) -> Result<HashMap<UserNo, Enrolment>> {
        let mut found = HashMap::new();
        let Some(expected) = self.expected(no, broadcast_id).await? else { return Ok(found) };
        for users in users.chunks(ROWS_PER_STATEMENT) {
            let query =
                (numbers().columns([Column::ClassName, Column::RealName, Column::StudentNo]))
                    .filter(Column::UserNo.is_in(padded(users).map(|user_no| user_no.0)))
                    .filter(expected.clone());
            type Row = (i64, Option<String>, Option<String>, Option<String>);
            let rows: Vec<Row> = query.into_tuple().all(&self.reader).await?;
            for (user_no, class_name, real_name, student_no) in rows {
                // Somebody who has left their class since was still expected then.
                let class_name = class_name.unwrap_or_default();
                found.insert(UserNo(user_no), Enrolment { real_name, class_name, student_no });
            }
        }
        Ok(found)
    }

    /// Those of the broadcast's classes who never came.
    pub async fn absentees(
        &self,
        no: RoomNo,
        broadcast_id: BroadcastId,
        page: Page,
    ) -> Result<Paged<Person>> {
        let expected = self.expected(no, broadcast_id).await?.unwrap_or_else(nobody);
        let absent = expected.and(visitors(visits_of(no, broadcast_id)).not());
        self.pupils(no, broadcast_id, absent, page).await
    }

    /// Those who did not answer, of the broadcast's classes and of all who had come by the end of
    /// the roll call.
    pub async fn unanswered(
        &self,
        no: RoomNo,
        sign_id: SignId,
        page: Page,
    ) -> Result<Paged<Unanswered>> {
        use visit::Column::{JoinedAt, LeftAt};
        let call = roll_call::Entity::find_by_id((no.0, sign_id as i32)).one(&self.reader).await?;
        let Some(call) = call else { return Ok(Paged { rows: Vec::new(), total: 0 }) };
        let (broadcast_id, end) =
            (call.broadcast_id as u32, call.ended_at.unwrap_or(call.deadline));
        let in_time = visits_of(no, broadcast_id).and(JoinedAt.lte(end));
        let answered = (sign_in::Entity::find().select_only().column(sign_in::Column::UserNo))
            .filter(sign_in::Column::RoomNo.eq(no.0))
            .filter(sign_in::Column::SignId.eq(sign_id));
        let expected = self.expected(no, broadcast_id).await?;
        let called = expected.into_iter().fold(visitors(in_time.clone()), ExprTrait::or);
        let silent = called.and(Column::UserNo.not_in_subquery(answered.into_query()));
        let people = self.pupils(no, broadcast_id, silent, page).await?;

        let there = (visit::Entity::find().select_only().column(visit::Column::UserNo))
            .filter(in_time.and(LeftAt.is_null().or(LeftAt.gt(call.started_at))));
        let mut in_room = HashSet::new();
        for rows in people.rows.chunks(ROWS_PER_STATEMENT) {
            let users = visit::Column::UserNo.is_in(rows.iter().map(|person| person.user_no.0));
            let found: Vec<i64> =
                there.clone().filter(users).into_tuple().all(&self.reader).await?;
            in_room.extend(found);
        }
        Ok(people.map(|person| Unanswered { in_room: in_room.contains(&person.user_no.0), person }))
    }

    /// Which accounts are of the broadcast's classes. `None` if it is plain that none are.
    async fn expected(&self, no: RoomNo, broadcast_id: BroadcastId) -> Result<Option<Expr>> {
        let key = (no.0, broadcast_id as i32);
        match broadcast::Entity::find_by_id(key).one(&self.reader).await? {
            None => Ok(None),
            Some(broadcast) if broadcast.ended_at.is_none() => {
                in_classes_of(&self.reader, no).await
            }
            Some(_) => {
                let users = (enrolled::Entity::find().select_only())
                    .column(enrolled::Column::UserNo)
                    .filter(enrolled::Column::RoomNo.eq(no.0))
                    .filter(enrolled::Column::BroadcastId.eq(broadcast_id));
                Ok(Some(Column::UserNo.in_subquery(users.into_query())))
            }
        }
    }

    /// In the order of a class list.
    async fn pupils(
        &self,
        no: RoomNo,
        broadcast_id: BroadcastId,
        chosen: Expr,
        page: Page,
    ) -> Result<Paged<Person>> {
        let query = (account::Entity::find().filter(chosen).filter(is_pupil(no)))
            .order_by_nullable(Column::ClassName, sea_orm::Order::Asc)
            .order_by_nullable(Column::StudentNo, sea_orm::Order::Asc)
            .order_by_asc(Column::Nickname)
            .order_by_asc(Column::UserNo);
        let accounts = paged(query, page, &self.reader).await?;
        let users = Vec::from_iter(accounts.rows.iter().map(|row| UserNo(row.user_no)));
        let mut enrolments = self.enrolments(no, broadcast_id, &users).await?;
        Ok(accounts.map(|row| {
            let user_no = UserNo(row.user_no);
            Person { user_no, nickname: row.nickname, enrolment: enrolments.remove(&user_no) }
        }))
    }
}
