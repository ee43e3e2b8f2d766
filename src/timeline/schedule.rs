//! Checks a scenario's timeline, resolves the ids in its events, and groups those into moments.

use super::BuiltInPolicy;
use super::conditions::{Change, Conditions, Part};
use super::failures::expect_fit;
use super::merging::merged;
use crate::algorithms::Size;
use crate::core::diagnostic::{Error, Message, Path, Result, catalogue, counted, quoted};
use crate::core::json::stored_name;
use crate::core::keyed::inserted;
use crate::core::model::{Layout, Problem, evaluate};
use crate::core::scenario::{
    self, CheckedApp, EventKind, Kind, Range, Scenario, Timeline, TimelineEvent,
};
use crate::core::units::Unit;
use crate::io::generate::events::{generated, name_links};
use std::collections::{BTreeMap, BTreeSet};

/// These keep every load and energy finite.
const MAX_FACTOR: f64 = 1e9;
const MAX_SECONDS: f64 = 1e12;
const MAX_FAULTS: usize = 200;

/// A timeline that is ready to be played.
pub(crate) struct Schedule {
    /// The scenario without its timeline. Its unfinished applications come last, after those of
    /// `whole`.
    pub(super) scenario: Scenario,
    /// The problem with everything up, and every finished application present.
    pub(crate) whole: Problem,
    pub(super) checked: Vec<CheckedApp>,
    pub(crate) duration_s: f64,
    pub(super) restart_s: f64,
    /// The conditions before the events of time 0.
    pub(super) start: Conditions,
    /// Each moment's time, and the changes that start it.
    pub(super) moments: Vec<(f64, Vec<Change>)>,
    /// It is `None` if the policy places everything.
    pub(super) starting_placement: Option<StartingPlacement>,
}

/// The placement that a timeline starts from. What it leaves out never runs.
pub(super) struct StartingPlacement {
    pub name: String,
    pub layout: Layout,
}

impl Schedule {
    /// Refuses what is unfinished. Without a timeline, one moment lasts the model's period.
    pub(crate) fn new(scenario: Scenario) -> Result<Self> {
        Error::unless_empty(scenario::check(&scenario)?.diagnostics)?;
        Self::of_finished_part(scenario)
    }

    /// Ignores the scenario's timeline, for the questions that are not about it.
    pub(crate) fn timeless(scenario: Scenario) -> Result<Self> {
        Self::of_finished_part(Scenario { timeline: None, ..scenario })
    }

    /// Unfinished applications come and go like any other, but never run.
    pub(crate) fn of_finished_part(mut scenario: Scenario) -> Result<Self> {
        let (whole, _) = Problem::of_finished_part(&scenario)?;
        let checked = scenario::check(&scenario)?.apps;
        let timeline = scenario.timeline.take();
        let changes =
            timeline.as_ref().map_or(Ok(Vec::new()), |it| changes(&scenario, &checked, it))?;
        let timeline = timeline.unwrap_or(Timeline::lasting(scenario.model.period_s));
        let mut is_unfinished = checked.iter().map(Option::is_none);
        let unfinished: Vec<_> =
            scenario.apps.extract_if(.., |_| is_unfinished.next() == Some(true)).collect();
        scenario.apps.extend(unfinished);

        let mut start = Conditions::usual(&whole.network, scenario.apps.len());
        // An application whose first event is its arrival starts absent. Going backwards, the first wins.
        for &(_, change) in changes.iter().rev() {
            if let Change::Present(app, arrives) = change {
                start.apps[app].present = !arrives;
            }
        }
        let mut moments = vec![(0.0, Vec::new())];
        for (at_s, change) in changes {
            match moments.last_mut() {
                Some((last_s, own)) if *last_s == at_s => own.push(change),
                _ => moments.push((at_s, vec![change])),
            }
        }
        let duration_s = timeline.duration_s;
        let restart_s = timeline.restart_s();
        let checked = checked.into_iter().flatten().collect();
        Ok(Self {
            scenario,
            whole,
            checked,
            duration_s,
            restart_s,
            start,
            moments,
            starting_placement: None,
        })
    }

    /// Has every policy start from a placement of `whole`, which must fit.
    pub(crate) fn starting_from(self, name: String, layout: &Layout) -> Result<Self> {
        let report = evaluate(&self.whole, layout);
        expect_fit(&report).map_err(|it| it.within(&quoted(&name)))?;
        let layout = report.admitted().clone();
        Ok(Self { starting_placement: Some(StartingPlacement { name, layout }), ..self })
    }

    pub(crate) fn placement_name(&self) -> Option<&str> {
        self.starting_placement.as_ref().map(|it| &*it.name)
    }

    /// The name of a policy's run, such as `Stay, DA`, or `Stay, Mine` if it starts from that
    /// placement.
    pub(crate) fn name_of(&self, policy: &BuiltInPolicy) -> String {
        self.placement_name().map_or(policy.name(), |it| format!("{}, {it}", policy.kind().name()))
    }

    /// Says where a starting placement ends and the algorithm begins, and what it leaves out.
    pub(crate) fn start_in_words(&self, algorithm: Option<&str>) -> Option<String> {
        let StartingPlacement { name, layout } = self.starting_placement.as_ref()?;
        let mut words = format!("Every policy starts from {}.", quoted(name));
        if let Some(algorithm) = algorithm {
            words += &format!(" Under Stay and Replan, {algorithm} places only what is displaced.");
        }
        let left_out = layout.0.iter().filter(|it| it.is_none()).count();
        if left_out > 0 {
            let apps = counted(left_out, "application");
            words += &format!(" Not in that placement, and so never running: {apps}.");
        }
        Some(words)
    }

    pub(crate) fn moment_count(&self) -> usize {
        self.moments.len()
    }

    /// How long playing it will take.
    pub(crate) fn estimated_s(&self, policy: &BuiltInPolicy) -> f64 {
        let size = Size::of(&self.whole);
        let bolts = self.whole.bolt_count() as f64;
        let reroutes = |it: &Change| {
            matches!(it, Change::Up(Part::Site(_) | Part::Link(_), _) | Change::Capacity(..))
        };
        let networks = 1 + self.moments.iter().filter(|it| it.1.iter().any(reroutes)).count();
        let per_moment_s = bolts * policy.seconds_per_bolt(size);
        self.moments.len() as f64 * per_moment_s + networks as f64 * size.seconds_to_route(bolts)
    }

    pub(crate) fn times(&self) -> impl Iterator<Item = f64> {
        self.moments.iter().map(|it| it.0)
    }

    /// The start and the end of each span of time in which some part is down.
    pub(crate) fn outages(&self) -> Vec<[f64; 2]> {
        let mut outages: Vec<[f64; 2]> = Vec::new();
        let mut down = BTreeSet::new();
        for (at_s, changes) in &self.moments {
            let was_whole = down.is_empty();
            for &change in changes {
                match change {
                    Change::Up(part, false) => _ = down.insert(part),
                    Change::Up(part, true) => _ = down.remove(&part),
                    _ => {}
                }
            }
            match (was_whole, down.is_empty(), outages.last_mut()) {
                (true, false, _) => outages.push([*at_s, self.duration_s]),
                (false, true, Some([_, end_s])) => *end_s = *at_s,
                _ => {}
            }
        }
        outages
    }

    pub(super) fn length_s(&self, moment: usize) -> f64 {
        self.moments.get(moment + 1).map_or(self.duration_s, |it| it.0) - self.moments[moment].0
    }
}

/// The scenario with its recipes replaced by their events, which can then be edited one by one.
pub(crate) fn written_out(mut scenario: Scenario) -> Result<Scenario> {
    Schedule::of_finished_part(scenario.clone())?;
    let Some(mut timeline) = scenario.timeline.take() else { return Ok(scenario) };
    if timeline.recipes.iter().any(|it| it.kind == scenario::EventRecipeKind::LinkFailures) {
        name_links(&mut scenario);
    }
    timeline.events = merged(&scenario, &generated(&scenario, &timeline)?, &timeline.events);
    timeline.recipes.clear();
    Ok(Scenario { timeline: Some(timeline), ..scenario })
}

/// The changes with their times, in order of time. It fails with every fault among the events.
fn changes(
    scenario: &Scenario,
    checked: &[Option<CheckedApp>],
    timeline: &Timeline,
) -> Result<Vec<(f64, Change)>> {
    for (name, range, value) in [
        ("duration_s", Range::DURATION, timeline.duration_s),
        ("duration_s", Range::Between(0.0, MAX_SECONDS), timeline.duration_s),
        ("restart_s", Range::RESTART, timeline.restart_s()),
    ] {
        range.check_field(Path::from("timeline").field(name), value)?;
    }
    let mut named = scenario.clone();
    name_links(&mut named);
    let generated = generated(&named, timeline)?;
    let describe = |event: &TimelineEvent| {
        format!("{} at {}", stored_name(event.kind), Unit::Duration.format_to(event.at_s, 6))
    };
    // A listed event may not name a link by an id that the file does not give it.
    let names = IdResolver::of(scenario, checked, timeline.duration_s);
    let faults = timeline.events.iter().enumerate().filter_map(|(at, event)| {
        let fault = names.resolve(event).err()?;
        let path = Path::from("timeline").field("events").index(at).field(fault.field);
        Some(fault.message.at(path.of(describe(event))))
    });
    Error::unless_empty(faults.take(MAX_FAULTS).collect())?;

    let names = IdResolver::of(&named, checked, timeline.duration_s);
    let mut changes = Vec::new();
    for event in merged(scenario, &generated, &timeline.events) {
        match names.resolve(&event) {
            // Adding 0 makes -0 the same time as 0.
            Ok(change) => changes.extend(change.map(|it| (event.at_s + 0.0, it))),
            // Factors that are sound alone can multiply to one that is not.
            Err(fault) => {
                let path = Path::from("timeline").field("recipes").of(describe(&event));
                return Err(fault.message.error_at(path));
            }
        }
    }
    Ok(changes)
}

type Index<'a> = BTreeMap<&'a str, usize>;

/// Turns the ids that events name into indices.
struct IdResolver<'a> {
    scenario: &'a Scenario,
    duration_s: f64,
    apps: Index<'a>,
    /// Each application's position in the schedule, which has the unfinished ones last.
    positions: Vec<usize>,
    servers: Index<'a>,
    sites: Index<'a>,
    links: Index<'a>,
}

/// What is wrong with one field of an event.
struct Fault {
    field: &'static str,
    message: Message,
}

impl<'a> IdResolver<'a> {
    fn of(scenario: &'a Scenario, checked: &[Option<CheckedApp>], duration_s: f64) -> Self {
        let mut finished = 0..;
        let mut unfinished = checked.iter().flatten().count()..;
        let position =
            |it: &Option<_>| if it.is_some() { finished.next() } else { unfinished.next() };
        Self {
            scenario,
            duration_s,
            apps: inserted(scenario.apps.iter().map(|it| &*it.id).zip(0..)),
            positions: checked.iter().filter_map(position).collect(),
            servers: inserted(scenario.servers().map(|it| &*it.id).zip(0..)),
            sites: inserted(scenario.sites.iter().map(|it| &*it.id).zip(0..)),
            links: scenario
                .links
                .iter()
                .zip(0..)
                .filter_map(|(it, at)| Some((it.id.as_deref()?, at)))
                .collect(),
        }
    }

    fn resolve(&self, event: &TimelineEvent) -> Result<Option<Change>, Fault> {
        if !(0.0..self.duration_s).contains(&event.at_s) {
            let end = Unit::Duration.format_to(self.duration_s, 12);
            return Err(Fault { field: "at_s", message: catalogue::event_outside_timeline(end) });
        }
        check_fields(event)?;
        let find = |field: &'static str, noun: &str, id: &Option<String>, index: &Index| {
            let found = id
                .as_ref()
                .map(|id| index.get(&**id).copied().ok_or_else(|| unknown(field, noun, id)));
            found.transpose()
        };
        let app = find("app", "application", &event.app, &self.apps)?;
        let server = find("server", "server", &event.server, &self.servers)?;
        let site = find("site", "site", &event.site, &self.sites)?;
        let link = find("link", "link", &event.link, &self.links)?;
        let factor = event.factor.unwrap_or(1.0);
        let least = event.kind.factor_range();
        if let Some(range) =
            [least, Range::Between(0.0, MAX_FACTOR)].iter().find(|it| !it.holds(factor))
        {
            let message = range.complaint("The factor".into(), factor);
            return Err(Fault { field: "factor", message });
        }
        let component = app
            .zip(event.component.as_ref())
            .map(|(app, id)| self.movable_component(app, id))
            .transpose()?;
        let app = app.map(|it| self.positions[it]);
        let part = server.map(Part::Server).or(site.map(Part::Site)).or(link.map(Part::Link));
        Ok(match event.kind {
            EventKind::Arrive | EventKind::Leave => {
                app.map(|it| Change::Present(it, event.kind == EventKind::Arrive))
            }
            EventKind::Rate => Some(Change::Rate(app, factor)),
            EventKind::Fail | EventKind::Recover => {
                part.map(|it| Change::Up(it, event.kind == EventKind::Recover))
            }
            EventKind::Capacity => link.map(|it| Change::Capacity(it, factor)),
            EventKind::Move => app.zip(component).zip(server).map(|((app, component), server)| {
                Change::Move { app, component, server: server as u32 }
            }),
        })
    }

    fn movable_component(&self, app: usize, id: &str) -> Result<usize, Fault> {
        let components = &self.scenario.apps[app].components;
        let at = components.iter().position(|it| it.id == id);
        let at = at.ok_or_else(|| unknown("component", "component of that application", id))?;
        if components[at].kind == Kind::Bolt {
            return Err(Fault { field: "component", message: catalogue::event_moves_bolt(id) });
        }
        Ok(at)
    }
}

fn unknown(field: &'static str, noun: &str, id: &str) -> Fault {
    Fault { field, message: catalogue::unknown_id_in_event(noun, id) }
}

/// Fails unless the event has just the fields of its kind.
fn check_fields(event: &TimelineEvent) -> Result<(), Fault> {
    let TimelineEvent { app, component, server, site, link, factor, .. } = event;
    let names = ["app", "component", "server", "site", "link", "factor"];
    let given = [app, component, server, site, link]
        .map(Option::is_some)
        .into_iter()
        .chain([factor.is_some()]);
    let given: Vec<&str> = names.into_iter().zip(given).filter(|it| it.1).map(|it| it.0).collect();
    let (forms, wanted): (&[&[&str]], _) = match event.kind {
        EventKind::Arrive | EventKind::Leave => (&[&["app"]], "an app"),
        EventKind::Rate => {
            (&[&["factor"], &["app", "factor"]], "a factor, and an app unless it is for all")
        }
        EventKind::Fail | EventKind::Recover => {
            (&[&["server"], &["site"], &["link"]], "one of a server, a site and a link")
        }
        EventKind::Capacity => (&[&["link", "factor"]], "a link and a factor"),
        EventKind::Move => (&[&["app", "component", "server"]], "an app, a component and a server"),
    };
    if forms.contains(&&given[..]) {
        return Ok(());
    }
    let has = if given.is_empty() { "nothing".into() } else { given.join(", ") };
    Err(Fault { field: "kind", message: catalogue::event_has_wrong_fields(wanted, has) })
}
