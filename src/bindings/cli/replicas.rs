//! The command `fit`, which fits the replica model to measurements.

use super::{io, progress};
use crate::api::fitting::{self, Fitted, Predicted};
use crate::core::diagnostic::{Error, Result, counted, printable, quoted};
use crate::core::json;
use crate::core::scenario::{MeasuredOperator, ReplicaForm, Scenario};
use crate::core::units::Unit;
use crate::io::formats::{TableOptions, text};
use crate::io::share;
use crate::replicas::{self, NextMeasurement};
use serde::Serialize;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Fit the replica model to measurements, and recommend one of its two forms
    #[command(mut_arg("repeats", |it| it.hide(true)))]
    Fit {
        /// A table with the columns operator (optional), replicas, delay_ms and time_s; or a scenario
        /// or share link that holds measurements; - for standard input
        file: String,
        /// The form to use, for every operator or for one: published (the default), which is
        /// α / n^β + γ × delay; or capped, which is c + max(α / n, γ × delay / n^κ)
        #[arg(long, value_name = "[OPERATOR=]FORM")]
        form: Vec<String>,
        /// The most replicas that you can run, for "Measure next" [default: the most measured, or 2]
        #[arg(long, value_name = "N")]
        max_replicas: Option<u32>,
        /// Fit only α for the operator NEW, with the other parameters of the operator FROM
        #[arg(long, value_name = "NEW=FROM")]
        borrow: Vec<String>,
        /// Predict the time for a number of replicas at a delay, such as 8@20ms
        #[arg(long, value_name = "N@DELAY")]
        predict: Vec<String>,
        #[command(flatten)]
        table: TableOptions,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

pub(super) fn run(command: Command) -> Result<()> {
    let Command::Fit { file, form, max_replicas, borrow, predict, table, json } = command;
    #[derive(Serialize)]
    struct Output {
        operators: Vec<Fitted>,
    }
    let settings = predict.iter().map(|it| read_setting(it)).collect::<Result<Vec<_>>>()?;
    let mut operators = read_operators(&file, &table)?;
    for pair in &borrow {
        set_lender(&mut operators, pair)?;
    }
    fitting::choose_forms(&mut operators, &form, "--form")?;
    fitting::limit_replicas(&mut operators, max_replicas, "--max-replicas")?;
    let operators = progress::show("Fitting", || fitting::fit_all(&operators, &settings))?;
    if json {
        return io::print(&json::compact(&Output { operators }));
    }
    let has_capped = operators.iter().any(|it| it.form == ReplicaForm::Capped);
    let mut header = vec!["", "α", "β", "γ (s/s)"];
    header.extend(["c", "κ"].into_iter().filter(|_| has_capped));
    header.extend(["MAPE", "leave-one-out", "form"]);
    print_table(&header, operators.iter().map(|it| it.row(has_capped)))?;
    io::print("")?;
    let header = ["leave-one-out", "published", "capped", "recommended"];
    print_table(&header, operators.iter().map(Fitted::comparison_row))?;
    for operator in &operators {
        let name: String = operator.name.chars().map(printable).collect();
        for prediction in &operator.predictions {
            io::print(&format!("{name}: {}", prediction.line()))?;
        }
        let NextMeasurement { replicas, delay_s, reason, .. } = operator.next;
        let next = format!("Measure next: {}. {reason}", setting(replicas, delay_s));
        let mut advice = operator.comparison.recommendation.to_string();
        if operator.comparison.recommended_form != operator.form {
            let form = fitting::form_name(operator.comparison.recommended_form);
            advice += &format!(" Choose it with --form {form}, or --form OPERATOR={form}.");
        }
        for note in operator.notes.iter().chain([&advice, &next]) {
            io::note(&format!("{name}: {note}"));
        }
    }
    Ok(())
}

fn print_table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<()> {
    let header: Vec<String> = header.iter().map(|it| it.to_string()).collect();
    io::print(&io::table(&std::iter::once(header).chain(rows).collect::<Vec<_>>()))
}

fn read_operators(source: &str, options: &TableOptions) -> Result<Vec<MeasuredOperator>> {
    let saved = |scenario: Result<Scenario>| {
        let operators = scenario?.replica_study.unwrap_or_default().operators;
        let cause = "The scenario holds no measurements.";
        let none = Error::new("missing-field", "replica_study", cause, "Give a CSV file of them.");
        if operators.is_empty() { Err(none) } else { Ok(operators) }
    };
    let bytes = io::read_bytes(source)?;
    let text = text::decode(&bytes).unwrap_or_default();
    let linked = share::document_in(&text).map(|it| it.map(|document| document.scenario));
    let file = || text.trim_start().starts_with('{').then(|| Scenario::from_json_unchecked(&text));
    let operators = linked.or_else(file).map(saved).unwrap_or_else(|| {
        let (operators, notes) =
            replicas::read_measurements(&bytes, options, "operator").into_result()?;
        notes.iter().for_each(|note| io::note(note));
        Ok(operators)
    });
    operators.map_err(|error| io::with_flags(error).within(io::name(source)))
}

/// Applies one `--borrow NEW=FROM`. A name may itself hold an equals sign, so the text is matched
/// against the names.
fn set_lender(operators: &mut [MeasuredOperator], pair: &str) -> Result<()> {
    let lender =
        |it: &MeasuredOperator| pair.strip_prefix(&it.name)?.strip_prefix('=').map(String::from);
    let Some(borrower) = operators.iter_mut().find(|it| lender(it).is_some()) else {
        let cause = format!("{} does not start with a measured operator and \"=\".", quoted(pair));
        return Err(Error::new("unknown-id", "--borrow", cause, "Write it as NEW=FROM."));
    };
    borrower.borrows_from = lender(borrower);
    Ok(())
}

fn read_setting(text: &str) -> Result<replicas::ReplicaSetting> {
    let refuse = |cause| Error::new("bad-value", "--predict", cause, "Write it like 8@20ms.");
    let (count, delay) = text.split_once('@').unwrap_or((text, "0"));
    let count = count.trim().parse();
    let replicas =
        count.map_err(|_| refuse(format!("{} does not start with a count.", quoted(text))))?;
    let delay_s = Unit::Seconds.parse_assuming(delay, -3).map_err(refuse)?;
    replicas::ReplicaSetting { replicas, delay_s }.checked("--predict")
}

fn setting(replicas: u32, delay_s: f64) -> String {
    format!("{} at {}", counted(replicas as usize, "replica"), Unit::Seconds.format(delay_s))
}

fn percent(value: Option<f64>) -> String {
    value.map_or("none spare".into(), |value| format!("{value:.2}%"))
}

impl Fitted {
    fn row(&self, with_capped_columns: bool) -> Vec<String> {
        let only_in = |form, cell: String| if self.form == form { cell } else { "-".into() };
        let mut row = vec![
            format!("{}{}", self.name, if self.synthetic { " (synthetic)" } else { "" }),
            Unit::Seconds.format_to(self.alpha, 4),
            only_in(ReplicaForm::Published, Unit::Plain.format_to(self.beta, 4)),
            Unit::Plain.format_to(self.gamma, 4),
        ];
        if with_capped_columns {
            row.push(only_in(ReplicaForm::Capped, Unit::Seconds.format_to(self.constant_s, 4)));
            row.push(only_in(ReplicaForm::Capped, Unit::Plain.format_to(self.kappa, 4)));
        }
        row.extend([Some(self.mape_percent), self.leave_one_out_mape_percent].map(percent));
        row.push(fitting::form_name(self.form).into());
        row
    }

    fn comparison_row(&self) -> Vec<String> {
        let [published, capped] = ReplicaForm::ALL.map(|form| {
            let errors = self.comparison.forms.iter().find(|it| it.form == form);
            errors.map_or("no fit".into(), |it| percent(it.leave_one_out_mape_percent))
        });
        let recommended = fitting::form_name(self.comparison.recommended_form);
        vec![self.name.clone(), published, capped, recommended.into()]
    }
}

impl Predicted {
    fn line(&self) -> String {
        let outside =
            if self.outside_measured_range { " (outside the measured range)" } else { "" };
        let time = Unit::Seconds.format(self.time_s);
        format!("{time} with {}{outside}", setting(self.replicas, self.delay_s))
    }
}
