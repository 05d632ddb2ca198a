//! A course's way from its lecturer, past a reviewer, to its learners.
//!
//! Until its first approval, a course's own rows hold what was submitted. From then on they hold
//! what was approved, and an edit waits beside them as a revision.

use lectern_broker::now;
use lectern_rooms::{Actor, Phrase, Time, UserNo};
use lectern_storage::school::Change;
use lectern_storage::school::course::{Course, Review};
use lectern_storage::school::courses::Content;

use super::form::CourseForm;
use super::sources;
use crate::app::App;
use crate::error::ApiError;
use crate::extract::Moment;
use crate::school::access;
use crate::school::attachments::{self, Kind};

const MOST_COURSES: u64 = 500;
pub const RACK: &str = "/classRack";

/// What holds the files of a course's own rows, and of its revision.
fn holders(id: i64) -> [String; 2] {
    [format!("course:{id}"), format!("course-revision:{id}")]
}

/// Always later, since it also tells one submission from the next.
pub fn touched(course: Course) -> Course {
    Course { updated_at: now().max(Time(course.updated_at.0 + 1)), ..course }
}

fn check_unchanged(app: &App, course: &Course, read: Option<Moment>) -> Result<(), ApiError> {
    let read = read.map_or(Ok(None), |moment| moment.time(app.settings.time_zone))?;
    if read.is_some_and(|read| read != course.updated_at) {
        return Err(ApiError::conflict(
            "course_changed",
            "课程在此期间已被修改，请重新打开后再试",
            "The course has been changed in the meantime. Open it again.",
        ));
    }
    Ok(())
}

/// Gives the course's id.
pub async fn submit(app: &App, actor: &Actor, mut form: CourseForm) -> Result<i64, ApiError> {
    let (id, read) = (form.id, form.updated_at.take());
    let (content, shelved) = form.checked()?;
    app.school.pace(actor.user_no).await?;
    let change = app.store.change().await?;
    let course = match id {
        Some(id) => access::own(&change, actor, id).await?,
        None => begin(&change, actor.user_no, &content).await?,
    };
    check_unchanged(app, &course, read)?;
    let current = change.course_content(&course).await?;
    sources::check(&change, &course, &current, &content).await?;
    let course = Course { shelved, review: Review::Pending, review_reason: None, ..course };
    let (id, course) = (course.id, touched(course));
    let [own, revision] = holders(id);
    if course.published_at.is_none() {
        hold(&change, &own, actor, &content).await?;
        change.save_course_content(course, &content).await?;
    } else if content == current {
        drop_revision(&change, course).await?;
    } else {
        // An admin who edits it may keep the files that its lecturer uploaded.
        let mut held = change.held_by(&own).await?;
        held.extend(change.held_by(&revision).await?);
        held.sort_by_key(|file| file.id);
        held.dedup_by_key(|file| file.id);
        change.hold_files(&revision, &held).await?;
        hold(&change, &revision, actor, &content).await?;
        change.set_course_revision(id, Some(&content)).await?;
        change.save_course(course).await?;
    }
    change.commit().await?;
    Ok(id)
}

async fn begin(change: &Change, lecturer: UserNo, content: &Content) -> Result<Course, ApiError> {
    if change.courses_written(lecturer).await? >= MOST_COURSES {
        return Err(ApiError::conflict(
            "too_many_courses",
            format!("每位讲师最多创建 {MOST_COURSES} 门课程"),
            format!("A lecturer may have at most {MOST_COURSES} courses."),
        ));
    }
    let course = Course {
        id: 0,
        lecturer_user_no: lecturer,
        name: String::new(),
        description: String::new(),
        category: content.category,
        cover: None,
        sell_mode: content.sell_mode,
        original_price: 0,
        price: 0,
        purchase_limit: None,
        review: Review::Pending,
        review_reason: None,
        shelved: false,
        barred: false,
        learners: 0,
        score_sum: 0,
        score_count: 0,
        lesson_count: 0,
        created_at: now(),
        updated_at: Time(0),
        published_at: None,
    };
    Ok(Course { id: change.add_course(course.clone()).await?, ..course })
}

async fn hold(
    change: &Change,
    holder: &str,
    sender: &Actor,
    content: &Content,
) -> Result<(), ApiError> {
    let (cover, courseware) = (Vec::from_iter(content.cover.clone()), content.all_courseware());
    let earlier = change.held_by(holder).await?;
    let mut files = Vec::new();
    for (kind, keys, field) in
        [(Kind::Cover, cover, "cover"), (Kind::Attachment, courseware, "courseware")]
    {
        change.hold_files(holder, &earlier).await?;
        files.extend(
            attachments::hold(change, holder, sender.user_no, &[kind], &keys, field).await?,
        );
    }
    Ok(change.hold_files(holder, &files).await?)
}

/// What is published stands as approved again.
async fn drop_revision(change: &Change, course: Course) -> Result<(), ApiError> {
    let [_, revision] = holders(course.id);
    change.hold_files(&revision, &[]).await?;
    change.set_course_revision(course.id, None).await?;
    let course = Course { review: Review::Approved, review_reason: None, ..course };
    Ok(change.save_course(course).await?)
}

pub async fn withdraw(app: &App, actor: &Actor, id: i64) -> Result<(), ApiError> {
    let change = app.store.change().await?;
    let course = access::own(&change, actor, id).await?;
    if change.course_revision(id).await?.is_none() {
        let english = "This course has no edit to withdraw.";
        return Err(ApiError::conflict("no_revision", "该课程没有可撤回的修改", english));
    }
    drop_revision(&change, touched(course)).await?;
    Ok(change.commit().await?)
}

pub async fn delete(app: &App, actor: &Actor, id: i64) -> Result<(), ApiError> {
    let change = app.store.change().await?;
    if access::own(&change, actor, id).await?.published_at.is_some() {
        return Err(ApiError::conflict(
            "course_published",
            "已发布的课程不能删除，可以将它下架",
            "A published course cannot be deleted. Take it off the shelf instead.",
        ));
    }
    let [own, _] = holders(id);
    change.hold_files(&own, &[]).await?;
    change.delete_course(id).await?;
    Ok(change.commit().await?)
}

/// Approves what was submitted, unless there is a reason to reject it.
pub async fn decide(
    app: &App,
    id: i64,
    rejection: Option<String>,
    read: Option<Moment>,
) -> Result<(), ApiError> {
    let change = app.store.change().await?;
    let course = access::find(&change, id).await?;
    if course.review != Review::Pending {
        let english = "This course is not waiting for a review.";
        return Err(ApiError::conflict("not_pending", "该课程不在审核中", english));
    }
    check_unchanged(app, &course, read)?;
    let (lecturer, name) = (course.lecturer_user_no, course.name.clone());
    let news = if let Some(reason) = rejection {
        let news = Phrase::new(
            format!("课程“{name}”审核未通过：{reason}"),
            format!("Your course “{name}” was rejected: {reason}"),
        );
        let course = Course { review: Review::Rejected, review_reason: Some(reason), ..course };
        change.save_course(course).await?;
        news
    } else {
        approve(&change, course).await?;
        Phrase::new(
            format!("课程“{name}”已通过审核"),
            format!("Your course “{name}” was approved."),
        )
    };
    change.tell(lecturer, news, RACK, now()).await?;
    Ok(change.commit().await?)
}

async fn approve(change: &Change, course: Course) -> Result<(), ApiError> {
    let mut course = Course { published_at: course.published_at.or(Some(now())), ..course };
    if let Some(content) = change.course_revision(course.id).await? {
        let [own, revision] = holders(course.id);
        change.hold_files(&own, &change.held_by(&revision).await?).await?;
        // Its new lessons get their ids now, which an editor that is still open does not know.
        course = content.laid_over(touched(course));
        change.save_course_content(course.clone(), &content).await?;
    }
    drop_revision(change, course).await
}
