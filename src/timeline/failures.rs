//! Single-failure (N−1) analysis: fails each site, server and link in turn under one placement, and
//! ranks them by the harm. Cost: one repair and one evaluation for each part that is in use.

use super::conditions::{Change, Conditions, Part};
use super::log::part_name;
use super::moment::Running;
use super::outage::excused_apps;
use super::policy::KEEPING_PER_BOLT_S;
use super::scene::Scene;
use super::snapshot::Snapshot;
use super::{Moment, MomentResult, Schedule};
use crate::algorithms::{About, Placer, Size};
use crate::core::diagnostic::{Result, Target, catalogue};
use crate::core::model::{ChannelIndex, Layout, Problem, Report, ServerIndex, evaluate};
use crate::core::progress;
use crate::core::scenario::Placement;
use crate::present::explain::overload_notes;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The estimated time for a part that nothing uses.
const NAMING_A_PART_S: f64 = 1e-6;

/// What the loss of one part would do.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Failure {
    pub part: Target,
    pub name: String,
    /// The applications that ran, and then would not.
    pub lost_apps: Vec<String>,
    /// How many applications were on time, and then would be late.
    pub missed_deadlines: usize,
    pub moved_bolts: usize,
}

impl Failure {
    /// The failure of a part, with no harm counted yet.
    pub(crate) fn harmless(schedule: &Schedule, part: Part) -> Self {
        let network = &schedule.whole.network;
        Self {
            part: match part {
                Part::Server(at) => {
                    Target::Server { id: network.servers()[ServerIndex::from(at)].id.clone() }
                }
                Part::Site(at) => Target::Site { id: network.sites().raw[at].id.clone() },
                Part::Link(index) => Target::Link { index },
            },
            name: part_name(schedule, part),
            lost_apps: Vec::new(),
            missed_deadlines: 0,
            moved_bolts: 0,
        }
    }
}

pub(crate) struct FailureStudy {
    schedule: Arc<Schedule>,
    /// Places again what a failure displaces.
    placer: Placer,
    running: Running,
    was_late: Vec<bool>,
    /// Each part, with whether anything is on it or flows through it. An unused part does no harm.
    parts: Vec<(Part, bool)>,
    /// The share of the time that has passed before each part is tried, and last a 1.
    shares: Vec<f64>,
    found: Vec<Failure>,
}

/// The questions about a running deployment need one that fits.
pub(super) fn expect_fit(report: &Report) -> Result<()> {
    let Some(note) = overload_notes(report).next() else { return Ok(()) };
    Err(catalogue::placement_does_not_fit_now(note.message).error_at("the placement"))
}

/// Whether each application misses its deadline.
pub(super) fn late(report: &Report) -> Vec<bool> {
    report.late().collect()
}

/// Each site, server and link, with whether anything of a layout is on it or flows through it.
pub(crate) fn parts_in_use(problem: &Problem, layout: &Layout) -> Vec<(Part, bool)> {
    let network = &problem.network;
    let mut servers = vec![false; network.servers().len()];
    let mut sites = vec![false; network.sites().len()];
    let mut links = vec![false; network.link_ends().len()];
    for (app, placed_on) in layout.placed(problem) {
        for &server in placed_on {
            servers[usize::from(server)] = true;
            sites[usize::from(network.site_of(server))] = true;
        }
        let routes =
            app.streams.iter().filter_map(|it| network.route(placed_on[it.from], placed_on[it.to]));
        for (link, _) in routes.flatten().filter_map(|it: ChannelIndex| network.link_of(it)) {
            links[usize::from(link)] = true;
            for site in network.link_ends()[link] {
                sites[usize::from(site)] = true;
            }
        }
    }
    ((0..).map(Part::Site).zip(sites))
        .chain((0..).map(Part::Server).zip(servers))
        .chain((0..).map(Part::Link).zip(links))
        .collect()
}

/// About how long it takes to fail each of these parts, and to keep what still fits.
pub(crate) fn seconds_to_fail(problem: &Problem, parts: impl Iterator<Item = Part>) -> f64 {
    parts.map(seconds_for_one(problem)).sum()
}

fn seconds_for_one(problem: &Problem) -> impl Fn(Part) -> f64 {
    let size = Size::of(problem);
    let bolts = problem.bolt_count() as f64;
    move |part| {
        let routing_s =
            if matches!(part, Part::Server(_)) { 0.0 } else { size.seconds_to_route(bolts) };
        bolts * KEEPING_PER_BOLT_S + routing_s
    }
}

fn shares_before(problem: &Problem, parts: &[(Part, bool)]) -> Vec<f64> {
    let seconds = seconds_for_one(problem);
    let mut total_s = 0.0;
    let mut passed_s = vec![0.0];
    for &(part, is_used) in parts {
        total_s += NAMING_A_PART_S + if is_used { seconds(part) } else { 0.0 };
        passed_s.push(total_s);
    }
    passed_s.iter().map(|&it| if it == total_s { 1.0 } else { it / total_s }).collect()
}

impl FailureStudy {
    pub(crate) fn new(schedule: Arc<Schedule>, layout: &Layout, placer: Placer) -> Result<Self> {
        let report = evaluate(&schedule.whole, layout);
        expect_fit(&report)?;
        let parts = parts_in_use(&schedule.whole, report.admitted());
        let layout = report.admitted().clone();
        let was_late = late(&report);
        Ok(Self {
            shares: shares_before(&schedule.whole, &parts),
            schedule,
            placer,
            running: Running::of(layout),
            was_late,
            parts,
            found: Vec::new(),
        })
    }

    pub(crate) fn estimated_s(&self) -> f64 {
        let used = self.parts.iter().filter(|&&(_, is_used)| is_used);
        seconds_to_fail(&self.schedule.whole, used.map(|it| it.0))
    }

    /// The algorithm that places again what a failure displaces.
    pub(crate) fn placer(&self) -> About {
        self.placer.about()
    }

    pub(crate) fn has_program(&self) -> bool {
        self.placer.is_program()
    }

    /// The share of the work that is done. It is 1 only once every part has been tried.
    pub(crate) fn progress(&self) -> f64 {
        self.shares[self.found.len()]
    }

    /// What the failure of one server would do.
    pub(crate) fn of_server(&self, server: ServerIndex) -> Result<Failure> {
        self.failure_of(Part::Server(server.into()), true)
    }

    /// What the failure of each of the `count` sites with the most bolts would do, and then the
    /// same for servers. A part without bolts is left out.
    pub(super) fn of_busiest_parts(&self, count: usize) -> Result<Vec<Failure>> {
        let bolts = self.bolts_on_parts();
        let busiest = |is_site: bool| {
            let of_kind = bolts.keys().filter(|it| matches!(it, Part::Site(_)) == is_site);
            self.busiest_first(of_kind.copied().collect()).into_iter().take(count)
        };
        busiest(true).chain(busiest(false)).map(|part| self.failure_of(part, true)).collect()
    }

    /// Orders parts by the bolts on them, from the most. Equal ones keep their order.
    pub(crate) fn busiest_first(&self, mut parts: Vec<Part>) -> Vec<Part> {
        let bolts = self.bolts_on_parts();
        parts.sort_by_key(|part| Reverse(bolts.get(part)));
        parts
    }

    /// How many bolts each site and server has, if it has any.
    fn bolts_on_parts(&self) -> BTreeMap<Part, usize> {
        let problem = &self.schedule.whole;
        let mut bolts = BTreeMap::new();
        for (app, placed_on) in self.running.layout.placed(problem) {
            for server in app.bolts.iter().map(|&bolt| placed_on[bolt]) {
                let site = problem.network.site_of(server);
                for part in [Part::Site(site.into()), Part::Server(server.into())] {
                    *bolts.entry(part).or_default() += 1;
                }
            }
        }
        bolts
    }

    /// Tries one more part, and says whether there was one. After an error it can be tried again.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        let Some(&(part, is_used)) = self.parts.get(self.found.len()) else { return Ok(false) };
        let _step = progress::step(self.progress()..self.shares[self.found.len() + 1]);
        self.found.push(self.failure_of(part, is_used)?);
        Ok(true)
    }

    fn failure_of(&self, part: Part, is_used: bool) -> Result<Failure> {
        if !is_used {
            return Ok(Failure::harmless(&self.schedule, part));
        }
        self.after_failure(part, None, |result| self.harm(part, result))
    }

    /// What a failure would do, and how many of the lost applications have a pin that is down or
    /// cut off.
    pub(crate) fn with_excused(&self, part: Part) -> Result<(Failure, usize)> {
        self.after_failure(part, None, |result| {
            (self.harm(part, result), excused_apps(&self.schedule, result.moment.snapshot).len())
        })
    }

    /// The picture after a failure. Of many applications, it has one that moves, or else one that
    /// stops.
    pub(crate) fn scene(&self, part: Part, recovery: Option<&Placement>) -> Result<Scene> {
        self.after_failure(part, recovery, |result| {
            let moved =
                result.migrations.first().map(|it| &result.moment.problem().apps[it.app].id);
            let lost = self.harm(part, result).lost_apps;
            Scene::of(result, moved.or(lost.first()).map(|it| &**it))
        })
    }

    /// Fails a part, and puts `recovery` in place. Without one, it repairs the placement as `stay`
    /// would, except that what was rejected before is not offered again. It fails only if the placer
    /// is a program that has no placement for what is left.
    fn after_failure<T>(
        &self,
        part: Part,
        recovery: Option<&Placement>,
        observe: impl FnOnce(&MomentResult) -> T,
    ) -> Result<T> {
        let schedule = &*self.schedule;
        let mut conditions = Conditions::usual(&schedule.whole.network, schedule.whole.apps.len());
        conditions.apply(Change::Up(part, false));
        for (app, placed_on) in conditions.apps.iter_mut().zip(&self.running.layout.0) {
            app.present = placed_on.is_some();
        }
        let snapshot = Snapshot::new(schedule, conditions, None);
        let moment = Moment::new(schedule, &snapshot, &self.running, 0.0);
        let layout = if let Some(placement) = recovery {
            Layout::from_known_part(moment.problem(), placement).0
        } else {
            let mut deployment = moment.kept();
            self.placer.try_offer_rest(&mut deployment, || moment.scenario()).map_err(|error| {
                error.shown_in_page_at(&format!("{} down", part_name(schedule, part)))
            })?;
            deployment.into_layout()
        };
        Ok(observe(&MomentResult::new(&moment, layout, schedule.duration_s)))
    }

    fn harm(&self, part: Part, result: &MomentResult) -> Failure {
        let apps = &result.moment.snapshot.apps;
        let runs = |at: &usize| {
            apps.binary_search(at).is_ok_and(|it| result.report.admitted().0[it].is_some())
        };
        let lost = self.running.oldest_first.iter().filter(|it| !runs(it));
        let is_late = late(&result.report).into_iter().zip(apps);
        Failure {
            lost_apps: lost.map(|&it| self.schedule.whole.apps[it].id.clone()).collect(),
            missed_deadlines: is_late.filter(|&(late, &at)| late && !self.was_late[at]).count(),
            moved_bolts: result.sample.migrations,
            ..Failure::harmless(&self.schedule, part)
        }
    }

    /// The failures so far, the worst first. Equal ones stay in the order of sites, servers and
    /// links.
    pub(crate) fn ranking(&self) -> Vec<Failure> {
        let mut ranking = self.found.clone();
        ranking
            .sort_by_key(|it| Reverse((it.lost_apps.len(), it.missed_deadlines, it.moved_bolts)));
        ranking
    }
}
