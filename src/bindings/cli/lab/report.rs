//! What a finished sweep writes and prints.

use super::work::Shard;
use crate::api::SweepFolder;
use crate::bindings::cli::io;
use crate::bindings::cli::progress::Progress;
use crate::core::diagnostic::{Result, counted};
use crate::core::json;
use crate::sweep::{self, JudgedClaim, Results, SweepFigure};
use std::path::Path;

pub(super) fn write(results: &Results, folder: &SweepFolder, as_json: bool) -> Result<()> {
    let sweep = &results.plan.sweep;
    let writing = Progress::start("Writing the results");
    let figures = sweep::figures(results, sweep.view);
    let claims = sweep::judge_all(results);
    let names = folder.write(results, &figures)?;
    drop(writing);
    let intervals_over = results.intervals_over();
    io::note(&format!(
        "Wrote {} to {}. {intervals_over}",
        counted(names.len(), "file"),
        folder.path.display()
    ));
    results.failures().iter().for_each(|it| io::note(it));

    if as_json {
        let all = serde_json::json!({
            "files": names, "figures": figures, "claims": claims, "intervals_over": intervals_over
        });
        return io::print(&json::compact(&all));
    }
    if claims.is_empty() {
        return io::print(&figures.iter().map(points).collect::<Vec<_>>().join("\n\n"));
    }
    io::print(&verdicts(&claims))
}

pub(super) fn shard(shard: Shard, jobs: usize, out: &Path, as_json: bool) -> Result<()> {
    let Shard { number, count } = shard;
    let out = out.display();
    if as_json {
        let done = serde_json::json!({ "shard": number, "of": count, "jobs": jobs });
        return io::print(&json::compact(&done));
    }
    io::print(&format!(
        "Shard {number} of {count} is done: {}. When all are, run: edgewater sweep --merge {out} --out {out}",
        counted(jobs, "job")
    ))
}

/// A row for each claim, and a column for each shape and speed.
fn verdicts(claims: &[JudgedClaim]) -> String {
    let variant = |it: &JudgedClaim| (it.shape, it.server_speed);
    let variants: Vec<&[JudgedClaim]> = claims.chunk_by(|a, b| variant(a) == variant(b)).collect();
    let heading = |of: &&[JudgedClaim]| {
        if of[0].server_speed == claims[0].server_speed {
            format!("{} merging", json::stored_name(of[0].shape))
        } else {
            of[0].speed.clone()
        }
    };
    let mut rows =
        vec![std::iter::once("claim".into()).chain(variants.iter().map(heading)).collect()];
    let verdict = |claim: &JudgedClaim| {
        let mark = if claim.caveat.is_some() { " *" } else { "  " };
        json::stored_name(claim.verdict).replace('_', " ") + mark
    };
    for (at, JudgedClaim { id, claim, .. }) in variants[0].iter().enumerate() {
        let verdicts = variants.iter().map(|of| verdict(&of[at]));
        rows.push(std::iter::once(format!("{id:<4}{claim}")).chain(verdicts).collect());
    }
    let footnote =
        "\n\n* With a caveat, such as that different applications were admitted: see claims.json.";
    io::table(&rows) + if claims.iter().any(|it| it.caveat.is_some()) { footnote } else { "" }
}

fn points(SweepFigure { chart, .. }: &SweepFigure) -> String {
    let mut rows = Vec::new();
    if let (Some(x), Some(first)) = (&chart.x, chart.series.first()) {
        let levels = first.points.iter().map(|point| x.unit.format_to(point.x, 6));
        rows.push(std::iter::once(x.label.clone()).chain(levels).collect());
    }
    for series in &chart.series {
        let values =
            series.points.iter().map(|it| it.y.map_or("–".into(), |y| chart.y.unit.format(y)));
        rows.push(std::iter::once(series.name.clone()).chain(values).collect());
    }
    let average = chart.y.label.trim_end_matches(", 95% interval").to_lowercase();
    format!("{} ({average})\n{}", chart.title, io::table(&rows))
}
