//! Questions and their votes.

use std::collections::BTreeMap;

use lectern_rooms::{
    BroadcastId, Ledger, Question, QuestionId, QuestionRecord, QuestionStatus, RoomNo, Time, UserNo,
};
use sea_orm::{
    ActiveValue, ColumnTrait, DbErr, DeleteMany, EntityTrait, PaginatorTrait, QueryFilter,
    QueryOrder, QuerySelect, Select,
};
use serde_json::json;

use crate::connect::Transaction;
use crate::entity::questions::{question, question_vote};
use crate::entity::{from_word, word};
use crate::insert::{Existing, insert};
use crate::padding::padded;
use crate::search::steady;
use crate::{Page, Paged, ROWS_PER_STATEMENT, Result, Store};

fn asked_in(no: RoomNo, broadcast_id: BroadcastId) -> Select<question::Entity> {
    (question::Entity::find().filter(question::Column::RoomNo.eq(no.0)))
        .filter(question::Column::BroadcastId.eq(i64::from(broadcast_id)))
        .filter(question::Column::Json.is_not_null())
}

fn from_row(row: question::Model) -> Result<Question> {
    let (nickname, text): (String, String) = serde_json::from_str(&row.json.unwrap_or_default())
        .map_err(|error| DbErr::Json(error.to_string()))?;
    Ok(Question {
        question_id: row.question_id as QuestionId,
        user_no: UserNo(row.user_no),
        nickname: nickname.into(),
        text: text.into(),
        at: Time(row.at),
        votes: row.votes as u32,
        status: from_word(&row.status)?,
    })
}

impl Store {
    /// Most votes first, then oldest first.
    pub async fn questions(
        &self,
        no: RoomNo,
        broadcast_id: BroadcastId,
        page: Page,
    ) -> Result<Paged<Question>> {
        let total = asked_in(no, broadcast_id).count(&self.reader).await?;
        let in_order = (asked_in(no, broadcast_id).order_by_desc(question::Column::Votes))
            .order_by_asc(question::Column::QuestionId);
        let rows = in_order.offset(page.offset).limit(page.size).all(&self.reader).await?;
        Ok(Paged { rows: rows.into_iter().map(from_row).collect::<Result<_>>()?, total })
    }

    pub(crate) async fn load_questions(&self, no: RoomNo, ledger: &mut Ledger) -> Result<()> {
        let Some(broadcast_id) = ledger.info.view.broadcast_id else { return Ok(()) };
        let newest = (question::Entity::find().filter(question::Column::RoomNo.eq(no.0)))
            .order_by_desc(question::Column::QuestionId);
        let Some(newest) = newest.one(&self.reader).await? else { return Ok(()) };
        let queue = &mut ledger.questions;
        queue.last_id = newest.question_id as QuestionId;
        for row in steady(asked_in(no, broadcast_id), &self.reader).all(&self.reader).await? {
            queue.add(from_row(row)?);
        }
        let Some(oldest) = queue.all().next().map(|it| it.question_id) else { return Ok(()) };
        let votes = (question_vote::Entity::find().filter(question_vote::Column::RoomNo.eq(no.0)))
            .filter(question_vote::Column::QuestionId.gte(i64::from(oldest)));
        for vote in votes.all(&self.reader).await? {
            queue.set_vote(vote.question_id as QuestionId, UserNo(vote.user_no), true);
        }
        Ok(())
    }
}

/// Where one question has ended up.
#[derive(Default)]
struct Change {
    count: Option<u32>,
    status: Option<QuestionStatus>,
    removed: bool,
    /// Each vote's time, or none if it was taken back.
    votes: BTreeMap<i64, Option<Time>>,
}

/// What one transaction changes. A thousand votes for a question update its row once.
#[derive(Default)]
pub(crate) struct QuestionWrites {
    asked: Vec<question::Model>,
    changes: BTreeMap<(i64, i64), Change>,
}

impl QuestionWrites {
    pub fn note(&mut self, RoomNo(room_no): RoomNo, record: &QuestionRecord) {
        match *record {
            QuestionRecord::Asked { broadcast_id, ref question } => {
                self.asked.push(question::Model {
                    room_no,
                    question_id: question.question_id.into(),
                    broadcast_id: broadcast_id.into(),
                    user_no: question.user_no.0,
                    json: Some(json!([&*question.nickname, &*question.text]).to_string()),
                    status: word(question.status),
                    votes: question.votes.into(),
                    at: question.at.0,
                });
            }
            QuestionRecord::Voted { question_id, user_no, at, votes } => {
                let change = self.change(room_no, question_id);
                change.count = Some(votes);
                change.votes.insert(user_no.0, at);
            }
            QuestionRecord::Marked { question_id, status } => {
                self.change(room_no, question_id).status = Some(status);
            }
            QuestionRecord::Removed(question_id) => {
                self.change(room_no, question_id).removed = true;
            }
            QuestionRecord::Cleared => {}
        }
    }

    fn change(&mut self, room_no: i64, question_id: QuestionId) -> &mut Change {
        self.changes.entry((room_no, question_id.into())).or_default()
    }

    pub async fn write(self, db: &Transaction) -> Result<()> {
        insert::<question::ActiveModel>(db, self.asked, Existing::Conflict).await?;
        let mut cast = Vec::new();
        for ((room_no, question_id), change) in self.changes {
            let mut row = <question::ActiveModel as Default>::default();
            if let Some(count) = change.count {
                row.votes = ActiveValue::Set(count.into());
            }
            if let Some(status) = change.status {
                row.status = ActiveValue::Set(word(status));
            }
            if change.removed {
                row.json = ActiveValue::Set(None);
            }
            (question::Entity::update_many().set(row).filter(question::Column::RoomNo.eq(room_no)))
                .filter(question::Column::QuestionId.eq(question_id))
                .exec(db)
                .await?;
            if change.removed {
                delete_votes(room_no, question_id).exec(db).await?;
                continue;
            }
            let mut taken_back = Vec::new();
            for (user_no, at) in change.votes {
                match at {
                    Some(Time(at)) => {
                        cast.push(question_vote::Model { room_no, question_id, user_no, at });
                    }
                    None => taken_back.push(user_no),
                }
            }
            for users in taken_back.chunks(ROWS_PER_STATEMENT) {
                let theirs = question_vote::Column::UserNo.is_in(padded(users));
                delete_votes(room_no, question_id).filter(theirs).exec(db).await?;
            }
        }
        insert::<question_vote::ActiveModel>(db, cast, Existing::Replace).await
    }
}

fn delete_votes(room_no: i64, question_id: i64) -> DeleteMany<question_vote::Entity> {
    (question_vote::Entity::delete_many().filter(question_vote::Column::RoomNo.eq(room_no)))
        .filter(question_vote::Column::QuestionId.eq(question_id))
}
