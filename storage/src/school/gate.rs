//! Who may come into a room that is a lesson of a course, and how a live room hears of changes.

use std::collections::HashMap;
use std::sync::OnceLock;

use lectern_rooms::{CourseGate, RoomNo, UserNo};
use sea_orm::sea_query::{Expr, ExprTrait, SelectStatement};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect, QueryTrait};
use serde::{Deserialize, Serialize};
use tokio::sync::broadcast;

use super::tables::{course, learner, lesson};
use super::{Change, Records};
use crate::entity::room;
use crate::{Result, Store};

/// A room that falls further behind reads its whole gate again.
const WAITING: usize = 4_096;

/// What a commit may have changed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Touched {
    Course(i64),
    Room(RoomNo),
    Learner(i64, UserNo),
}

pub(crate) struct GateChanges {
    rooms: broadcast::Sender<Touched>,
    other_nodes: OnceLock<Box<dyn Fn(Touched) + Send + Sync>>,
}

impl Default for GateChanges {
    fn default() -> Self {
        Self { rooms: broadcast::Sender::new(WAITING), other_nodes: OnceLock::new() }
    }
}

impl GateChanges {
    pub(super) fn announce(&self, touched: Touched) {
        _ = self.rooms.send(touched);
        self.other_nodes.get().inspect(|tell| tell(touched));
    }
}

impl Store {
    /// Each is sent before its commit returns.
    pub fn gate_changes(&self) -> broadcast::Receiver<Touched> {
        self.gate_changes.rooms.subscribe()
    }

    /// `tell` is given each of this process's changes, likewise.
    pub fn share_gate_changes(&self, tell: impl Fn(Touched) + Send + Sync + 'static) {
        _ = self.gate_changes.other_nodes.set(Box::new(tell));
    }

    pub fn gate_changed_elsewhere(&self, touched: Touched) {
        _ = self.gate_changes.rooms.send(touched);
    }
}

impl Change {
    pub(super) fn touch(&self, touched: Touched) {
        self.touched.lock().push(touched);
    }
}

fn lesson_rooms(which: Expr) -> SelectStatement {
    let rooms = lesson::Entity::find().select_only().column(lesson::Column::RoomNo);
    rooms.filter(lesson::Column::RoomNo.is_not_null()).filter(which).into_query()
}

/// The rooms of the courses that a user studies or teaches.
pub(crate) fn in_courses_of(UserNo(user_no): UserNo) -> Expr {
    let studied = (learner::Entity::find().select_only().column(learner::Column::CourseId))
        .filter(learner::Column::UserNo.eq(user_no));
    let taught = (course::Entity::find().select_only().column(course::Column::Id))
        .filter(course::Column::LecturerUserNo.eq(user_no));
    let of = |courses| lesson::Column::CourseId.in_subquery(courses);
    let lessons = of(studied.into_query()).or(of(taught.into_query()));
    room::Column::RoomNo.in_subquery(lesson_rooms(lessons))
}

/// The rooms that are no lesson, or that are a lesson of the user's.
pub(crate) fn not_kept_from(user_no: UserNo) -> Expr {
    room::Column::RoomNo.not_in_subquery(lesson_rooms(Expr::value(true))).or(in_courses_of(user_no))
}

impl Records<'_> {
    /// `None` for a room that is no lesson.
    pub async fn gate_of(&self, no: RoomNo) -> Result<Option<CourseGate>> {
        let lessons = lesson::Entity::find().filter(lesson::Column::RoomNo.eq(no.0));
        let lessons = lessons.all(&self.db).await?;
        let Some(first) = lessons.first() else { return Ok(None) };
        let Some(course) = self.course(first.course_id).await? else { return Ok(None) };
        let learners = (learner::Entity::find().select_only().column(learner::Column::UserNo))
            .filter(learner::Column::CourseId.eq(course.id));
        let learners = learners.into_tuple::<i64>().all(&self.db).await?;
        // A room that is taught in again shows its earlier replays, so one paid lesson closes it.
        let previewed = lessons.iter().all(|lesson| lesson.free_preview);
        Ok(Some(CourseGate {
            course_id: course.id,
            learners: learners.into_iter().map(UserNo).collect(),
            others: course.refusal_of_strangers(previewed),
        }))
    }

    /// Of those among a page's worth of rooms that are lessons.
    pub async fn courses_of_rooms(&self, rooms: Vec<RoomNo>) -> Result<HashMap<RoomNo, i64>> {
        let pairs = (lesson::Entity::find().select_only())
            .columns([lesson::Column::RoomNo, lesson::Column::CourseId])
            .filter(lesson::Column::RoomNo.is_in(rooms.iter().map(|no| no.0)));
        let pairs = pairs.into_tuple::<(i64, i64)>().all(&self.db).await?;
        Ok(pairs.into_iter().map(|(room, course)| (RoomNo(room), course)).collect())
    }
}
