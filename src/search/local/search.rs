//! A placement under local search, and the moves that change it. A move costs one insertion for
//! each application that it takes off.

use super::allowed::AllowedServers;
use super::insertion::{Insertion, Proposal};
use super::ruin::Ruin;
use crate::core::model::{Layout, NodeServers};
use crate::search::evaluator::{Evaluator, Footprint};
use crate::search::objective::Objective;

/// A move must gain this share of an application's cost, so that rounding alone moves nothing.
const LEAST_GAIN: f64 = 1e-10;

pub(crate) struct LocalSearch<'p> {
    pub evaluator: Evaluator<'p>,
    allowed: AllowedServers<'p>,
    /// What `relocate` has gained by its own estimates, apart from the moves that it had to make.
    pub(in crate::search) gain: f64,
}

impl<'p> LocalSearch<'p> {
    pub(crate) fn new(evaluator: Evaluator<'p>, allowed: AllowedServers<'p>) -> Self {
        Self { evaluator, allowed, gain: 0.0 }
    }

    /// A search that starts from a layout without the applications of a ruin, ready to `recreate`.
    pub(in crate::search) fn of_ruined(
        objective: Objective<'p>,
        layout: &Layout,
        ruin: &Ruin,
    ) -> Self {
        let mut rest = layout.clone();
        for &app in &ruin.apps {
            rest.0[app] = None;
        }
        let allowed = AllowedServers::all(&objective.problem().network);
        let mut search = Self::new(Evaluator::of_layout(objective, rest), allowed);
        search.ruin(ruin);
        search
    }

    /// Returns the work done since the last call.
    pub(in crate::search) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.evaluator.work) + std::mem::take(&mut self.allowed.work)
    }

    /// Whether an admitted application has a bolt on a server that is not allowed.
    pub(in crate::search) fn must_move(&self, index: usize) -> bool {
        let app = &self.evaluator.problem().apps[index];
        let placed_on = self.evaluator.layout().0[index].as_ref();
        placed_on.is_some_and(|placed_on| !self.allowed.contain_all(app, placed_on))
    }

    // Ruin and recreate.

    /// Takes off a ruin's applications. Its choice of servers holds until the next ruin.
    pub(super) fn ruin(&mut self, ruin: &Ruin) {
        for &app in &ruin.apps {
            self.evaluator.remove(app);
        }
        self.allowed = AllowedServers::after(&self.evaluator.problem().network, ruin);
        self.evaluator.objective.bias.prepaid = ruin.opened;
    }

    /// Inserts the applications of a ruin again, and says whether all of them found room. `former`
    /// is the layout before the ruin.
    pub(in crate::search) fn recreate(
        &mut self,
        ruin: &Ruin,
        former: &Layout,
        insertion: &mut impl Insertion,
    ) -> bool {
        let mut all_fit = true;
        for &app in &ruin.apps {
            all_fit &= self.admit(app, former.0[app].as_ref(), insertion);
        }
        all_fit
    }

    // Moves of one application.

    /// Inserts an application that is not admitted, and says whether it found room.
    pub(crate) fn admit(
        &mut self,
        index: usize,
        former: Option<&NodeServers>,
        insertion: &mut impl Insertion,
    ) -> bool {
        match insertion.propose(&mut self.evaluator, &mut self.allowed, index, former) {
            Some(proposal) => self.evaluator.try_insert(index, &proposal.placed_on),
            None => false,
        }
    }

    /// Moves an admitted application if that seems to lower the cost, or if it must move and fits
    /// elsewhere. Returns its former servers if it moved.
    pub(in crate::search) fn relocate(
        &mut self,
        index: usize,
        insertion: &mut impl Insertion,
    ) -> Option<NodeServers> {
        if self.evaluator.problem().bolts(index).is_empty() {
            return None;
        }
        let must_move = self.must_move(index);
        let former = self.evaluator.remove(index)?;
        let to_beat = if must_move {
            f64::INFINITY
        } else {
            self.evaluator.insertion_cost(index, &former).cost * (1.0 - LEAST_GAIN)
        };
        match insertion.propose(&mut self.evaluator, &mut self.allowed, index, Some(&former)) {
            Some(proposal) if proposal.cost < to_beat => {
                if to_beat.is_finite() {
                    self.gain += to_beat - proposal.cost;
                }
                self.evaluator.insert(index, proposal.placed_on);
                Some(former)
            }
            _ => {
                self.evaluator.insert(index, former);
                None
            }
        }
    }

    /// Puts an application, admitted or not, on the cheapest servers found for it. It is rejected
    /// if none are found, or if they cost as much as it is `worth`, where that is given.
    pub(in crate::search) fn relocate_or_reject(
        &mut self,
        index: usize,
        worth: Option<f64>,
        insertion: &mut impl Insertion,
    ) {
        let former = self.evaluator.remove(index);
        let moved =
            insertion.propose(&mut self.evaluator, &mut self.allowed, index, former.as_ref());
        let unmoved = former.map(|placed_on| {
            let cost = self.evaluator.insertion_cost(index, &placed_on).cost;
            Proposal { placed_on, cost }
        });
        let cheapest = unmoved.into_iter().chain(moved).min_by(|a, b| a.cost.total_cmp(&b.cost));
        if let Some(Proposal { placed_on, cost }) = cheapest
            && worth.is_none_or(|worth| cost < worth)
        {
            self.evaluator.insert(index, placed_on);
        }
    }

    /// Relocates applications in turn until the work reaches a limit, but keeps a move only if the
    /// true cost falls. `relocate` estimates the effect on other applications. Here, those that
    /// share a server or a channel with the move are scored again.
    pub(in crate::search) fn relocate_and_verify(
        &mut self,
        order: &[usize],
        work_limit: u64,
        insertion: &mut impl Insertion,
    ) {
        let problem = self.evaluator.problem();
        let outlay_price = self.evaluator.objective.outlay_price;
        let mut costs: Vec<f64> = problem.apps().map(|it| self.evaluator.own_cost_of(it)).collect();
        let mut footprints: Vec<Footprint> = problem.apps().map(|it| self.footprint(it)).collect();
        for &index in order {
            if self.evaluator.work > work_limit {
                return;
            }
            let former_rate = self.evaluator.rate_of(index);
            let Some(former) = self.relocate(index, insertion) else { continue };
            let footprint = self.footprint(index);
            let changed = footprints[index] | footprint;
            let affected = problem.apps().filter(|&it| footprints[it].overlaps(changed));
            let new_costs: Vec<(usize, f64)> =
                affected.map(|it| (it, self.evaluator.own_cost_of(it))).collect();

            let added_rate = self.evaluator.rate_of(index) - former_rate;
            let added_costs: f64 = new_costs.iter().map(|&(it, cost)| cost - costs[it]).sum();
            if added_costs + outlay_price * added_rate < 0.0 {
                for (affected, cost) in new_costs {
                    costs[affected] = cost;
                }
                footprints[index] = footprint;
            } else {
                self.evaluator.remove(index);
                self.evaluator.insert(index, former);
            }
        }
    }

    fn footprint(&self, index: usize) -> Footprint {
        let problem = self.evaluator.problem();
        match &self.evaluator.layout().0[index] {
            Some(placed_on) => Footprint::of(&problem.network, &problem.apps[index], placed_on),
            None => Footprint::NOTHING,
        }
    }
}
