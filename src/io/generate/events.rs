//! Generates the events of a timeline's recipes: daily curves, arrivals, failures and travel. Each
//! server, site, link and application uses a random stream of its own, so adding one leaves the
//! others' events as they were.

use crate::core::diagnostic::{Path, Result, catalogue};
use crate::core::json;
use crate::core::keyed::inserted;
use crate::core::limits;
use crate::core::random::Random;
use crate::core::scenario::{
    DAY_S, EventKind, EventRecipe, EventRecipeKind as Kind, Scenario, Timeline, TimelineEvent,
};
use crate::core::units::{Unit, rounded};
use serde::Serialize;
use std::collections::BTreeSet;

const VERSION: u32 = 1;
const HOUR_S: f64 = 3600.0;

/// One of the figures of a kind of recipe, as the page shows it.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct EventRecipeField {
    #[cfg_attr(
        target_arch = "wasm32",
        tsify(type = r#""every_s" | "lasts_s" | "low" | "high" | "peak_s" | "noise""#)
    )]
    key: &'static str,
    label: &'static str,
    unit: Unit,
}

impl Kind {
    /// The figures that this kind of recipe has. One key means different things in different kinds.
    pub(crate) fn fields(self) -> Vec<EventRecipeField> {
        let field = |key, label, unit| EventRecipeField { key, label, unit };
        let time = |key, label| field(key, label, Unit::Duration);
        match self {
            Self::Daily => vec![
                field("low", "Trough, ×", Unit::Plain),
                field("high", "Peak, ×", Unit::Plain),
                time("peak_s", "Time of the peak"),
                time("every_s", "A step every"),
                field("noise", "Noise, ±", Unit::Percent),
            ],
            Self::Arrivals => {
                vec![time("lasts_s", "Mean lifetime"), time("every_s", "Mean time away")]
            }
            Self::ServerFailures | Self::SiteFailures | Self::LinkFailures => vec![
                time("every_s", "Mean time between failures"),
                time("lasts_s", "Mean time to repair"),
            ],
            Self::Travel => vec![time("every_s", "A move every")],
        }
    }
}

impl EventRecipe {
    /// A recipe of this kind, with figures that suit a timeline of one day.
    pub(crate) fn suggested(kind: Kind) -> Self {
        let base = Self { generator: VERSION, kind, ..Self::default() };
        let periods = |every_s, lasts_s| Self { every_s, lasts_s: Some(lasts_s), ..base.clone() };
        match kind {
            Kind::Daily => Self {
                every_s: HOUR_S,
                low: Some(0.3),
                high: Some(1.5),
                peak_s: Some(18.0 * HOUR_S),
                noise: Some(0.05),
                ..base
            },
            Kind::Arrivals => periods(4.0 * HOUR_S, 12.0 * HOUR_S),
            Kind::ServerFailures | Kind::SiteFailures | Kind::LinkFailures => {
                periods(5.0 * DAY_S, HOUR_S / 2.0)
            }
            Kind::Travel => Self { every_s: HOUR_S, ..base },
        }
    }
}

impl Timeline {
    /// A day with a peak, applications that come and go, and servers and links that fail.
    pub(crate) fn usual_day() -> Self {
        let kinds = [Kind::Daily, Kind::Arrivals, Kind::ServerFailures, Kind::LinkFailures];
        Self { recipes: kinds.map(EventRecipe::suggested).into(), ..Self::lasting(DAY_S) }
    }

    /// Estimates the number of events without generating them. It assumes two links for each site.
    pub(crate) fn expected_events(&self, apps: f64, servers: f64, sites: f64) -> f64 {
        let of = |recipe: &EventRecipe| {
            let each_cycle = match recipe.kind {
                Kind::Daily | Kind::Travel => 1.0,
                Kind::Arrivals => 2.0 * apps,
                Kind::ServerFailures => 2.0 * servers,
                Kind::SiteFailures => 2.0 * sites,
                Kind::LinkFailures => 4.0 * sites,
            };
            each_cycle * self.duration_s / (recipe.every_s + recipe.lasts_s.unwrap_or(0.0))
        };
        (1.0 + self.events.len() as f64 + self.recipes.iter().map(of).sum::<f64>())
            .clamp(1.0, limits::EVENTS as f64)
    }
}

/// Gives each link that has no id one, by which an event can name it.
pub(crate) fn name_links(scenario: &mut Scenario) {
    let mut taken: BTreeSet<String> =
        inserted(scenario.links.iter().filter_map(|it| it.id.clone()));
    for (link, number) in scenario.links.iter_mut().zip(1..).filter(|it| it.0.id.is_none()) {
        let mut id = format!("{}–{}", link.from, link.to);
        while !taken.insert(id.clone()) {
            id += &format!(" {number}");
        }
        link.id = Some(id);
    }
}

/// The events of each recipe. Links without an id do not fail.
pub(crate) fn generated(
    scenario: &Scenario,
    timeline: &Timeline,
) -> Result<Vec<Vec<TimelineEvent>>> {
    let list = Path::from("timeline").field("recipes");
    limits::check(list.clone(), "recipes", timeline.recipes.len(), limits::EVENT_RECIPES)?;
    let mut all = Vec::new();
    let mut room = limits::EVENTS.saturating_sub(timeline.events.len());
    for (at, recipe) in timeline.recipes.iter().enumerate() {
        let path = list.clone().index(at);
        let duration_s = timeline.duration_s;
        let mut generator =
            EventGenerator { scenario, recipe, path, duration_s, room, events: Vec::new() };
        generator.generate()?;
        room -= generator.events.len();
        all.push(generator.events);
    }
    Ok(all)
}

/// Generates the events of one recipe.
struct EventGenerator<'a> {
    scenario: &'a Scenario,
    recipe: &'a EventRecipe,
    path: Path,
    duration_s: f64,
    /// How many events it may make.
    room: usize,
    events: Vec<TimelineEvent>,
}

impl EventGenerator<'_> {
    fn generate(&mut self) -> Result<()> {
        let scenario = self.scenario;
        let recipe = self.recipe;
        json::check_version(self.path.clone().field("generator"), recipe.generator, VERSION)?;
        self.figure("every_s", Some(recipe.every_s))?;
        let none = TimelineEvent::default;
        let named = |id: &String| Some(id.clone());
        let subjects: Vec<TimelineEvent> = match recipe.kind {
            Kind::Daily => return self.daily(),
            Kind::Travel => return self.travel(),
            Kind::Arrivals => scenario
                .apps
                .iter()
                .map(|it| TimelineEvent { app: named(&it.id), ..none() })
                .collect(),
            Kind::ServerFailures => scenario
                .servers()
                .map(|it| TimelineEvent { server: named(&it.id), ..none() })
                .collect(),
            Kind::SiteFailures => scenario
                .sites
                .iter()
                .map(|it| TimelineEvent { site: named(&it.id), ..none() })
                .collect(),
            Kind::LinkFailures => {
                let ids = scenario.links.iter().filter_map(|it| it.id.as_ref());
                ids.map(|id| TimelineEvent { link: named(id), ..none() }).collect()
            }
        };
        let lasts_s = self.figure("lasts_s", recipe.lasts_s)?;
        subjects
            .iter()
            .zip(0..)
            .try_for_each(|(subject, index)| self.periods(subject, index, lasts_s))
    }

    /// The value of a field that this kind of recipe needs, if it is there and within its range.
    fn figure(&self, key: &str, value: Option<f64>) -> Result<f64> {
        let mut path = self.path.clone().field(key);
        if let Some(field) = self.recipe.kind.fields().iter().find(|field| field.key == key) {
            path = path.labelled(field.label);
        }
        match value {
            Some(value) => self.recipe.range_of(key).check_field(path, value),
            None => Err(catalogue::event_recipe_lacks_field().error_at(path)),
        }
    }

    fn random(&self, index: u64) -> Random {
        Random::new(self.recipe.seed, &json::stored_name(self.recipe.kind), index)
    }

    /// Adds the event if it falls within the timeline, and says whether it did.
    fn add(&mut self, event: TimelineEvent) -> Result<bool> {
        if event.at_s >= self.duration_s {
            return Ok(false);
        }
        if self.events.len() == self.room {
            let message = catalogue::too_many_generated_events(limits::EVENTS);
            return Err(message.error_at(self.path.clone()));
        }
        self.events.push(event);
        Ok(true)
    }

    /// Generates rates that follow a cosine, with one peak a day.
    fn daily(&mut self) -> Result<()> {
        let recipe = self.recipe;
        let low = self.figure("low", recipe.low)?;
        let high = self.figure("high", recipe.high)?;
        let peak_s = self.figure("peak_s", recipe.peak_s)?;
        let noise = self.figure("noise", recipe.noise.or(Some(0.0)))?;
        let mut random = self.random(0);
        for at_s in (0..).map(|step| f64::from(step) * recipe.every_s) {
            let height = (1.0 + libm::cos((at_s - peak_s) / DAY_S * std::f64::consts::TAU)) / 2.0;
            let factor = (low + (high - low) * height) * (1.0 + random.between([-noise, noise]));
            let factor = Some(rounded(factor, 3));
            if !self.add(TimelineEvent { at_s, factor, ..TimelineEvent::default() })? {
                break;
            }
        }
        Ok(())
    }

    /// Generates alternating periods in which the `subject` is there and is gone. Their lengths are
    /// exponentially distributed.
    fn periods(&mut self, subject: &TimelineEvent, index: u64, lasts_s: f64) -> Result<()> {
        let mut random = self.random(index);
        let every_s = self.recipe.every_s;
        let is_app = self.recipe.kind == Kind::Arrivals;
        let periods = if is_app {
            [(lasts_s, EventKind::Leave), (every_s, EventKind::Arrive)]
        } else {
            [(every_s, EventKind::Fail), (lasts_s, EventKind::Recover)]
        };
        // As many applications are away at the start as at any other time.
        let starts_away = is_app && random.unit() < every_s / (every_s + lasts_s);
        let mut time = 0.0;
        for (number, &(mean_s, kind)) in periods.iter().cycle().enumerate() {
            if number > 0 || !starts_away {
                time += mean_s * random.exponential();
            }
            if !self.add(TimelineEvent { at_s: rounded(time, 5), kind, ..subject.clone() })? {
                break;
            }
        }
        Ok(())
    }

    /// Moves a spout or sink by a random walk over the sites, which turns straight back only at a
    /// dead end. At a site without servers, it stays on the last server that it had.
    fn travel(&mut self) -> Result<()> {
        let Scenario { sites, links, apps, .. } = self.scenario;
        let recipe = self.recipe;
        let app = apps.iter().find(|it| Some(&it.id) == recipe.app.as_ref());
        let moving = app.into_iter().flat_map(|it| &it.components).find(|it| {
            Some(&it.id) == recipe.component.as_ref()
                && it.kind != crate::core::scenario::Kind::Bolt
        });
        let Some(moving) = moving else {
            let component = recipe.component.as_deref().unwrap_or("");
            let app = recipe.app.as_deref().unwrap_or("");
            return Err(catalogue::unknown_traveller(component, app).error_at(self.path.clone()));
        };
        let is_home = |id: &String| Some(id) == moving.server.as_ref();
        let Some(mut here) =
            sites.iter().position(|it| it.servers.iter().any(|it| is_home(&it.id)))
        else {
            return Ok(());
        };
        let index: std::collections::BTreeMap<&str, usize> =
            inserted(sites.iter().map(|it| &*it.id).zip(0..));
        let mut neighbours = vec![Vec::new(); sites.len()];
        for link in links {
            if let (Some(&from), Some(&to)) = (index.get(&*link.from), index.get(&*link.to)) {
                neighbours[from].push(to);
                neighbours[to].push(from);
            }
        }
        let mut random = self.random(0);
        let mut before = here;
        let mut server = moving.server.clone();
        for step in 1.. {
            let onward: Vec<usize> =
                neighbours[here].iter().copied().filter(|&it| it != before).collect();
            let next = onward.get(random.below(onward.len())).copied().unwrap_or(before);
            before = here;
            here = next;
            let servers = &sites[here].servers;
            server = servers.get(random.below(servers.len())).map(|it| it.id.clone()).or(server);
            let event = TimelineEvent {
                at_s: f64::from(step) * recipe.every_s,
                kind: EventKind::Move,
                app: recipe.app.clone(),
                component: recipe.component.clone(),
                server: server.clone(),
                ..TimelineEvent::default()
            };
            if !self.add(event)? {
                break;
            }
        }
        Ok(())
    }
}
