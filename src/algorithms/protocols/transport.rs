//! Reliable delivery over links that lose, duplicate and reorder frames.
//!
//! Each link runs selective-repeat ARQ on its own. A frame has a sequence number and is sent again
//! until it is acknowledged, and the receiver ignores a number that it has seen. So a message is
//! delivered exactly once, though not always in order. The sender chooses the whole route.

use super::local_view::LocalView;
use super::message::{Message, MessageSummary};
use super::sizes;
use crate::core::model::{Channel, ChannelIndex, Crossing, SiteIndex};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// A frame times out after this many times its transit time. It and its acknowledgement take two.
const TIMEOUT_FACTOR: f64 = 3.0;
/// The time that a site takes to process a frame.
const PROCESSING_S: f64 = 1e-4;
/// This keeps the clock finite, however slow a link the scenario has.
const MAX_TRANSIT_S: f64 = 1e9;

/// A message on its way along a route.
#[derive(Clone)]
pub(super) struct Packet {
    /// All copies of a packet share its message, which the first to reach the destination takes.
    pub message: Rc<RefCell<Option<Message>>>,
    pub summary: MessageSummary,
    route: Rc<[Crossing]>,
    links_crossed: usize,
    bytes: f64,
}

/// What crosses one link: a packet, or the acknowledgement of one.
#[derive(Clone)]
pub(super) struct Frame {
    pub link: ChannelIndex,
    pub from: SiteIndex,
    pub to: SiteIndex,
    pub sequence: u32,
    /// An acknowledgement has no packet.
    pub packet: Option<Packet>,
    pub transit_s: f64,
}

impl Frame {
    pub(super) fn bytes(&self) -> f64 {
        self.packet.as_ref().map_or(sizes::HEADER, |packet| packet.bytes)
    }

    /// An acknowledgement has no timeout, since it is not acknowledged in turn.
    pub(super) fn timeout_s(&self) -> Option<f64> {
        self.packet.is_some().then_some(TIMEOUT_FACTOR * self.transit_s)
    }
}

/// The state of one link at one of its ends.
#[derive(Default)]
struct Port {
    is_cut: bool,
    next_to_send: u32,
    unacknowledged: BTreeMap<u32, Frame>,
    /// Every frame with a lower sequence number has arrived.
    next_expected: u32,
    /// The frames beyond `next_expected` that have arrived.
    out_of_order: BTreeSet<u32>,
}

impl Port {
    fn has_received(&self, sequence: u32) -> bool {
        sequence < self.next_expected || self.out_of_order.contains(&sequence)
    }

    fn mark_received(&mut self, sequence: u32) {
        self.out_of_order.insert(sequence);
        while self.out_of_order.remove(&self.next_expected) {
            self.next_expected += 1;
        }
    }
}

/// One site's end of all its links.
#[derive(Default)]
pub(super) struct Transport {
    ports: BTreeMap<ChannelIndex, Port>,
    /// The run takes these frames and puts them on their links.
    pub outgoing: Vec<Frame>,
}

/// What an arriving frame turned out to be.
pub(super) enum Received {
    Ack,
    Duplicate,
    /// A packet for another site, which has been sent on.
    Forwarded,
    Message(Message),
}

fn transit_s(Channel { bps, latency_s, .. }: Channel, bytes: f64) -> f64 {
    (PROCESSING_S + latency_s + 8.0 * bytes / bps).min(MAX_TRANSIT_S)
}

impl Transport {
    pub(super) fn send(&mut self, view: LocalView, message: Message) {
        let route = view.route_to(message.to).into();
        let bytes = message.bytes();
        let summary = message.summary();
        let message = Rc::new(RefCell::new(Some(message)));
        self.forward(view, Packet { message, summary, route, links_crossed: 0, bytes });
    }

    /// Sends a packet over the next link of its route. It is dropped if there is none, or that is cut.
    fn forward(&mut self, view: LocalView, packet: Packet) {
        let Some(&crossing) = packet.route.get(packet.links_crossed) else { return };
        let Some((link, channel)) = view.link(crossing.channel) else { return };
        let port = self.ports.entry(link).or_default();
        if port.is_cut {
            return;
        }
        let frame = Frame {
            link,
            from: crossing.from,
            to: crossing.to,
            sequence: port.next_to_send,
            transit_s: transit_s(channel, packet.bytes),
            packet: Some(packet),
        };
        port.next_to_send += 1;
        port.unacknowledged.insert(frame.sequence, frame.clone());
        self.outgoing.push(frame);
    }

    pub(super) fn receive(&mut self, view: LocalView, frame: Frame) -> Received {
        let port = self.ports.entry(frame.link).or_default();
        let Some(mut packet) = frame.packet else {
            port.unacknowledged.remove(&frame.sequence);
            return Received::Ack;
        };
        // A duplicate is acknowledged too, since the first acknowledgement may have been lost.
        let link = view.link(packet.route[packet.links_crossed].channel);
        self.outgoing.push(Frame {
            from: frame.to,
            to: frame.from,
            packet: None,
            transit_s: link.map_or(0.0, |(_, channel)| transit_s(channel, sizes::HEADER)),
            ..frame
        });
        if port.has_received(frame.sequence) {
            return Received::Duplicate;
        }
        port.mark_received(frame.sequence);
        packet.links_crossed += 1;
        if packet.links_crossed == packet.route.len() {
            return Received::Message(packet.message.take().expect("duplicates are ignored"));
        }
        self.forward(view, packet);
        Received::Forwarded
    }

    /// Sends a frame again unless it has been acknowledged, and returns whether it did.
    pub(super) fn retransmit(&mut self, link: ChannelIndex, sequence: u32) -> bool {
        let frame = self.ports.get(&link).and_then(|port| port.unacknowledged.get(&sequence));
        self.outgoing.extend(frame.cloned());
        frame.is_some()
    }

    /// Drops whatever was to cross a link that is cut. The homes start those attempts again.
    pub(super) fn close(&mut self, link: ChannelIndex) {
        self.ports.insert(link, Port { is_cut: true, ..Port::default() });
    }

    pub(super) fn unacknowledged(&self) -> impl Iterator<Item = &Frame> {
        self.ports.values().flat_map(|port| port.unacknowledged.values())
    }

    #[cfg(test)]
    pub(super) fn has_received(&self, frame: &Frame) -> bool {
        self.ports.get(&frame.link).is_some_and(|port| port.has_received(frame.sequence))
    }
}
