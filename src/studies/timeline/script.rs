//! A scenario whose timeline has been checked, with its events in order of time.

use super::BuiltIn;
use super::conditions::{Change, Conditions, Part};
use super::overrides::{TimedChange, overridden};
use crate::algorithms::Size;
use crate::core::diagnostic::{Diagnostic, Error, Result, quoted};
use crate::core::json::stored_name;
use crate::core::model::Problem;
use crate::core::scenario::{
    self, CheckedApp, EventKind, Kind, Range, Scenario, Timeline, TimelineEvent,
};
use crate::core::units::Unit;
use crate::io::generate::events::{generated, name_links};
use std::collections::BTreeMap;

/// These keep every load and energy finite.
const MOST_FACTOR: f64 = 1e9;
const MOST_SECONDS: f64 = 1e12;
const MOST_FAULTS: usize = 200;

pub(crate) struct Script {
    /// Without its timeline and its unfinished applications.
    pub(super) scenario: Scenario,
    /// With everything up and present.
    pub(crate) whole: Problem,
    pub(super) checked: Vec<CheckedApp>,
    pub(crate) duration_s: f64,
    pub(super) restart_s: f64,
    /// Before the events of time 0.
    pub(super) start: Conditions,
    /// Each moment's time, and the changes that start it.
    pub(super) moments: Vec<(f64, Vec<Change>)>,
    /// Says so if a recipe undoes listed events.
    pub(crate) overridden: Option<String>,
}

impl Script {
    /// Refuses what is unfinished. Without a timeline, one moment lasts the model's period.
    pub(crate) fn new(scenario: Scenario) -> Result<Self> {
        Error::unless_empty(scenario::check(&scenario)?.diagnostics)?;
        Self::of_finished_part(scenario)
    }

    /// For the questions that heed no timeline.
    pub(crate) fn timeless(scenario: Scenario) -> Result<Self> {
        Self::of_finished_part(Scenario { timeline: None, ..scenario })
    }

    /// Leaves out the unfinished applications, with their events.
    pub(crate) fn of_finished_part(mut scenario: Scenario) -> Result<Self> {
        let (whole, _) = Problem::of_finished_part(&scenario)?;
        let checked = scenario::check(&scenario)?.apps;
        let timeline = scenario.timeline.take();
        let mut changes =
            timeline.as_ref().map_or(Ok(Vec::new()), |it| changes(&scenario, &checked, it))?;
        let timeline = timeline.unwrap_or(Timeline::lasting(scenario.model.period_s));
        changes.sort_by(|a, b| a.at_s.total_cmp(&b.at_s));
        let overridden = overridden(&changes);
        let mut is_finished = checked.iter().map(Option::is_some);
        scenario.apps.retain(|_| is_finished.next() == Some(true));

        let mut start = Conditions::usual(&whole);
        for &TimedChange { change, .. } in changes.iter().rev() {
            if let Change::Present(app, arrives) = change {
                start.apps[app].present = !arrives;
            }
        }
        let mut moments = vec![(0.0, Vec::new())];
        for TimedChange { at_s, change, .. } in changes {
            match moments.last_mut() {
                Some((last_s, own)) if *last_s == at_s => own.push(change),
                _ => moments.push((at_s, vec![change])),
            }
        }
        let (duration_s, restart_s) = (timeline.duration_s, timeline.restart_s());
        let checked = checked.into_iter().flatten().collect();
        Ok(Self { scenario, whole, checked, duration_s, restart_s, start, moments, overridden })
    }

    pub(crate) fn moment_count(&self) -> usize {
        self.moments.len()
    }

    /// How long playing it will take.
    pub(crate) fn estimated_s(&self, policy: &BuiltIn) -> f64 {
        let (size, bolts) = (Size::of(&self.whole), self.whole.bolt_count() as f64);
        let reroutes = |it: &Change| {
            matches!(it, Change::Up(Part::Site(_) | Part::Link(_), _) | Change::Capacity(..))
        };
        let networks = 1 + self.moments.iter().filter(|it| it.1.iter().any(reroutes)).count();
        let a_moment = bolts * policy.seconds_a_bolt(size);
        self.moments.len() as f64 * a_moment + networks as f64 * size.seconds_to_route(bolts)
    }

    pub(crate) fn times(&self) -> impl Iterator<Item = f64> {
        self.moments.iter().map(|it| it.0)
    }

    pub(crate) fn rules(&self) -> &[scenario::Rule] {
        &self.scenario.rules
    }

    pub(super) fn length_s(&self, moment: usize) -> f64 {
        self.moments.get(moment + 1).map_or(self.duration_s, |it| it.0) - self.moments[moment].0
    }
}

/// The scenario with its recipes replaced by their events, which can then be edited one by one.
pub(crate) fn written_out(mut scenario: Scenario) -> Result<Scenario> {
    Script::of_finished_part(scenario.clone())?;
    let Some(mut timeline) = scenario.timeline.take() else { return Ok(scenario) };
    if timeline.recipes.iter().any(|it| it.kind == scenario::EventRecipeKind::LinkFailures) {
        name_links(&mut scenario);
    }
    timeline.events.splice(..0, generated(&scenario, &timeline)?);
    timeline.events.sort_by(|a, b| (a.at_s + 0.0).total_cmp(&(b.at_s + 0.0)));
    timeline.recipes.clear();
    Ok(Scenario { timeline: Some(timeline), ..scenario })
}

/// The generated changes and then the listed ones, or every fault among them.
fn changes(
    scenario: &Scenario,
    checked: &[Option<CheckedApp>],
    timeline: &Timeline,
) -> Result<Vec<TimedChange>> {
    for (name, range, value) in [
        ("duration_s", Range::Positive, timeline.duration_s),
        ("duration_s", Range::Between(0.0, MOST_SECONDS), timeline.duration_s),
        ("restart_s", Range::NotNegative, timeline.restart_s()),
    ] {
        range.check(&format!("timeline.{name}"), name, value)?;
    }
    let mut named = scenario.clone();
    name_links(&mut named);
    let (mut changes, mut faults) = (Vec::new(), Vec::new());
    let generated = generated(&named, timeline)?;
    // A listed event may not name a link by an id that the file does not give it.
    for (scenario, events, is_listed) in
        [(&named, &generated, false), (scenario, &timeline.events, true)]
    {
        let names = Names::of(scenario, checked, timeline.duration_s);
        for (at, event) in events.iter().enumerate() {
            match names.resolve(event) {
                // Adding 0 makes -0 the same time as 0.
                Ok(change) => changes.extend(change.map(|change| TimedChange {
                    at_s: event.at_s + 0.0,
                    change,
                    is_listed,
                })),
                Err(fault) if faults.len() < MOST_FAULTS => {
                    let (kind, time) =
                        (stored_name(event.kind), Unit::Duration.format_to(event.at_s, 6));
                    let place = format!("timeline.events[{at}].{} ({kind} at {time})", fault.place);
                    faults.push(Diagnostic { place, ..fault });
                }
                Err(_) => {}
            }
        }
    }
    Error::unless_empty(faults).map(|()| changes)
}

type Index<'a> = BTreeMap<&'a str, usize>;

struct Names<'a> {
    scenario: &'a Scenario,
    duration_s: f64,
    apps: Index<'a>,
    /// Each application's position among the finished ones.
    finished: Vec<Option<usize>>,
    servers: Index<'a>,
    sites: Index<'a>,
    links: Index<'a>,
}

/// Its place is a field of the event.
type Fault = Diagnostic;

impl<'a> Names<'a> {
    fn of(scenario: &'a Scenario, checked: &[Option<CheckedApp>], duration_s: f64) -> Self {
        let mut positions = 0..;
        Self {
            scenario,
            duration_s,
            apps: scenario.apps.iter().map(|it| &*it.id).zip(0..).collect(),
            finished: checked.iter().map(|it| it.as_ref().and_then(|_| positions.next())).collect(),
            servers: scenario.servers().map(|it| &*it.id).zip(0..).collect(),
            sites: scenario.sites.iter().map(|it| &*it.id).zip(0..).collect(),
            links: scenario
                .links
                .iter()
                .zip(0..)
                .filter_map(|(it, at)| Some((it.id.as_deref()?, at)))
                .collect(),
        }
    }

    /// `None` for an event of an unfinished application.
    #[allow(clippy::result_large_err)]
    fn resolve(&self, event: &TimelineEvent) -> Result<Option<Change>, Fault> {
        if !(0.0..self.duration_s).contains(&event.at_s) {
            let end = Unit::Duration.format_to(self.duration_s, 12);
            let cause = format!("This time is outside the timeline, which lasts {end}.");
            let remedy = "Use a time from 0 to before its end, or make it longer.";
            return Err(Fault::new("bad-number", "at_s", cause, remedy));
        }
        check_fields(event)?;
        let find = |field: &str, noun: &str, id: &Option<String>, index: &Index| {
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
        let least =
            if event.kind == EventKind::Capacity { Range::Positive } else { Range::NotNegative };
        if let Some(range) =
            [least, Range::Between(0.0, MOST_FACTOR)].iter().find(|it| !it.holds(factor))
        {
            let (cause, remedy) = range.refusal("The factor", factor);
            return Err(Fault::new("bad-number", "factor", cause, remedy));
        }
        let component = app
            .zip(event.component.as_ref())
            .map(|(app, id)| self.traveller(app, id))
            .transpose()?;
        let finished = app.and_then(|it| self.finished[it]);
        if app.is_some() && finished.is_none() {
            return Ok(None);
        }
        let part = server.map(Part::Server).or(site.map(Part::Site)).or(link.map(Part::Link));
        Ok(match event.kind {
            EventKind::Arrive | EventKind::Leave => {
                finished.map(|it| Change::Present(it, event.kind == EventKind::Arrive))
            }
            EventKind::Rate => Some(Change::Rate(finished, factor)),
            EventKind::Fail | EventKind::Recover => {
                part.map(|it| Change::Up(it, event.kind == EventKind::Recover))
            }
            EventKind::Capacity => link.map(|it| Change::Capacity(it, factor)),
            EventKind::Move => {
                finished.zip(component).zip(server).map(|((app, component), server)| Change::Move {
                    app,
                    component,
                    server: server as u32,
                })
            }
        })
    }

    #[allow(clippy::result_large_err)]
    fn traveller(&self, app: usize, id: &str) -> Result<usize, Fault> {
        let components = &self.scenario.apps[app].components;
        let at = components.iter().position(|it| it.id == id);
        let at = at.ok_or_else(|| unknown("component", "component of that application", id))?;
        if components[at].kind == Kind::Bolt {
            let cause = format!("{} is a bolt, and the policy places those.", quoted(id));
            return Err(Fault::new("bad-value", "component", cause, "Name a spout or sink."));
        }
        Ok(at)
    }
}

fn unknown(field: &str, noun: &str, id: &str) -> Fault {
    let cause = format!("There is no {noun} with the id {}.", quoted(id));
    Fault::new("unknown-id", field, cause, "Correct the id, or remove the event.")
}

/// Whether the event has just the fields of its kind.
#[allow(clippy::result_large_err)]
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
    let cause = format!("This kind of event names {wanted}, and this one has {has}.");
    Err(Fault::new("bad-value", "kind", cause, "Give it just those fields."))
}
