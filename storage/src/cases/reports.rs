use std::cmp::Reverse;
use std::collections::HashMap;

use lectern_rooms::{Cases, Complaint, Reported, RoomNo, Said, Seq, Time};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder};

use super::{stored, subject};
use crate::connect::Transaction;
use crate::entity::cases::{complaint, reported_message};
use crate::entity::{from_word, word};
use crate::insert::{Existing, insert};
use crate::search::steady;
use crate::{Result, Store};

pub struct OpenReport {
    pub message: Said,
    /// Oldest first.
    pub complaints: Vec<Complaint>,
}

impl Store {
    /// The most reported first, then the oldest.
    pub async fn open_reports(&self, no: RoomNo) -> Result<Vec<OpenReport>> {
        let mut reports = self.reported(no).await?;
        reports.retain(|report| !report.complaints.is_empty());
        reports.sort_by_key(|report| (Reverse(report.complaints.len()), report.message.seq));
        Ok(reports)
    }

    pub(super) async fn load_reports(&self, no: RoomNo, cases: &mut Cases) -> Result<()> {
        for OpenReport { message, complaints } in self.reported(no).await? {
            let reporters = complaints.iter().map(|complaint| complaint.by.user_no).collect();
            cases.reports.insert(message.seq, Reported { author: message.author, reporters });
        }
        Ok(())
    }

    /// With those that were dealt with, which have no complaints left.
    async fn reported(&self, no: RoomNo) -> Result<Vec<OpenReport>> {
        let of_room = reported_message::Column::RoomNo.eq(no.0);
        let messages = reported_message::Entity::find().filter(of_room).all(&self.reader).await?;
        if messages.is_empty() {
            return Ok(Vec::new());
        }
        let rows = (complaint::Entity::find().filter(complaint::Column::RoomNo.eq(no.0)))
            .order_by_asc(complaint::Column::At);
        let mut complaints = HashMap::<_, Vec<_>>::new();
        for row in steady(rows, &self.reader).all(&self.reader).await? {
            complaints.entry(row.seq).or_default().push(Complaint {
                by: subject(row.user_no, row.nickname),
                reason: from_word(&row.reason)?,
                note: row.note,
                at: Time(row.at),
            });
        }
        let reports = messages.into_iter().map(|row| OpenReport {
            complaints: complaints.remove(&row.seq).unwrap_or_default(),
            message: Said {
                seq: row.seq as Seq,
                at: Time(row.at),
                author: subject(row.author, row.nickname),
                text: row.text,
            },
        });
        Ok(reports.collect())
    }
}

pub(super) async fn open(db: &Transaction, no: RoomNo, said: &Said) -> Result<()> {
    let row = reported_message::Model {
        room_no: no.0,
        seq: stored(said.seq),
        at: said.at.0,
        author: said.author.user_no.0,
        nickname: said.author.nickname.to_string(),
        text: said.text.to_string(),
    };
    insert::<reported_message::ActiveModel>(db, vec![row], Existing::Replace).await
}

pub(super) fn complaint_row(
    no: RoomNo,
    target: Seq,
    Complaint { by, reason, note, at }: &Complaint,
) -> complaint::Model {
    complaint::Model {
        room_no: no.0,
        seq: stored(target),
        user_no: by.user_no.0,
        nickname: by.nickname.to_string(),
        reason: word(reason),
        note: note.clone(),
        at: at.0,
    }
}

pub(super) async fn close(db: &Transaction, no: RoomNo, target: Seq) -> Result<()> {
    (reported_message::Entity::update_many().col_expr(reported_message::Column::Text, "".into()))
        .filter(reported_message::Column::RoomNo.eq(no.0))
        .filter(reported_message::Column::Seq.eq(stored(target)))
        .exec(db)
        .await?;
    (complaint::Entity::delete_many().filter(complaint::Column::RoomNo.eq(no.0)))
        .filter(complaint::Column::Seq.eq(stored(target)))
        .exec(db)
        .await?;
    Ok(())
}

pub(super) async fn forget(db: &Transaction, no: RoomNo, target: Seq) -> Result<()> {
    reported_message::Entity::delete_by_id((no.0, stored(target))).exec(db).await?;
    Ok(())
}
