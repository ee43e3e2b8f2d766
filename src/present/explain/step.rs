//! What the page shows of one step of a run. A greedy algorithm's steps are not recorded, so the wanted
//! one is replayed from the state before its application.

use super::change::{ChangeDetail, describe_change};
use super::{AppDetail, LoadDetail, Rejected, Usage, app_detail, loads_on, obstacle_clause};
use crate::algorithms::{
    Changes, Contender, Decision, GreedySolver, Phase, Run, Runner, Step, Subject, Verdict,
};
use crate::core::diagnostic::Target;
use crate::core::model::{Problem, Server};
use crate::core::units::Unit;
use serde::Serialize;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct StepDetail {
    /// The step's position among all the steps of the run, from 0.
    index: usize,
    /// The bolt that the candidates are for, or `None` if they are for the whole application.
    bolt: Option<String>,
    /// Whether the bolts that share its server move with it.
    with_group: bool,
    /// Every server is listed, in file order.
    pub(super) candidates: Vec<StepCandidate>,
    pub(super) winner: Option<String>,
    score_unit: Unit,
    /// The line of pseudocode on which the step ends.
    phase: Phase,
    pub(super) rejected: Option<Rejected>,
    /// The application and the loads once the step is taken.
    app: AppDetail,
    usage: Usage,
    /// A program's step is a change, and has no candidates.
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<ChangeDetail>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(super) struct StepCandidate {
    pub server: String,
    pub score: Option<f64>,
    /// The reason why the server could not be chosen.
    pub obstacle: Option<String>,
}

fn replay<'p>(
    problem: &'p Problem,
    greedy: &GreedySolver,
    run: &Run,
    index: usize,
) -> Option<Step<'p>> {
    let (app, number) = run.locate_step(index)?;
    Some(Runner::step(problem, greedy, run, app, number))
}

pub(crate) fn loads_at_step(
    problem: &Problem,
    algorithm: &Contender,
    run: &Run,
    index: usize,
    target: &Target,
) -> Vec<LoadDetail> {
    let step = algorithm.greedy().and_then(|it| replay(problem, it, run, index));
    step.map(|it| loads_on(&it.deployment, target)).unwrap_or_default()
}

/// Returns `None` past the end of the run, and for an algorithm that cannot be watched.
pub(crate) fn step_detail(
    problem: &Problem,
    algorithm: &Contender,
    run: &Run,
    index: usize,
) -> Option<StepDetail> {
    let greedy = algorithm.greedy()?;
    let Step { decision, app: position, placed_on, rejected, deployment } =
        replay(problem, greedy, run, index)?;
    let app = &problem.apps[position];
    let network = &problem.network;
    let candidate = |(verdict, server): (&Verdict, &Server)| {
        let (score, obstacle) = match *verdict {
            Verdict::Score(score) if score.is_finite() => (Some(score), None),
            Verdict::Score(_) => (None, Some("its score is not a finite number".into())),
            Verdict::Blocked(obstacle) => (None, Some(obstacle_clause(network, app, obstacle))),
            Verdict::PassedOver => (None, Some("this algorithm does not consider it".into())),
        };
        StepCandidate { server: server.id.clone(), score, obstacle }
    };
    let verdicts = decision.iter().flat_map(|it| &it.verdicts);
    let winner = decision.as_ref().and_then(|it| it.winner);
    Some(StepDetail {
        index,
        bolt: match decision.as_ref().map(|it| it.subject) {
            Some(Subject::Bolt(bolt) | Subject::Group(bolt)) => Some(app.node(bolt).id.clone()),
            _ => None,
        },
        with_group: matches!(decision, Some(Decision { subject: Subject::Group(_), .. })),
        candidates: verdicts.zip(network.servers()).map(candidate).collect(),
        winner: winner.map(|server| network.servers()[server].id.clone()),
        score_unit: greedy.score_unit(problem.model.delay),
        phase: if rejected.is_none() { Phase::Choose } else { Phase::Reject },
        rejected: rejected.map(|cause| Rejected::new(problem, position, &cause)),
        app: app_detail(network, app, &placed_on, None),
        usage: Usage::of(&deployment),
        change: None,
    })
}

/// One change of the program with this name. It returns `None` past the last.
pub(crate) fn change_detail(
    problem: &Problem,
    name: &str,
    changes: &Changes,
    index: usize,
) -> Option<StepDetail> {
    let (change, app, usage) = describe_change(problem, name, changes, index)?;
    Some(StepDetail {
        index,
        bolt: None,
        with_group: false,
        candidates: Vec::new(),
        winner: None,
        score_unit: problem.model.delay.unit(),
        phase: Phase::Choose,
        rejected: None,
        app,
        usage,
        change: Some(change),
    })
}
