//! Why a sink's measured mean differs from the formula's, in a sentence or two.

use super::{Arrivals, Discipline, SimulationSettings, SinkFindings, Work};
use crate::core::model::App;
use crate::core::units::Unit;

/// Less than this share is no difference worth explaining.
const NOTICEABLE: f64 = 0.03;

pub(super) fn sentence(sink: &SinkFindings, app: &App, settings: SimulationSettings) -> String {
    let Some(formula) = sink.ages.formula_s else {
        return "The placement does not fit, so the formula gives no delay.".into();
    };
    let Some(mean) = sink.ages.mean_s else {
        return "No tuple has been measured yet. The first tenth of a run is a warm-up.".into();
    };
    let margin = sink.ages.mean_interval_s.map_or(0.0, |[_, high]| high - mean);
    let differs = |expected: f64| (mean - expected).abs() > margin.max(NOTICEABLE * expected);
    let [measured, predicted] = [mean, formula].map(|it| Unit::Seconds.format(it));
    let by_rate = sink
        .spouts
        .iter()
        .map(|it| it.ages.formula_s.unwrap_or(0.0) * it.ages.formula_tuples_per_s);
    let of_all_paths = by_rate.sum::<f64>() / sink.ages.formula_tuples_per_s;
    let merges = of_all_paths < formula * (1.0 - NOTICEABLE);
    if !merges && !differs(formula) {
        return format!("The measured mean of {measured} agrees with the formula's {predicted}.");
    }
    let mut text = format!("The measured mean is {measured}, and the formula's {predicted}.");
    if merges {
        let all = Unit::Seconds.format(of_all_paths);
        text += &format!(
            " Streams merge here, and the formula follows only the slowest path; over all paths it gives {all}."
        );
    }
    if !merges || differs(of_all_paths) {
        // A gap far beyond the interval needs no long run.
        let is_clear =
            sink.ages.trusted || margin > 0.0 && (mean - of_all_paths).abs() > 3.0 * margin;
        let longer = mean > of_all_paths;
        text = text
            + " "
            + if is_clear {
                cause(longer, app, settings)
            } else {
                "The run is too short to say more."
            };
    }
    text
}

fn cause(is_longer: bool, app: &App, settings: SimulationSettings) -> &'static str {
    let multiplies = !app.is_forest() || app.nodes.iter().any(|it| it.selectivity > 1.0);
    match (settings.arrivals, settings.queue, is_longer) {
        (Arrivals::Periodic, _, false) => {
            "Evenly spaced tuples seldom meet, so they wait less than random ones."
        }
        (Arrivals::Bursty, _, true) => {
            "The tuples of a burst wait for each other, and the formula expects them one by one."
        }
        (_, Discipline::Fifo, false) if settings.work == Work::Fixed => {
            "Served in turn, tuples of fixed work wait about half as long as when they share."
        }
        (_, _, true) if multiplies => {
            "One tuple becomes several at once here, and those wait for each other."
        }
        (_, Discipline::Fifo, true) => "Served in turn, light tuples wait behind heavy ones.",
        (_, Discipline::Fifo, false) => {
            "Served in turn, a heavy tuple is not slowed by those that come after it."
        }
        (_, Discipline::Shared, _) => {
            "Tuples reach its servers and links less randomly than the formula expects."
        }
    }
}
