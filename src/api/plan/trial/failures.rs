//! The finding on the worst single failures.
//!
//! If the plan was asked to survive a kind of failure, its figures are those of its own recoveries,
//! so that the trial cannot contradict the verdict. Otherwise they are those of `failures`.

use super::finding::{TrialFigure, TrialFinding, TrialScene, TrialTable, TrialTopic, note};
use super::sides::{Side, Sides, Test};
use crate::core::diagnostic::{Target, counted, quoted};
use crate::core::model::{Network, Problem};
use crate::core::scenario::Placement;
use crate::core::words::listed;
use crate::present::charts::{Axis, AxisScale, Chart, Point, Series, Style};
use crate::search::plan::Survive;
use crate::spares::Survival;
use crate::timeline::{Failure, FailureStudy, Part, Schedule, parts_in_use, seconds_to_fail};
use std::cmp::Reverse;
use std::sync::Arc;

const MOST_SHOWN: usize = 6;
const NO_PROGRAM_PLACES: &str = "neither side has a program as its placer";

/// One step fails one part under one side.
pub(super) struct FailuresTest {
    plan: SideUnderFailures,
    rival: SideUnderFailures,
    /// The plan's spare servers.
    spares: Vec<Target>,
    estimated_s: f64,
}

struct SideUnderFailures {
    study: FailureStudy,
    /// The parts that are to be tried, in this order.
    parts: Vec<Part>,
    tried: usize,
    /// How many parts are not tried, for lack of time.
    left_out: usize,
    harms: Vec<Harm>,
}

/// What one failure does.
struct Harm {
    part: Part,
    failure: Failure,
    /// How many of the lost applications have a pin that is down or cut off.
    excused: usize,
    /// The placement that follows, if a search found it and not the side's placer.
    recovery: Option<Placement>,
}

impl Harm {
    /// The applications that are lost or late, though their pins are up and connected.
    fn unexcused(&self) -> usize {
        self.failure.lost_apps.len() - self.excused + self.failure.missed_deadlines
    }

    /// Among failures that are survived, one that needs a recovery says more of the plan than one
    /// that only excuses applications.
    fn severity(&self) -> (usize, usize, usize) {
        match self.unexcused() {
            0 => (0, self.failure.moved_bolts, self.excused),
            count => (count, self.excused, self.failure.moved_bolts),
        }
    }

    /// The part's name, as it stands within a sentence.
    fn part_name(&self) -> String {
        let (first, rest) = self.failure.name.split_at(1);
        first.to_lowercase() + rest
    }

    /// What happens to the applications that are not excused, as a predicate.
    fn effect(&self) -> String {
        let lost = self.failure.lost_apps.len() - self.excused;
        let late = self.failure.missed_deadlines;
        let stops = (lost > 0).then(|| format!("stops {}", counted(lost, "application")));
        let delays = (late > 0).then(|| format!("makes {} late", counted(late, "application")));
        listed(stops.into_iter().chain(delays))
    }
}

fn is_of_kind(part: Part, kind: Survive) -> bool {
    matches!(
        (part, kind),
        (_, Survive::None)
            | (Part::Server(_), Survive::Server)
            | (Part::Site(_), Survive::Site)
            | (Part::Link(_), Survive::Link)
    )
}

fn part_of(network: &Network, target: &Target) -> Option<Part> {
    match target {
        Target::Server { id } => {
            network.servers().raw.iter().position(|it| it.id == *id).map(Part::Server)
        }
        Target::Site { id } => {
            network.sites().raw.iter().position(|it| it.id == *id).map(Part::Site)
        }
        Target::Link { index } => Some(Part::Link(*index)),
        Target::App { .. } | Target::Component { .. } => None,
    }
}

impl SideUnderFailures {
    fn untried(schedule: &Arc<Schedule>, side: &Side) -> Self {
        let study = FailureStudy::new(schedule.clone(), &side.layout, side.placer.clone())
            .expect("the plan and the algorithms place only what fits");
        Self { study, parts: Vec::new(), tried: 0, left_out: 0, harms: Vec::new() }
    }

    /// It will try the parts of a kind that are in use. If those would take more than `most_s`, it
    /// leaves out the ones with the fewest bolts.
    fn new(schedule: &Arc<Schedule>, side: &Side, kind: Survive, most_s: f64) -> Self {
        let problem = &schedule.whole;
        let untried = Self::untried(schedule, side);
        let used = parts_in_use(problem, &side.layout).into_iter().filter(|it| it.1);
        let mut parts: Vec<Part> = used.map(|it| it.0).filter(|&it| is_of_kind(it, kind)).collect();
        let all = parts.len();
        let all_s = seconds_to_fail(problem, parts.iter().copied());
        if all_s > most_s {
            parts = untried.study.busiest_first(parts);
            parts.truncate(((all as f64 * most_s / all_s) as usize).max(1));
        }
        Self { left_out: all - parts.len(), parts, ..untried }
    }

    fn with_recoveries(schedule: &Arc<Schedule>, side: &Side, survival: &Survival) -> Self {
        let harms = survival.recoveries.iter().filter_map(|it| {
            Some(Harm {
                part: part_of(&schedule.whole.network, &it.failure.part)?,
                failure: it.failure.clone(),
                excused: it.excused.len(),
                recovery: it.placement.clone(),
            })
        });
        let left_out = survival.failures - survival.tried;
        Self { harms: harms.collect(), left_out, ..Self::untried(schedule, side) }
    }

    /// Tries one more part, and says whether there was one.
    fn advance(&mut self) -> bool {
        let Some(&part) = self.parts.get(self.tried) else { return false };
        let (failure, excused) = self.study.with_excused(part).expect(NO_PROGRAM_PLACES);
        self.harms.push(Harm { part, failure, excused, recovery: None });
        self.tried += 1;
        true
    }

    /// The worst few, worst first. The one that excuses most is among them, since the ranking alone
    /// could hide a failure that stops everything.
    fn worst(&self) -> Vec<&Harm> {
        let mut worst: Vec<&Harm> =
            self.harms.iter().filter(|it| it.severity() != (0, 0, 0)).collect();
        worst.sort_by_key(|it| (Reverse(it.severity()), it.part));
        let widest = (0..worst.len()).min_by_key(|&at| Reverse(worst[at].excused));
        if let Some(at) = widest.filter(|&at| at >= MOST_SHOWN) {
            worst.swap(MOST_SHOWN - 1, at);
        }
        worst.truncate(MOST_SHOWN);
        worst
    }

    fn figure(&self, side: &Side) -> TrialFigure {
        let most = self.harms.iter().map(Harm::unexcused).max().unwrap_or(0);
        let text = if most == 0 { "none".into() } else { counted(most, "app") };
        // An application that was rejected or late before a failure does not count against it.
        // Without the excused ones, "none" would hide a failure that stops everything.
        let excused = self.harms.iter().map(|it| it.excused).max().filter(|&it| it > most);
        let excused = excused.map(|it| format!("{it} unavoidably"));
        let caveat =
            side.caveat.clone().into_iter().chain(excused).reduce(|a, b| format!("{a}; {b}"));
        TrialFigure { value: Some(most as f64), text, caveat }
    }
}

impl FailuresTest {
    /// `schedule` is that of the scenario at the peak. Each side gets about `most_s`.
    pub(super) fn new(
        schedule: &Arc<Schedule>,
        sides: &Sides,
        survival: Option<&Survival>,
        most_s: f64,
    ) -> Self {
        let study = |side| SideUnderFailures::new(schedule, side, sides.request.survive, most_s);
        let plan = match survival {
            Some(survival) => SideUnderFailures::with_recoveries(schedule, &sides.plan, survival),
            None => study(&sides.plan),
        };
        let rival = study(sides.rival());
        let spares = survival.iter().flat_map(|it| &it.spares);
        let parts = plan.parts.iter().chain(&rival.parts).copied();
        Self {
            spares: spares.map(|it| Target::Server { id: it.server.clone() }).collect(),
            estimated_s: seconds_to_fail(&schedule.whole, parts),
            plan,
            rival,
        }
    }

    fn finding(&self, sides: &Sides) -> TrialFinding {
        let worst = self.plan.worst();
        let row = |harm: &&Harm| {
            let Failure { name, lost_apps, missed_deadlines, moved_bolts, .. } = &harm.failure;
            let counts = [lost_apps.len(), harm.excused, *missed_deadlines, *moved_bolts];
            [name.clone()].into_iter().chain(counts.map(|it| it.to_string())).collect()
        };
        let left_out = self.left_out(sides);
        TrialFinding {
            topic: TrialTopic::Failures,
            title: "Worst failure",
            measure: "avoidably stopped or late".into(),
            plan: self.plan.figure(&sides.plan),
            rival: self.rival.figure(sides.rival()),
            is_warning: worst.iter().any(|it| it.unexcused() > 0),
            sentence: self.sentence(sides.request.survive, &worst),
            table: TrialTable::new(
                &["Under the plan", "Stopped", "Excused", "Late", "Bolts moved"],
                worst.iter().map(row),
            ),
            note: note(Self::method(sides), left_out.as_ref()),
            left_out,
            chart: self.chart(sides),
            scenes: worst.iter().filter_map(|it| self.scene(sides, it)).collect(),
        }
    }

    fn sentence(&self, kind: Survive, worst: &[&Harm]) -> String {
        let failure = match kind {
            Survive::None => "single failure",
            Survive::Server => "server failure",
            Survive::Site => "site failure",
            Survive::Link => "link failure",
        };
        let tried = if self.plan.left_out > 0 { " that was tried" } else { "" };
        let mut sentence = match worst.first().filter(|it| it.unexcused() > 0) {
            Some(harm) => format!("Losing {} {}.", harm.part_name(), harm.effect()),
            None if worst.iter().all(|it| it.excused == 0) => {
                format!("No {failure}{tried} stops an application or makes one late.")
            }
            None => format!("No {failure}{tried} stops or delays what could still run."),
        };
        let widest = worst.iter().min_by_key(|it| Reverse(it.excused));
        if let Some(harm) = widest.filter(|it| it.excused > 0) {
            let apps = counted(harm.excused, "application");
            sentence += &format!(" Losing {} stops {apps} under any placement.", harm.part_name());
        }
        sentence
    }

    fn method(sides: &Sides) -> String {
        let rival = &sides.rival().name;
        let mut note =
            "A stopped application is excused if one of its pins is down or cut off. ".to_string();
        note += &match sides.request.survive {
            Survive::None => format!(
                "For the plan, {} places what is displaced, and ignores deadlines and the bound on utilisation. A plan that is asked to survive failures searches for its recoveries.",
                sides.plan.placer.about().name
            ),
            _ => format!(
                "Only the kind of failure that was asked for is tried. The plan has its own recoveries, and {rival} places what it displaces by itself."
            ),
        };
        note
    }

    fn left_out(&self, sides: &Sides) -> Option<String> {
        let both = [(&self.plan, "the plan"), (&self.rival, &sides.rival().name)];
        let cut = both.into_iter().filter(|(side, _)| side.left_out > 0);
        let parts = listed(
            cut.map(|(side, name)| format!("{} for {name}", counted(side.left_out, "part"))),
        );
        (!parts.is_empty()).then(|| format!("To save time, this leaves out {parts}."))
    }

    /// A bar for each side's worst failures, and one for the failure that no placement helps with.
    fn chart(&self, sides: &Sides) -> Chart {
        let bar = |name: &str, style, count: usize, note: Option<String>| Series {
            name: name.into(),
            style,
            points: vec![Point { y: Some(count as f64), note, ..Point::default() }],
            ..Series::default()
        };
        let mut series = Vec::new();
        for (side, found) in sides.both().into_iter().zip([&self.plan, &self.rival]) {
            let mut worst = found.worst();
            worst.retain(|it| it.unexcused() > 0);
            let shown = worst.iter().take(MOST_SHOWN / 2);
            series.extend(
                shown.map(|it| bar(&side.name, side.style, it.unexcused(), Some(it.part_name()))),
            );
            series.extend(worst.is_empty().then(|| bar(&side.name, side.style, 0, None)));
        }
        let widest = self.plan.worst().into_iter().min_by_key(|it| Reverse(it.excused));
        series.extend(
            (widest.filter(|it| it.excused > 0))
                .map(|it| bar("Excused", Style::GREY, it.excused, Some(it.part_name()))),
        );
        Chart {
            title: "Applications stopped or late".into(),
            y: Axis { scale: AxisScale::Linear, whole: true, ..Axis::default() },
            series,
            ..Chart::default()
        }
    }

    /// It is `None` for a recovery whose placement was not kept.
    fn scene(&self, sides: &Sides, harm: &Harm) -> Option<TrialScene> {
        if sides.request.survive != Survive::None && harm.recovery.is_none() {
            return None;
        }
        let scene =
            self.plan.study.scene(harm.part, harm.recovery.as_ref()).expect(NO_PROGRAM_PLACES);
        let marked = scene.destinations().into_iter().map(|id| Target::Server { id: id.into() });
        Some(TrialScene {
            name: harm.failure.name.clone(),
            caption: caption(&sides.problem, harm, &Vec::from_iter(scene.destinations())),
            marked: marked.collect(),
            spares: self.spares.clone(),
            scene,
        })
    }
}

/// Says what fails, where bolts go, and what is then stopped or late.
fn caption(problem: &Problem, harm: &Harm, destinations: &[&str]) -> String {
    const MOST_NAMED: usize = 3;
    let mut caption = format!("{} fails.", harm.failure.name);
    let servers = problem.network.servers().iter().filter(|it| destinations.contains(&&*it.id));
    let servers = if destinations.len() > MOST_NAMED {
        "other servers".into()
    } else {
        listed(servers.map(|it| quoted(it.name())))
    };
    match harm.failure.moved_bolts {
        0 => {}
        1 => caption += &format!(" 1 bolt moves to {servers}."),
        count => caption += &format!(" {count} bolts move to {servers}."),
    }
    if harm.unexcused() > 0 {
        caption += &format!(" That {}.", harm.effect());
    }
    if harm.excused > 0 {
        let apps = counted(harm.excused, "application");
        caption += &format!(" {apps} cannot run, with a pin down or cut off.");
    }
    caption
}

impl Test for FailuresTest {
    fn advance(&mut self, sides: &Sides) -> Option<TrialFinding> {
        let has_tried_one = self.plan.advance() || self.rival.advance();
        (!has_tried_one).then(|| self.finding(sides))
    }

    fn progress(&self) -> f64 {
        let steps = self.plan.parts.len() + self.rival.parts.len() + 1;
        (self.plan.tried + self.rival.tried) as f64 / steps as f64
    }

    fn estimated_s(&self) -> f64 {
        self.estimated_s
    }
}
