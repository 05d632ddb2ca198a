//! The changes that an organiser makes on the site, and an admin in the back office.

use chrono_tz::Tz;
use lectern_broker::now;
use lectern_rooms::{Phrase, Refusal, Time, UserNo};
use lectern_storage::Page;
use lectern_storage::school::activities::{Activity, ActivityFilter};
use lectern_storage::school::{Change, Records};
use serde::Deserialize;
use utoipa::ToSchema;

use super::view::{find, link};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::Moment;
use crate::school::attachments::{self, Kind};
use crate::text::Field;

const TITLE: Field = Field::new("title", "活动名称", "The title", 80);
const VENUE: Field = Field::new("venue", "活动地点", "The venue", 120);
const DESCRIPTION: Field =
    Field::new("description", "活动介绍", "The description", 10_000).with_lines();
const REASON: Field = Field::new("reason", "下架原因", "The reason", 200);
pub const MOST_PLACES: i32 = 10_000;
/// Of one organiser's that have not ended.
const MOST_COMING: u64 = 100;

#[derive(Clone, Copy)]
pub enum Editor {
    /// May change their own.
    Organiser(UserNo),
    Admin(UserNo),
}

impl Editor {
    fn user_no(self) -> UserNo {
        let (Self::Organiser(user_no) | Self::Admin(user_no)) = self;
        user_no
    }

    pub async fn find(self, records: &Records<'_>, number: i64) -> Result<Activity, ApiError> {
        match (self, find(records, number).await?) {
            (Self::Organiser(no), found) if found.organiser != no => Err(Refusal::Forbidden.into()),
            (_, found) => Ok(found),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ActivityForm {
    /// Of the activity to change. All its fields are replaced.
    pub id: Option<i64>,
    pub title: String,
    /// Markdown.
    pub description: String,
    pub venue: String,
    /// The key of an upload of the kind `cover`.
    pub cover: Option<String>,
    pub starts_at: Moment,
    pub ends_at: Moment,
    /// Its start, unless given.
    pub sign_up_until: Option<Moment>,
    /// From 1 to 10,000.
    pub places: i32,
}

fn time(given: &Moment, zone: Tz, field: &'static str) -> Result<Option<Time>, ApiError> {
    given.time(zone).map_err(|refusal| ApiError::from(refusal).field(field))
}

impl ActivityForm {
    fn checked(self, old: Option<&Activity>, by: UserNo, zone: Tz) -> Result<Activity, ApiError> {
        let bad = |field, chinese: &'static str, english: &'static str| {
            ApiError::bad(chinese, english).field(field)
        };
        let (title, venue) = (TITLE.required(&self.title)?, VENUE.required(&self.venue)?);
        let needed = |given, field| {
            time(given, zone, field)?.ok_or_else(|| bad(field, "请选择时间", "Choose a time."))
        };
        let starts_at = needed(&self.starts_at, "startsAt")?;
        let ends_at = needed(&self.ends_at, "endsAt")?;
        let until = self.sign_up_until.map(|given| time(&given, zone, "signUpUntil"));
        let sign_up_until = until.transpose()?.flatten().unwrap_or(starts_at);
        if ends_at <= starts_at {
            return Err(bad("endsAt", "结束时间必须晚于开始时间", "It must end after it starts."));
        }
        if old.is_none() && ends_at <= now() {
            return Err(bad("endsAt", "结束时间不能早于现在", "It cannot end in the past."));
        }
        if sign_up_until > ends_at {
            let english = "Sign-up cannot close after the activity ends.";
            return Err(bad("signUpUntil", "报名截止时间不能晚于结束时间", english));
        }
        if !(1..=MOST_PLACES).contains(&self.places) {
            return Err(bad("places", "名额应为 1 至 10000", "Give from 1 to 10,000 places."));
        }
        let taken = old.map_or(0, |old| old.taken);
        if i64::from(self.places) < taken {
            let chinese = format!("已有 {taken} 人报名，名额不能少于此数");
            let english = format!("{taken} have signed up, so there cannot be fewer places.");
            return Err(ApiError::conflict("places_taken", chinese, english).field("places"));
        }
        Ok(Activity {
            id: old.map_or(0, |old| old.id),
            activity_no: old.map_or(0, |old| old.activity_no),
            organiser: old.map_or(by, |old| old.organiser),
            title,
            description: DESCRIPTION.required(&self.description)?,
            venue,
            cover: self.cover.filter(|key| !key.is_empty()),
            starts_at,
            ends_at,
            sign_up_until,
            places: self.places,
            cancelled: old.is_some_and(|old| old.cancelled),
            hidden_for: old.and_then(|old| old.hidden_for.clone()),
            taken,
        })
    }
}

fn holder(id: i64) -> String {
    format!("activity:{id}")
}

/// Nobody is told of what has ended.
async fn tell_participants(change: &Change, of: &Activity, text: Phrase) -> Result<(), ApiError> {
    if now() < of.ends_at {
        let users = change.participant_numbers(of.id).await?;
        change.tell_all(&users, &text, &link(of.id), now()).await?;
    }
    Ok(())
}

async fn add(change: &Change, mut activity: Activity) -> Result<i64, ApiError> {
    let (organiser, ends_after) = (Some(activity.organiser), Some(now()));
    let coming = ActivityFilter { organiser, ends_after, ..ActivityFilter::default() };
    if change.activities(coming, Page { offset: 0, size: 0 }).await?.total >= MOST_COMING {
        return Err(ApiError::conflict(
            "too_many_activities",
            format!("未结束的活动最多 {MOST_COMING} 个"),
            format!("You may have at most {MOST_COMING} activities that have not ended."),
        ));
    }
    loop {
        activity.activity_no = rand::random_range(1_000_000_000..10_000_000_000);
        if change.activity(activity.activity_no).await?.is_none() {
            return Ok(change.add_activity(activity).await?);
        }
    }
}

/// Gives its id. Participants are told of a new time or venue.
pub async fn save(app: &App, editor: Editor, form: ActivityForm) -> Result<i64, ApiError> {
    let change = app.store.change().await?;
    let old = match form.id {
        Some(id) => Some(editor.find(&change, id).await?),
        None => None,
    };
    let new = form.checked(old.as_ref(), editor.user_no(), app.settings.time_zone)?;
    let cover = Vec::from_iter(new.cover.clone());
    let id = match old {
        None => add(&change, new).await?,
        Some(old) => {
            let moved = (old.starts_at, old.ends_at) != (new.starts_at, new.ends_at);
            if !new.cancelled && (moved || old.venue != new.venue) {
                let title = &new.title;
                let text = Phrase::new(
                    format!("您报名的活动“{title}”更改了时间或地点"),
                    format!("“{title}”, which you signed up for, has a new time or venue."),
                );
                tell_participants(&change, &new, text).await?;
            }
            change.save_activity(new).await?;
            old.id
        }
    };
    let by = editor.user_no();
    attachments::hold(&change, &holder(id), by, &[Kind::Cover], &cover, "cover").await?;
    change.commit().await?;
    Ok(id)
}

/// For good. Its participants are told, and stay on its list.
pub async fn cancel(app: &App, editor: Editor, id: i64) -> Result<(), ApiError> {
    let change = app.store.change().await?;
    let activity = editor.find(&change, id).await?;
    if now() >= activity.ends_at {
        return Err(ApiError::conflict("activity_over", "活动已结束", "The activity has ended."));
    }
    if !activity.cancelled {
        let title = &activity.title;
        let text = Phrase::new(
            format!("您报名的活动“{title}”已取消"),
            format!("“{title}”, which you signed up for, is cancelled."),
        );
        tell_participants(&change, &activity, text).await?;
        change.save_activity(Activity { cancelled: true, ..activity }).await?;
    }
    Ok(change.commit().await?)
}

pub async fn delete(app: &App, editor: Editor, ids: &[i64]) -> Result<(), ApiError> {
    let change = app.store.change().await?;
    for &id in ids {
        let activity = editor.find(&change, id).await?;
        if activity.taken > 0 && !activity.cancelled && now() < activity.ends_at {
            return Err(ApiError::conflict(
                "has_participants",
                "已有人报名，请先取消活动，以便通知他们",
                "People have signed up. Cancel it first, so that they are told.",
            ));
        }
        change.hold_files(&holder(activity.id), &[]).await?;
        change.delete_activity(activity.id).await?;
    }
    Ok(change.commit().await?)
}

/// Takes it down for this reason, or puts it back if there is none. Its organiser is told.
pub async fn hide(app: &App, id: i64, reason: Option<&str>) -> Result<(), ApiError> {
    let hidden_for = reason.map(|reason| REASON.required(reason)).transpose()?;
    let change = app.store.change().await?;
    let activity = find(&change, id).await?;
    let title = &activity.title;
    let text = match &hidden_for {
        Some(reason) => Phrase::new(
            format!("活动“{title}”已被下架：{reason}"),
            format!("“{title}” was taken down: {reason}"),
        ),
        None => Phrase::new(format!("活动“{title}”已恢复"), format!("“{title}” is back.")),
    };
    if hidden_for != activity.hidden_for {
        change.tell(activity.organiser, text.clone(), &link(activity.id), now()).await?;
        tell_participants(&change, &activity, text).await?;
        change.save_activity(Activity { hidden_for, ..activity }).await?;
    }
    Ok(change.commit().await?)
}
