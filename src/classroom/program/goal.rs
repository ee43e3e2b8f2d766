//! Judges a program against one goal. It goes through the practice instances and then through the
//! unseen ones, each from the smallest, and stops at the first that fails.

use super::instances::{InstanceSeries, ProgramInstance};
use super::verdict::GoalVerdict;
use crate::algorithms::{Contender, ProgramAnswer, ProgramFailure};
use crate::classroom::assignment::check_range;
use crate::classroom::exercise::{GoalAim, GoalMetric};
use crate::classroom::requirements::highest_win;
use crate::classroom::{find_chosen, listed};
use crate::core::diagnostic::{Error, Result, catalogue, counted, quoted};
use crate::core::model::{Layout, Metrics, Problem, evaluate};
use crate::core::progress;
use crate::core::scenario::{DelayModel, Rule, Scenario};
use crate::core::units::Unit;
use std::sync::Arc;

/// Gives the program's answer to a scenario.
pub(crate) type AnswerTo<'a> = &'a mut dyn FnMut(&Scenario) -> Result<Arc<ProgramAnswer>>;

/// A program chooses its own error messages, and a verdict is stored.
const MOST_MESSAGE_CHARS: usize = 400;

pub(in crate::classroom) struct ProgramGoal {
    algorithm: Contender,
    /// Without this, the program must equal the algorithm.
    beat: Option<Beat>,
}

#[derive(Clone, Copy)]
struct Beat {
    metric: GoalMetric,
    margin: f64,
}

/// What one side made of an instance.
struct Outcome {
    admitted: Layout,
    metrics: Metrics,
}

impl Outcome {
    fn new(problem: &Problem, layout: &Layout) -> Self {
        let report = evaluate(problem, layout);
        Self { admitted: report.admitted().clone(), metrics: report.metrics }
    }
}

/// One instance, as the program and the algorithm placed it.
struct Comparison {
    problem: Problem,
    program: Outcome,
    algorithm: Outcome,
}

/// Why judging ends before the last instance.
enum Stop {
    Verdict(GoalVerdict),
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

fn not_met(instance: ProgramInstance, notes: Vec<String>) -> Stop {
    Stop::Verdict(GoalVerdict { met: Some(false), notes, instance: Some(instance) })
}

impl ProgramGoal {
    /// Fails on a goal that a program cannot be judged by.
    pub(in crate::classroom) fn new(aim: &GoalAim, rules: &[Rule]) -> Result<Self> {
        let (algorithm, beat) = match *aim {
            GoalAim::Equal { ref algorithm } => (algorithm, None),
            GoalAim::Beat { ref algorithm, metric, margin } => {
                check_range("By more than", "The margin", margin, 0.0, 0.99)?;
                if matches!(metric, GoalMetric::Cost | GoalMetric::MissedDeadlines) {
                    return Err(catalogue::instances_lack_metric().error_at("On"));
                }
                (algorithm, Some(Beat { metric, margin }))
            }
            _ => return Err(catalogue::goal_not_for_programs().error_at("Kind of goal")),
        };
        Ok(Self { algorithm: find_chosen(algorithm, rules, "Algorithm")?, beat })
    }

    fn name(&self) -> String {
        self.algorithm.about().name
    }

    pub(in crate::classroom) fn statement(&self) -> String {
        let name = self.name();
        let Some(Beat { metric, margin }) = self.beat else {
            return format!("Equal {name}: place every instance exactly as it does.");
        };
        let by = match margin {
            0.0 => String::new(),
            _ => format!("more than {} ", Unit::Percent.format(margin)),
        };
        let admit = match metric {
            GoalMetric::RejectedApps => "bring",
            _ => "admit all that it admits, and bring",
        };
        format!("Beat {name} over the instances: {admit} the {} {by}below {name}'s.", metric.name())
    }

    pub(super) fn judge(&self, source: &str, answer_to: AnswerTo) -> Result<GoalVerdict> {
        // Admitting more raises delay and energy, so those are compared only where all fits.
        let series = match self.beat {
            Some(Beat { metric, .. }) if metric != GoalMetric::RejectedApps => {
                InstanceSeries::Roomy
            }
            _ => InstanceSeries::Crowded,
        };
        let mut notes = Vec::new();
        // Each group is judged by itself, so answers written in for the practice instances do not
        // help on the others, and lucky unseen instances do not make up for the practice ones.
        for group in progress::steps([series.practice(), series.unseen_by(source)]) {
            let judged = match self.beat {
                Some(beat) => self.judge_beating(beat, &group, answer_to),
                None => self.judge_equality(&group, answer_to),
            };
            match judged {
                Ok(note) => notes.push(note),
                Err(Stop::Error(error)) => return Err(error),
                Err(Stop::Verdict(mut verdict)) => {
                    verdict.notes.splice(..0, notes);
                    return Ok(verdict);
                }
            }
        }
        Ok(GoalVerdict { met: Some(true), notes, instance: None })
    }

    fn compare(&self, instance: ProgramInstance, answer_to: AnswerTo) -> Result<Comparison, Stop> {
        let scenario = instance.scenario();
        let problem = Problem::new(&scenario)?;
        let answer = answer_to(&scenario)?;
        let run =
            answer.checked(&problem).map_err(|it| failed(instance, &it, answer.is_transient))?;
        Ok(Comparison {
            program: Outcome::new(&problem, &run.layout),
            algorithm: Outcome::new(&problem, &self.algorithm.run(&problem).layout),
            problem,
        })
    }

    /// Returns a sentence that says that the whole group passed.
    fn judge_equality(
        &self,
        group: &[ProgramInstance],
        answer_to: AnswerTo,
    ) -> Result<String, Stop> {
        for &instance in progress::weighted_steps(group, |it| it.relative_time()) {
            if let Some(difference) = self.compare(instance, answer_to)?.difference(&self.name()) {
                let note = format!("It first differs on {}. {difference}", instance.name());
                return Err(not_met(instance, vec![note]));
            }
        }
        Ok(format!("It equals {} on {}.", self.name(), group_name(group)))
    }

    /// Compares the metric's sums over the group, since a small instance may leave nothing to gain.
    fn judge_beating(
        &self,
        Beat { metric, margin }: Beat,
        group: &[ProgramInstance],
        answer_to: AnswerTo,
    ) -> Result<String, Stop> {
        let name = self.name();
        let mut values = Vec::new();
        for &instance in progress::weighted_steps(group, |it| it.relative_time()) {
            let comparison = self.compare(instance, answer_to)?;
            let left_out = comparison.left_out();
            if metric != GoalMetric::RejectedApps && !left_out.is_empty() {
                let (apps, instance_name) = (listed(left_out), instance.name());
                let note = format!("On {instance_name} it leaves out {apps}, which {name} admits.");
                return Err(not_met(instance, vec![note]));
            }
            let Comparison { program, algorithm, .. } = comparison;
            values.push((instance, metric.of(&program.metrics), metric.of(&algorithm.metrics)));
        }
        let unit = metric.unit(DelayModel::Seconds);
        let against = |ours: f64, theirs: f64| {
            format!("{}, against {name}'s {}", unit.format(ours), unit.format(theirs))
        };
        let ours: f64 = values.iter().map(|it| it.1).sum();
        let theirs: f64 = values.iter().map(|it| it.2).sum();
        let (group, metric) = (group_name(group), metric.name());
        let sums = format!("Over {group}, the {metric} is {}.", against(ours, theirs));
        if ours <= highest_win(theirs, margin) {
            return Ok(sums);
        }
        let behind = values.iter().find(|it| it.1 > highest_win(it.2, margin));
        let &(instance, ours, theirs) = behind.unwrap_or(&values[0]);
        let (instance_name, figures) = (instance.name(), against(ours, theirs));
        let smallest = format!("It first falls short on {instance_name}, with {figures}.");
        Err(not_met(instance, vec![sums, smallest]))
    }
}

fn group_name(group: &[ProgramInstance]) -> String {
    let noun = if group[0].is_practice() { "practice instance" } else { "unseen instance" };
    format!("the {}", counted(group.len(), noun))
}

/// A transient failure depends on the machine, and so must not cost a mark.
fn failed(instance: ProgramInstance, failure: &ProgramFailure, is_transient: bool) -> Stop {
    let message: String = failure.message.chars().take(MOST_MESSAGE_CHARS).collect();
    let line = failure.line.map(|line| format!(", at line {line}")).unwrap_or_default();
    let what = if is_transient { "was cut short" } else { "fails" };
    Stop::Verdict(GoalVerdict {
        met: (!is_transient).then_some(false),
        notes: vec![format!("It {what} on {}{line}. {message}", instance.name())],
        instance: Some(instance),
    })
}

impl Comparison {
    /// The names of the applications that only the algorithm admits.
    fn left_out(&self) -> Vec<String> {
        let is_left_out = |&app: &usize| {
            self.algorithm.admitted.0[app].is_some() && self.program.admitted.0[app].is_none()
        };
        let apps = self.problem.apps().filter(is_left_out);
        apps.map(|app| quoted(self.problem.apps[app].name())).collect()
    }

    /// Words the first decision that differs. Later ones may only follow from it.
    fn difference(&self, algorithm: &str) -> Option<String> {
        let ours = &self.program.admitted.0;
        let theirs = &self.algorithm.admitted.0;
        let index = self.problem.apps().find(|&app| ours[app] != theirs[app])?;
        let app = &self.problem.apps[index];
        let app_name = quoted(app.name());
        let mut sentences = match (&ours[index], &theirs[index]) {
            (Some(ours), Some(theirs)) => {
                let &bolt = app.bolts.iter().find(|&&bolt| ours[bolt] != theirs[bolt])?;
                let [ours, theirs] = [ours, theirs]
                    .map(|placed| quoted(self.problem.network.servers()[placed[bolt]].name()));
                let bolt = quoted(app.node(bolt).name());
                format!(
                    "{algorithm} puts {bolt} of {app_name} on {theirs}, and the program on {ours}."
                )
            }
            (None, _) => format!("{algorithm} admits {app_name}, and the program leaves it out."),
            (_, None) => format!("{algorithm} rejects {app_name}, and the program admits it."),
        };
        // What a program does after a rejection is the usual cause of a late difference.
        if let Some(rejected) = theirs[..index].iter().rposition(Option::is_none) {
            let rejected = quoted(self.problem.apps[rejected].name());
            sentences += &format!(" Before that, both reject {rejected}.");
        }
        Some(sentences)
    }
}
