//! The calls of the Learn view: writing an exercise, working on it, handing it in and marking it.
//! The rule editor's list of words is here too.

use super::{Nothing, Session};
use crate::algorithms::rule::{Function, Quantity};
use crate::classroom::{
    self, Ask, Assignment, Classwork, Editions, ExerciseChange, ExerciseFeedback, GoalMetric,
    MarkRow, MarkSheet, ProgramInstance, ProgramVerdict, Received, Task,
};
use crate::core::diagnostic::Result;
use crate::core::progress;
use crate::core::scenario::{DelayModel, Scenario};
use crate::core::units::Unit;
use crate::io::share::Document as SharedDocument;
use serde::{Deserialize, Serialize};

calls! {
    rule_words(Nothing) -> RuleWords;
    course(Nothing) -> Vec<SharedDocument>;
    goal_words(DelayModel) -> GoalWords;
    read_classwork(SharedDocument) -> Classwork;
    review_exercise(SharedDocument) -> ExerciseReview;
    has_variant(StudentOf) -> bool;
    hand_out(SharedDocument) -> SharedDocument;
    note_handout(SharedDocument) -> SharedDocument;
    begin_exercise(StudentOf) -> SharedDocument;
    exercise_change(AttemptAt) -> ExerciseChange;
    carry_over(AttemptAt) -> SharedDocument;
    attempt_from_hand_in(HandInAt) -> Option<SharedDocument>;
    judge_work(SharedDocument) -> ExerciseFeedback;
    check_program(SharedDocument) -> ProgramVerdict;
    program_on_instance(WorkOn) -> Scenario;
    hand_in(WorkAt) -> HandIn;
    receive_hand_ins(String) -> Vec<Received>;
    editions_in(SharedDocument) -> Vec<EditionHandout>;
    mark_hand_in(HandInFor) -> MarkRow;
    check_handed_in_program(HandInFor) -> ProgramVerdict;
    open_hand_in(HandInFor) -> SharedDocument;
    mark_sheet(MarksFor) -> MarkSheet;
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct RuleWords {
    /// Each name, and what it means.
    quantities: Vec<(&'static str, &'static str)>,
    functions: Vec<&'static str>,
}

fn rule_words(_: &mut Session, (): Nothing) -> Result<RuleWords> {
    Ok(RuleWords {
        quantities: Quantity::ALL.map(|it| (it.name(), it.meaning())).into(),
        functions: Function::ALL.map(Function::usage).into(),
    })
}

fn course(_: &mut Session, (): Nothing) -> Result<Vec<SharedDocument>> {
    classroom::course()
}

/// The lists that a teacher chooses from.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct GoalWords {
    metrics: Vec<(GoalMetric, String, Unit)>,
    /// Each kind of question, with its name and the fields that it needs.
    asks: Vec<(Ask, &'static str, Vec<&'static str>)>,
}

fn goal_words(_: &mut Session, model: DelayModel) -> Result<GoalWords> {
    Ok(GoalWords {
        metrics: GoalMetric::ALL.map(|it| (it, it.name(), it.unit(model))).into(),
        asks: Ask::ALL.map(|(ask, name, needs)| (ask, name, needs.into())).into(),
    })
}

fn read_classwork(_: &mut Session, document: SharedDocument) -> Result<Classwork> {
    Classwork::of(&document)
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct ExerciseReview {
    statements: Vec<String>,
    /// The right answer to each goal that is a prediction, and `None` for the other goals.
    answers: Vec<Option<String>>,
    solved_at_start: bool,
    /// If students write a program, this holds the teacher's own, which has not been run.
    solution: Option<Scenario>,
}

fn review_exercise(_: &mut Session, document: SharedDocument) -> Result<ExerciseReview> {
    let task = Assignment::of(&document)?.plain_task()?;
    let lacks_program = task.is_programming() && document.scenario.programs.is_empty();
    Ok(ExerciseReview {
        statements: task.statements(),
        answers: task.answer_key(),
        solved_at_start: task.is_solved_at_start(),
        solution: task.solution(Some(&document.scenario)).filter(|_| !lacks_program),
    })
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct StudentOf {
    document: SharedDocument,
    student: String,
}

fn has_variant(_: &mut Session, StudentOf { document, student }: StudentOf) -> Result<bool> {
    Ok(Assignment::of(&document)?.variant_for(&student).is_some())
}

fn hand_out(_: &mut Session, document: SharedDocument) -> Result<SharedDocument> {
    let assignment = Assignment::of(&document)?;
    // An exercise whose task cannot be set must not reach students.
    assignment.plain_task()?;
    Ok(assignment.handout())
}

fn note_handout(_: &mut Session, copy: SharedDocument) -> Result<SharedDocument> {
    classroom::with_handout_noted(copy)
}

fn begin_exercise(
    _: &mut Session,
    StudentOf { document, student }: StudentOf,
) -> Result<SharedDocument> {
    Assignment::of(&document)?.begin(document, &student)
}

/// An earlier attempt, and the exercise that its student has now opened.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct AttemptAt {
    /// The text of the attempt's draft.
    attempt: String,
    handout: SharedDocument,
    /// The student's name, in case the attempt has none.
    student: String,
}

fn exercise_change(_: &mut Session, request: AttemptAt) -> Result<ExerciseChange> {
    Assignment::of(&request.handout)?.change_since(&SharedDocument::from_draft(&request.attempt)?)
}

fn carry_over(_: &mut Session, request: AttemptAt) -> Result<SharedDocument> {
    let attempt = SharedDocument::from_draft(&request.attempt)?;
    Assignment::of(&request.handout)?.carry_over(&attempt, &request.student)
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct HandInAt {
    hand_in: SharedDocument,
    /// The exercise's link, or the text of its file, if the student has given it.
    handout: Option<String>,
}

fn attempt_from_hand_in(_: &mut Session, request: HandInAt) -> Result<Option<SharedDocument>> {
    let handout = request.handout.as_deref().map(SharedDocument::read).transpose()?;
    classroom::attempt_from(&request.hand_in, handout)
}

/// What was last built of an exercise. Building it may take a search, so it is worth keeping.
#[derive(Default)]
pub(super) struct ClassroomCache {
    /// A student's work is judged again at every edit.
    task: Option<CachedTask>,
    /// All the hand-ins of a class are marked against the same editions.
    editions: Option<CachedEditions>,
}

struct CachedTask {
    assignment: Assignment,
    student: String,
    task: Task,
}

struct CachedEditions {
    kept: Option<KeptExercise>,
    editions: Editions,
}

impl ClassroomCache {
    /// The task of the student whose work `document` is.
    fn task(&mut self, document: &SharedDocument) -> Result<&Task> {
        let student = Classwork::of(document)?.answers.map(|it| it.student).unwrap_or_default();
        let assignment = Assignment::of(document)?;
        let cached = match self.task.take() {
            Some(cached) if cached.assignment == assignment && cached.student == student => cached,
            _ => CachedTask { task: assignment.task(&student)?, assignment, student },
        };
        Ok(&self.task.insert(cached).task)
    }
}

/// It runs no program, but reads the verdict that the document keeps from `check_program`.
fn judge_work(session: &mut Session, document: SharedDocument) -> Result<ExerciseFeedback> {
    let guesses = Classwork::of(&document)?.answers.map(|it| it.guesses).unwrap_or_default();
    let verdict = ProgramVerdict::kept_in(&document);
    let task = session.classroom.task(&document)?;
    Ok(task.judge_with_verdict(&document.scenario, &guesses, verdict.as_ref()))
}

/// Runs a student's program, or the solution in a teacher's copy, on the instances.
fn check_program(session: &mut Session, document: SharedDocument) -> Result<ProgramVerdict> {
    // Setting the task may run algorithms, which are no part of the check's progress.
    let setting = progress::step(0.0..0.0);
    let task = session.classroom.task(&document)?;
    drop(setting);
    task.check_program(&document.scenario, &session.programs)
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct WorkOn {
    draft: SharedDocument,
    /// Without one, the exercise's own scenario is meant.
    instance: Option<ProgramInstance>,
}

fn program_on_instance(
    session: &mut Session,
    WorkOn { draft, instance }: WorkOn,
) -> Result<Scenario> {
    Ok(session.classroom.task(&draft)?.on_instance(&draft.scenario, instance))
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct WorkAt {
    draft: SharedDocument,
    /// The time, in seconds since 1970.
    now: u32,
}

/// A hand-in, with the points of exactly the work that is in it.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct HandIn {
    document: SharedDocument,
    points: u32,
    out_of: u32,
    /// The points leave out a goal whose program has not been checked.
    unchecked: bool,
}

fn hand_in(session: &mut Session, WorkAt { draft, now }: WorkAt) -> Result<HandIn> {
    let document = Assignment::of(&draft)?.hand_in(&draft, now)?;
    let ExerciseFeedback { points, out_of, unchecked, .. } = judge_work(session, draft)?;
    Ok(HandIn { document, points, out_of, unchecked })
}

/// The page keeps every hand-in in memory, so one file may bring no more components than this.
const MAX_COMPONENTS_RECEIVED: usize = 500_000;

/// Reads the hand-ins in the file that came with the call. `name` is that file's name.
fn receive_hand_ins(session: &mut Session, name: String) -> Result<Vec<Received>> {
    let mut components_left = MAX_COMPONENTS_RECEIVED;
    Ok(Received::all_in(&name, &session.bytes).map(|it| it.within(&mut components_left)).collect())
}

/// An edition's fingerprint, and its handout.
#[cfg_attr(target_arch = "wasm32", tsify::declare)]
type EditionHandout = (String, SharedDocument);

/// The editions in a teacher's copy. A copy with a fault has none, and marking then says why.
fn editions_in(_: &mut Session, copy: SharedDocument) -> Result<Vec<EditionHandout>> {
    Ok(Editions::of_copy(&copy).map(|it| it.handouts()).unwrap_or_default())
}

/// What the table of marks has of one of a teacher's exercises.
#[derive(PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct KeptExercise {
    /// The copy or the handout that was last shown with the table.
    copy: SharedDocument,
    /// The handout of every edition that was ever shown with it.
    seen: Vec<SharedDocument>,
}

/// The editions of the teacher's exercise or, without one, those of the course.
fn editions(session: &mut Session, kept: Option<KeptExercise>) -> Result<&Editions> {
    let cached = session.classroom.editions.take().filter(|cached| cached.kept == kept);
    let editions = match (cached, &kept) {
        (Some(cached), _) => cached.editions,
        (None, Some(KeptExercise { copy, seen })) => Editions::of_copy_and(copy, seen)?,
        (None, None) => Editions::of_course()?,
    };
    Ok(&session.classroom.editions.insert(CachedEditions { kept, editions }).editions)
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct HandInFor {
    kept: Option<KeptExercise>,
    received: Received,
    /// What `check_handed_in_program` gave for it.
    #[serde(default)]
    verdict: Option<ProgramVerdict>,
}

fn mark_hand_in(session: &mut Session, request: HandInFor) -> Result<MarkRow> {
    Ok(editions(session, request.kept)?.mark(&request.received, request.verdict.as_ref()))
}

fn check_handed_in_program(session: &mut Session, request: HandInFor) -> Result<ProgramVerdict> {
    let runs = session.programs.clone();
    editions(session, request.kept)?.check_program(&request.received, &runs)
}

fn open_hand_in(
    session: &mut Session,
    HandInFor { kept, received, .. }: HandInFor,
) -> Result<SharedDocument> {
    editions(session, kept)?.open(&received)
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct MarksFor {
    kept: Option<KeptExercise>,
    rows: Vec<MarkRow>,
}

fn mark_sheet(session: &mut Session, MarksFor { kept, rows }: MarksFor) -> Result<MarkSheet> {
    Ok(MarkSheet::new(editions(session, kept)?, rows))
}
