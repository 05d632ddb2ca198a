//! A broadcast's records as a spreadsheet.

use axum::extract::State;
use lectern_rooms::Enrolment;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::tables::{self, Listing};
use super::{Lesson, ReportQuery};
use crate::app::App;
use crate::error::{ApiError, say};
use crate::extract::{Body, Caller};
use crate::sheets::{Download, Format, Table};

const PERSON: [(&str, &str); 5] = [
    ("用户编号", "User number"),
    ("昵称", "Nickname"),
    ("姓名", "Real name"),
    ("班级", "Class"),
    ("学号", "Student number"),
];

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(export_records))
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Exported {
    Messages,
    Attendance,
    Signs,
    Scores,
}

#[derive(Deserialize, ToSchema)]
struct RoomExportQuery {
    #[serde(flatten)]
    broadcast: ReportQuery,
    what: Exported,
    /// `xlsx` unless given.
    format: Option<Format>,
}

/// The messages, attendance, roll calls or scores of one broadcast, up to 200,000 rows.
#[utoipa::path(post, path = "/live/api/room/export", tag = "reports", request_body = RoomExportQuery, responses(Download))]
async fn export_records(
    State(app): State<App>,
    Caller(login): Caller,
    Body(RoomExportQuery { broadcast, what, format }): Body<RoomExportQuery>,
) -> Result<Download, ApiError> {
    let lesson = Lesson::find(&app, &login, broadcast).await?;
    let _turn = Table::turn(login.actor.user_no).await?;
    let (subject, listing) = match what {
        Exported::Messages => (("聊天记录", "messages"), tables::messages(&lesson).await?),
        Exported::Attendance => (("出勤", "attendance"), tables::attendance(&lesson).await?),
        Exported::Signs => (("签到", "roll calls"), tables::signs(&lesson).await?),
        Exported::Scores => (("成绩", "scores"), tables::scores(&lesson).await?),
    };
    let (table, numbers) = with_people(&lesson, listing).await?;
    let room: String = lesson.room.name.chars().take(50).collect();
    let name = format!("{room} {} {}", lesson.clock(lesson.started_at, "%Y-%m-%d"), say(subject));
    table.download_with_numbers(format.unwrap_or_default(), &name, numbers).await
}

/// Puts who each row is about in front of it. Also gives the columns that hold numbers.
async fn with_people(
    lesson: &Lesson<'_>,
    Listing { titles, numbers, lines, .. }: Listing,
) -> Result<(Table, Vec<usize>), ApiError> {
    let mut users = Vec::from_iter(lines.iter().map(|line| line.user_no));
    users.sort_unstable();
    users.dedup();
    let enrolments = lesson.app.store.enrolments(lesson.no, lesson.id, &users).await?;
    let width = if enrolments.is_empty() { 2 } else { PERSON.len() };
    let rows = lines.into_iter().map(|line| {
        let mut row = vec![line.user_no.to_string(), line.nickname];
        if let Some(enrolment) = enrolments.get(&line.user_no).cloned() {
            let Enrolment { real_name, class_name, student_no } = enrolment;
            row.extend([real_name.unwrap_or_default(), class_name, student_no.unwrap_or_default()]);
        }
        row.resize(width, String::new());
        row.extend(line.cells);
        row.resize(width + titles.len(), String::new());
        row
    });
    let rows = rows.collect();
    let header = PERSON.into_iter().take(width).map(say).chain(titles).collect();
    Ok((Table { header, rows }, numbers.into_iter().map(|column| column + width).collect()))
}
