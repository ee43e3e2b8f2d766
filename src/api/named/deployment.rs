//! A deployment that is addressed by ids, can be built one bolt at a time, and remembers its changes.
//!
//! One application at a time may be partly placed. It is kept beside the core's deployment, which
//! holds only whole applications, so taking it back leaves no rounding error in the loads.

use super::problem::{NamedProblem, whole_layout};
use crate::algorithms;
use crate::algorithms::tries::{self, Servers, Ties};
use crate::core::diagnostic::{Result, catalogue, quoted};
use crate::core::json;
use crate::core::model::{
    Deployment, Layout, Loads, Metrics, Misfit, NodeIndex, NodeServers, Resource, UNPLACED,
};
use crate::core::scenario::Placement;
use crate::present::explain::obstacle_clause;
use serde_json::Value;
use std::sync::Arc;

// A deployment together with the problem that it borrows.
self_cell::self_cell! {
    struct OwnedDeployment {
        owner: Arc<NamedProblem>,
        #[covariant]
        dependent: Deployment,
    }
}

/// A deployment that always fits, and remembers its changes.
pub struct NamedDeployment {
    owned: OwnedDeployment,
    /// The application of which only some bolts have a server, if there is one.
    pub(super) partial: Option<(usize, NodeServers)>,
    /// For each change, the application and where it was before, wholly or partly.
    pub(super) history: Vec<(usize, Option<NodeServers>)>,
    /// Why the last change that was tried was refused, if it was.
    pub(super) refusal: Option<Refusal>,
    /// The latest series of tries, among which ties are settled.
    tries: Option<(Series, Ties)>,
}

#[derive(Clone)]
pub(super) enum Refusal {
    /// A search is refused often and seldom asks why, so the words are made on demand.
    Misfit(usize, Misfit),
    Restored(String),
}

/// The tries of one bolt, or of one whole application, after the same changes.
#[derive(Clone, PartialEq)]
struct Series {
    app: usize,
    bolt: Option<NodeIndex>,
    changes: usize,
}

/// The copy shares only the problem, which never changes.
impl Clone for NamedDeployment {
    fn clone(&self) -> Self {
        Self {
            partial: self.partial.clone(),
            history: self.history.clone(),
            refusal: self.refusal.clone(),
            ..Self::of(self.named().clone(), self.deployment().layout().clone())
        }
    }
}

impl NamedDeployment {
    /// `start` is JSON: `null`, an algorithm's id, or a placement that fits.
    pub fn new(named: Arc<NamedProblem>, start: &str) -> Result<Self> {
        let problem = &named.problem;
        let layout = match json::parse(start)? {
            Value::Null => Layout(vec![None; problem.apps.len()]),
            Value::String(id) => algorithms::find(&id, &named.rules)?.run(problem).layout,
            _ => whole_layout(
                problem,
                &json::parse(start).map_err(|error| error.within("start"))?,
                "start",
            )?,
        };
        Ok(Self::of(named, layout))
    }

    pub(super) fn of(named: Arc<NamedProblem>, layout: Layout) -> Self {
        let owned = OwnedDeployment::new(named, |it| Deployment::of(&it.problem, layout));
        Self { owned, partial: None, history: Vec::new(), refusal: None, tries: None }
    }

    /// Runs an application, in place of where it ran, and says whether that fits. `servers` is
    /// JSON: one server's id, or each bolt's. Pinned bolts need none.
    pub fn admit(&mut self, app: &str, servers: &str) -> Result<bool> {
        let (index, servers) = self.whole_app_on(app, servers)?;
        Ok(self.change(index, |deployment| {
            let app = &deployment.problem().apps[index];
            deployment.admit(index, |bolt| match &servers {
                Servers::One(server) => app.node(bolt).pin().unwrap_or(*server),
                Servers::Each(placed_on) => placed_on[bolt],
            })
        }))
    }

    /// The sum of the sinks' delays that `admit` would give the application, if it would fit.
    pub fn try_admit(&mut self, app: &str, servers: &str) -> Result<Option<f64>> {
        let (index, servers) = self.whole_app_on(app, servers)?;
        let delay = self.owned.with_dependent_mut(|_, it| tries::sink_delays(it, index, &servers));
        Ok(self.note_try(index, None, delay))
    }

    /// Gives one bolt a server, and says whether that fits. The last bolt admits the application.
    pub fn put(&mut self, app: &str, bolt: &str, server: &str) -> Result<bool> {
        let (index, _, placed_on) = self.one_more_bolt_on(app, bolt, server)?;
        let is_whole = !placed_on.contains(&UNPLACED);
        let fits = self.change(index, |deployment| {
            if is_whole {
                deployment.admit(index, |bolt| placed_on[bolt])
            } else {
                tries::with_bolts(deployment, index, &placed_on, |_| ())
            }
        });
        if fits {
            self.partial = (!is_whole).then_some((index, placed_on));
        }
        Ok(fits)
    }

    /// The delay that `put` would give the bolt, if it would fit.
    pub fn try_put(&mut self, app: &str, bolt: &str, server: &str) -> Result<Option<f64>> {
        let (index, node, placed_on) = self.one_more_bolt_on(app, bolt, server)?;
        if let Some(missing) = tries::unplaced_upstream(self.deployment(), index, &placed_on, node)
        {
            let missing = &self.named().problem.apps[index].node(missing).id;
            return Err(catalogue::upstream_without_server(bolt, missing).error_at(&quoted(app)));
        }
        let delay =
            self.owned.with_dependent_mut(|_, it| tries::bolt_delay(it, index, &placed_on, node));
        Ok(self.note_try(index, Some(node), delay))
    }

    /// Offers the applications that are not admitted to an algorithm. Each that gets in is one change.
    pub fn offer(&mut self, algorithm: &str) -> Result<()> {
        self.refuse_if_partly_placed(None)?;
        let placer = algorithms::find(algorithm, &self.named().rules)?.to_placer()?;
        let before = self.deployment().layout().clone();
        self.owned.with_dependent_mut(|_, it| placer.offer_rest(it));
        let after = self.owned.borrow_dependent().layout();
        for app in 0..after.0.len() {
            if after.0[app] != before.0[app] {
                self.history.push((app, None));
            }
        }
        self.refusal = None;
        Ok(())
    }

    /// Takes an application off, whether it is placed wholly or partly.
    pub fn remove(&mut self, app: &str) -> Result<()> {
        let (index, _) = self.named().app(app)?;
        self.refuse_if_partly_placed(Some(index))?;
        self.change(index, |deployment| {
            deployment.remove(index);
            Ok(())
        });
        self.partial = None;
        Ok(())
    }

    /// Moves one bolt, and says whether that fits.
    pub fn move_bolt(&mut self, app: &str, bolt: &str, server: &str) -> Result<bool> {
        let (index, bolt) = self.named().bolt(app, bolt)?;
        let server = self.named().server(server)?;
        self.refuse_if_partly_placed(None)?;
        if !self.deployment().is_admitted(index) {
            return Err(catalogue::not_admitted(app).error_at("application"));
        }
        Ok(self.change(index, |deployment| deployment.move_bolt(index, bolt, server)))
    }

    /// The metrics that a move would give, if it would fit. Nothing changes.
    pub fn try_move(&mut self, app: &str, bolt: &str, server: &str) -> Result<Option<Metrics>> {
        if !self.move_bolt(app, bolt, server)? {
            return Ok(None);
        }
        let metrics = self.metrics();
        self.undo();
        Ok(Some(metrics))
    }

    /// Takes back the last change that was made, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some((app, before)) = self.history.pop() else { return false };
        self.tries.take_if(|(series, _)| series.changes > self.history.len());
        self.partial = self.owned.with_dependent_mut(|_, deployment| {
            deployment.take(app);
            let placed_on = before?;
            if placed_on.contains(&UNPLACED) {
                return Some((app, placed_on));
            }
            deployment.put(app, placed_on);
            None
        });
        true
    }

    /// What `evaluate` gives for the placement, to the bit.
    pub fn metrics(&self) -> Metrics {
        self.deployment().metrics()
    }

    /// The admitted applications.
    pub fn placement(&self) -> Placement {
        self.deployment().placement()
    }

    /// The id of a bolt's server, if it has one.
    pub fn server_of(&self, app: &str, bolt: &str) -> Result<Option<String>> {
        let (index, bolt) = self.named().bolt(app, bolt)?;
        let servers = self.named().problem.network.servers();
        Ok(self.placed_on(index).and_then(|it| servers.get(it[bolt])).map(|it| it.id.clone()))
    }

    /// A server's load over its speed.
    pub fn utilisation(&mut self, server: &str) -> Result<f64> {
        let server = self.named().server(server)?;
        if self.partial.as_ref().is_some_and(|(_, placed_on)| placed_on.contains(&server)) {
            return Ok(self.with_loads(|it| it.utilisation(Resource::Server(server)).max(0.0)));
        }
        Ok(self.deployment().utilisation(server))
    }

    /// Whether a server draws power.
    pub fn is_on(&mut self, server: &str) -> Result<bool> {
        let server = self.named().server(server)?;
        Ok(self.with_loads(|loads| loads.is_on(server)))
    }

    /// The watts of all servers and links.
    pub fn power(&mut self) -> f64 {
        self.with_loads(|loads| loads.power_w())
    }

    /// Why the last change that was tried did not fit, if it did not.
    pub fn refusal(&self) -> Option<String> {
        let problem = &self.named().problem;
        Some(match self.refusal.as_ref()? {
            &Refusal::Misfit(app, Misfit(obstacle)) => format!(
                "It did not fit: {}.",
                obstacle_clause(&problem.network, &problem.apps[app], obstacle)
            ),
            Refusal::Restored(words) => words.clone(),
        })
    }

    pub(super) fn named(&self) -> &Arc<NamedProblem> {
        self.owned.borrow_owner()
    }

    pub(super) fn deployment(&self) -> &Deployment<'_> {
        self.owned.borrow_dependent()
    }

    /// Where an application is, wholly or partly.
    fn placed_on(&self, app: usize) -> Option<&NodeServers> {
        match &self.partial {
            Some((partial, placed_on)) if *partial == app => Some(placed_on),
            _ => self.deployment().layout().0[app].as_ref(),
        }
    }

    /// Lets `look` see the loads, with those of the partly placed application.
    fn with_loads<T>(&mut self, look: impl Fn(&Loads) -> T) -> T {
        self.owned.with_dependent_mut(|_, deployment| {
            let with_partial = self.partial.as_ref().and_then(|(app, placed_on)| {
                tries::with_bolts(deployment, *app, placed_on, &look).ok()
            });
            with_partial.unwrap_or_else(|| look(&deployment.loads))
        })
    }

    /// Fails if an application other than `allowed` is partly placed. Another change could take the
    /// room that its bolts have been given.
    fn refuse_if_partly_placed(&self, allowed: Option<usize>) -> Result<()> {
        match self.partial {
            Some((app, _)) if Some(app) != allowed => {
                let id = &self.named().problem.apps[app].id;
                Err(catalogue::partly_placed(id).error_at("application"))
            }
            _ => Ok(()),
        }
    }

    /// Reads and checks the arguments of `admit`.
    fn whole_app_on(&self, app: &str, servers: &str) -> Result<(usize, Servers)> {
        let (index, _) = self.named().app(app)?;
        let servers = self.named().servers(app, servers)?;
        self.refuse_if_partly_placed(None)?;
        Ok((index, servers))
    }

    /// Reads and checks the arguments of `put`, and gives the servers that the application would have.
    fn one_more_bolt_on(
        &self,
        app: &str,
        bolt: &str,
        server: &str,
    ) -> Result<(usize, NodeIndex, NodeServers)> {
        let named = self.named();
        let (index, node) = named.bolt(app, bolt)?;
        let server = named.server(server)?;
        self.refuse_if_partly_placed(Some(index))?;
        let mut placed_on =
            self.placed_on(index).unwrap_or(&named.problem.apps[index].pins).clone();
        if placed_on[node] != UNPLACED {
            return Err(catalogue::bolt_has_server(bolt).error_at(&quoted(app)));
        }
        placed_on[node] = server;
        Ok((index, node, placed_on))
    }

    /// Notes a try for `refusal`, and settles a tie with an earlier try of the same series.
    fn note_try(
        &mut self,
        app: usize,
        bolt: Option<NodeIndex>,
        delay: Result<f64, Misfit>,
    ) -> Option<f64> {
        self.refusal = delay.err().map(|misfit| Refusal::Misfit(app, misfit));
        let series = Series { app, bolt, changes: self.history.len() };
        self.tries.take_if(|(latest, _)| *latest != series);
        let (_, ties) = self.tries.get_or_insert((series, Ties::default()));
        delay.ok().filter(|it| it.is_finite()).map(|it| ties.settle(it))
    }

    /// Tries a change to one application, notes it for `undo` or `refusal`, and says whether it fitted.
    fn change(
        &mut self,
        app: usize,
        change: impl FnOnce(&mut Deployment) -> Result<(), Misfit>,
    ) -> bool {
        let before = self.placed_on(app).cloned();
        match self.owned.with_dependent_mut(|_, deployment| change(deployment)) {
            Ok(()) => {
                self.history.push((app, before));
                self.refusal = None;
            }
            Err(misfit) => self.refusal = Some(Refusal::Misfit(app, misfit)),
        }
        self.refusal.is_none()
    }
}
