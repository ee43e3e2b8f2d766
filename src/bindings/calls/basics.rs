//! Calls that need no open scenario.

use super::{Nothing, Session};
use crate::algorithms::{self, About, Registry};
use crate::core::diagnostic::field_names::{FIELD_NAMES, FieldName};
use crate::core::diagnostic::{Result, catalogue};
use crate::core::scenario::{EventKind, EventRecipe, Range, Recipe, Scenario, range_of_field};
use crate::core::units::Unit;
use crate::io::generate as generator;
use crate::io::generate::catalogue::Machine;
use crate::present::charts::{Style, Swatch};
use crate::present::metrics::{AboutMetric, Metric};
use serde::{Deserialize, Serialize};

calls! {
    catalogue(Nothing) -> Catalogue;
    fresh_seed(Nothing) -> u32;
    read_quantity(TypedQuantity) -> f64;
    generate(Recipe) -> Scenario;
}

/// The lists that the page takes from the core.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Catalogue {
    /// Those that this module has.
    algorithms: Vec<About>,
    /// Those that a scenario compares unless it says otherwise.
    usual_algorithms: Vec<String>,
    metrics: Vec<AboutMetric>,
    /// By the number of a `Style`.
    swatches: Vec<Swatch>,
    /// For what belongs to no contender.
    plain_style: Style,
    front_style: Style,
    machines: Vec<Machine>,
    recipe: Recipe,
    empty: Scenario,
    /// The label of each field, by its key in a file.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[key: string, label: string][]"))]
    field_names: &'static [FieldName],
    /// The largest share of a protocol's messages that may be lost.
    most_loss: f64,
}

fn catalogue(_: &mut Session, (): Nothing) -> Result<Catalogue> {
    Ok(Catalogue {
        algorithms: Registry::built_in().list(),
        usual_algorithms: algorithms::chosen(&Scenario::default()),
        metrics: Metric::ALL.map(Metric::about).into(),
        swatches: Style::swatches(),
        plain_style: Style::INK,
        front_style: Style::FRONT,
        machines: generator::catalogue::catalogue(),
        recipe: generator::new_recipe(),
        empty: Scenario::default(),
        field_names: FIELD_NAMES,
        most_loss: algorithms::protocols::MAX_LOSS,
    })
}

fn fresh_seed(_: &mut Session, (): Nothing) -> Result<u32> {
    Ok(crate::core::random::fresh_seed())
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct TypedQuantity {
    text: String,
    unit: Unit,
    /// The key of the scenario's field that is typed in. The core knows its range, so `min` can stay 0.
    #[serde(default)]
    field: Option<String>,
    /// The recipe of events that the field belongs to, if it belongs to one.
    #[serde(default)]
    recipe: Option<EventRecipe>,
    /// The kind of event whose factor is typed, if one is.
    #[serde(default)]
    factor_of: Option<EventKind>,
    min: f64,
    /// `min` itself is not allowed.
    #[serde(default)]
    above: bool,
    #[serde(default)]
    max: Option<f64>,
    /// `max` itself is not allowed.
    #[serde(default)]
    below: bool,
    #[serde(default)]
    whole: bool,
}

impl TypedQuantity {
    /// The range that the scenario's own checks apply to it, if it is a part of a scenario.
    fn range(&self) -> Option<Range> {
        if let Some(kind) = self.factor_of {
            return Some(kind.factor_range());
        }
        let key = self.field.as_deref()?;
        match &self.recipe {
            Some(recipe) => Some(recipe.range_of(key)),
            None => range_of_field(key),
        }
    }
}

fn read_quantity(_: &mut Session, mut typed: TypedQuantity) -> Result<f64> {
    match typed.range() {
        Some(Range::Positive) => typed.above = true,
        Some(Range::Share) => {
            typed.above = true;
            typed.max = Some(1.0);
            typed.below = true;
        }
        Some(Range::Between(low, high)) => {
            typed.min = low;
            typed.max = Some(high);
        }
        Some(Range::NotNegative) | None => {}
    }
    let TypedQuantity { text, unit, min, above, max, below, whole, .. } = typed;
    let example = match unit {
        _ if whole => "25".into(),
        Unit::Seconds => unit.format(0.0025),
        Unit::Duration => unit.format(30_600.0),
        Unit::Percent => unit.format(0.25),
        _ => unit.format(2.5),
    };
    let value = unit
        .parse(&text)
        .map_err(|why| catalogue::unreadable_quantity(why, example).error_at("field"))?;
    let [shown, least] = [value, min].map(|it| unit.format_to(it, 12));
    let message = match max {
        _ if above && value <= min => catalogue::typed_not_above(shown, least),
        _ if value < min => catalogue::typed_too_small(shown, least),
        Some(max) if below && value >= max => {
            catalogue::typed_not_below(shown, unit.format_to(max, 12))
        }
        Some(max) if value > max => catalogue::typed_too_large(shown, unit.format_to(max, 12)),
        _ if whole && value.fract() != 0.0 => catalogue::typed_fraction(shown),
        _ => return Ok(value),
    };
    Err(message.error_at("field"))
}

fn generate(_: &mut Session, recipe: Recipe) -> Result<Scenario> {
    generator::generate(&recipe)
}
