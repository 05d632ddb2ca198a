//! What the server's own video tasks ask of a room and tell it.

use lectern_rooms::{
    Actor, Output, RecordingFault, Refusal, RoomNo, RoomView, StageStream, UserNo,
};

use crate::cluster::{Query, WholeRoom};
use crate::{Broker, now};

impl Broker {
    /// The room and its host, for tasks that act on nobody's request.
    pub async fn room(&self, no: RoomNo) -> Result<(RoomView, Actor), Refusal> {
        let view = match self.elsewhere::<WholeRoom>(no, || Query::Room).await? {
            Some(room) => room.into(),
            None => self.ask(no, |room| Ok(room.info().view.clone())).await?,
        };
        let nickname = view.lecturer_name.as_str().into();
        let host = Actor { nickname, ..Actor::nameless(view.lecturer_user_no) };
        Ok((view, host))
    }

    /// What the room was last told is live.
    pub async fn stage(&self, no: RoomNo) -> Result<Vec<StageStream>, Refusal> {
        match self.elsewhere(no, || Query::Stage).await? {
            Some(streams) => Ok(streams),
            None => self.ask(no, |room| Ok(room.stage().to_vec())).await,
        }
    }

    /// Tells the room what is live, for its snapshots and its `stage` notice. The answer is the
    /// room as it stands, and whose sound must reach nobody.
    pub async fn set_stage(
        &self,
        no: RoomNo,
        streams: Vec<StageStream>,
        output: Output,
    ) -> Result<(RoomView, Vec<UserNo>), Refusal> {
        self.ask(no, move |room| {
            room.set_stage(streams, output, now());
            Ok((room.info().view.clone(), room.silenced(now())))
        })
        .await
    }

    pub async fn set_recording_fault(
        &self,
        no: RoomNo,
        fault: Option<RecordingFault>,
    ) -> Result<(), Refusal> {
        self.ask(no, move |room| {
            room.set_recording_fault(fault, now());
            Ok(())
        })
        .await
    }
}
