use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{ActId, Seq, SignId, Time};

/// What an accepted command answers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = AckFields)]
pub struct Ack {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = u64, required = false)]
    pub seq: Option<Seq>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = u32, required = false)]
    pub sign_id: Option<SignId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub until: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub question_id: Option<u32>,
    /// The line that it made in the log of moderation.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub act_id: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub held_id: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub decided: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub pin_id: Option<u32>,
}

impl Ack {
    pub(crate) fn logged(act_id: ActId) -> Self {
        Self { act_id: Some(act_id), ..Self::default() }
    }

    pub(crate) fn numbered(seq: Seq) -> Self {
        Self { seq: Some(seq), ..Self::default() }
    }
}
