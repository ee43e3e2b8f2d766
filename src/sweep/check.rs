//! The checks that a sweep must pass before it is planned.

use super::definition::{Sweep, SweepSource, Varied};
use super::parameter::{Level, Parameter};
use crate::algorithms::protocols::Protocol;
use crate::core::diagnostic::{Diagnostic, Error, Message, Path, Result, catalogue, counted};
use crate::core::json::stored_name;
use crate::core::limits;
use crate::core::scenario::{Scenario, Topology};
use crate::present::metrics::Metric;

const MAX_RUNS: usize = 100_000;
const MAX_VALUES: usize = 100;
const MAX_CHARTS: usize = 120;
/// This limits runs × design points × contenders, since all observations are kept in memory.
pub(super) const MAX_ROWS: usize = 2_000_000;

/// The faults found so far.
#[derive(Default)]
struct Faults(Vec<Diagnostic>);

impl Faults {
    fn add(&mut self, path: impl Into<Path>, message: Message) {
        self.0.push(message.at(path.into()));
    }
}

fn has_repeats<T: PartialEq>(items: &[T]) -> bool {
    items.iter().enumerate().any(|(at, item)| items[..at].contains(item))
}

pub(super) fn check(sweep: &Sweep) -> Result<()> {
    crate::core::json::check_version("version", sweep.version, super::definition::VERSION)?;
    limits::check("runs", "runs", sweep.runs as usize, MAX_RUNS)?;
    limits::check("algorithms", "algorithms", sweep.algorithms.len(), limits::ALGORITHMS)?;
    limits::check("metrics", "metrics", sweep.metrics.len(), Metric::ALL.len())?;
    limits::check("vary", "parameters", sweep.vary.len(), Parameter::ALL.len())?;
    if !sweep.programs.is_empty() {
        Scenario { programs: sweep.programs.clone(), ..Scenario::default() }.refuse_if_invalid()?;
    }

    let mut faults = Faults::default();
    for (field, count) in [
        ("runs", sweep.runs),
        ("topologies", sweep.topologies),
        ("front_budget", sweep.front_budget),
    ] {
        if count == 0 {
            faults.add(field, catalogue::count_is_zero());
        }
    }
    if sweep.algorithms.is_empty() {
        faults.add("algorithms", catalogue::none_chosen("algorithm"));
    }
    check_source(sweep, &mut faults);
    check_policies(sweep, &mut faults);
    check_protocol_metrics(sweep, &mut faults);
    if sweep.paper {
        check_paper(sweep, &mut faults);
    } else {
        check_own(sweep, &mut faults)?;
    }
    Error::unless_empty(faults.0)
}

fn check_source(sweep: &Sweep, faults: &mut Faults) {
    let is_generated = sweep.source == SweepSource::Generated;
    if !is_generated && sweep.scenario.is_none() {
        faults.add("scenario", catalogue::sweep_lacks_scenario());
    }
    if is_generated && sweep.scenario.is_some() {
        faults.add("source", catalogue::sweep_ignores_scenario());
    }
    let Some(redraw) = sweep.redraw else { return };
    if sweep.source != SweepSource::Scenario {
        faults.add("redraw", catalogue::redraw_without_scenario());
    }
    if !(0.0..=1.0).contains(&redraw.rates) {
        let message = catalogue::bad_rate_spread(Level::Number(redraw.rates).text());
        faults.add(Path::from("redraw").field("rates"), message);
    }
}

fn check_policies(sweep: &Sweep, faults: &mut Faults) {
    if has_repeats(&sweep.policies) {
        faults.add("policies", catalogue::named_twice("policy"));
    }
    if !sweep.policies.is_empty() {
        return;
    }
    if sweep.timeline.is_some() {
        faults.add("timeline", catalogue::timeline_without_policy());
    }
    for metric in sweep.metrics.iter().filter(|metric| metric.needs_timeline()) {
        faults.add("metrics", catalogue::metric_needs_policy(metric.label()));
    }
}

fn check_protocol_metrics(sweep: &Sweep, faults: &mut Faults) {
    if sweep.algorithms.iter().any(|id| Protocol::of(id).is_some()) {
        return;
    }
    for metric in sweep.metrics.iter().filter(|metric| metric.needs_protocol()) {
        let quantity = if *metric == Metric::Messages { "messages" } else { "a settling time" };
        faults.add("metrics", catalogue::metric_needs_protocol(quantity));
    }
}

/// The sweep of the paper's figures leaves less to choose.
fn check_paper(sweep: &Sweep, faults: &mut Faults) {
    if !sweep.vary.is_empty() {
        faults.add("vary", catalogue::paper_fixes_parameters());
    }
    if sweep.recipe.selectivity != 1.0 {
        faults.add(Path::from("recipe").field("selectivity"), catalogue::paper_fixes_parameters());
    }
    if !sweep.policies.is_empty() {
        faults.add("policies", catalogue::paper_has_no_timeline());
    }
    if sweep.source != SweepSource::Generated {
        faults.add("source", catalogue::paper_generates_networks());
    }
}

/// A person's own sweep must say what to vary and what to measure.
fn check_own(sweep: &Sweep, faults: &mut Faults) -> Result<()> {
    let parameters: Vec<Parameter> = sweep.vary.iter().map(|varied| varied.parameter).collect();
    if parameters.is_empty() {
        faults.add("vary", catalogue::nothing_varied());
    }
    if has_repeats(&parameters) {
        faults.add("vary", catalogue::varied_twice());
    }
    if sweep.metrics.is_empty() {
        faults.add("metrics", catalogue::none_chosen("metric"));
    }
    if has_repeats(&sweep.metrics) {
        faults.add("metrics", catalogue::named_twice("metric"));
    }
    if sweep.all_shapes {
        faults.add("all_shapes", catalogue::all_shapes_without_paper());
    }
    if sweep.all_speeds {
        faults.add("all_speeds", catalogue::all_speeds_without_paper());
    }
    for (index, varied) in sweep.vary.iter().enumerate() {
        check_varied(sweep, varied, Path::from("vary").index(index), faults)?;
    }
    // The first parameter runs along each chart's axis, and the others make a chart for each value.
    let panels = sweep.vary.iter().skip(1).map(|varied| varied.values.len());
    let charts = panels.fold(sweep.metrics.len().max(1), usize::saturating_mul);
    limits::check("vary", "charts", charts, MAX_CHARTS)
}

fn check_varied(sweep: &Sweep, varied: &Varied, path: Path, faults: &mut Faults) -> Result<()> {
    let Varied { parameter, values } = varied;
    let label = parameter.label();
    let values_path = path.clone().field("values").labelled(&format!("{label}: values"));
    limits::check(values_path.clone(), "values", values.len(), MAX_VALUES)?;
    if sweep.source != SweepSource::Generated && parameter.needs_generated_network() {
        let message = catalogue::parameter_needs_generated_network(label);
        faults.add(path.field("parameter").labelled("Vary"), message);
    }
    if values.is_empty() {
        faults.add(values_path.clone(), catalogue::no_values(label));
    }
    if has_repeats(values) {
        faults.add(values_path.clone(), catalogue::value_twice(label));
    }
    for (index, &level) in values.iter().enumerate() {
        if let Some(message) = complaint_about(sweep, *parameter, level) {
            faults.add(values_path.clone().index(index), message);
        }
    }
    Ok(())
}

/// Says why a parameter cannot take this value, if it cannot.
fn complaint_about(sweep: &Sweep, parameter: Parameter, level: Level) -> Option<Message> {
    let label = parameter.label();
    let value = level.text();
    if parameter == Parameter::Topology {
        let is_generated = matches!(level, Level::Model(model) if model != Topology::Given);
        return (!is_generated).then(|| catalogue::value_is_no_topology(label, value));
    }
    let Level::Number(number) = level else {
        return Some(catalogue::value_is_no_number(label, value));
    };
    if parameter.is_count() {
        let most = largest_count(sweep, parameter);
        let takes_own_apps = parameter == Parameter::Apps && sweep.source == SweepSource::Scenario;
        if takes_own_apps && number > most as f64 {
            let applications = counted(most, "application");
            return Some(catalogue::value_exceeds_applications(label, value, applications));
        }
        let is_valid = number.fract() == 0.0 && (1.0..=most as f64).contains(&number);
        return (!is_valid).then(|| catalogue::value_is_no_count(label, value, most));
    }
    if matches!(parameter, Parameter::LinkCapacity | Parameter::ServerSpeed) {
        return (number <= 0.0).then(|| catalogue::factor_not_positive(label, value));
    }
    (number < 0.0).then(|| catalogue::factor_negative(label, value))
}

/// The largest value of a parameter that counts applications, sites, or the servers of a site.
fn largest_count(sweep: &Sweep, parameter: Parameter) -> usize {
    match (parameter, &sweep.scenario) {
        (Parameter::Apps, Some(own)) if sweep.source == SweepSource::Scenario => own.apps.len(),
        (Parameter::Apps, _) => limits::APPS,
        (Parameter::Sites, _) => limits::SITES,
        (_, Some(own)) => limits::SERVERS / own.sites.len().max(1),
        (_, None) => limits::SERVERS,
    }
}

/// Says at which values of the parameters a fault arose.
pub(super) fn at_levels(error: Error, levels: &[(Parameter, Level)]) -> Error {
    if levels.is_empty() {
        return error;
    }
    let mut by_key = Vec::new();
    let mut by_label = Vec::new();
    for (parameter, level) in levels {
        by_key.push(format!("{} {}", stored_name(parameter), level.text()));
        by_label.push(format!("{} {}", parameter.label(), level.text()));
    }
    error
        .within(&format!("at {}", by_key.join(" and ")))
        .shown_in_page_at(&format!("At {}", by_label.join(" and ")))
}
