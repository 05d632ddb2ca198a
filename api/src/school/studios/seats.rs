//! Who is in a studio. Its owner invites, a lecturer accepts, and either may end it.

use lectern_broker::now;
use lectern_rooms::{Phrase, Refusal, UserNo};
use lectern_storage::school::studios::{Seat, Studio};
use lectern_storage::school::{Change, Records};

use super::{HOME, not_found, owned};
use crate::app::App;
use crate::error::ApiError;
use crate::school::applications::mobile;
use crate::text::Field;

/// The owner's and those of open invitations among them.
const MOST_SEATS: usize = 100;
const WHO: Field = Field::new("who", "手机号或用户编号", "The mobile or user number", 24);

async fn seat_of(
    records: &Records<'_>,
    studio: &Studio,
    user_no: UserNo,
) -> Result<Option<Seat>, ApiError> {
    Ok(records.studio_seats(studio.id).await?.into_iter().find(|seat| seat.user_no == user_no))
}

/// Tells the owner what a lecturer has done with the studio.
async fn report(
    change: &Change,
    studio: &Studio,
    lecturer: UserNo,
    (chinese, english): (&str, &str),
) -> Result<(), ApiError> {
    let (who, name) =
        (change.people(vec![lecturer]).await?.member(lecturer).nickname, &studio.name);
    let text = Phrase::new(format!("{who}{chinese}“{name}”"), format!("{who} {english} “{name}”."));
    Ok(change.tell(studio.owner, text, HOME, now()).await?)
}

pub async fn invite(app: &App, owner: UserNo, who: &str) -> Result<(), ApiError> {
    let who = WHO.required(who)?;
    // Before the look-up, so that nobody tries mobile numbers in bulk.
    app.school.pace(owner).await?;
    let change = app.store.change().await?;
    let studio = owned(&change, owner).await?;
    let Some(user_no) = change.lecturer_numbered(&mobile(&who).unwrap_or(who)).await? else {
        return Err(ApiError::missing(
            "未找到此讲师。对方需先通过讲师申请",
            "No lecturer has this number. They must be approved as a lecturer first.",
        )
        .field("who"));
    };
    let seats = change.studio_seats(studio.id).await?;
    let refuse = |word, chinese: String, english: String| {
        Err(ApiError::conflict(word, chinese, english).field("who"))
    };
    if change.studio_of(user_no).await?.is_some() {
        return refuse(
            "in_studio",
            "该讲师已在一个工作室中".into(),
            "This lecturer is in a studio already.".into(),
        );
    }
    if seats.iter().any(|seat| seat.user_no == user_no) {
        return refuse(
            "invited",
            "已邀请过该讲师，请等待答复".into(),
            "This lecturer is invited already.".into(),
        );
    }
    if seats.len() >= MOST_SEATS {
        let chinese = format!("成员与邀请合计不能超过 {MOST_SEATS} 人");
        return refuse(
            "studio_full",
            chinese,
            format!("A studio has at most {MOST_SEATS} members and invitations."),
        );
    }
    change.save_studio_seat(studio.id, Seat { user_no, joined: false, since: now() }).await?;
    let name = studio.name;
    let text = Phrase::new(format!("“{name}”邀请您加入"), format!("“{name}” invites you to join."));
    change.tell(user_no, text, HOME, now()).await?;
    Ok(change.commit().await?)
}

pub async fn answer(app: &App, user_no: UserNo, id: i64, accept: bool) -> Result<(), ApiError> {
    let change = app.store.change().await?;
    let studio = change.studio(id).await?.ok_or_else(not_found)?;
    if seat_of(&change, &studio, user_no).await?.is_none_or(|seat| seat.joined) {
        return Err(ApiError::missing("此邀请已失效", "This invitation no longer stands."));
    }
    if !accept {
        change.remove_studio_seat(id, user_no).await?;
        report(&change, &studio, user_no, ("谢绝加入", "declined to join")).await?;
    } else if change.studio_of(user_no).await?.is_some() {
        let english = "You are in a studio already. Leave it first.";
        return Err(ApiError::conflict("in_studio", "您已在一个工作室中，请先退出", english));
    } else {
        change.save_studio_seat(id, Seat { user_no, joined: true, since: now() }).await?;
        report(&change, &studio, user_no, ("加入了", "joined")).await?;
    }
    Ok(change.commit().await?)
}

pub async fn remove(app: &App, caller: UserNo, user_no: UserNo) -> Result<(), ApiError> {
    let change = app.store.change().await?;
    let studio = change.studio_of(caller).await?.ok_or_else(not_found)?;
    if caller != studio.owner && caller != user_no {
        return Err(Refusal::Forbidden.into());
    }
    if user_no == studio.owner {
        let english = "The owner cannot leave a studio, only close it.";
        return Err(ApiError::conflict("studio_owner", "负责人不能退出，只能解散工作室", english));
    }
    let seat = seat_of(&change, &studio, user_no).await?;
    let missing =
        || ApiError::missing("该讲师不在此工作室中", "This lecturer is not in the studio.");
    let seat = seat.ok_or_else(missing)?;
    change.remove_studio_seat(studio.id, user_no).await?;
    if caller == user_no {
        report(&change, &studio, user_no, ("退出了", "left")).await?;
    } else if seat.joined {
        let name = studio.name;
        let text =
            Phrase::new(format!("您已被移出“{name}”"), format!("You were removed from “{name}”."));
        change.tell(user_no, text, HOME, now()).await?;
    }
    Ok(change.commit().await?)
}

/// Deletes it and tells its members. Their courses are their own, and stay.
pub async fn close(change: &Change, studio: &Studio) -> Result<(), ApiError> {
    let name = &studio.name;
    for seat in change.studio_seats(studio.id).await? {
        if seat.joined && seat.user_no != studio.owner {
            let text = Phrase::new(format!("“{name}”已解散"), format!("“{name}” has closed."));
            change.tell(seat.user_no, text, HOME, now()).await?;
        }
    }
    Ok(change.delete_studio(studio).await?)
}
