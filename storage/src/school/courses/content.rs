//! What a lecturer writes and a reviewer approves: as published, or as a revision that waits.

use lectern_rooms::{RoomNo, VideoId};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder};
use serde::{Deserialize, Serialize};

use super::tables::{course_revision, courseware, revision_claim};
use crate::school::course::{Category, Course, Lesson, SellMode};
use crate::school::{Change, Records};
use crate::{Result, from_json};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Content {
    pub name: String,
    pub description: String,
    pub category: Category,
    pub cover: Option<String>,
    pub sell_mode: SellMode,
    pub original_price: i64,
    pub price: i64,
    pub purchase_limit: Option<i32>,
    /// Files' keys.
    pub courseware: Vec<String>,
    pub lessons: Vec<LessonContent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LessonContent {
    /// `None` until it has a row.
    pub id: Option<i64>,
    pub name: String,
    pub video_id: Option<VideoId>,
    pub room_no: Option<RoomNo>,
    pub free_preview: bool,
    pub notes: String,
    pub courseware: Vec<String>,
}

impl Content {
    pub fn laid_over(&self, course: Course) -> Course {
        Course {
            name: self.name.clone(),
            description: self.description.clone(),
            category: self.category,
            cover: self.cover.clone(),
            sell_mode: self.sell_mode,
            original_price: self.original_price,
            price: self.price,
            purchase_limit: self.purchase_limit,
            ..course
        }
    }

    /// The course's and its lessons'.
    pub fn all_courseware(&self) -> Vec<String> {
        let of_lessons = self.lessons.iter().flat_map(|lesson| &lesson.courseware);
        self.courseware.iter().chain(of_lessons).cloned().collect()
    }
}

impl Records<'_> {
    /// What the course's own rows hold.
    pub async fn course_content(&self, course: &Course) -> Result<Content> {
        let files = courseware::Entity::find().filter(courseware::Column::CourseId.eq(course.id));
        let files = files.order_by_asc(courseware::Column::Id).all(&self.db).await?;
        let keys = |lesson_id| {
            let own = files.iter().filter(|file| file.lesson_id == lesson_id);
            own.map(|file| file.file_key.clone()).collect()
        };
        let lessons = self.lessons(course.id).await?.into_iter().map(|lesson| LessonContent {
            id: Some(lesson.id),
            name: lesson.name,
            video_id: lesson.video_id,
            room_no: lesson.room_no,
            free_preview: lesson.free_preview,
            notes: lesson.notes,
            courseware: keys(Some(lesson.id)),
        });
        Ok(Content {
            name: course.name.clone(),
            description: course.description.clone(),
            category: course.category,
            cover: course.cover.clone(),
            sell_mode: course.sell_mode,
            original_price: course.original_price,
            price: course.price,
            purchase_limit: course.purchase_limit,
            courseware: keys(None),
            lessons: lessons.collect(),
        })
    }

    pub async fn course_revision(&self, course_id: i64) -> Result<Option<Content>> {
        let row = course_revision::Entity::find_by_id(course_id).one(&self.db).await?;
        row.map(|row| from_json(&row.content)).transpose()
    }
}

impl Change {
    /// Stores the course, with this content in its own rows.
    pub async fn save_course_content(&self, course: Course, content: &Content) -> Result<()> {
        let course_id = course.id;
        self.save_course(content.laid_over(course)).await?;
        let lessons = content.lessons.iter().cloned().map(|lesson| Lesson {
            id: lesson.id.unwrap_or_default(),
            course_id,
            name: lesson.name,
            video_id: lesson.video_id,
            room_no: lesson.room_no,
            free_preview: lesson.free_preview,
            notes: lesson.notes,
        });
        let ids = self.save_lessons(course_id, lessons.collect()).await?;

        let earlier = courseware::Column::CourseId.eq(course_id);
        courseware::Entity::delete_many().filter(earlier).exec(&self.db).await?;
        let of_lessons = ids.into_iter().zip(&content.lessons);
        let mut owners = vec![(None, &content.courseware)];
        owners.extend(of_lessons.map(|(id, lesson)| (Some(id), &lesson.courseware)));
        for (lesson_id, keys) in owners {
            for key in keys {
                let row = courseware::ActiveModel {
                    id: NotSet,
                    course_id: Set(course_id),
                    lesson_id: Set(lesson_id),
                    file_key: Set(key.clone()),
                };
                courseware::Entity::insert(row).exec_without_returning(&self.db).await?;
            }
        }
        Ok(())
    }

    /// In place of any that the course had.
    pub async fn set_course_revision(&self, course_id: i64, new: Option<&Content>) -> Result<()> {
        course_revision::Entity::delete_by_id(course_id).exec(&self.db).await?;
        let earlier = revision_claim::Column::CourseId.eq(course_id);
        revision_claim::Entity::delete_many().filter(earlier).exec(&self.db).await?;
        let Some(new) = new else { return Ok(()) };
        let content = serde_json::json!(new).to_string();
        let row = course_revision::Model { course_id, content }.into_active_model();
        course_revision::Entity::insert(row).exec_without_returning(&self.db).await?;
        for (lesson, position) in new.lessons.iter().zip(0..) {
            let row = revision_claim::Model {
                course_id,
                position,
                name: lesson.name.clone(),
                video_id: lesson.video_id.map(|id| id.0),
                room_no: lesson.room_no.map(|no| no.0),
            };
            let insert = revision_claim::Entity::insert(row.into_active_model());
            insert.exec_without_returning(&self.db).await?;
        }
        Ok(())
    }
}
