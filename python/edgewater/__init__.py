"""Places stream-processing applications on a network of edge data centres."""

from ._calls import Diagnostic, EdgewaterError
from ._deploying import export_flink
from ._deployment import App, Deployment, Problem
from ._graphs import from_networkx, to_networkx
from ._placing import Outcome, algorithms, baselines, evaluate, link, run
from ._planning import plan, plan_lp
from ._playing import Moment, play
from ._scenario_programs import program
from ._scenarios import export, generate, load
from ._simulating import simulate
from ._sweeping import Sweep, sweep
from ._tables import add_trace, fit
from ._types import Metrics, Placement, Scenario

__all__ = [
    "App",
    "Deployment",
    "Diagnostic",
    "EdgewaterError",
    "Metrics",
    "Moment",
    "Outcome",
    "Placement",
    "Problem",
    "Scenario",
    "Sweep",
    "add_trace",
    "algorithms",
    "baselines",
    "evaluate",
    "export",
    "export_flink",
    "fit",
    "from_networkx",
    "generate",
    "link",
    "load",
    "plan",
    "plan_lp",
    "play",
    "program",
    "run",
    "simulate",
    "sweep",
    "to_networkx",
]
