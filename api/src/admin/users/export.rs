//! The list of users as a spreadsheet.

use axum::extract::State;
use chrono::DateTime;
use chrono_tz::Tz;
use lectern_storage::{Account, Page, UserFilter, UserType};
use serde::Deserialize;
use utoipa::IntoParams;

use super::listing::UserQuery;
use crate::admin::may;
use crate::app::App;
use crate::error::{ApiError, say};
use crate::extract::{Admin, Listing, Query};
use crate::sheets::{Download, Format, Table};

const MOST_ROWS: u64 = 200_000;
const HEADER: [(&str, &str); 11] = [
    ("用户编号", "User number"),
    ("姓名", "Real name"),
    ("昵称", "Nickname"),
    ("班级", "Class"),
    ("学号", "Student number"),
    ("手机号", "Mobile"),
    ("用户名", "User name"),
    ("类型", "Type"),
    ("角色", "Roles"),
    ("状态", "State"),
    ("创建时间", "Created"),
];

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportQuery {
    /// `xlsx` unless it is `csv`.
    #[param(value_type = Option<String>)]
    format: Option<Format>,
}

/// Exports users.
///
/// All that the filters find, up to 200,000. `page` and `size` are ignored.
#[utoipa::path(
    get,
    path = "/api/users/download",
    tag = "users",
    params(UserQuery, Listing, ExportQuery),
    responses(Download)
)]
pub async fn export_users(
    State(app): State<App>,
    admin: Admin<may::ListUsers>,
    Query(query): Query<UserQuery>,
    Query(ExportQuery { format }): Query<ExportQuery>,
    listing: Listing,
) -> Result<Download, ApiError> {
    let (filter, order) = (query.filter()?, listing.order(UserFilter::ORDERS)?);
    let first = |size| app.store.users(filter.clone(), order, Page { offset: 0, size });
    let total = first(0).await?.total;
    if total > MOST_ROWS {
        return Err(ApiError::bad(
            format!("一次最多导出 {MOST_ROWS} 位用户，现有 {total} 位。请缩小筛选范围"),
            format!("An export holds at most {MOST_ROWS} users, not {total}. Narrow the filters."),
        ));
    }
    let _turn = Table::turn(admin.login.actor.user_no).await?;
    let accounts = first(MOST_ROWS).await?.rows;
    let table = Table {
        header: HEADER.map(say).into(),
        rows: accounts.into_iter().map(|account| row(account, app.settings.time_zone)).collect(),
    };
    table.download(format.unwrap_or_default(), &say(("用户", "users"))).await
}

fn row(account: Account, zone: Tz) -> Vec<String> {
    let created = DateTime::from_timestamp_millis(account.created_at.0).unwrap_or_default();
    vec![
        account.user_no.to_string(),
        account.real_name.unwrap_or_default(),
        account.nickname,
        account.class_name.unwrap_or_default(),
        account.student_no.unwrap_or_default(),
        account.mobile.unwrap_or_default(),
        account.username.unwrap_or_default(),
        say(match account.user_type {
            UserType::Ordinary => ("普通用户", "Ordinary"),
            UserType::Lecturer => ("讲师", "Lecturer"),
        }),
        account.roles.join(" "),
        say(if account.enabled { ("启用", "Enabled") } else { ("停用", "Disabled") }),
        created.with_timezone(&zone).format("%Y-%m-%d %H:%M:%S").to_string(),
    ]
}
