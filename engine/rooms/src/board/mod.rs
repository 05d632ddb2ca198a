//! Slides and whiteboard. A board is the steps that made it, so it can be shown as it was at any
//! moment: to a viewer whose video is behind, and in a replay.

mod marks;
mod sheet;

use std::collections::HashMap;
use std::sync::Arc;

pub use marks::{BoardColor, BoardInk, BoardMark, BoardPage, BoardTool, BoardTrail};
use serde::{Deserialize, Serialize};
pub(crate) use sheet::Sheet;
use sheet::Use;
use utoipa::ToSchema;

use crate::{BroadcastId, Phrase, Refusal, RoomInfo, Seq, Time, UserNo};

const MOST_TURNS: usize = 5_000;
const MOST_OF_PAGE: Use = Use { steps: 5_000, points: 100_000 };
const MOST_OF_BOARD: Use = Use { steps: 50_000, points: 2_000_000 };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PenHolder {
    pub user_no: UserNo,
    pub nickname: String,
}

/// A mark is named by the number of the step that drew it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum BoardChange {
    Shown {
        page: BoardPage,
        /// The number of the page's first mark. Whoever has heard every event since has them all.
        #[schema(value_type = Option<u64>, required)]
        first_mark: Option<Seq>,
    },
    Closed,
    Drawn {
        page: BoardPage,
        by: UserNo,
        mark: BoardMark,
    },
    Erased {
        page: BoardPage,
        by: UserNo,
        #[schema(value_type = Vec<u64>)]
        marks: Vec<Seq>,
    },
    /// Takes back step `target`: its mark goes, or the marks that it erased return.
    Undone {
        page: BoardPage,
        by: UserNo,
        #[schema(value_type = u64)]
        target: Seq,
    },
    Pen {
        #[schema(required)]
        holder: Option<PenHolder>,
    },
}

/// Steps that are fetched together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardLane {
    Turns,
    Page(BoardPage),
    Pen,
}

impl BoardChange {
    pub fn lane(&self) -> BoardLane {
        match self {
            Self::Shown { .. } | Self::Closed => BoardLane::Turns,
            Self::Drawn { page, .. } | Self::Erased { page, .. } | Self::Undone { page, .. } => {
                BoardLane::Page(*page)
            }
            Self::Pen { .. } => BoardLane::Pen,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct BoardStep {
    #[schema(value_type = u64)]
    pub seq: Seq,
    pub at: Time,
    #[schema(value_type = u32)]
    pub broadcast_id: BroadcastId,
    pub change: BoardChange,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BoardRecord {
    Step(Arc<BoardStep>),
    /// The class is over. Its steps stay in storage, for replays.
    Ended,
}

/// What a snapshot says of the board. The marks are fetched.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BoardView {
    #[schema(value_type = u32)]
    pub broadcast_id: BroadcastId,
    /// The room's latest number. Later steps come as events.
    #[schema(value_type = u64)]
    pub seq: Seq,
    /// The last `shown` or `closed`.
    #[schema(required)]
    pub turn: Option<BoardStep>,
    #[schema(required)]
    pub holder: Option<PenHolder>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    turns: Vec<Arc<BoardStep>>,
    /// Every page that has been shown.
    sheets: HashMap<BoardPage, Sheet>,
    holder: Option<PenHolder>,
    used: Use,
}

impl Board {
    /// Between classes the board is the next one's, so that it can be prepared.
    pub fn broadcast_of(info: &RoomInfo) -> BroadcastId {
        info.on_air().unwrap_or_else(|| info.view.broadcast_id.unwrap_or(0) + 1)
    }

    pub fn apply(&mut self, record: &BoardRecord) {
        let BoardRecord::Step(step) = record else { return *self = Self::default() };
        self.used.add(&step.change);
        match &step.change {
            BoardChange::Shown { page, .. } => _ = self.sheets.entry(*page).or_default(),
            BoardChange::Pen { holder } => self.holder.clone_from(holder),
            _ => {}
        }
        match step.change.lane() {
            BoardLane::Turns => self.turns.push(step.clone()),
            BoardLane::Page(page) => self.sheets.entry(page).or_default().apply(step),
            BoardLane::Pen => {}
        }
    }

    /// The steps of a page, or else the turns of the pages, oldest first.
    pub fn steps(&self, page: Option<BoardPage>) -> &[Arc<BoardStep>] {
        match page {
            Some(page) => self.sheets.get(&page).map_or(&[], Sheet::steps),
            None => &self.turns,
        }
    }

    pub fn page(&self) -> Option<BoardPage> {
        match self.turns.last()?.change {
            BoardChange::Shown { page, .. } => Some(page),
            _ => None,
        }
    }

    pub fn holder(&self) -> Option<&PenHolder> {
        self.holder.as_ref()
    }

    pub(crate) fn sheet(&self, page: BoardPage) -> Option<&Sheet> {
        self.sheets.get(&page)
    }

    /// Not asked of what takes away, so that a full board can still be wiped and closed.
    pub(crate) fn check_space(&self, change: &BoardChange) -> Result<(), Refusal> {
        let lane = change.lane();
        let sheet = if let BoardLane::Page(page) = lane { self.sheet(page) } else { None };
        let (chinese, english) = if lane == BoardLane::Turns {
            if self.turns.len() < MOST_TURNS {
                return Ok(());
            }
            ("一场直播最多翻页 5,000 次", "A class may turn pages at most 5,000 times.")
        } else if !self.used.fits(change, MOST_OF_BOARD) {
            ("本场直播的白板已写满", "The board of this class is full.")
        } else if sheet.is_some_and(|sheet| !sheet.used().fits(change, MOST_OF_PAGE)) {
            ("这一页已写满，请换一页", "This page is full. Turn to another.")
        } else {
            return Ok(());
        };
        Err(Refusal::BoardFull(Phrase::new(chinese, english)))
    }
}
