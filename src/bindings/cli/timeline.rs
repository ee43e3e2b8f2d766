//! The commands `play`, `events`, `failures` and `headroom`.

use super::placing::note_on_deadlines;
use super::progress::show;
use super::{document, io};
use crate::algorithms::Contender;
use crate::api::OpenScenario;
use crate::api::timeline::{Answer, FailureRanking, Played, Subject};
use crate::core::diagnostic::{Result, counted, quoted};
use crate::core::model::Layout;
use crate::core::progress::{self, Steps};
use crate::core::scenario::read_placement;
use crate::core::units::Unit;
use crate::io::formats::TableOptions;
use crate::io::formats::trace::add_trace;
use crate::present::metrics::Metric;
use crate::timeline::{BuiltInPolicy, Failure, Player, PolicyKind, Schedule, written_out};
use serde::Serialize;
use std::sync::Arc;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Play a scenario's timeline under each policy, and compare them
    Play {
        /// A scenario file, - for standard input, or a share link
        scenario: String,
        /// Those that stay and replan use, or a protocol, mine or kept:NAME to start from [default: the scenario's, or else da, efda, mbfd, mcfa]
        #[arg(long, value_delimiter = ',')]
        algorithm: Vec<String>,
        /// Start from this placement, as for `evaluate`; --algorithm then places only what is displaced [default: the scenario's first]
        #[arg(long, value_name = "FILE")]
        placement: Option<String>,
        /// [default: all three]
        #[arg(long, value_delimiter = ',')]
        policy: Vec<PolicyKind>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Also print each moment; as JSON, with its placement
        #[arg(long)]
        moments: bool,
    },
    /// Print a scenario with its timeline's recipes written out as events
    Events {
        /// A scenario file, - for standard input, or a share link
        scenario: String,
        /// Also add a table of times and rates or factors
        #[arg(long, value_name = "FILE")]
        trace: Option<String>,
        #[command(flatten)]
        table: TableOptions,
    },
    /// Fail each site, server and link in turn under one placement, and rank them
    Failures(Question),
    /// Find how far all rates can rise before a deadline is missed or something fills
    Headroom(Question),
}

#[derive(clap::Args)]
pub(super) struct Question {
    /// A scenario file, - for standard input, or a share link
    scenario: String,
    /// Whose placement: an algorithm, rule:NAME, mine or kept:NAME [default: the scenario's first]
    #[arg(long, value_name = "ID")]
    algorithm: Option<String>,
    /// A placement of your own, as for `evaluate`; --algorithm then places only what is displaced
    #[arg(long, value_name = "FILE")]
    placement: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(command: Command) -> Result<()> {
    match command {
        Command::Play { scenario: source, algorithm, placement, policy, json, moments } => {
            let (mut open, what_if) = open(&source)?;
            let starts = starts(&mut open, &source, algorithm, placement.as_deref())?;
            let results = plays(starts, &policy, moments)?;
            if json {
                return show("Playing", || io::print_json(&Results { results, what_if }));
            }
            show("Playing", || print_table(&results))?;
            what_if.map_or(Ok(()), |it| io::print(&it))
        }
        Command::Events { scenario: source, trace, table } => {
            let mut scenario = document::read_without_what_if(&source)?;
            if let Some(file) = trace {
                let added = add_trace(&mut scenario, &io::read_bytes(&file)?, &table).into_result();
                let ((), notes) = added.map_err(|it| io::with_flags(it).within(io::name(&file)))?;
                notes.iter().for_each(|it| io::note(it));
            }
            io::print_file(
                &written_out(scenario).map_err(|it| it.within(io::name(&source)))?.to_json(),
            )
        }
        Command::Failures(question) => failures(&question),
        Command::Headroom(question) => {
            let (open, subject, _) = question.open()?;
            let found = show("Raising the rates", || open.headroom(&subject.layout))?;
            if question.json {
                io::print_json(&Answer { subject, found })
            } else {
                io::print(&found.verdict)
            }
        }
    }
}

impl Question {
    /// The scenario, the placement that is asked about, and the contender that `--algorithm` chose.
    fn open(&self) -> Result<(OpenScenario, Subject, Contender)> {
        let (mut open, id) = document::open_with_contender(&self.scenario, self.algorithm.clone())?;
        note_on_deadlines(&open.problem);
        let contender = open.contender(&id.to_string())?;
        let subject = match &self.placement {
            Some(file) => {
                // Beside a file, `--algorithm` names only the placer, so it must be able to be one.
                if self.algorithm.is_some() {
                    contender.to_placer()?;
                }
                Subject::new(&open, None, layout_in(file, &open)?)
            }
            None => show("Placing", || open.subject(id))?,
        };
        if subject.rejected_apps > 0 {
            let apps = counted(subject.rejected_apps, "application");
            io::note(&format!("Not admitted, and so not counted: {apps}."));
        }
        Ok((open, subject, contender))
    }
}

fn layout_in(file: &str, open: &OpenScenario) -> Result<Layout> {
    io::read_with(file, |text| Layout::from_placement(&open.problem, &read_placement(text)?))
}

#[derive(Serialize)]
struct Results {
    #[serde(serialize_with = "serialize_in_steps")]
    results: Vec<Played>,
    /// The sliders that are moved, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    what_if: Option<String>,
}

fn in_steps(plays: &[Played]) -> Steps<&Played> {
    progress::weighted_steps(plays, |play| {
        play.policy.seconds_for_moments(&play.schedule, play.schedule.moment_count())
    })
}

fn serialize_in_steps<S: serde::Serializer>(plays: &[Played], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(in_steps(plays))
}

/// Opens a scenario with its what-if sliders applied, and gives a sentence on those.
fn open(source: &str) -> Result<(OpenScenario, Option<String>)> {
    let document = document::read(source)?;
    let what_if = document::what_if(&document, source)?;
    let sentence = what_if.sentence(document.scenario.apps.len());
    let open = OpenScenario::whole(what_if.apply(document.scenario))
        .map_err(|it| it.within(io::name(source)))?;
    if open.scenario.timeline.is_none() {
        io::note("The scenario has no timeline, so one moment lasts its period.");
    }
    note_on_deadlines(&open.problem);
    Ok((open, sentence))
}

/// A timeline from one starting placement or from none, and the placers that play it.
struct Start {
    schedule: Schedule,
    placers: Vec<Contender>,
}

/// All placers share one start. Each other contender's placement is a start of its own.
fn starts(
    open: &mut OpenScenario,
    source: &str,
    mut ids: Vec<String>,
    file: Option<&str>,
) -> Result<Vec<Start>> {
    if ids.is_empty() {
        ids = open.placer_ids();
        if file.is_some() {
            ids.truncate(1);
        } else {
            note_unplayed(open, &ids);
            document::note_programs_left_out(&open.scenario);
        }
    }
    let mut placers = Vec::new();
    let mut others = Vec::new();
    for contender in open.distinct_contenders(&ids)? {
        match contender.to_placer() {
            Ok(_) => placers.push(contender),
            // The file is the start already, so there is no use for a second one.
            Err(error) if file.is_some() => return Err(error),
            Err(_) => others.push(contender),
        }
    }

    let source = io::name(source);
    let mut starts = Vec::new();
    if !placers.is_empty() {
        let mut schedule =
            Schedule::new(open.scenario.clone()).map_err(|error| error.within(source))?;
        if let Some(file) = file {
            schedule = schedule.starting_from(io::name(file).into(), &layout_in(file, open)?)?;
        }
        starts.push(Start { schedule, placers });
    }
    for contender in others {
        let schedule = show("Placing", || open.schedule_for(&contender.id()));
        let schedule = schedule.map_err(|error| error.within(source))?;
        starts.push(Start { schedule, placers: vec![open.placer_for(&contender)?] });
    }
    Ok(starts)
}

fn note_unplayed(open: &OpenScenario, played: &[String]) {
    for label in open.contenders() {
        let id = label.id.to_string();
        if !played.contains(&id) {
            io::note(&format!(
                "Not played: {}. To start from it, give --algorithm {}.",
                quoted(&label.name),
                quoted(&id)
            ));
        }
    }
}

/// Pairs each start with each of the policies. No timeline is played yet.
fn plays(starts: Vec<Start>, kinds: &[PolicyKind], with_moments: bool) -> Result<Vec<Played>> {
    let kinds = if kinds.is_empty() { &PolicyKind::ALL } else { kinds };
    let mut plays = Vec::new();
    for Start { schedule, placers } in starts {
        let schedule = Arc::new(schedule);
        for (index, &kind) in kinds.iter().enumerate() {
            if kinds[..index].contains(&kind) {
                continue;
            }
            // The adaptive policy uses no placer, so it is played only once.
            let placers = if kind == PolicyKind::Adaptive { &placers[..1] } else { &placers };
            for placer in placers {
                let policy = BuiltInPolicy::with_placer(kind, placer)?;
                plays.push(Played { schedule: schedule.clone(), policy, with_moments });
            }
        }
        if let Some(words) = schedule.start_in_words(None) {
            io::note(&words);
        }
    }
    io::note_if_long(plays.iter().map(|play| play.schedule.estimated_s(&play.policy)).sum());
    Ok(plays)
}

fn print_table(results: &[Played]) -> Result<()> {
    let mut rows = Vec::new();
    for &Played { ref schedule, ref policy, with_moments } in in_steps(results) {
        let mut policy = policy.clone();
        let model = &schedule.whole.model;
        let mut name = schedule.name_of(&policy);
        if let Some((_, placer)) = schedule.placement_name().zip(policy.algorithm()) {
            name += &format!(" ({} for the displaced)", placer.name);
        }
        let columns: Vec<Metric> = Metric::of_timelines(&schedule.whole).collect();
        if rows.is_empty() {
            rows.push(
                [String::new()]
                    .into_iter()
                    .chain(columns.iter().map(|&it| io::heading(it, model)))
                    .collect(),
            );
        }
        let mut player = Player::new(schedule.clone());
        let mut moments = vec![
            [&*name, "running", "mean delay", "power", "migrations"].map(String::from).to_vec(),
        ];
        while let Some(sample) = player.step(&mut policy, |moment| moment.sample) {
            if with_moments {
                moments.push(vec![
                    Unit::Duration.format(sample.at_s),
                    format!("{} of {}", sample.running, sample.present),
                    io::figure(model.delay.unit(), sample.mean_delay, 3),
                    Unit::Watts.format(sample.power_w),
                    sample.migrations.to_string(),
                ]);
            }
        }
        if with_moments {
            io::print(&format!("{}\n", io::table(&moments)))?;
        }
        let metrics = player.metrics();
        let cell = |&it: &Metric| io::figure(it.unit(model.delay), metrics.get(it), it.digits());
        rows.push([name].into_iter().chain(columns.iter().map(cell)).collect());
    }
    io::print(&io::table(&rows))
}

fn failures(question: &Question) -> Result<()> {
    let (open, subject, contender) = question.open()?;
    let placer = open.placer_for(&contender)?.about();
    let study = open.failure_study(&subject.layout, &placer.id)?;
    io::note_if_long(study.estimated_s());
    let found = show("Failing each part", || FailureRanking::finish(study))?;
    if question.json {
        return io::print_json(&Answer { subject, found });
    }
    let counts = |it: &Failure| [it.lost_apps.len(), it.missed_deadlines, it.moved_bolts];
    let (harmful, harmless): (Vec<_>, Vec<_>) =
        found.failures.iter().partition(|it| counts(it) != [0; 3]);
    let mut rows = vec![
        ["", "applications lost", "deadlines missed", "bolts moved"].map(String::from).to_vec(),
    ];
    rows.extend(harmful.iter().map(|it| {
        [it.name.clone()].into_iter().chain(counts(it).map(|it| it.to_string())).collect()
    }));
    io::print(&io::table(&rows))?;
    io::print(&format!("No harm: {}.", counted(harmless.len(), "other part")))?;
    io::print(&format!("{} places what is displaced.", placer.name))
}
