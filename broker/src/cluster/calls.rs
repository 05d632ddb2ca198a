//! A question to another node, and its answer.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use futures_util::future::join_all;
use lectern_rooms::{Refusal, RoomNo};
use lectern_storage::{LoginId, survive};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::allowances::Draw;
use super::letter::{Json, Letter};
use super::member::Member;
use super::{NodeId, Query};
use crate::Broker;

#[derive(Serialize, Deserialize)]
pub(super) enum Call {
    Room(RoomNo, Query),
    Take(Draw),
    GiveBack(Draw),
    SeatedLogins,
    Drain(bool),
    /// Its answer shows that all earlier letters have arrived.
    Nothing,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Miss {
    /// The room runs elsewhere, and nothing was done.
    NotHere,
    /// The node is gone, and it is not known what it did.
    Lost,
    Refused(Refusal),
}

impl From<Refusal> for Miss {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Member {
    pub async fn call<T: DeserializeOwned>(&self, call: &Call) -> Result<T, Miss> {
        let (call, number, (caller, answer)) =
            (Json::of(call)?, self.next_number(), oneshot::channel());
        self.calls.insert(number, caller);
        self.send(Letter::Call(number, call));
        tokio::select! {
            biased;
            answer = answer => Ok(answer.unwrap_or(Err(Miss::Lost))?.read()?),
            () = self.gone() => Err(Miss::Lost),
        }
    }
}

pub(super) fn answer(broker: &Broker, caller: &Arc<Member>, number: u64, call: Json) {
    let (broker, caller) = (broker.clone(), caller.clone());
    tokio::spawn(async move {
        let answer = survive(serve(&broker, call)).await;
        caller.send(Letter::Answer(number, answer.unwrap_or(Err(Refusal::Unavailable.into()))));
    });
}

async fn serve(broker: &Broker, call: Json) -> Result<Json, Miss> {
    let cluster = broker.0.cluster.as_ref().ok_or(Miss::NotHere)?;
    Ok(match call.read()? {
        Call::Room(no, query) => return Box::pin(query.answer(broker, no)).await,
        Call::Take(draw) => Json::of(&cluster.allowances.take(draw)?),
        Call::GiveBack(draw) => Json::of(&cluster.allowances.give_back(draw)),
        Call::SeatedLogins => Json::of(&broker.seats_here()),
        Call::Drain(true) => Json::of(&broker.give_up_rooms().await),
        Call::Drain(false) => {
            cluster.draining.store(false, Ordering::SeqCst);
            Json::of(&super::reports::send(broker, &*cluster.term()?).await)
        }
        Call::Nothing => Json::of(&()),
    }?)
}

impl Broker {
    /// Returns once the node's rooms are free to move. `false` puts it back to work.
    pub async fn drain(&self, node: NodeId, drain: bool) -> Result<(), Refusal> {
        let member = self.term()?.member(node).ok_or(Refusal::Unavailable)?;
        member.call(&Call::Drain(drain)).await.map_err(|_| Refusal::Unavailable)
    }

    /// A node that is lost meanwhile has no connections.
    pub(crate) async fn seats_elsewhere(&self) -> Vec<(LoginId, RoomNo)> {
        let others = self.term().map(|term| term.others()).unwrap_or_default();
        let asked = others.iter().map(|member| member.call::<Vec<_>>(&Call::SeatedLogins));
        join_all(asked).await.into_iter().flatten().flatten().collect()
    }
}
