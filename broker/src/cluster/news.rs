//! What one node has changed that the others hold in memory.

use std::sync::atomic::Ordering;
use std::time::Duration;

use futures_util::future::join_all;
use lectern_rooms::UserNo;
use lectern_storage::LoginId;
use lectern_storage::school::gate::Touched;
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use super::calls::Call;
use super::letter::Letter;
use super::term::Term;
use crate::{Broker, Happening, unavailable, upkeep};

/// A node that is slower is probably dead, and then all is checked again.
const HEARD_WITHIN: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum News {
    Happened(Happening),
    LoginEnded(UserNo, LoginId),
    DevicesOut(UserNo),
    Gate(Touched),
    /// Some news could not be told.
    Doubt,
}

impl Term {
    /// Returns once every other node has had all that was sent to it.
    pub async fn wait_for_others(&self) {
        let others = self.others();
        let asked = others.iter().map(|member| member.call::<()>(&Call::Nothing));
        _ = timeout(HEARD_WITHIN, join_all(asked)).await;
    }
}

impl Broker {
    pub(crate) fn tell_others(&self, news: News) {
        let Some(cluster) = &self.0.cluster else { return };
        let Ok(term) = cluster.term() else { return cluster.untold.store(true, Ordering::SeqCst) };
        term.others().iter().for_each(|member| member.send(Letter::News(news)));
        term.told.fetch_add(1, Ordering::SeqCst);
    }

    /// Runs `work`, and then waits until the other nodes have any news that it caused. So a ban, a
    /// sign-out or a purchase holds on all of them by the time that it is answered.
    pub async fn everywhere<T>(&self, work: impl Future<Output = T>) -> T {
        let term = self.term().ok();
        let told = || term.as_ref().map(|term| term.told.load(Ordering::SeqCst));
        let (before, outcome) = (told(), work.await);
        if let Some(term) = term.as_ref().filter(|_| told() != before) {
            term.wait_for_others().await;
        }
        outcome
    }

    pub(super) fn hear(&self, news: News) {
        match news {
            News::Happened(happening) => self.announce_here(happening),
            News::LoginEnded(user_no, login) => self.0.roster.close_login(user_no, login),
            News::DevicesOut(owner) => {
                let broker = self.clone();
                tokio::spawn(async move { broker.put_out_devices_here(owner).await });
            }
            News::Gate(touched) => self.0.store.gate_changed_elsewhere(touched),
            News::Doubt => self.doubt_rights(),
        }
    }

    /// News may have been lost, so what it would have changed is read from storage again.
    pub(super) fn doubt_rights(&self) {
        self.0.happenings.doubt_all();
        for (no, _) in self.0.directory.crowds() {
            self.0.store.gate_changed_elsewhere(Touched::Room(no));
        }
        let broker = self.clone();
        tokio::spawn(async move { upkeep::close_ended_logins(&broker).await.map_err(unavailable) });
    }
}
