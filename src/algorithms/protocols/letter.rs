//! What agents tell each other.

use super::errand::Errand;
use super::survey::{Answer, Question};
use crate::core::model::{App, SiteIndex};

/// Addresses, numbers and a checksum; a receipt has nothing else.
pub(super) const HEADER_BYTES: f64 = 32.0;

/// One attempt to place one application, which every letter names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Case {
    pub app: usize,
    pub attempt: u32,
    /// The site of the application's first sink.
    pub home: SiteIndex,
}

#[derive(Clone)]
pub(super) struct Letter {
    pub case: Case,
    pub from: SiteIndex,
    pub to: SiteIndex,
    pub body: Body,
}

#[derive(Clone)]
pub(super) enum Body {
    Ask(Question),
    Tell(Answer),
    Errand(Box<Errand>),
    /// Give up all earlier attempts, and say so.
    Forget,
    Forgotten,
}

/// What a letter is for, as an onlooker is told.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Ask,
    Tell,
    Choice,
    Reserve,
    Confirm,
    Release,
    Look,
    Offer,
    Reply,
    Handover,
    Report,
    Forget,
    Forgotten,
}

/// Of an application's description, at 8 bytes a number.
pub(super) fn described(app: &App) -> usize {
    24 * app.nodes.len() + 16 * app.streams.len()
}

impl Letter {
    pub(super) fn purpose(&self) -> Purpose {
        match &self.body {
            Body::Ask(_) => Purpose::Ask,
            Body::Tell(_) => Purpose::Tell,
            Body::Errand(errand) => errand.purpose(),
            Body::Forget => Purpose::Forget,
            Body::Forgotten => Purpose::Forgotten,
        }
    }

    pub(super) fn bytes(&self) -> f64 {
        HEADER_BYTES
            + match &self.body {
                Body::Ask(question) => question.bytes() as f64,
                Body::Tell(answer) => answer.bytes() as f64,
                Body::Errand(errand) => errand.bytes(),
                Body::Forget | Body::Forgotten => 0.0,
            }
    }
}
