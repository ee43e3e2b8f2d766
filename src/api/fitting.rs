//! The replica model of each measured operator, as the command line and Python give it.

use crate::core::diagnostic::{Error, Result, quoted};
use crate::core::progress;
use crate::core::scenario::{MeasuredOperator, ReplicaForm};
use crate::replicas::{self, Calibration, FormComparison, NextMeasurement, ReplicaSetting};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Fitted {
    pub name: String,
    pub form: ReplicaForm,
    pub alpha: f64,
    pub beta: f64,
    pub gamma: f64,
    pub constant_s: f64,
    pub kappa: f64,
    pub mape_percent: f64,
    pub leave_one_out_mape_percent: Option<f64>,
    pub fitted: Vec<&'static str>,
    #[serde(flatten)]
    pub comparison: FormComparison,
    pub synthetic: bool,
    pub notes: Vec<String>,
    pub next: NextMeasurement,
    pub predictions: Vec<Predicted>,
}

#[derive(Serialize)]
pub(crate) struct Predicted {
    pub replicas: u32,
    pub delay_s: f64,
    pub time_s: f64,
    pub outside_measured_range: bool,
}

pub(crate) fn form_name(form: ReplicaForm) -> &'static str {
    match form {
        ReplicaForm::Published => "published",
        ReplicaForm::Capped => "capped",
    }
}

/// Applies choices that are written `FORM`, for every operator, or `OPERATOR=FORM`, which wins.
/// Errors are reported at `place`.
pub(crate) fn choose_forms(
    operators: &mut [MeasuredOperator],
    choices: &[String],
    place: &str,
) -> Result<()> {
    // An operator's name may itself hold an equals sign.
    let split = choices.iter().map(|it| match it.rsplit_once('=') {
        Some((name, form)) => (Some(name), form),
        None => (None, it.as_str()),
    });
    let mut choices: Vec<_> = split.collect();
    choices.sort_by_key(|(name, _)| name.is_some());
    for (name, written) in choices {
        let Some(form) = ReplicaForm::ALL.into_iter().find(|&it| form_name(it) == written) else {
            let cause = format!("There is no form {}.", quoted(written));
            return Err(Error::new("bad-value", place, cause, "Choose published or capped."));
        };
        if let Some(name) = name.filter(|name| operators.iter().all(|it| it.name != *name)) {
            let cause = format!("There is no measured operator {}.", quoted(name));
            let remedy = "Write it as FORM or OPERATOR=FORM.";
            return Err(Error::new("unknown-id", place, cause, remedy));
        }
        for operator in operators.iter_mut().filter(|it| name.is_none_or(|name| it.name == name)) {
            operator.form = Some(form);
        }
    }
    Ok(())
}

/// Sets the most replicas that a suggested measurement may have, if `most` is given.
pub(crate) fn limit_replicas(
    operators: &mut [MeasuredOperator],
    most: Option<u32>,
    place: &str,
) -> Result<()> {
    if let Some(replicas) = most {
        ReplicaSetting { replicas, delay_s: 0.0 }.checked(place)?;
        operators.iter_mut().for_each(|it| it.max_replicas = most);
    }
    Ok(())
}

/// Fits the replica model to each operator, and predicts its time for each of the `settings`.
pub(crate) fn fit_all(
    operators: &[MeasuredOperator],
    settings: &[ReplicaSetting],
) -> Result<Vec<Fitted>> {
    let fit = |it: &MeasuredOperator| {
        Ok(Fitted::new(it, replicas::calibrate(operators, &it.name)?, settings))
    };
    progress::weighted_steps(operators, |it| it.measurements.len() as f64).map(fit).collect()
}

impl Fitted {
    fn new(
        operator: &MeasuredOperator,
        (fit, comparison): (Calibration, FormComparison),
        settings: &[ReplicaSetting],
    ) -> Self {
        let predict = |&ReplicaSetting { replicas, delay_s }: &_| Predicted {
            replicas,
            delay_s,
            time_s: fit.model.time(replicas.into(), delay_s),
            outside_measured_range: !fit.range.covers(replicas.into(), delay_s),
        };
        Self {
            name: operator.name.clone(),
            form: fit.model.form,
            alpha: fit.model.alpha,
            beta: fit.model.beta,
            gamma: fit.model.gamma,
            constant_s: fit.model.constant_s,
            kappa: fit.model.kappa,
            mape_percent: fit.mape_percent,
            leave_one_out_mape_percent: fit.leave_one_out_mape_percent,
            synthetic: operator.synthetic,
            predictions: settings.iter().map(predict).collect(),
            fitted: fit.fitted,
            comparison,
            notes: fit.notes,
            next: fit.next,
        }
    }
}
