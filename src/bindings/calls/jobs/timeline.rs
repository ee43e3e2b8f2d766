//! The job that plays the open scenario's timeline under several policies, and keeps the recordings
//! so that any moment can be shown afterwards.

use super::{Job, current, report, start, steps_at_once};
use crate::algorithms::Wait;
use crate::api::OpenScenario;
use crate::bindings::calls::{Nothing, Session, misuse};
use crate::core::diagnostic::{Error, Result, catalogue};
use crate::core::progress;
use crate::core::scenario::{ContenderId, DelayModel, Scenario};
use crate::core::units::Unit;
use crate::present::charts::{Chart, Style};
use crate::present::metrics::Metric;
use crate::timeline::{self, BuiltInPolicy, PolicyKind, Recording, Schedule, TimelineFrame};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

calls! {
    timeline_start(TimelineRequest) -> Option<Wait> = start::<TimelineJob>;
    timeline_report(Nothing) -> TimelineReport = report::<TimelineJob>;
    timeline_frame(MomentOfRun) -> TimelineFrame;
    timeline_moment(MomentOfRun) -> Scenario;
}

/// One step plays one moment under every policy.
pub(in crate::bindings::calls) struct TimelineJob {
    schedule: Arc<Schedule>,
    /// There is one for each policy.
    recordings: Vec<Recording>,
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(in crate::bindings::calls) struct TimelineRequest {
    policies: Vec<PolicyKind>,
    chosen: PlayedContender,
}

/// A contender, and the algorithm that places what is displaced from its placement.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(in crate::bindings::calls) struct PlayedContender {
    pub contender: ContenderId,
    pub placer: String,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(in crate::bindings::calls) struct TimelineReport {
    duration_s: f64,
    /// When each moment starts.
    times: Vec<f64>,
    /// The start and the end of each span in which some part is down.
    outages: Vec<[f64; 2]>,
    runs: Vec<PlayedRun>,
    totals: Vec<TimelineTotal>,
    /// Delay, energy, rejections and migrations.
    charts: Vec<Chart>,
    /// The seconds in one unit of the charts' horizontal axis.
    chart_unit_s: f64,
    delay_unit: Unit,
    /// A sentence that says which placement the policies start from, if one is given.
    start: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct PlayedRun {
    policy: PolicyKind,
    name: String,
    style: Style,
}

/// One metric over the whole timeline, as text for each run.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct TimelineTotal {
    metric: Metric,
    label: String,
    values: Vec<String>,
}

impl Job for TimelineJob {
    type Request = TimelineRequest;
    type Query = Nothing;
    type Report = TimelineReport;

    fn start(open: &mut OpenScenario, request: TimelineRequest) -> Result<Self> {
        let schedule = Arc::new(open.schedule_for(&request.chosen.contender)?);
        let placer = open.contender(&request.chosen.placer)?;
        let mut recordings = Vec::new();
        for kind in request.policies {
            let policy = BuiltInPolicy::with_placer(kind, &placer)?;
            recordings.push(Recording::new(schedule.clone(), policy));
        }
        Ok(Self { schedule, recordings })
    }

    fn estimated_s(&self) -> Option<f64> {
        Some(self.recordings.iter().map(|it| self.schedule.estimated_s(&it.policy)).sum())
    }

    fn advance(&mut self, steps: u32) -> Result<()> {
        let has_program = self.recordings.iter().any(|it| it.policy.has_program());
        let steps = steps_at_once(steps, has_program) as usize;
        // After a failed call, some recordings are ahead of the others.
        let start = self.played();
        let end = start.saturating_add(steps).min(self.schedule.moment_count());
        let _step = progress::step(self.share_after(start)..self.share_after(end));
        let seconds = |recording: &&mut Recording| {
            let seconds_for = |count| recording.policy.seconds_for_moments(&self.schedule, count);
            seconds_for(end) - seconds_for(start)
        };
        for recording in progress::weighted_steps(&mut self.recordings, seconds) {
            for _ in progress::steps(recording.played()..end) {
                recording.advance()?;
            }
        }
        Ok(())
    }

    fn progress(&self) -> f64 {
        self.share_after(self.played())
    }

    fn result(&mut self, (): Nothing) -> Result<TimelineReport> {
        let schedule = &self.schedule;
        let describe = |recording: &Recording| PlayedRun {
            policy: recording.policy.kind(),
            name: schedule.name_of(&recording.policy),
            style: recording.policy.kind().style(),
        };
        let placer = self.recordings.iter().find_map(|it| it.policy.algorithm());
        let (charts, chart_unit_s) = timeline::charts(schedule, &self.recordings);
        Ok(TimelineReport {
            duration_s: schedule.duration_s,
            times: schedule.times().collect(),
            outages: schedule.outages(),
            runs: self.recordings.iter().map(describe).collect(),
            totals: Metric::of_timelines(&schedule.whole)
                .map(|metric| self.total(metric))
                .collect(),
            charts,
            chart_unit_s,
            delay_unit: schedule.whole.model.delay.unit(),
            start: schedule.start_in_words(placer.map(|it| it.name).as_deref()),
        })
    }
}

impl TimelineJob {
    /// How many moments every policy has played.
    fn played(&self) -> usize {
        let played = self.recordings.iter().map(Recording::played);
        played.min().unwrap_or(self.schedule.moment_count())
    }

    /// The share of the work that is done once every policy has played so many moments.
    fn share_after(&self, played: usize) -> f64 {
        let seconds_for = |count: usize| -> f64 {
            let policies = self.recordings.iter().map(|it| &it.policy);
            policies.map(|it| it.seconds_for_moments(&self.schedule, count)).sum()
        };
        let all = self.schedule.moment_count();
        if played == all { 1.0 } else { seconds_for(played) / seconds_for(all) }
    }

    fn total(&self, metric: Metric) -> TimelineTotal {
        let model = &self.schedule.whole.model;
        let text = |recording: &Recording| {
            // The paper's delay is a score and not a time, so no deadline applies to it.
            if metric == Metric::LateAppS && model.delay == DelayModel::Paper {
                return "not judged".into();
            }
            match recording.totals().shown(metric) {
                Some(value) => metric.unit(model.delay).format_to(value, metric.digits()),
                None => "–".into(),
            }
        };
        let values = self.recordings.iter().map(text).collect();
        TimelineTotal { metric, label: metric.label_under(model), values }
    }
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct MomentOfRun {
    /// The index of the policy in the request.
    run: usize,
    number: usize,
    /// The application that a frame has, if there are too many to draw them all.
    #[serde(default)]
    app: Option<String>,
}

fn not_played() -> Error {
    misuse("timeline", catalogue::timeline_not_played())
}

fn recording(session: &mut Session, run: usize) -> Result<&mut Recording> {
    current::<TimelineJob>(session)?.recordings.get_mut(run).ok_or_else(not_played)
}

/// What the page draws for one moment.
fn timeline_frame(session: &mut Session, moment: MomentOfRun) -> Result<TimelineFrame> {
    recording(session, moment.run)?
        .frame(moment.number, moment.app.as_deref())?
        .ok_or_else(not_played)
}

/// One moment as an ordinary scenario, with the policy's placement kept in it.
fn timeline_moment(session: &mut Session, moment: MomentOfRun) -> Result<Scenario> {
    recording(session, moment.run)?.scenario(moment.number)?.ok_or_else(not_played)
}
