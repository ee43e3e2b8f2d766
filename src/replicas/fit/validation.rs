//! The error of a fitted model, as its mean absolute percentage error (MAPE): on the measurements
//! that it was fitted to, and by leave-one-out cross-validation.

use super::least_squares::DesignPoint;
use super::setting::ReplicaSetting;
use crate::core::progress;
use crate::core::scenario::Measurement;
use crate::replicas::model::ReplicaModel;

/// Leaving out each setting in turn takes time in the square of their number. If the refits would
/// cover more settings than this in all, only a sample is left out.
const MAX_REFITTED_SETTINGS: usize = 40_000;

/// Returns how far a measurement lies above the prediction, as a share of the measurement.
pub(super) fn residual(model: &ReplicaModel, it: &Measurement) -> f64 {
    (it.time_s - model.time(it.replicas.into(), it.delay_s)) / it.time_s
}

fn mean_percent(residuals: &[f64]) -> f64 {
    let mean = residuals.iter().map(|it| it.abs()).sum::<f64>() / residuals.len() as f64;
    // An exact fit should read as 0, and not as a rounding error.
    if mean < 1e-10 { 0.0 } else { 100.0 * mean }
}

pub(super) fn mape(model: &ReplicaModel, measurements: &[Measurement]) -> f64 {
    mean_percent(&measurements.iter().map(|it| residual(model, it)).collect::<Vec<_>>())
}

/// How many of the settings are left out, one at a time.
pub(super) fn folds(settings: usize) -> usize {
    settings.min((MAX_REFITTED_SETTINGS / settings).max(20))
}

/// Returns the leave-one-out MAPE. A setting is left out with all its repeats, which would
/// otherwise give the answer away.
pub(super) fn leave_one_out(
    measurements: &[Measurement],
    points: &[DesignPoint],
    refit: impl Fn(&[DesignPoint]) -> ReplicaModel,
) -> f64 {
    let folds = folds(points.len());
    let mut residuals = Vec::new();
    for fold in progress::steps(0..folds) {
        let mut rest = points.to_vec();
        let left_out = rest.remove(fold * points.len() / folds).at;
        let model = refit(&rest);
        let unseen = measurements.iter().filter(|it| ReplicaSetting::of(it) == left_out);
        residuals.extend(unseen.map(|it| residual(&model, it)));
    }
    mean_percent(&residuals)
}
