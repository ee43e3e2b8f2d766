use super::*;
use crate::algorithms::Recorder;
use crate::core::model::{Deployment, Problem};
use crate::core::scenario::Recipe;

/// Adds one bolt, and counts its trials.
struct Counting(NodeIndex, usize);

impl Candidates for Counting {
    fn add(&mut self, partial: &mut PartialPlacement, server: ServerIndex) -> bool {
        self.1 += 1;
        partial.add_bolt(self.0, server)
    }

    fn score(&mut self, _: &PartialPlacement, _: ServerIndex) -> f64 {
        0.0
    }
}

#[test]
fn one_trial_gives_the_verdicts_of_a_site_behind_a_full_channel() {
    let mut trials = [0, 0];
    for (seed, lan_bps) in (0..8).zip([1e3, 1e10].into_iter().cycle()) {
        let recipe = Recipe { seed, apps: 1, link_bps: 1e3, lan_bps, ..Recipe::default() };
        let mut scenario = crate::io::generate::generate(&recipe).unwrap();
        for site in &mut scenario.sites {
            site.servers[2].cycles_per_s = 1.0;
        }
        let problem = Problem::new(&scenario).unwrap();
        let app = &problem.apps[0];
        let bolt = app.bolts[0];
        // For a group, every server is tried.
        let [shared, plain] =
            [(0, Subject::Bolt(bolt)), (1, Subject::Group(bolt))].map(|(at, subject)| {
                let mut deployment = Deployment::new(&problem);
                let (loads, occupancy) = deployment.loads_and_occupancy();
                let partial =
                    PartialPlacement { app, loads, occupancy, placed_on: app.pins.clone() };
                let observer = Recorder { wanted: 0, decision: None };
                let mut attempt =
                    Attempt { partial, observer, seed, decisions: 0, approximate: false };
                let mut candidates = Counting(bolt, 0);
                attempt.try_every_server(subject, &mut candidates);
                trials[at] += candidates.1;
                attempt.observer.decision.unwrap().verdicts
            });
        assert_eq!(shared, plain);
    }
    assert!(trials[0] < trials[1] * 2 / 3, "{trials:?}");
}
