//! How far the followers of each room's lecturer have been told that it is on air.

use std::collections::HashMap;

use lectern_rooms::{RoomNo, Time, UserNo};
use sea_orm::sea_query::ExprTrait;
use sea_orm::{
    ColumnTrait, EntityTrait, IntoActiveModel, JoinType, QueryFilter, QueryOrder, QuerySelect,
    QueryTrait,
};

use super::follows::open_at;
use super::tables::{announcement, follow};
use crate::accounts::account_of;
use crate::entity::{account, room};
use crate::school::tables::{learner, lesson};
use crate::school::{Change, Records};
use crate::{Result, from_json};

#[derive(Clone, Debug)]
pub struct Announcement {
    pub room_no: RoomNo,
    pub broadcast_id: i32,
    pub room_name: String,
    pub lecturer: UserNo,
    classes: Vec<String>,
    /// When the room was last announced, for an earlier broadcast or for this one.
    pub last_at: Option<Time>,
    /// The last follower who was told of this broadcast, if the telling has begun.
    pub told_up_to: Option<UserNo>,
}

impl Records<'_> {
    /// Of the rooms that are open now, and whose followers have not all been told.
    pub async fn announcements_due(&self, now: Time) -> Result<Vec<Announcement>> {
        let open = room::Entity::find().filter(open_at(now));
        let numbers = open.clone().select_only().column(room::Column::RoomNo).into_query();
        let made = announcement::Column::RoomNo.in_subquery(numbers);
        let made = announcement::Entity::find().filter(made).all(&self.db).await?;
        let made: HashMap<_, _> = made.into_iter().map(|row| (row.room_no, row)).collect();
        let mut due = Vec::new();
        for room in open.all(&self.db).await? {
            let (last, broadcast_id) = (made.get(&room.room_no), room.broadcast_id.unwrap_or(0));
            let this = last.filter(|last| last.broadcast_id == broadcast_id);
            if this.is_none_or(|this| this.told_up_to.is_some()) {
                due.push(Announcement {
                    room_no: RoomNo(room.room_no),
                    broadcast_id,
                    room_name: room.name,
                    lecturer: UserNo(room.lecturer_user_no),
                    classes: from_json(&room.classes)?,
                    last_at: last.map(|last| Time(last.at)),
                    told_up_to: this.and_then(|this| this.told_up_to).map(UserNo),
                });
            }
        }
        Ok(due)
    }

    /// The next of the followers whom the room is for: of its classes, and of its course.
    pub async fn followers_to_tell(&self, of: &Announcement, most: u64) -> Result<Vec<UserNo>> {
        use follow::Column::{LecturerUserNo, UserNo as Follower};
        let learners = self.closed_course(of.room_no).await?.map(|id| {
            let select = learner::Entity::find().select_only().column(learner::Column::UserNo);
            select.filter(learner::Column::CourseId.eq(id)).into_query()
        });
        let classes = Some(&of.classes).filter(|classes| !classes.is_empty());
        let select = (follow::Entity::find().select_only().column(Follower))
            .join(JoinType::InnerJoin, account_of::<follow::Entity>(Follower))
            .filter(LecturerUserNo.eq(of.lecturer.0).and(account::Column::Enabled.eq(true)))
            .apply_if(of.told_up_to, |q, last| q.filter(Follower.gt(last.0)))
            .apply_if(classes, |q, classes| q.filter(account::Column::ClassName.is_in(classes)))
            .apply_if(learners, |q, learners| q.filter(Follower.in_subquery(learners)))
            .order_by_asc(Follower)
            .limit(most);
        Ok(select.into_tuple().all(&self.db).await?.into_iter().map(UserNo).collect())
    }

    /// The course that the room is a lesson of, unless anybody may come to that lesson.
    async fn closed_course(&self, no: RoomNo) -> Result<Option<i64>> {
        let lessons = lesson::Entity::find().filter(lesson::Column::RoomNo.eq(no.0));
        let lessons = lessons.all(&self.db).await?;
        let Some(first) = lessons.first() else { return Ok(None) };
        let previewed = lessons.iter().all(|lesson| lesson.free_preview);
        let course = self.course(first.course_id).await?;
        Ok(course.filter(|it| it.refusal_of_strangers(previewed).is_some()).map(|it| it.id))
    }
}

impl Change {
    /// With no `told_up_to`, the broadcast is not due again.
    pub async fn note_announced(&self, of: &Announcement, at: Time) -> Result<()> {
        announcement::Entity::delete_by_id(of.room_no.0).exec(&self.db).await?;
        let row = announcement::Model {
            room_no: of.room_no.0,
            broadcast_id: of.broadcast_id,
            at: at.0,
            told_up_to: of.told_up_to.map(|last| last.0),
        };
        let insert = announcement::Entity::insert(row.into_active_model());
        insert.exec_without_returning(&self.db).await?;
        Ok(())
    }
}
