//! The changes that consolidation tries: moving a bolt, and switching servers off and on.

use crate::core::model::{NodeIndex, ServerIndex};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bolt {
    pub app: usize,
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
#[derive(Default)]
pub(super) struct Change {
    pub closed: Vec<ServerIndex>,
    pub opened: Vec<ServerIndex>,
}
