//! Keeps where a learner is in each lesson, and how long they have watched.

use axum::extract::State;
use chrono::{DateTime, Datelike};
use chrono_tz::Tz;
use lectern_broker::now;
use lectern_rooms::{Actor, Time};
use lectern_storage::school::study::LessonProgress;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller};
use crate::routes::{Answer, Front};
use crate::school::access;

/// The most watch time that one report adds.
const LONGEST_STRETCH: i64 = 120;
/// Closing credits need not be watched.
const FINISHED_AT_PERCENT: i64 = 95;
const DAYS_BEFORE_1970: i32 = 719_163;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(report_progress))
}

/// With only its `lessonId`, it says that the lesson was opened.
#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProgressReport {
    pub lesson_id: i64,
    /// Seconds from the video's start.
    pub position: Option<u32>,
    /// Seconds spent watching since the last report.
    pub watched: Option<u32>,
    /// Ticks the lesson off by hand, or takes the tick back.
    pub finished: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct ProgressKept {
    finished: bool,
}

/// Stores a learner's place in a lesson. One whose video has been played to 95% is finished.
#[utoipa::path(post, path = "/course/auth/lesson/progress", tag = "study", request_body = ProgressReport, responses((status = 200, body = Front<ProgressKept>)))]
async fn report_progress(
    State(app): State<App>,
    Caller(login): Caller,
    Body(report): Body<ProgressReport>,
) -> Answer<ProgressKept> {
    app.school.pace(login.actor.user_no).await?;
    Front::ok(record(&app, &login.actor, report, now).await?)
}

/// The `clock` is read under the write lock, so that reports which race cannot share a stretch.
pub async fn record(
    app: &App,
    actor: &Actor,
    report: ProgressReport,
    clock: impl FnOnce() -> Time,
) -> Result<ProgressKept, ApiError> {
    let (change, user_no) = (app.store.change().await?, actor.user_no);
    let now = clock();
    let (lesson, _, standing) = access::may_open(&change, actor, report.lesson_id).await?;
    super::learners_only(standing)?;
    let (lesson_id, course_id) = (lesson.id, lesson.course_id);
    let mut progress =
        change.lesson_progress(user_no, lesson_id).await?.unwrap_or(LessonProgress {
            user_no: user_no.0,
            lesson_id,
            course_id,
            position: 0,
            seconds: 0,
            finished_at: None,
            updated_at: now.0,
        });
    let mut finished = progress.finished_at.is_some();
    let lengths = change.video_lengths(Vec::from_iter(lesson.video_id)).await?;
    if let Some(length) = lengths.into_values().find(|length| *length > 0) {
        if let Some(position) = report.position {
            progress.position = length.min(position.into());
            finished |= progress.position * 100 >= length * FINISHED_AT_PERCENT;
        }
        let earlier = change.last_studied_at(user_no).await?;
        let watched = credit(report.watched.unwrap_or(0), earlier, now);
        if watched > 0 {
            progress.seconds += watched;
            change.add_watch_time(course_id, day_of(now, app.settings.time_zone), watched).await?;
        }
    }
    let finished = report.finished.unwrap_or(finished);
    progress.finished_at = finished.then(|| progress.finished_at.unwrap_or(now.0));
    progress.updated_at = now.0;
    change.save_progress(progress).await?;
    change.commit().await?;
    Ok(ProgressKept { finished })
}

/// No more than has passed since the user's last report on any lesson, so that neither a false
/// claim nor a second tab adds up to more than the clock.
fn credit(claimed: u32, earlier: Option<Time>, now: Time) -> i64 {
    let passed = earlier.map_or(0, |earlier| now.0 / 1000 - earlier.0 / 1000);
    passed.clamp(0, LONGEST_STRETCH).min(claimed.into())
}

fn day_of(Time(millis): Time, zone: Tz) -> i64 {
    let local = DateTime::from_timestamp_millis(millis).unwrap_or_default().with_timezone(&zone);
    (local.num_days_from_ce() - DAYS_BEFORE_1970).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn watch_time_is_the_least_of_the_claim_the_clock_and_a_stretch() {
        let earlier = Some(Time(10_900));
        assert_eq!(credit(15, earlier, Time(25_800)), 15);
        assert_eq!(credit(5, earlier, Time(25_800)), 5);
        assert_eq!(credit(u32::MAX, earlier, Time(12_000)), 2);
        assert_eq!(credit(u32::MAX, earlier, Time(9_000_000)), LONGEST_STRETCH);
        assert_eq!(credit(15, earlier, Time(0)), 0);
        assert_eq!(credit(15, None, Time(25_800)), 0);
    }

    #[test]
    fn a_day_begins_at_the_sites_midnight() {
        let four_pm = 16 * 3_600_000;
        assert_eq!(day_of(Time(four_pm - 1), Tz::Asia__Shanghai), 0);
        assert_eq!(day_of(Time(four_pm), Tz::Asia__Shanghai), 1);
    }
}
