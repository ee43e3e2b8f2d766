//! Calibrates an operator of a saved study, after checking its measurements.

use super::checks::{MAX_ERRORS, Quantity, check_size};
use super::fit::{self, Calibration, FormComparison, Validation};
use crate::core::diagnostic::{Error, Message, Path, Result, catalogue, quoted};
use crate::core::progress;
use crate::core::scenario::{MeasuredOperator, ReplicaForm};

/// Calibrates one operator in its chosen form, and compares the forms. An error in another operator
/// does not matter, unless this one borrows from that one.
pub(crate) fn calibrate(
    operators: &[MeasuredOperator],
    name: &str,
) -> Result<(Calibration, FormComparison)> {
    let checked = CheckedOperator::of(operators, name)?;
    let relative_time = |form: &ReplicaForm| match form {
        ReplicaForm::Published => 1.0,
        ReplicaForm::Capped => 5.0,
    };
    let forms = progress::weighted_steps(ReplicaForm::ALL, relative_time);
    let fits: Vec<_> =
        forms.filter_map(|form| checked.fit(form, Validation::LeaveOneOut)).collect();
    let chosen = fits.iter().find(|it| it.model.form == checked.form());
    Ok((chosen.ok_or_else(|| checked.cannot_borrow())?.clone(), FormComparison::of(&fits)))
}

/// Calibrates one operator in its chosen form, without the errors on settings left out.
pub(super) fn calibrate_unvalidated(
    operators: &[MeasuredOperator],
    name: &str,
) -> Result<Calibration> {
    let checked = CheckedOperator::of(operators, name)?;
    checked.fit(checked.form(), Validation::Skip).ok_or_else(|| checked.cannot_borrow())
}

struct CheckedOperator<'a> {
    operator: &'a MeasuredOperator,
    lender: Option<&'a MeasuredOperator>,
}

impl<'a> CheckedOperator<'a> {
    fn of(operators: &'a [MeasuredOperator], name: &str) -> Result<Self> {
        check_size(operators.len(), operators.iter().map(|it| it.measurements.len()).sum())?;
        let operator = checked_operator(operators, name)?;
        if let Some(most) = operator.max_replicas {
            let name = quoted(name);
            Quantity::Replicas.check(most.into(), || {
                Path::from(&format!("operator {name}, max_replicas"))
                    .labelled(&format!("Most replicas of operator {name}"))
            })?;
        }
        let lender = operator.borrows_from.as_ref().map(|it| checked_operator(operators, it));
        let lender = lender.transpose()?;
        if let Some(lender) = lender.filter(|it| it.borrows_from.is_some()) {
            return Err(catalogue::lender_borrows(&lender.name).error_at(operator_path(name)));
        }
        Ok(Self { operator, lender })
    }

    fn form(&self) -> ReplicaForm {
        self.operator.form.or(self.lender.and_then(|it| it.form)).unwrap_or(ReplicaForm::Published)
    }

    /// Returns `None` if the borrowed parameters leave no time for α.
    fn fit(&self, form: ReplicaForm, validation: Validation) -> Option<Calibration> {
        let Some(lender) = self.lender else {
            return Some(fit::fit(self.operator, form, validation));
        };
        let lender_fit = fit::fit(lender, form, Validation::Skip);
        fit::borrow(self.operator, &lender.name, &lender_fit, validation)
    }

    fn cannot_borrow(&self) -> Error {
        let lender = self.lender.map_or("", |it| &it.name);
        let message = match self.form() {
            ReplicaForm::Published => catalogue::borrowed_delay_takes_all_time(lender),
            ReplicaForm::Capped => catalogue::borrowed_cap_takes_all_time(lender),
        };
        message.error_at(operator_path(&self.operator.name))
    }
}

fn operator_path(name: &str) -> Path {
    let name = quoted(name);
    Path::from(&format!("operator {name}")).labelled(&format!("Operator {name}"))
}

/// The path to one number of a measurement. `row` counts from 1.
fn measurement_path(operator: &str, row: usize, quantity: Quantity) -> Path {
    let (column, label) = match quantity {
        Quantity::Replicas => ("replicas", "Replicas"),
        Quantity::Delay => ("delay", "Delay"),
        Quantity::Time => ("time", "Time"),
    };
    let operator = quoted(operator);
    Path::from(&format!("operator {operator}, row {row}, column \"{column}\""))
        .labelled(&format!("{label} of measurement {row} of operator {operator}"))
}

fn checked_operator<'a>(
    operators: &'a [MeasuredOperator],
    name: &str,
) -> Result<&'a MeasuredOperator> {
    let refuse = |message: Message| Err(message.error_at(operator_path(name)));
    let mut named = operators.iter().filter(|it| it.name == name);
    let Some(operator) = named.next() else {
        return refuse(catalogue::unknown_operator());
    };
    if named.next().is_some() {
        return refuse(catalogue::operator_named_twice());
    }
    if operator.measurements.is_empty() {
        return refuse(catalogue::operator_not_measured());
    }
    let mut errors = Vec::new();
    for (measurement, row) in operator.measurements.iter().zip(1..) {
        let cells = [
            (Quantity::Replicas, measurement.replicas.into()),
            (Quantity::Delay, measurement.delay_s),
            (Quantity::Time, measurement.time_s),
        ];
        for (quantity, value) in cells {
            let cell = || measurement_path(name, row, quantity);
            if let Err(error) = quantity.check(value, cell) {
                errors.extend_from_slice(error.diagnostics());
            }
        }
    }
    errors.truncate(MAX_ERRORS);
    Error::unless_empty(errors)?;
    Ok(operator)
}
