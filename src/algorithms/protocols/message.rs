//! The messages that agents send each other.

use super::cost_tables::{CostQuery, CostReply};
use super::operations::Operation;
use super::request::{Phase, Request};
use super::reservations::AttemptId;
use super::sizes;
use crate::core::model::SiteIndex;

pub(super) struct Message {
    pub attempt: AttemptId,
    pub from: SiteIndex,
    /// The final destination, which may be several links away.
    pub to: SiteIndex,
    pub payload: Payload,
}

pub(super) enum Payload {
    CostQuery(CostQuery),
    CostReply(CostReply),
    Request(Box<Request>),
    /// Tells a site to release everything of the application's earlier attempts.
    Abort,
    /// Tells the home that a site has done so.
    Aborted,
}

/// What a message is for, as it is described to a person who watches the run. A request has the
/// kind of its next operation, or else of its phase.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum MessageKind {
    CostQuery,
    CostReply,
    ChooseServer,
    Reserve,
    Confirm,
    Release,
    FindMove,
    Offer,
    OfferReply,
    Handover,
    Report,
    Abort,
    Aborted,
}

/// What is shown of a message while it travels.
#[derive(Debug, Clone, Copy)]
pub(crate) struct MessageSummary {
    pub app: usize,
    pub kind: MessageKind,
    pub destination: SiteIndex,
}

impl Message {
    pub(super) fn summary(&self) -> MessageSummary {
        MessageSummary { app: self.attempt.app, kind: self.kind(), destination: self.to }
    }

    fn kind(&self) -> MessageKind {
        match &self.payload {
            Payload::CostQuery(_) => MessageKind::CostQuery,
            Payload::CostReply(_) => MessageKind::CostReply,
            Payload::Request(request) => kind_of_request(request),
            Payload::Abort => MessageKind::Abort,
            Payload::Aborted => MessageKind::Aborted,
        }
    }

    pub(super) fn bytes(&self) -> f64 {
        let payload = match &self.payload {
            Payload::CostQuery(query) => query.bytes() as f64,
            Payload::CostReply(reply) => reply.bytes() as f64,
            Payload::Request(request) => request.bytes(),
            Payload::Abort | Payload::Aborted => 0.0,
        };
        sizes::HEADER + payload
    }
}

fn kind_of_request(request: &Request) -> MessageKind {
    match request.operations.first() {
        Some(Operation::Reserve) => MessageKind::Reserve,
        Some(Operation::Confirm) => MessageKind::Confirm,
        Some(Operation::Release) => MessageKind::Release,
        None => match request.phase {
            Phase::ChooseServer | Phase::CheckChoice | Phase::Started => MessageKind::ChooseServer,
            Phase::FindMove(_) => MessageKind::FindMove,
            Phase::Offer(_) => MessageKind::Offer,
            Phase::OfferReply(..) => MessageKind::OfferReply,
            Phase::Handover(..) => MessageKind::Handover,
            Phase::Done | Phase::Failed(..) => MessageKind::Report,
        },
    }
}
