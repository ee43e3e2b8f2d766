//! The curves of the comparison. The page asks for one load at a time, in a worker of their own.

use super::Session;
use crate::api::CurvePoint;
use crate::core::diagnostic::Result;
use crate::core::scenario::{ContenderId, WhatIf};
use crate::present::explain::{self, RejectingAt};
use serde::Deserialize;

calls! {
    curve_points(WhatIf) -> Vec<CurvePoint>;
    first_to_reject(Rejections) -> Option<String>;
}

/// `load` is laid over the open scenario, whose own what-if must leave that factor alone.
fn curve_points(session: &mut Session, load: WhatIf) -> Result<Vec<CurvePoint>> {
    points_at(session, load, None)
}

pub(super) fn points_at(
    session: &mut Session,
    load: WhatIf,
    program: Option<&ContenderId>,
) -> Result<Vec<CurvePoint>> {
    let open = session.open.as_ref().ok_or_else(super::not_opened)?;
    session.curves.points_at(open, load, program)
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Rejections {
    /// They run from the lightest load to the heaviest.
    points: Vec<RejectingAt>,
    /// How many contenders are compared.
    contenders: usize,
    /// Whether the load is a number of applications, and no factor.
    counts_apps: bool,
}

fn first_to_reject(_: &mut Session, request: Rejections) -> Result<Option<String>> {
    Ok(explain::first_to_reject(&request.points, request.contenders, request.counts_apps))
}
