//! A user's own teams: signing up, changing and withdrawing.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::UserNo;
use lectern_storage::school::Records;
use lectern_storage::school::content::{Challenge, ChallengeTerms, Team};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::challenges::{ChallengeWanted, Stage, standing};
use crate::accounts::rules::mobile;
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller};
use crate::routes::{Answer, Front, Nothing};
use crate::text::Field;

/// In one challenge. A teacher may bring several.
const MOST_OWN: usize = 10;
const NAME: Field = Field::new("name", "队伍名称", "The team's name", 40);
const SCHOOL: Field = Field::new("school", "学校或机构", "The school", 80);
const CONTACT: Field = Field::new("contact", "联系人", "The contact", 50);
const MEMBER: Field = Field::new("members", "队员姓名", "A member's name", 50);
const PROJECT: Field = Field::new("project", "项目简介", "The project", 1000).with_lines();

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_own_teams))
        .routes(routes!(save_own_team))
        .routes(routes!(withdraw_own_team))
}

pub fn no_such_team() -> ApiError {
    ApiError::missing("这支队伍不存在或已被删除", "There is no such team.")
}

async fn own(records: &Records<'_>, user_no: UserNo, id: i64) -> Result<Team, ApiError> {
    let team = records.teams_by_id(vec![id]).await?.pop();
    team.filter(|team| team.user_no == user_no).ok_or_else(no_such_team)
}

fn check_taking(stage: Stage, new_team: bool) -> Result<(), ApiError> {
    let (word, chinese, english) = match stage {
        Stage::Shut => ("sign_up_shut", "报名暂未开放", "Sign-up is not open."),
        Stage::Ended => ("sign_up_ended", "报名已截止", "Sign-up has ended."),
        Stage::Full if new_team => ("full", "报名名额已满", "All places are taken."),
        Stage::Full | Stage::Open => return Ok(()),
    };
    Err(ApiError::conflict(word, chinese, english))
}

/// The teams that the caller has signed up for a challenge.
#[utoipa::path(post, path = "/course/auth/team/list", tag = "content", request_body = ChallengeWanted, responses((status = 200, body = Front<Vec<Team>>)))]
async fn list_own_teams(
    State(app): State<App>,
    Caller(login): Caller,
    Body(ChallengeWanted { challenge }): Body<ChallengeWanted>,
) -> Answer<Vec<Team>> {
    Front::ok(app.store.records().teams_of(challenge, login.actor.user_no).await?)
}

#[derive(Deserialize, ToSchema)]
pub struct TeamForm {
    /// Of the team to change.
    pub id: Option<i64>,
    pub challenge: Challenge,
    pub name: String,
    pub school: String,
    pub track: Option<String>,
    pub contact: String,
    pub mobile: String,
    pub members: Vec<String>,
    pub project: Option<String>,
}

impl TeamForm {
    fn team(&self, user_no: UserNo, terms: &ChallengeTerms) -> Result<Team, ApiError> {
        Ok(Team {
            id: 0,
            challenge: self.challenge,
            user_no,
            name: NAME.required(&self.name)?,
            school: SCHOOL.required(&self.school)?,
            track: self.track(&terms.tracks)?,
            contact: CONTACT.required(&self.contact)?,
            mobile: mobile(&self.mobile)?,
            members: self.members(terms.most_members)?,
            project: PROJECT.optional(self.project.as_deref())?,
            created_at: now(),
        })
    }

    fn track(&self, tracks: &[String]) -> Result<Option<String>, ApiError> {
        let chosen = self.track.clone().filter(|track| tracks.contains(track));
        if chosen.is_none() && !tracks.is_empty() {
            return Err(ApiError::bad("请选择组别", "Choose one of the tracks.").field("track"));
        }
        Ok(chosen)
    }

    fn members(&self, most: i32) -> Result<Vec<String>, ApiError> {
        if !(1..=most as usize).contains(&self.members.len()) {
            let english = format!("A team has from 1 to {most} members.");
            return Err(ApiError::bad(format!("每队 1 至 {most} 名队员"), english).field("members"));
        }
        self.members.iter().map(|member| MEMBER.required(member)).collect()
    }
}

/// Sign a team up, or change one of the caller's while sign-up lasts.
#[utoipa::path(post, path = "/course/auth/team/save", tag = "content", request_body = TeamForm, responses((status = 200, body = Front<Team>)))]
async fn save_own_team(
    State(app): State<App>,
    Caller(login): Caller,
    Body(form): Body<TeamForm>,
) -> Answer<Team> {
    app.school.pace(login.actor.user_no).await?;
    Front::ok(save(&app, login.actor.user_no, form).await?)
}

pub async fn save(app: &App, user_no: UserNo, form: TeamForm) -> Result<Team, ApiError> {
    let change = app.store.change().await?;
    let earlier = change.teams_of(form.challenge, user_no).await?;
    let old = form.id.map(|id| earlier.iter().find(|team| team.id == id).ok_or_else(no_such_team));
    let (old, view) = (old.transpose()?, standing(&change, form.challenge, now()).await?);
    check_taking(view.stage, old.is_none())?;
    let mut team = form.team(user_no, &view.terms)?;
    if let Some(old) = old {
        (team.id, team.created_at) = (old.id, old.created_at);
    } else if earlier.len() >= MOST_OWN {
        return Err(ApiError::conflict(
            "too_many_teams",
            format!("每人最多为 {MOST_OWN} 支队伍报名"),
            format!("One person may sign up at most {MOST_OWN} teams."),
        ));
    }
    if change.team_named(team.challenge, &team.name).await?.is_some_and(|id| id != team.id) {
        let (chinese, english) = ("已有同名的队伍，请换一个名称", "Another team has this name.");
        return Err(ApiError::conflict("name_taken", chinese, english).field("name"));
    }
    let team = change.save_team(team).await?;
    change.commit().await?;
    Ok(team)
}

#[derive(Deserialize, ToSchema)]
struct TeamWanted {
    id: i64,
}

/// Withdraw one of the caller's teams while sign-up lasts.
#[utoipa::path(post, path = "/course/auth/team/withdraw", tag = "content", request_body = TeamWanted, responses((status = 200, body = Front<Nothing>)))]
async fn withdraw_own_team(
    State(app): State<App>,
    Caller(login): Caller,
    Body(TeamWanted { id }): Body<TeamWanted>,
) -> Answer<Nothing> {
    let change = app.store.change().await?;
    let team = own(&change, login.actor.user_no, id).await?;
    check_taking(standing(&change, team.challenge, now()).await?.stage, false)?;
    change.remove_teams(vec![id]).await?;
    change.commit().await?;
    Front::ok(Nothing {})
}
