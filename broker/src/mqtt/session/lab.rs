//! A connection's lab topics.

use lectern_rooms::Refusal;

use super::Session;
use crate::lab::{LabAnswer, LabCall, Membership, Opening};
use crate::mqtt::encode::{self, Acknowledgement};
use crate::mqtt::packet::{Filter, Publish, Qos, Reason, Receipt, Version};
use crate::peer::Lane;

impl Session {
    fn member(&mut self) -> &Membership {
        let (broker, peer) = (&self.enrolled.broker, &self.enrolled.peer);
        let opening = Opening { device: None, version: self.version, terms: self.terms };
        self.lab.get_or_insert_with(|| Membership::new(broker, self.room, peer, opening))
    }

    /// Nothing, for a connection that has not used the lab.
    pub(super) async fn tell_lab(&self, call: LabCall) -> LabAnswer {
        match &self.lab {
            Some(member) => member.tell(call).await,
            None => LabAnswer::default(),
        }
    }

    pub(super) fn is_device(&self) -> bool {
        self.lab.as_ref().is_some_and(|member| member.is_device())
    }

    pub(super) async fn publish_in_lab(&mut self, publish: Publish) -> Result<(), Reason> {
        let kind = Acknowledgement::of(publish.qos);
        let Err(refusal) = self.member().ask(LabCall::Publish(publish.clone())).await else {
            kind.inspect(|kind| self.acknowledge(*kind, publish.id, Reason::Success));
            return Ok(());
        };
        let (peer, reason) = (self.peer(), Reason::from(&refusal));
        if matches!(refusal, Refusal::Unavailable | Refusal::Outage(_)) {
            // Unacknowledged, the client will send it again.
            return Err(Reason::ServerBusy);
        }
        peer.refuse(None, Some(self.room), &refusal);
        let told = peer.hears(Lane::Private)
            || self.version == Version::V5 && publish.qos != Qos::AtMostOnce;
        if !told && !matches!(refusal, Refusal::Muted { .. }) {
            return Err(reason);
        }
        let Some(kind) = kind else { return Ok(()) };
        let cause = format!("{}: {}", refusal.word(), refusal.phrase().text(peer.lang));
        match encode::acknowledge_with_cause(kind, publish.id, reason, &cause) {
            packet if self.terms.wants_reason_strings && peer.wire.takes(&packet) => {
                peer.send_frame(packet);
            }
            _ => self.acknowledge(kind, publish.id, reason),
        }
        Ok(())
    }

    pub(super) async fn subscribe_in_lab(&mut self, filter: &Filter) -> Result<Qos, Reason> {
        let subscribed = self.member().ask(LabCall::Subscribe(filter.clone())).await;
        subscribed.map(|_| filter.qos).map_err(|refusal| {
            self.peer().refuse(None, Some(self.room), &refusal);
            match Reason::from(&refusal) {
                Reason::ServerBusy => Reason::ImplementationSpecificError,
                reason => reason,
            }
        })
    }

    /// Returns whether it answered a message. If not, the lab may have closed in between.
    pub(super) async fn take_receipt(&self, id: u16, receipt: Receipt) -> Result<bool, Reason> {
        // Room topics are sent at QoS 0, so outside the lab there is nothing to acknowledge.
        let member = self.lab.as_ref().ok_or(Reason::ProtocolError)?;
        let known = member.tell(LabCall::Acknowledge(id, receipt)).await.yes;
        if receipt == Receipt::Received {
            let reason = if known { Reason::Success } else { Reason::PacketIdNotFound };
            self.acknowledge(Acknowledgement::PubRel, id, reason);
        }
        member.tell(LabCall::Flush).await;
        Ok(known)
    }
}
