//! MCFA's dynamic programme, computed by the sites together.
//!
//! A bolt's cost table says, for each site that could take the bolt, the least traffic that it
//! takes to feed it there. A table depends on those of the bolt's inputs, so there is one round for
//! each depth of bolts. A round is an echo algorithm: the home broadcasts a query down a spanning
//! tree of the sites, with the tables of the round before, and each site merges its own costs with
//! its children's replies and sends them to its parent.
//!
//! A round costs two messages for each site, and each message grows with the number of sites.

use super::local_view::LocalView;
use super::reservations::{AttemptId, Refusal, ReservationTable};
use super::sizes;
use crate::algorithms::mcfa::tree_inputs;
use crate::core::model::{App, NodeIndex, PerNode, PerSite, ServerIndex, SiteIndex, Stream};
use std::collections::BTreeMap;
use std::rc::Rc;
use typed_index_collections::ti_vec;

#[derive(Clone)]
pub(super) struct CostTable {
    bolt: NodeIndex,
    /// The rows are in the order of their sites.
    rows: Rc<[(SiteIndex, f64)]>,
}

pub(super) fn bytes_of_tables(tables: &[CostTable]) -> usize {
    tables.iter().map(|table| sizes::COST_ROW * table.rows.len()).sum()
}

/// A site where a bolt was refused for good, and which later attempts leave out of its table.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Exclusion {
    pub bolt: NodeIndex,
    pub site: SiteIndex,
}

/// What stays the same through all the rounds of one attempt.
struct Rounds {
    app: Rc<App>,
    bolts_by_depth: Vec<Vec<NodeIndex>>,
    /// The inputs that count for each node's cost. They are found once, and not by every site.
    tree_inputs: PerNode<Vec<Stream>>,
    /// Each site's children in the spanning tree.
    children: PerSite<Vec<SiteIndex>>,
    exclusions: Vec<Exclusion>,
}

/// Asks a site, and all below it in the spanning tree, for the costs of the bolts of one depth.
#[derive(Clone)]
pub(super) struct CostQuery {
    rounds: Rc<Rounds>,
    depth: usize,
    previous_tables: Vec<CostTable>,
}

/// The costs that a subtree of sites has found, for each bolt of the query's depth.
#[derive(Default)]
pub(super) struct CostReply(Vec<PartialTable>);

#[derive(Clone, Default)]
struct PartialTable {
    rows: Vec<(SiteIndex, f64)>,
    /// This explains the rejection if no site at all can take the bolt.
    closest_refusal: Option<Refusal>,
}

/// What the home does once it has all the replies of a round.
pub(super) enum RoundResult {
    NextRound(CostQuery),
    /// All tables are made. These are the last round's, which only the home has seen.
    Complete(Rc<App>, Vec<CostTable>),
    /// No site can take one of the bolts. There is no refusal if an exclusion is the real cause.
    NoSite(Option<Refusal>),
}

impl CostQuery {
    /// Makes the query of the first round, at the home.
    pub(super) fn first(view: LocalView, app: Rc<App>, exclusions: Vec<Exclusion>) -> Self {
        let bolts_by_depth = bolts_by_depth(&app);
        let inputs_of = |node| tree_inputs(&app, node).copied().collect::<Vec<_>>();
        let tree_inputs = app.nodes.keys().map(inputs_of).collect();
        let children = spanning_tree(view);
        let rounds = Rounds { app, bolts_by_depth, tree_inputs, children, exclusions };
        Self { rounds: Rc::new(rounds), depth: 0, previous_tables: Vec::new() }
    }

    /// The sites to which this site passes the query on.
    pub(super) fn children_of(&self, site: SiteIndex) -> &[SiteIndex] {
        &self.rounds.children[site]
    }

    fn bolts(&self) -> &[NodeIndex] {
        &self.rounds.bolts_by_depth[self.depth]
    }

    /// Only the first query carries the application and the tree, which the sites then remember.
    pub(super) fn bytes(&self) -> usize {
        if self.depth == 0 {
            sizes::of_app(&self.rounds.app) + sizes::SITE * self.rounds.children.len()
        } else {
            bytes_of_tables(&self.previous_tables)
        }
    }

    /// Ends the round at the home, given the merged replies of all sites.
    pub(super) fn end_round(&self, reply: CostReply) -> RoundResult {
        let mut tables = Vec::new();
        for (&bolt, PartialTable { mut rows, closest_refusal }) in self.bolts().iter().zip(reply.0)
        {
            if rows.is_empty() {
                let has_exclusion = self.rounds.exclusions.iter().any(|it| it.bolt == bolt);
                let refusal = closest_refusal.filter(|it| !has_exclusion || !it.is_permanent);
                return RoundResult::NoSite(refusal);
            }
            // The first of equal costs wins, so the order must not depend on which reply came first.
            rows.sort_unstable_by_key(|&(site, _)| site);
            tables.push(CostTable { bolt, rows: rows.into() });
        }
        let depth = self.depth + 1;
        if depth == self.rounds.bolts_by_depth.len() {
            return RoundResult::Complete(self.rounds.app.clone(), tables);
        }
        RoundResult::NextRound(Self { rounds: self.rounds.clone(), depth, previous_tables: tables })
    }
}

impl CostReply {
    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(|table| sizes::COST_ROW * table.rows.len()).sum()
    }

    fn merge(&mut self, other: Self) {
        self.0.resize(other.0.len(), PartialTable::default());
        for (table, more) in self.0.iter_mut().zip(other.0) {
            table.rows.extend(more.rows);
            table.closest_refusal = Refusal::closest(table.closest_refusal, more.closest_refusal);
        }
    }
}

/// Returns the option with the lowest cost, and the first of them in a tie.
pub(super) fn cheapest<T>(options: impl IntoIterator<Item = (T, f64)>) -> Option<(T, f64)> {
    options.into_iter().reduce(|best, other| if other.1 < best.1 { other } else { best })
}

/// A bolt's depth is the length of the longest path to it from a spout.
fn bolts_by_depth(app: &App) -> Vec<Vec<NodeIndex>> {
    let mut depth: PerNode<usize> = ti_vec![0; app.nodes.len()];
    for &bolt in &app.bolts {
        depth[bolt] = app.inputs(bolt).iter().map(|it| depth[it.from] + 1).max().unwrap_or(1);
    }
    app.bolts.chunk_by(|&a, &b| depth[a] == depth[b]).map(Vec::from).collect()
}

/// Returns each site's children in a tree that follows the routes from this site.
fn spanning_tree(view: LocalView) -> PerSite<Vec<SiteIndex>> {
    let mut children: PerSite<_> = ti_vec![Vec::new(); view.hops().len()];
    let mut is_in_tree: PerSite<_> = view.hops().keys().map(|it| it == view.site()).collect();
    for crossing in view.reachable_sites().flat_map(|site| view.route_to(site)) {
        if !is_in_tree[crossing.to] {
            is_in_tree[crossing.to] = true;
            children[crossing.from].push(crossing.to);
        }
    }
    children
}

/// What one site has computed and been told during one attempt.
pub(super) struct SiteCosts {
    pub attempt: AttemptId,
    /// The query of the present round, and the site that sent it.
    pub query: CostQuery,
    pub parent: SiteIndex,
    /// The site's own reply counts as one of those that are awaited.
    replies_awaited: usize,
    merged_replies: CostReply,
    /// Each bolt's cost on the local servers that could take it, in the order of the servers.
    local_costs: BTreeMap<NodeIndex, Vec<(ServerIndex, f64)>>,
    tables: BTreeMap<NodeIndex, CostTable>,
}

/// What a site knows of the cost of one bolt, for display.
pub(crate) struct KnownCost {
    pub app: usize,
    pub bolt: NodeIndex,
    /// The least cost at this site, which is infinite if no server here can take the bolt.
    pub here: f64,
    /// The cheapest row of the bolt's table, once the site has received that.
    pub best: Option<(SiteIndex, f64)>,
}

impl SiteCosts {
    /// Starts a round, keeping what `earlier` holds if that is of the same attempt.
    pub(super) fn start_round(
        view: LocalView,
        attempt: AttemptId,
        parent: SiteIndex,
        query: CostQuery,
        earlier: Option<Self>,
    ) -> Self {
        let (local_costs, tables) = match earlier {
            Some(earlier) if earlier.attempt == attempt => (earlier.local_costs, earlier.tables),
            _ => Default::default(),
        };
        let mut costs = Self {
            attempt,
            query: query.clone(),
            parent,
            replies_awaited: query.children_of(view.site()).len() + 1,
            merged_replies: CostReply::default(),
            local_costs,
            tables,
        };
        costs.add_tables(&query.previous_tables);
        costs
    }

    pub(super) fn add_tables(&mut self, tables: &[CostTable]) {
        self.tables.extend(tables.iter().map(|table| (table.bolt, table.clone())));
    }

    /// Computes the costs of this round's bolts on the local servers, and returns the site's reply.
    pub(super) fn compute_local_costs(
        &mut self,
        view: LocalView,
        reservations: &ReservationTable,
    ) -> CostReply {
        let query = self.query.clone();
        let app = &*query.rounds.app;
        let mut reply = CostReply::default();
        for &bolt in query.bolts() {
            let mut costs = Vec::new();
            let mut closest_refusal = None;
            if !query.rounds.exclusions.contains(&Exclusion { bolt, site: view.site() }) {
                for server in view.servers() {
                    match reservations.check_server(view, self.attempt, server, app, &[bolt]) {
                        Ok(()) => costs.push((server, 0.0)),
                        Err(it) => closest_refusal = Refusal::closest(Some(it), closest_refusal),
                    }
                }
            }
            for stream in &query.rounds.tree_inputs[bolt] {
                self.add_input_cost(view, app, stream, &mut costs);
            }
            let row = cheapest(costs.iter().copied()).map(|(_, cost)| (view.site(), cost));
            reply.0.push(PartialTable { rows: Vec::from_iter(row), closest_refusal });
            self.local_costs.insert(bolt, costs);
        }
        reply
    }

    /// Adds to each server's cost the least traffic that it takes to get one stream there.
    fn add_input_cost(
        &self,
        view: LocalView,
        app: &App,
        stream: &Stream,
        costs: &mut [(ServerIndex, f64)],
    ) {
        let on_other_server = self.best_producer_on_other_server(view, stream);
        for (server, cost) in costs {
            *cost += if app.is_pinned(stream.from) {
                view.traffic(stream.bps, *server, app.pins[stream.from])
            } else {
                let best = self.best_producer(view, stream, *server, on_other_server);
                best.map_or(f64::INFINITY, |(_, cost)| cost)
            };
        }
    }

    /// Takes in one reply, and returns all of them merged if it was the last.
    pub(super) fn add_reply(&mut self, reply: CostReply) -> Option<CostReply> {
        self.merged_replies.merge(reply);
        self.replies_awaited -= 1;
        (self.replies_awaited == 0).then(|| std::mem::take(&mut self.merged_replies))
    }

    /// Returns a bolt's cost on a local server, unless the server could not take it.
    pub(super) fn local_cost(&self, bolt: NodeIndex, server: ServerIndex) -> Option<f64> {
        let costs = self.local_costs.get(&bolt)?;
        let index = costs.binary_search_by_key(&server, |&(server, _)| server).ok()?;
        Some(costs[index].1)
    }

    /// The best site for a stream's producer, and its cost, if the stream has to cross the network.
    /// The answer is the same for every local consumer.
    fn best_producer_on_other_server(
        &self,
        view: LocalView,
        stream: &Stream,
    ) -> Option<(SiteIndex, f64)> {
        let rows = self.tables.get(&stream.from)?.rows.iter();
        let hops = view.hops();
        cheapest(rows.map(|&(site, cost)| (site, cost + stream.bps * f64::from(hops[site]))))
    }

    /// The cheaper of `on_other_server` and the consumer's own server, where the stream is free.
    fn best_producer(
        &self,
        view: LocalView,
        stream: &Stream,
        consumer: ServerIndex,
        on_other_server: Option<(SiteIndex, f64)>,
    ) -> Option<(SiteIndex, f64)> {
        let on_same_server = self.local_cost(stream.from, consumer).map(|cost| (view.site(), cost));
        cheapest(on_same_server.into_iter().chain(on_other_server))
    }

    /// Chooses the site for the producer of a stream whose consumer is on a local server.
    pub(super) fn producer_site(
        &self,
        view: LocalView,
        stream: &Stream,
        consumer: ServerIndex,
    ) -> Option<SiteIndex> {
        let on_other_server = self.best_producer_on_other_server(view, stream);
        self.best_producer(view, stream, consumer, on_other_server).map(|(site, _)| site)
    }

    pub(super) fn known_costs(&self) -> impl Iterator<Item = KnownCost> {
        self.local_costs.iter().map(|(&bolt, costs)| KnownCost {
            app: self.attempt.app,
            bolt,
            here: cheapest(costs.iter().copied()).map_or(f64::INFINITY, |(_, cost)| cost),
            best: self.tables.get(&bolt).and_then(|table| cheapest(table.rows.iter().copied())),
        })
    }
}
