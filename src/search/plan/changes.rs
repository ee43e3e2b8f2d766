//! The changes that the plan's search tries: moving a bolt, and switching servers off and on.

use crate::core::model::{NodeIndex, ServerIndex};
use crate::search::encoding;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Bolt {
    pub app: usize,
    #[serde(with = "encoding")]
    pub node: NodeIndex,
}

/// One bolt's part in a move.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub bolt: Bolt,
    pub from: ServerIndex,
    pub to: ServerIndex,
}

/// The servers that are switched off, and those that are switched on.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Change {
    #[serde(with = "encoding")]
    pub closed: Vec<ServerIndex>,
    #[serde(with = "encoding")]
    pub opened: Vec<ServerIndex>,
}
