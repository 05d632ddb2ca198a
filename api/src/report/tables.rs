//! The rows and columns of each export.

use chrono::DateTime;
use lectern_rooms::{JobItem, JobItemKind, JobKind, MarkedAnswer, Role, Time, UserNo};
use lectern_storage::{Person, Unanswered};
use serde::Deserialize;

use super::{ALL, Lesson, MOST_ROWS};
use crate::error::{ApiError, say};

const TIME: (&str, &str) = ("时间", "Time");
const STATE: (&str, &str) = ("状态", "State");
const ABSENT: (&str, &str) = ("缺席", "Absent");

const TEXT_BYTES: usize = 64 << 20;

pub struct Listing {
    pub titles: Vec<String>,
    /// The columns that hold numbers.
    pub numbers: Vec<usize>,
    pub lines: Vec<Line>,
    text_bytes: usize,
}

pub struct Line {
    pub user_no: UserNo,
    pub nickname: String,
    pub cells: Vec<String>,
}

impl Listing {
    fn new(titles: &[(&str, &str)], numbers: &[usize]) -> Self {
        let titles = titles.iter().copied().map(say).collect();
        Self { titles, numbers: numbers.to_vec(), lines: Vec::new(), text_bytes: 0 }
    }

    fn add(&mut self, user_no: UserNo, nickname: &str, cells: Vec<String>) -> Result<(), ApiError> {
        if self.lines.len() as u64 >= MOST_ROWS {
            return Err(ApiError::bad(
                format!("一次最多导出 {MOST_ROWS} 行，这一场的记录超出了"),
                format!("An export holds at most {MOST_ROWS} rows, and this broadcast has more."),
            ));
        }
        self.text_bytes += nickname.len() + cells.iter().map(String::len).sum::<usize>();
        if self.text_bytes > TEXT_BYTES {
            let most = TEXT_BYTES >> 20;
            return Err(ApiError::bad(
                format!("一次最多导出 {most} MiB 文字，这一场的记录超出了"),
                format!("An export holds at most {most} MiB of text, and this broadcast has more."),
            ));
        }
        self.lines.push(Line { user_no, nickname: nickname.to_owned(), cells });
        Ok(())
    }
}

impl Lesson<'_> {
    /// In the site's zone.
    pub fn clock(&self, time: Time, format: &str) -> String {
        let moment = DateTime::from_timestamp_millis(time.0).unwrap_or_default();
        moment.with_timezone(&self.app.settings.time_zone).format(format).to_string()
    }

    fn time(&self, time: Time) -> String {
        self.clock(time, "%Y-%m-%d %H:%M:%S")
    }
}

#[derive(Deserialize)]
struct Message {
    user: Author,
    text: String,
}

#[derive(Deserialize)]
struct Author {
    user_no: UserNo,
    nickname: String,
    role: Role,
}

pub async fn messages(lesson: &Lesson<'_>) -> Result<Listing, ApiError> {
    const AT_A_TIME: u64 = 2_000;
    let mut listing = Listing::new(&[TIME, ("身份", "Role"), ("内容", "Text")], &[]);
    let (store, (mut after, through)) = (&lesson.app.store, lesson.events().await?);
    loop {
        let events = store.messages_between(lesson.no, (after, through), AT_A_TIME, false).await?;
        let Some(last) = events.last() else { return Ok(listing) };
        after = last.seq;
        for event in events {
            let Ok(Message { user, text }) = serde_json::from_str(&event.json) else { continue };
            let role = say(match user.role {
                Role::Host => ("主讲", "Host"),
                Role::Assistant => ("助教", "Assistant"),
                Role::Inspector => ("巡课", "Inspector"),
                Role::Viewer => ("学员", "Viewer"),
            });
            listing.add(user.user_no, &user.nickname, vec![lesson.time(event.at), role, text])?;
        }
    }
}

pub async fn attendance(lesson: &Lesson<'_>) -> Result<Listing, ApiError> {
    let titles = [
        STATE,
        ("时长（秒）", "Seconds"),
        ("进入次数", "Visits"),
        ("首次进入", "First arrival"),
        ("最后离开", "Last departure"),
    ];
    let (store, mut listing) = (&lesson.app.store, Listing::new(&titles, &[1, 2]));
    for row in store.attendance(lesson.no, lesson.id, lesson.until, ALL).await?.rows {
        let cells = vec![
            say(("出席", "Present")),
            row.seconds.to_string(),
            row.visits.to_string(),
            lesson.time(row.first_at),
            row.last_at.map(|at| lesson.time(at)).unwrap_or_default(),
        ];
        listing.add(row.user_no, &row.nickname, cells)?;
    }
    for Person { user_no, nickname, .. } in store.absentees(lesson.no, lesson.id, ALL).await?.rows {
        listing.add(user_no, &nickname, vec![say(ABSENT), "0".into(), "0".into()])?;
    }
    Ok(listing)
}

pub async fn signs(lesson: &Lesson<'_>) -> Result<Listing, ApiError> {
    let titles = [("第几次签到", "Roll call"), ("发起时间", "Called at"), STATE, TIME];
    let (store, mut listing) = (&lesson.app.store, Listing::new(&titles, &[0]));
    let calls = store.roll_calls(lesson.no, lesson.id, ALL).await?.rows;
    for (index, call) in calls.into_iter().rev().enumerate() {
        let cells = |state: (&str, &str), at: String| {
            vec![(index + 1).to_string(), lesson.time(call.started_at), say(state), at]
        };
        for row in store.sign_ins(lesson.no, lesson.id, Some(call.sign_id), ALL).await?.rows {
            let cells = cells(("已签到", "Signed"), lesson.time(row.at));
            listing.add(row.user_no, &row.nickname, cells)?;
        }
        let missing = store.unanswered(lesson.no, call.sign_id, ALL).await?.rows;
        for Unanswered { person, in_room } in missing {
            let state = if in_room {
                ("未签到", "No answer")
            } else {
                ("不在直播间", "Not in the room")
            };
            listing.add(person.user_no, &person.nickname, cells(state, String::new()))?;
        }
    }
    Ok(listing)
}

pub async fn scores(lesson: &Lesson<'_>) -> Result<Listing, ApiError> {
    let titles = [
        ("标题", "Title"),
        TIME,
        ("得分", "Score"),
        ("满分", "Full marks"),
        ("待批改", "Not yet marked"),
    ];
    let (store, mut listing) = (&lesson.app.store, Listing::new(&titles, &[2, 3, 4]));
    let rounds = lesson.rounds().await?;
    for place in 1..=rounds.iter().map(|round| round.item_count).max().unwrap_or(0) {
        let answer = say((&format!("第 {place} 题作答"), &format!("Answer {place}")));
        let points = say((&format!("第 {place} 题得分"), &format!("Points {place}")));
        listing.titles.extend([answer, points]);
        listing.numbers.push(listing.titles.len() - 1);
    }
    for head in rounds {
        let found = store.round(lesson.no, head.job_id, Some(lesson.id)).await?;
        let Some((round, _)) = found else { continue };
        let figure = |number: Option<u32>| {
            number
                .filter(|_| head.kind != JobKind::Poll)
                .map(|it| it.to_string())
                .unwrap_or_default()
        };
        for submission in store.submissions(&head, false, ALL).await? {
            let mut cells = vec![head.title.clone(), lesson.time(submission.at)];
            let totals = [submission.score(), head.points, submission.unmarked()];
            cells.extend(totals.map(Some).map(figure));
            for item in round.items.iter() {
                let mut answers = submission.answers.iter();
                cells.extend(match answers.find(|it| it.given.item_id == item.asked.item_id) {
                    Some(answer) => [written(item, answer), figure(answer.points)],
                    None => [String::new(), figure(Some(0))],
                });
            }
            listing.add(submission.user_no, &submission.nickname, cells)?;
        }
    }
    Ok(listing)
}

/// Choices are letters, as in a question sheet.
fn written(item: &JobItem, answer: &MarkedAnswer) -> String {
    let Some(choices) = &answer.given.choices else {
        return answer.given.text.clone().unwrap_or_default();
    };
    let options = ('A'..).zip(&item.asked.options).zip(0..);
    let chosen = options.filter(|(_, index)| choices.contains(index)).map(|(option, _)| option);
    match item.asked.kind {
        JobItemKind::Boolean => chosen.map(|(_, text)| text.as_str()).collect(),
        _ => chosen.map(|(letter, _)| letter).collect(),
    }
}
