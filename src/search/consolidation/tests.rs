//! The annealing against the evaluator.

use super::*;
use crate::algorithms::papers_four;
use crate::core::scenario::Scenario;
use crate::search::outlay::Outlay;
use crate::search::tests::tiny_with_deadlines;

#[test]
fn the_annealing_and_the_evaluator_agree_on_the_outlay_and_on_what_fits_and_is_on_time() {
    let mut seen = [0; 2];
    for seed in 0..60 {
        let problem = Problem::new(&tiny_with_deadlines(seed)).unwrap().with_max_utilisation(0.9);
        let model = OutlayModel::new(&problem, [Outlay::Cost, Outlay::Energy][seed as usize % 2]);
        let deadline = |app| Shortfall::most_delay_like(app, problem.model.delay, 0.0);
        let unbounded = problem.with_max_utilisation(1.0);
        let layout = papers_four()[1].run(&unbounded).layout;
        let task = Task {
            layout,
            most_delays: problem.apps.iter().map(deadline).collect(),
            change: Change::default(),
            may_open: true,
            only_needs_to_fit: false,
            traffic_bias: 1e-3,
            sweeps: 8,
            rate_to_beat: f64::INFINITY,
            most_fault: f64::INFINITY,
        };
        let (tables, random) = (&mut Tables::new(model), &mut Random::new(seed, "", 0));
        let mut annealing = Annealing::new(model, task, tables, random);
        let Progress::Finished(annealed) = annealing.step(model, tables, random, &mut 0) else {
            continue;
        };
        let metrics = evaluate(&problem, &annealed.layout).metrics;
        assert_eq!(annealed.fault == 0.0, metrics.missed_deadlines == Some(0), "seed {seed}");
        if let Some(outlay) = model.outlay.of(&metrics) {
            let difference = (annealed.rate * model.period() - outlay).abs();
            assert!(difference <= 1e-9 * (1.0 + outlay), "seed {seed}");
        }
        seen[usize::from(annealed.fault == 0.0)] += 1;
    }
    assert!(seen.iter().all(|&it| it > 3), "{seen:?}");
}

#[test]
fn each_cheaper_layout_fits_and_costs_less_than_the_last() {
    let text = include_str!("../../../benches/scenarios/plan-gap.json");
    let problem = Problem::new(&Scenario::from_json(text).unwrap()).unwrap();
    let model = OutlayModel::new(&problem, Outlay::Cost);
    let mut last = Solution::of(model, &papers_four()[1].run(&problem).layout).unwrap();
    let layouts = cheaper_layouts(model, &last, 300_000, &mut Random::new(0, "", 0), &mut 0);
    assert!(!layouts.is_empty());
    for layout in layouts {
        let next = Solution::of(model, &layout).unwrap();
        assert!(next.outlay < last.outlay && next.admits().eq(last.admits()));
        last = next;
    }
}
