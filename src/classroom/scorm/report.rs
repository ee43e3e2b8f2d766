//! Decides which values of SCORM 1.2's data model a platform is given: the score, the status, the
//! time and the answers.

use super::record::{Record, WorkScore};
use crate::io::share::Packed;
use serde::{Deserialize, Serialize};

/// The standard allows 4,096 characters of `cmi.suspend_data`, and 255 in a response. One of each is
/// left free for `PlatformReport::before_retry`.
const MAX_SUSPEND_DATA: usize = 4095;
const MAX_RESPONSE: usize = 254;
/// A time span has at most four digits for its hours.
const MAX_SECONDS: u32 = 10_000 * 3600 - 1;

const STATUS: &str = "cmi.core.lesson_status";
const SCORE: &str = "cmi.core.score.raw";
const SUSPEND_DATA: &str = "cmi.suspend_data";

/// What the page has read from the platform. A value that the platform lacks is empty.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct PlatformState {
    pub student_id: String,
    pub lesson_mode: String,
    pub credit: String,
    pub lesson_status: String,
    pub score: String,
    pub mastery_score: String,
    pub suspend_data: String,
}

/// An element of the data model, and its value.
#[cfg_attr(target_arch = "wasm32", tsify::declare)]
type ElementValue = (String, String);

#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct PlatformReport {
    /// Every platform must take these.
    pub values: Vec<ElementValue>,
    /// The standard lets a platform refuse these.
    pub optional: Vec<ElementValue>,
    /// Moodle sends its server only the values that have changed since the last commit, even if that
    /// failed. So these slightly different ones are committed before a commit is tried again.
    pub before_retry: Vec<ElementValue>,
    /// The score of the work that counts, if there is any and it fits.
    pub score: Option<WorkScore>,
    /// The status says that the attempt has ended.
    pub has_ended: bool,
    /// Tells the student what is too large for the platform, if anything is.
    pub left_out: Option<&'static str>,
}

fn percentage(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|it| (0.0..=100.0).contains(it))
}

fn time_span(seconds: u32) -> String {
    let seconds = seconds.min(MAX_SECONDS);
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// As much of a record as fits, and what to tell the student if that is not all.
fn fitted(record: &Record) -> (Option<Packed>, Option<&'static str>) {
    let if_it_fits =
        |it: &Record| Some(it.packed()).filter(|it| it.whole().len() <= MAX_SUSPEND_DATA);
    if let Some(whole) = if_it_fits(record) {
        return (Some(whole), None);
    }
    let mut best = record.clone();
    best.latest = None;
    let best = if_it_fits(&best);
    let message = if best.is_some() {
        "Your latest changes are too large for the course platform, and stay in this browser only. \
         The platform has your best work and its score."
    } else {
        "Your work is too large for the course platform, which keeps only your earlier work and \
         score. Make it shorter, or hand in a file."
    };
    (best, Some(message))
}

impl PlatformState {
    /// Whether work is recorded. It is not in a review, in a preview, or without credit.
    pub(super) fn counts(&self) -> bool {
        !matches!(&*self.lesson_mode, "review" | "browse") && self.credit != "no-credit"
    }

    fn has_ended(&self) -> bool {
        matches!(&*self.lesson_status, "completed" | "passed" | "failed")
    }

    /// Platforms let nobody go on with an attempt that has ended. So it ends only when nothing more
    /// can be earned, or when the student hands in.
    fn status(&self, percent: Option<f64>, is_ending: bool) -> &str {
        if !is_ending && !self.has_ended() {
            return "incomplete";
        }
        match (percent, percentage(&self.mastery_score)) {
            (Some(percent), Some(mastery)) if percent >= mastery => "passed",
            (Some(_), Some(_)) => "failed",
            _ if self.has_ended() => &self.lesson_status,
            _ => "completed",
        }
    }

    /// The values after `seconds` of this session. There is no `record` until the student has done
    /// something, so that merely opening an exercise reports no score.
    pub(crate) fn report(
        &self,
        record: Option<&Record>,
        is_handed_in: bool,
        seconds: u32,
    ) -> PlatformReport {
        let mut report = PlatformReport::default();
        // After any other way of leaving, a platform may begin a new attempt and drop the answers.
        report.require("cmi.core.exit", "suspend");
        report.require("cmi.core.session_time", time_span(seconds));
        if !self.counts() {
            // A platform takes an exercise that is left without a status as completed.
            if matches!(&*self.lesson_status, "" | "not attempted") {
                report.require(STATUS, "browsed");
            }
            return report;
        }
        let (packed, left_out) = record.map(fitted).unwrap_or_default();
        report.left_out = left_out;
        // A score goes only with the answers that earn it, so that marking them afresh agrees.
        report.score = record.filter(|_| packed.is_some()).map(|it| it.score);
        let earlier = percentage(&self.score);
        let percent = report.score.map(|it| it.percent().max(earlier.unwrap_or(0.0)));
        if let (Some(packed), Some(percent)) = (packed, percent) {
            report.add_answers(&packed);
            report.add_score(percent);
        }
        let is_ending = report.score.is_some_and(|it| it.finished || is_handed_in);
        let status = self.status(percent, is_ending);
        report.has_ended = status != "incomplete";
        report.require(STATUS, status);
        let other = if report.has_ended { "incomplete" } else { "browsed" };
        report.before_retry.push((STATUS.into(), other.into()));
        report
    }
}

impl PlatformReport {
    fn require(&mut self, element: &str, value: impl Into<String>) {
        self.values.push((element.into(), value.into()));
    }

    fn add_score(&mut self, percent: f64) {
        self.require(SCORE, format!("{percent}"));
        self.optional.push(("cmi.core.score.min".into(), "0".into()));
        self.optional.push(("cmi.core.score.max".into(), "100".into()));
        self.before_retry.push((SCORE.into(), format!("{:.2}", (percent - 0.01).abs())));
    }

    /// The answers are given twice. Only `cmi.suspend_data` can be read back, but platforms show the
    /// responses to interactions for a whole class in one table. `cmi.comments` is of no use, since
    /// each value is added to the ones before it.
    fn add_answers(&mut self, packed: &Packed) {
        let whole = packed.whole();
        self.before_retry.push((SUSPEND_DATA.into(), format!("{whole}.")));
        self.require(SUSPEND_DATA, whole);
        for (at, part) in packed.parts(MAX_RESPONSE).into_iter().enumerate() {
            let element = |name: &str| format!("cmi.interactions.{at}.{name}");
            let id = (element("id"), format!("answers-{}", at + 1));
            let response = element("student_response");
            self.before_retry.extend([id.clone(), (response.clone(), format!("{part}."))]);
            self.optional.extend([id, (element("type"), "fill-in".into()), (response, part)]);
        }
    }
}
