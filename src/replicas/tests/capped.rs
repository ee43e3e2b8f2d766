//! The fit of the capped form, and the choice between the forms.

use super::{SETTINGS, close, exact, fit_of, operator, time_of};
use crate::core::random::Random;
use crate::core::scenario::{MeasuredOperator, ReplicaForm};
use crate::replicas::study::calibrate_unvalidated;
use crate::replicas::{Calibration, ReplicaSetting, calibrate, model::ReplicaModel};

const TRUTH: ReplicaModel = ReplicaModel::capped(2.0, 24.0, 600.0, 0.5);

fn fit(rows: &[(u32, f64, f64)]) -> Calibration {
    let measured = operator("a", rows.iter().copied());
    let measured = MeasuredOperator { form: Some(ReplicaForm::Capped), ..measured };
    calibrate_unvalidated(&[measured], "a").unwrap()
}

#[track_caller]
fn assert_fit(fit: &Calibration, expected: [f64; 4], note: &str) {
    let ReplicaModel { constant_s, alpha, gamma, kappa, .. } = fit.model;
    let found = [constant_s, alpha, gamma, kappa];
    assert!(found.iter().zip(expected).all(|(&a, b)| close(a, b)), "{found:?} for {expected:?}");
    assert!(fit.notes.iter().any(|it| it.contains(note)), "{:?}", fit.notes);
}

fn with_noise(mut operator: MeasuredOperator, random: &mut Random) -> MeasuredOperator {
    for measurement in &mut operator.measurements {
        let normal = (0..12).map(|_| random.unit()).sum::<f64>() - 6.0;
        measurement.time_s *= 1.0 + 0.02 * normal;
    }
    operator
}

#[test]
fn exact_data_give_back_the_parameters() {
    for scale in [1e-3, 1.0, 1e5] {
        for kappa in [0.0, 0.31, 0.777, 1.0] {
            let model = ReplicaModel::capped(3.0 * scale, 24.0 * scale, 900.0 * scale, kappa);
            let fit = calibrate_unvalidated(&[exact("a", model, &SETTINGS)], "a").unwrap();
            assert_fit(&fit, [model.constant_s, model.alpha, model.gamma, kappa], "Fitted α, γ");
        }
    }
}

#[test]
fn few_settings_give_few_parameters_and_say_what_is_open() {
    assert_fit(&fit(&[(4, 0.01, 5.0)]), [0.0, 20.0, 0.0, 0.0], "Fitted only α");
    let near = fit(&[(1, 0.0, 22.0), (4, 0.0, 7.0), (4, 0.01, 7.0)]);
    assert_fit(&near, [2.0, 20.0, 0.0, 0.0], "no cap shows up to a delay of 10 ms");
    assert_eq!(near.fitted, ["alpha", "constant_s"]);
    let either = fit(&[(1, 0.0, 20.0), (4, 0.01, 8.0)]);
    assert_fit(&either, [0.0, 20.0, 800.0, 0.0], "α and c would fit about as well");
    let far = fit(&[(1, 0.0, 22.0), (4, 0.0, 7.0), (4, 0.05, 17.0)]);
    assert_fit(&far, [2.0, 20.0, 300.0, 0.0], "The cap shows only with 4 replicas");
    let all_capped = fit(&[(2, 0.02, 10.0), (2, 0.04, 20.0), (2, 0.08, 40.0)]);
    assert_fit(&all_capped, [0.0, 20.0, 500.0, 0.0], "Every setting is at the cap");
    let within_noise = fit(&[(1, 0.0, 20.0), (2, 0.0, 10.0), (4, 0.05, 5.1)]);
    assert_eq!(within_noise.fitted, ["alpha"]);
}

#[test]
fn no_other_values_of_the_fitted_parameters_do_better() {
    let random = &mut Random::new(4, "arbitrary", 0);
    for _ in 0..40 {
        let rows = SETTINGS[..3 + random.below(6)]
            .iter()
            .map(|&(n, delay)| (n, delay, time_of(TRUTH, n, delay) * random.between([0.6, 1.6])));
        let rows: Vec<_> = rows.collect();
        let squares = |model| {
            rows.iter().map(|&(n, d, t)| (time_of(model, n, d) / t - 1.0).powi(2)).sum::<f64>()
        };
        let Calibration { model: found, fitted, .. } = fit(&rows);
        for step in [1.0, 0.1, 0.001].repeat(100) {
            let mut moved = |name: &str, value: f64, scale: f64| {
                let scale = if fitted.contains(&name) { step * scale } else { 0.0 };
                (value + scale * random.between([-1.0, 1.0])).max(0.0)
            };
            let other = ReplicaModel::capped(
                moved("constant_s", found.constant_s, 5.0),
                moved("alpha", found.alpha, 20.0),
                moved("gamma", found.gamma, 500.0),
                moved("kappa", found.kappa, 1.0).min(1.0),
            );
            assert!(squares(found) <= squares(other) + 1e-8, "{rows:?} {found:?} {other:?}");
        }
    }
}

#[test]
fn any_allowed_numbers_give_a_model_that_the_planner_can_rely_on() {
    let random = &mut Random::new(5, "extremes", 0);
    for _ in 0..200 {
        let count = 1 + random.below(6);
        let mut pick = |values: [f64; 4]| values[random.below(4)];
        let row = |_| {
            let replicas = pick([1.0, 2.0, 7.0, 1e6]) as u32;
            (replicas, pick([0.0, 1e-12, 0.01, 1e9]), pick([1e-9, 1.0, 2.0, 1e9]))
        };
        let rows: Vec<_> = (0..count).map(row).collect();
        let Calibration { model, mape_percent, .. } = fit(&rows);
        let numbers = [model.constant_s, model.alpha, model.gamma, model.kappa, mape_percent];
        assert!(numbers.iter().all(|it| it.is_finite() && *it >= 0.0), "{rows:?} {model:?}");
        assert!(model.alpha > 0.0 && model.kappa <= 1.0, "{rows:?} {model:?}");
    }
}

#[test]
fn the_form_behind_noisy_data_is_recommended() {
    let random = &mut Random::new(6, "noise", 0);
    let grid: Vec<_> =
        [1, 3, 8].into_iter().flat_map(|n| [0.0, 0.02, 0.08].map(|it| (n, it))).collect();
    let published = ReplicaModel::published(24.0, 0.9, 100.0);
    for truth in [published, TRUTH].repeat(4) {
        let measured =
            MeasuredOperator { form: None, ..with_noise(exact("a", truth, &grid), random) };
        let (fit, comparison) = calibrate(&[measured], "a").unwrap();
        assert_eq!(comparison.recommended_form, truth.form, "{comparison:?}");
        assert_eq!(fit.model.form, ReplicaForm::Published);
    }
    let (_, few) = calibrate(&[exact("a", TRUTH, &SETTINGS[..4])], "a").unwrap();
    assert!(few.recommendation.contains("until five settings"));
}

#[test]
fn a_borrower_takes_the_lenders_form_unless_it_has_its_own() {
    let with = |form, rows: &[(u32, f64, f64)]| {
        let new = operator("new", rows.iter().copied());
        let new = MeasuredOperator { borrows_from: Some("old".into()), form, ..new };
        calibrate(&[exact("old", TRUTH, &SETTINGS), new], "new").map(|it| it.0)
    };
    // The second measurement is at the cap, 2 + 600 × 0.05 / 2, and says nothing about α.
    let rows = [(2, 0.0, 7.0), (4, 0.05, 17.0)];
    assert_fit(&with(None, &rows).unwrap(), [2.0, 10.0, 600.0, 0.5], "c, κ and γ are borrowed");
    let own = with(Some(ReplicaForm::Published), &rows).unwrap();
    assert_eq!(own.model.form, ReplicaForm::Published);
    let error = with(None, &[(4, 0.05, 16.0)]).unwrap_err().to_string();
    assert!(error.contains("α cannot be found"), "{error}");
}

#[test]
fn following_the_suggestions_finds_the_cap() {
    let mut settings = vec![(1, 0.0), (8, 0.0)];
    let mut reasons = Vec::new();
    for _ in 0..4 {
        let next = fit_of(&exact("a", TRUTH, &settings)).next;
        settings.push((next.replicas, next.delay_s));
        reasons.push(next.reason);
    }
    assert!(reasons[0].contains("whether delay caps throughput"), "{reasons:?}");
    assert_fit(&fit_of(&exact("a", TRUTH, &settings)), [2.0, 24.0, 600.0, 0.5], "6 settings");
}

#[test]
fn the_chart_against_delay_has_the_corner_where_the_cap_starts() {
    let measured = exact("a", TRUTH, &SETTINGS);
    let at = ReplicaSetting { replicas: 4, delay_s: 0.05 };
    let prediction = fit_of(&measured).predict(&measured.measurements, Some(at));
    assert!(close(prediction.time_s, 17.0));
    // The cap, 600 × delay / 2, meets the work, 24 / 4, at 20 ms.
    let mut points = prediction.charts[1].series.iter().flat_map(|it| &it.points);
    assert!(points.any(|it| close(it.x, 0.02) && close(it.y.unwrap(), 8.0)));
}

#[test]
fn fitting_both_forms_says_how_far_it_is() {
    crate::core::progress::assert_steady(|| calibrate(&[exact("a", TRUTH, &SETTINGS)], "a"));
}
