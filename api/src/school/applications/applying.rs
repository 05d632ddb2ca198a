//! What an applicant does: save, submit, withdraw and delete.

use chrono::{DateTime, NaiveDate};
use lectern_broker::now;
use lectern_rooms::UserNo;
use lectern_storage::school::Records;
use lectern_storage::school::applications::{
    Application, ApplicationForm, ApplicationKind, ApplicationState,
};
use serde::Serialize;
use utoipa::ToSchema;

use super::form;
use crate::app::App;
use crate::error::ApiError;
use crate::school::attachments::{self, Kind};
use crate::school::studios;

/// Why a user has no call to apply, whatever they fill in.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ApplicationBar)]
pub enum Bar {
    AlreadyLecturer,
    AlreadyBusiness,
    InStudio,
    /// A studio is founded by a lecturer or a business.
    NotQualified,
}

impl From<Bar> for ApiError {
    fn from(bar: Bar) -> Self {
        let (word, chinese, english) = match bar {
            Bar::AlreadyLecturer => {
                ("already_lecturer", "该账号已是讲师", "This account is a lecturer already.")
            }
            Bar::AlreadyBusiness => {
                ("already_business", "该账号已是企业账号", "This is a business account already.")
            }
            Bar::InStudio => {
                ("in_studio", "该账号已在一个工作室中", "This account is in a studio already.")
            }
            Bar::NotQualified => (
                "not_qualified",
                "只有讲师或企业账号可以申请工作室",
                "Only a lecturer or a business may found a studio.",
            ),
        };
        Self::conflict(word, chinese, english)
    }
}

pub async fn bar(
    records: &Records<'_>,
    user_no: UserNo,
    kind: ApplicationKind,
) -> Result<Option<Bar>, ApiError> {
    let lecturer = records.has_lecturer_type(user_no).await?;
    let business = records.is_business(user_no).await?;
    Ok(match kind {
        ApplicationKind::Lecturer => lecturer.then_some(Bar::AlreadyLecturer),
        ApplicationKind::Business => business.then_some(Bar::AlreadyBusiness),
        ApplicationKind::Studio if records.studio_of(user_no).await?.is_some() => {
            Some(Bar::InStudio)
        }
        ApplicationKind::Studio => (!lecturer && !business).then_some(Bar::NotQualified),
    })
}

pub fn not_found() -> ApiError {
    ApiError::missing("未找到此申请", "There is no such application.")
}

pub fn not_pending() -> ApiError {
    ApiError::conflict("not_pending", "此申请已不在审核中", "This application is not under review.")
}

fn today(app: &App) -> NaiveDate {
    let now = DateTime::from_timestamp_millis(now().0).unwrap_or_default();
    now.with_timezone(&app.settings.time_zone).date_naive()
}

/// Keeps a draft or, with `submit`, sends it for review.
pub async fn save(
    app: &App,
    (user_no, kind): (UserNo, ApplicationKind),
    given: ApplicationForm,
    submit: bool,
) -> Result<Application, ApiError> {
    let mut form = form::read(kind, given, submit)?;
    if submit {
        form::check(kind, &mut form, today(app))?;
    }
    app.school.pace(user_no).await?;
    let change = app.store.change().await?;
    if let Some(bar) = bar(&change, user_no, kind).await? {
        return Err(bar.into());
    }
    let earlier = change.application_of(user_no, kind).await?;
    if earlier.as_ref().is_some_and(|one| one.state == ApplicationState::Pending) {
        return Err(ApiError::conflict(
            "under_review",
            "申请正在审核中，如需修改请先撤回",
            "Your application is under review. Withdraw it to change it.",
        ));
    }
    if submit && kind == ApplicationKind::Studio {
        studios::check_name(&change, &form.name).await?;
    }
    if submit
        && kind == ApplicationKind::Business
        && !change.is_institution_type(&form.institution_type).await?
    {
        let refusal =
            ApiError::bad("请从列表中选择机构类型", "Choose a type of institution from the list.");
        return Err(refusal.field("institutionType"));
    }
    // One by one first, so that a refusal names its field and no ID card is a public picture.
    let holder = kind.holder(user_no);
    for (field, kind, key) in form::pictures(&form).into_iter().filter(|one| !one.2.is_empty()) {
        let key = std::slice::from_ref(key);
        attachments::hold(&change, &holder, user_no, &[kind], key, field).await?;
    }
    let (kinds, keys) = ([Kind::Portrait, Kind::Scan], form::keys(&form));
    attachments::hold(&change, &holder, user_no, &kinds, &keys, "avatar").await?;

    let mut application = Application {
        id: earlier.as_ref().map_or(0, |one| one.id),
        user_no,
        kind,
        state: if submit { ApplicationState::Pending } else { ApplicationState::Draft },
        revision: earlier.as_ref().map_or(1, |one| one.revision + 1),
        reason: earlier.and_then(|one| one.reason).filter(|_| !submit),
        submitted_at: submit.then(now),
        reviewed_at: None,
        form,
    };
    change.save_application(&mut application).await?;
    change.commit().await?;
    Ok(application)
}

async fn own(records: &Records<'_>, user_no: UserNo, id: i64) -> Result<Application, ApiError> {
    records.application(id).await?.filter(|one| one.user_no == user_no).ok_or_else(not_found)
}

pub async fn withdraw(app: &App, user_no: UserNo, id: i64) -> Result<Application, ApiError> {
    let change = app.store.change().await?;
    let mut application = own(&change, user_no, id).await?;
    if application.state != ApplicationState::Pending {
        return Err(not_pending());
    }
    (application.state, application.submitted_at) = (ApplicationState::Draft, None);
    change.save_application(&mut application).await?;
    change.commit().await?;
    Ok(application)
}

pub async fn delete(app: &App, user_no: UserNo, id: i64) -> Result<(), ApiError> {
    let change = app.store.change().await?;
    let application = own(&change, user_no, id).await?;
    if !matches!(application.state, ApplicationState::Draft | ApplicationState::Rejected) {
        return Err(ApiError::conflict(
            "not_deletable",
            "只能删除草稿或未通过的申请",
            "Only a draft or a rejected application can be deleted.",
        ));
    }
    change.delete_application(&application).await?;
    Ok(change.commit().await?)
}
