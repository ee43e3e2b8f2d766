//! A site's agent: what it remembers, and how it takes in what arrives.

use super::Conduct;
use super::home::Home;
use super::ledger::Ledger;
use super::letter::{Body, Case, Letter};
use super::local::Local;
use super::post::{Frame, Post, Received};
use super::survey::{KnownCost, Tables};
use crate::core::model::{ChannelIndex, NodeIndex, Obstacle, Resource, ServerIndex, SiteIndex};
use std::collections::{BTreeMap, VecDeque};

pub(super) struct Agent {
    pub conduct: Conduct,
    pub post: Post,
    pub ledger: Ledger,
    pub home: Home,
    /// The latest from each home, which surveys for one application at a time.
    pub tables: BTreeMap<SiteIndex, Tables>,
    /// For each application, the attempts below this are given up.
    forgotten: BTreeMap<usize, u32>,
}

/// One spell of an agent's work: what it can see, and what comes of it.
pub(super) struct Turn<'n> {
    pub local: Local<'n>,
    pub now_s: f64,
    pub notes: Vec<(usize, Note)>,
    /// It wants to be woken after this long, to try a case again.
    pub alarm: Option<(f64, Case)>,
    letters: VecDeque<Letter>,
}

/// What an onlooker learns about an application. No agent reads these.
#[derive(Debug, Clone)]
pub(crate) enum Note {
    Reserved { bolt: NodeIndex, server: ServerIndex },
    Refused(Obstacle),
    Started,
    Moved { bolts: Vec<NodeIndex>, from: ServerIndex, to: ServerIndex },
    TriesAgain,
    Settled,
    Rejected(Obstacle),
    Withdrawn,
}

/// What an agent knows, for an onlooker.
pub(crate) struct Knowledge {
    /// Each with how much is in use, and how much is reserved.
    pub resources: Vec<(Resource, f64, f64)>,
    pub hops: Vec<(SiteIndex, f32)>,
    pub costs: Vec<KnownCost>,
    /// The applications that it has still to place, the present one first.
    pub waiting: Vec<usize>,
    pub unanswered: usize,
}

impl<'n> Turn<'n> {
    pub(super) fn new(local: Local<'n>, now_s: f64) -> Self {
        Self { local, now_s, notes: Vec::new(), alarm: None, letters: VecDeque::new() }
    }

    pub(super) fn send(&mut self, case: Case, to: SiteIndex, body: Body) {
        self.letters.push_back(Letter { case, from: self.local.site(), to, body });
    }

    pub(super) fn note(&mut self, case: Case, note: Note) {
        self.notes.push((case.app, note));
    }
}

impl Agent {
    pub(super) fn new(conduct: Conduct) -> Self {
        let ledger = Ledger::new(conduct.reserves);
        Self {
            conduct,
            post: Post::default(),
            ledger,
            home: Home::default(),
            tables: BTreeMap::new(),
            forgotten: BTreeMap::new(),
        }
    }

    /// Says whether the frame was new.
    pub(super) fn receive(&mut self, turn: &mut Turn, frame: Frame) -> bool {
        match self.post.receive(turn.local, frame) {
            Received::Letter(letter) => self.read(turn, letter),
            Received::PassedOn => {}
            Received::Receipt | Received::Repeat => return false,
        }
        true
    }

    /// Posts the turn's letters, and reads at once those to itself.
    pub(super) fn finish(&mut self, turn: &mut Turn) {
        while let Some(letter) = turn.letters.pop_front() {
            if letter.to == letter.from {
                self.read(turn, letter)
            } else {
                self.post.send(turn.local, letter)
            }
        }
    }

    fn read(&mut self, turn: &mut Turn, Letter { case, from, body, .. }: Letter) {
        let is_given_up = self.forgotten.get(&case.app).is_some_and(|&it| case.attempt < it);
        if is_given_up || !turn.local.reaches(case.home) {
            return;
        }
        match body {
            Body::Ask(question) => self.answer(turn, case, from, question),
            Body::Tell(answer) => self.gather(turn, case, answer),
            Body::Errand(errand) => self.carry(turn, case, errand),
            Body::Forget => {
                self.forget(case);
                turn.send(case, from, Body::Forgotten);
            }
            Body::Forgotten => self.hear_forgotten(turn, case, from),
        }
    }

    /// Gives up the attempts before this one.
    pub(super) fn forget(&mut self, case: Case) {
        self.forgotten.insert(case.app, case.attempt);
        self.ledger.release_all(|it| it.app == case.app && it.attempt < case.attempt);
    }

    /// The routing table has changed, since a link is cut; `ways` are its channels.
    pub(super) fn reroute(&mut self, turn: &mut Turn, ways: [ChannelIndex; 2]) {
        let local = turn.local;
        self.post.close(ways[0]);
        self.ledger.release_all(|it| !local.reaches(it.home));
        self.tables.clear();
        self.withdraw_broken(turn, ways);
    }

    pub(super) fn knowledge(&self, local: Local) -> Knowledge {
        let mut taken = self.ledger.taken.clone();
        local.servers().for_each(|it| _ = taken.entry(Resource::Server(it)).or_default());
        Knowledge {
            resources: taken
                .into_iter()
                .map(|(resource, it)| (resource, it.in_use.max(0.0), it.reserved.max(0.0)))
                .collect(),
            hops: local
                .in_reach()
                .filter(|&it| it != local.site())
                .map(|it| (it, local.hops()[it]))
                .collect(),
            costs: self.tables.values().flat_map(Tables::summary).collect(),
            waiting: self.home.waiting().collect(),
            unanswered: self.post.unanswered().count(),
        }
    }
}
