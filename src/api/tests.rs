use super::OpenScenario;
use crate::core::json::compact;
use crate::core::scenario::{App, DelayModel, Rule, RuleScope, Scenario};
use crate::testing::{Size, mixed_scenario};

#[test]
fn results_after_any_edits_are_those_of_a_fresh_start() {
    let edits: [fn(&mut Scenario); 11] = [
        |it| it.sites.iter_mut().for_each(|it| it.label = Some(format!("{} renamed", it.id))),
        |it| _ = it.apps.pop(),
        |it| it.apps.push(App { id: "more".into(), ..it.apps[0].clone() }),
        |it| {
            it.apps[1]
                .components
                .iter_mut()
                .flat_map(|it| &mut it.tuples_per_s)
                .for_each(|it| *it *= 3.0)
        },
        |it| it.apps[0].components.clear(),
        |it| it.rules[0].formula = "added_watts".into(),
        |it| {
            it.sites
                .iter_mut()
                .flat_map(|it| &mut it.servers)
                .step_by(2)
                .for_each(|it| it.cycles_per_s /= 4.0)
        },
        |it| it.links.iter_mut().step_by(2).for_each(|it| it.latency_s += 1.0),
        |it| it.scale_links(0.3),
        |it| it.seed += 1,
        |it| it.model.delay = DelayModel::Paper,
    ];
    let results = |open: &mut OpenScenario| -> Vec<String> {
        open.contenders().iter().map(|it| compact(&open.place(&it.id).unwrap())).collect()
    };
    for seed in 0..12 {
        let mut scenario = mixed_scenario(seed, Size::SMALL);
        let others = mixed_scenario(seed, Size::SMALL).apps.into_iter().cycle().take(3).zip(0..);
        scenario.apps.extend(others.map(|(app, at)| App { id: format!("copy{at}"), ..app }));
        scenario.algorithms =
            crate::Registry::built_in().list().into_iter().map(|it| it.id).collect();
        scenario.rules =
            vec![Rule { name: "r".into(), formula: "delay".into(), scope: RuleScope::Bolt }];
        if scenario.apps.is_empty() {
            continue;
        }
        let mut open = OpenScenario::new(scenario.clone()).unwrap();
        results(&mut open);
        for (number, edit) in edits.iter().enumerate() {
            edit(&mut scenario);
            open = OpenScenario::after(Some(open), scenario.clone()).unwrap();
            let fresh = results(&mut OpenScenario::new(scenario.clone()).unwrap());
            assert_eq!(results(&mut open), fresh, "seed {seed}, edit {number}");
        }
    }
}
