//! The log of moderation, deleted messages, reports and private messages.

mod acts;
mod hidden;
mod reports;
mod whispers;

use std::collections::BTreeMap;

pub(crate) use acts::end_kicks;
use lectern_rooms::{CaseRecord, Cases, RoomNo, Subject, UserNo};
pub use reports::OpenReport;
pub use whispers::ListedThread;
pub(crate) use whispers::{remove_whispers, unread_threads};

use crate::connect::Transaction;
use crate::entity::cases::{complaint, room_act, whisper, whisper_thread};
use crate::entity::room_event;
use crate::insert::{Existing, insert};
use crate::{Result, Store};

/// A whole class may write to its teacher, or report a message, at once.
#[derive(Default)]
pub(crate) struct CaseRows {
    acts: Vec<room_act::Model>,
    complaints: Vec<complaint::Model>,
    whispers: Vec<whisper::Model>,
    threads: BTreeMap<(RoomNo, UserNo), whisper_thread::Model>,
}

impl CaseRows {
    /// `unwritten` are the events of this transaction.
    pub async fn note(
        &mut self,
        db: &Transaction,
        unwritten: &mut [room_event::Model],
        no: RoomNo,
        record: &CaseRecord,
    ) -> Result<()> {
        match record {
            CaseRecord::Acted(entry) => {
                let row = acts::row(no, entry);
                match &row.matter {
                    // The next act of this transaction may be on the same matter, and must find it.
                    Some(matter) => {
                        acts::end_matter(db, no, matter).await?;
                        insert::<room_act::ActiveModel>(db, vec![row], Existing::Conflict).await?;
                    }
                    None => self.acts.push(row),
                }
            }
            CaseRecord::Undone { act_id } => acts::mark_undone(db, no, *act_id).await?,
            CaseRecord::Hidden { act_id, messages } => {
                hidden::hide(db, unwritten, no, *act_id, messages).await?;
            }
            CaseRecord::Restored { act_id, messages } => {
                hidden::restore(db, no, *act_id, messages).await?;
            }
            CaseRecord::ReportOpened(said) => reports::open(db, no, said).await?,
            CaseRecord::Complained { target, complaint } => {
                self.complaints.push(reports::complaint_row(no, *target, complaint));
            }
            CaseRecord::ReportClosed { target } => {
                self.complaints.retain(|row| (row.room_no, row.seq) != (no.0, stored(*target)));
                reports::close(db, no, *target).await?;
            }
            CaseRecord::ReportForgotten { target } => reports::forget(db, no, *target).await?,
            CaseRecord::Whispered(message) => self.whispers.push(whispers::row(no, message)),
            CaseRecord::Thread { user_no, thread } => {
                self.threads.insert((no, *user_no), whispers::thread_row(no, *user_no, thread));
            }
        }
        Ok(())
    }

    pub async fn write(self, db: &Transaction) -> Result<()> {
        insert::<room_act::ActiveModel>(db, self.acts, Existing::Conflict).await?;
        insert::<complaint::ActiveModel>(db, self.complaints, Existing::Replace).await?;
        insert::<whisper::ActiveModel>(db, self.whispers, Existing::Replace).await?;
        let threads = self.threads.into_values().collect();
        insert::<whisper_thread::ActiveModel>(db, threads, Existing::Replace).await
    }
}

impl Store {
    pub(crate) async fn load_cases(&self, no: RoomNo) -> Result<Cases> {
        let mut cases = Cases { last_act: self.last_act(no).await?, ..Cases::default() };
        self.load_reports(no, &mut cases).await?;
        self.load_threads(no, &mut cases).await?;
        Ok(cases)
    }
}

fn subject(user_no: i64, nickname: String) -> Subject {
    Subject { user_no: UserNo(user_no), nickname: nickname.into() }
}

/// A number that a client gave may be beyond any that is stored.
fn stored(number: u64) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}
