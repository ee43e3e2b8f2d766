//! The scenario file, field for field. It may be unfinished; `Problem` is the checked form.

use super::{Assumed, AssumedShare, Recipe, ReplicaStudy, Timeline};
use crate::core::typescript::always_written;
use crate::core::whole;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Application → bolt → server, by id.
#[cfg_attr(target_arch = "wasm32", tsify::declare)]
pub type Placement = BTreeMap<String, BTreeMap<String, String>>;

/// A network of edge data centres, and the applications to place on it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "ScenarioAsRead"))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// Tells a text editor where this schema is. Edgewater only keeps it.
    #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
    pub(crate) schema: Option<String>,
    /// The version of the file format.
    #[serde(deserialize_with = "whole::number")]
    pub(crate) version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<String>,
    /// What to notice, for the reader.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) notes: Option<String>,
    /// Picks among equally good routes.
    #[serde(default, deserialize_with = "whole::number")]
    pub(crate) seed: u32,
    #[serde(default)]
    pub(crate) model: Model,
    pub(crate) sites: Vec<Site>,
    #[serde(default)]
    pub(crate) links: Vec<Link>,
    /// Placed in this order.
    #[serde(default)]
    pub(crate) apps: Vec<App>,
    /// How the generator made this scenario, before any edits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) recipe: Option<Recipe>,
    /// The ids of the algorithms that are compared; the paper's four if absent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) algorithms: Vec<String>,
    /// The placement made by hand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) mine: Option<Placement>,
    /// Named placements that stand beside the algorithms.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) contenders: Vec<KeptPlacement>,
    /// Formulas that run as further algorithms.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) rules: Vec<Rule>,
    /// Python that runs as further algorithms, but only once a person has agreed to that.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) programs: Vec<Program>,
    /// Measurements and plans for the replica model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) replica_study: Option<ReplicaStudy>,
    /// What happens over time. Only playing it heeds this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) timeline: Option<Timeline>,
}
always_written!(Scenario: seed, model, links, apps);

/// How delay, energy and cost are computed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "ModelAsRead"))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Model {
    pub delay: DelayModel,
    pub powered: Powered,
    /// The time over which energy and cost are counted, in seconds.
    pub period_s: f64,
    /// A label for costs, such as `EUR`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<String>,
}
always_written!(Model: delay, powered, period_s);

impl Default for Model {
    fn default() -> Self {
        Self {
            delay: DelayModel::Seconds,
            powered: Powered::Bolts,
            period_s: 3600.0,
            currency: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum DelayModel {
    /// Real time, from server speeds, link capacities and latency.
    #[default]
    Seconds,
    /// The paper's equations, which have no unit.
    Paper,
}

/// Which servers are on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Powered {
    /// Those that host a bolt.
    #[default]
    Bolts,
    /// Also those that host a spout or sink of an admitted application.
    Components,
    All,
}

/// A micro data centre: servers on one local network. One without servers only forwards.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "SiteAsRead"))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Site {
    pub id: String,
    /// Shown in place of the id; need not be unique.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Capacity of the local network in bits a second; needed if there are servers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lan_bps: Option<f64>,
    /// All of its servers have these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(default)]
    pub servers: Vec<Server>,
    /// Degrees north.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lat: Option<f64>,
    /// Degrees east.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lon: Option<f64>,
    /// Coordinates on a plane, in any unit, with y downwards: a hint for the picture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plane: Option<[f64; 2]>,
    /// Where a person put the site in the picture, in pixels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 2]>,
    /// By field, the value that an import has assumed. It counts while the field has that value.
    #[serde(default, skip_serializing_if = "Assumed::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, number | string>"))]
    #[cfg_attr(feature = "cli", schemars(with = "BTreeMap<String, f64>"))]
    pub assumed: Assumed,
}
always_written!(Site: servers);

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Server {
    pub id: String,
    /// Shown in place of the id; need not be unique.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Of all cores together.
    pub cycles_per_s: f64,
    /// Watts when on and idle.
    pub idle_w: f64,
    /// Watts at full load.
    pub max_w: f64,
    /// Measured watts at evenly spaced utilisations, from `idle_w` to `max_w`. If absent, power rises in a straight line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub power_w: Option<Vec<f64>>,
    /// One tuple runs on one core; 1 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "whole::optional")]
    pub cores: Option<u32>,
    /// What its bolts' memory may add up to; no limit if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory_bytes: Option<f64>,
    /// What bolts can require or avoid, such as `gpu`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// Paid while the server is on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost_per_hour: Option<f64>,
    /// By field, the value that an import has assumed. It counts while the field has that value.
    #[serde(default, skip_serializing_if = "Assumed::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, number | string>"))]
    #[cfg_attr(feature = "cli", schemars(with = "BTreeMap<String, f64>"))]
    pub assumed: Assumed,
}

/// Joins two sites. Without `reverse_bps`, both directions share its capacity.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "LinkAsRead"))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Link {
    /// Unique among links.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub from: String,
    pub to: String,
    /// Capacity in bits a second.
    pub bps: f64,
    /// One way, in seconds.
    #[serde(default)]
    pub latency_s: f64,
    /// The capacity back from `to` to `from`; `bps` is then that of the way there alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reverse_bps: Option<f64>,
    /// For what it carries, in both directions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub joules_per_bit: Option<f64>,
    /// For each 10⁹ bytes that it carries, in both directions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost_per_gb: Option<f64>,
    /// By field, the value that an import has assumed. It counts while the field has that value.
    #[serde(default, skip_serializing_if = "Assumed::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, number | string>"))]
    #[cfg_attr(feature = "cli", schemars(with = "BTreeMap<String, f64>"))]
    pub assumed: Assumed,
}
always_written!(Link: latency_s);

/// An application: a directed acyclic graph of components.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct App {
    pub id: String,
    /// Shown in place of the id; need not be unique.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// It is missed when any sink's delay is above it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline_s: Option<f64>,
    /// The share of each sink's tuples that the deadline is for. Without it, it is for their mean.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline_share: Option<f64>,
    /// The mean time that each of its streams holds a tuple, as in an engine's output buffer; 0 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wait_s: Option<f64>,
    pub components: Vec<Component>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Spout,
    #[default]
    Bolt,
    Sink,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Component {
    pub id: String,
    /// Shown in place of the id; need not be unique.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub kind: Kind,
    /// The server that it is pinned to. Spouts and sinks need one; for a bolt it pins all replicas.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    /// Bolts and sinks: the components whose output they receive.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<String>,
    /// Spouts only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tuples_per_s: Option<f64>,
    /// Bolts only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cycles_per_tuple: Option<f64>,
    /// Bolts: output rate over input rate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub selectivity: Option<f64>,
    /// Spouts and bolts: the size of the tuples that they emit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tuple_bytes: Option<f64>,
    /// Bolts: how many copies share the input; 1 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "whole::optional")]
    pub replicas: Option<u32>,
    /// Bolts: the efficiency of parallelism, from 0 to 2; 1 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beta: Option<f64>,
    /// Bolts: what each replica needs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory_bytes: Option<f64>,
    /// Bolts: what the replicas hold between them, and would take along on a move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state_bytes: Option<f64>,
    /// Bolts: how many cores each replica can use; no limit if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "whole::optional")]
    pub threads: Option<u32>,
    /// Bolts: it holds its tuples in a tumbling window of this length; 0 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window_s: Option<f64>,
    /// Bolts: its server must have all of these tags.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
    /// Bolts: its server must have none of these tags.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoids: Vec<String>,
    /// Bolts and sinks: by input, a stream that carries less or other than the producer's output.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, StreamTerms>"))]
    pub streams: BTreeMap<String, StreamTerms>,
    /// Where a person put the component in the picture, in pixels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 2]>,
    /// By field, the value that an import has assumed. It counts while the field has that value.
    #[serde(default, skip_serializing_if = "Assumed::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, number | string>"))]
    #[cfg_attr(feature = "cli", schemars(with = "BTreeMap<String, f64>"))]
    pub assumed: Assumed,
}

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct StreamTerms {
    /// Of the producer's tuples; 1 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub share: Option<f64>,
    /// The producer's if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tuple_bytes: Option<f64>,
    /// The application's if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wait_s: Option<f64>,
    /// It counts while `share` has that value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assumed: Option<AssumedShare>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "cli", schemars(rename = "Contender"))]
#[serde(deny_unknown_fields)]
pub(crate) struct KeptPlacement {
    pub name: String,
    pub placement: Placement,
}

/// A score to minimise, written by a person.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "RuleAsRead"))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Rule {
    pub name: String,
    pub formula: String,
    #[serde(default)]
    pub scope: RuleScope,
}
always_written!(Rule: scope);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum RuleScope {
    /// Choose a server for one bolt at a time, as DA does.
    #[default]
    Bolt,
    /// Choose one server for the whole application, as EFDA does.
    Application,
}

/// An algorithm in Python.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Program {
    /// It is shown under this name, and chosen as `program:ID`.
    pub id: String,
    /// It defines `place(problem)`.
    pub source: String,
}
