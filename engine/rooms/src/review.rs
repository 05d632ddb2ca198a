//! Where a site reviews rooms, viewers are shown no name or description that staff have not read.

use serde::{Deserialize, Serialize};

use crate::info::check_length;
use crate::{Phrase, Refusal, RoomView, Status, Time};

const REASON_CHARACTERS: usize = 200;

/// For the room's staff only.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// When the room was last sent to review, or changed while it waited.
    pub submitted_at: Option<Time>,
    /// Why it stands rejected.
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// `None` approves.
    pub rejection: Option<String>,
    /// The `submitted_at` of what the reviewer read.
    pub read: Option<Time>,
}

impl Status {
    pub fn is_approved(self) -> bool {
        !matches!(self, Self::UnderReview | Self::AuditFailed)
    }
}

fn conflict(chinese: &'static str, english: &'static str) -> Refusal {
    Refusal::Review(Phrase::new(chinese, english))
}

impl RoomView {
    /// Gives a room that has just been made or changed the status that follows from that.
    pub(crate) fn follow_edit(
        &mut self,
        before: &Self,
        reviewed: bool,
        now: Time,
    ) -> Result<(), Refusal> {
        let reworded = (&self.name, &self.description) != (&before.name, &before.description);
        match self.status {
            Status::Broadcasting if reviewed && reworded => {
                return Err(conflict(
                    "名称和简介修改后需重新审核，请在直播结束后再修改",
                    "A new name or description needs review. Change it after the broadcast.",
                ));
            }
            status if reviewed && (reworded || !status.is_approved()) => {
                // Two versions must differ in this, even within a millisecond.
                let next = self.review.submitted_at.map_or(now, |last| now.max(Time(last.0 + 1)));
                self.status = Status::UnderReview;
                self.review = Review { submitted_at: Some(next), reason: None };
            }
            status if !status.is_approved() => self.approve(),
            _ => {}
        }
        Ok(())
    }

    /// A rejection can be taken back, or given another reason.
    pub(crate) fn follow_verdict(&mut self, verdict: Verdict) -> Result<(), Refusal> {
        if self.status.is_approved() {
            return Err(conflict("此直播间已通过审核", "This room is approved already."));
        }
        if verdict.read.is_some_and(|read| Some(read) != self.review.submitted_at) {
            return Err(conflict(
                "讲师刚刚修改了此直播间，请重新查看后再审核",
                "The host has just changed this room. Read it again.",
            ));
        }
        let Some(reason) = verdict.rejection else {
            self.approve();
            return Ok(());
        };
        let reason = reason.trim();
        if reason.is_empty() || reason.contains(|c: char| c.is_control() && c != '\n') {
            return Err(Refusal::bad_request(
                "请填写驳回原因，且不能含有控制字符",
                "A rejection needs a reason, without control characters.",
            ));
        }
        check_length(reason, REASON_CHARACTERS, "驳回原因", "The reason")
            .map_err(Refusal::BadRequest)?;
        self.status = Status::AuditFailed;
        self.review.reason = Some(reason.to_owned());
        Ok(())
    }

    fn approve(&mut self) {
        self.status = Status::NotStarted;
        self.review.reason = None;
    }
}
