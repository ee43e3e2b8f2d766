"""Running an algorithm, scoring a placement, and showing the result."""

import html
import json
from dataclasses import dataclass, field
from typing import Any

from ._calls import call_core, to_json
from ._deployment import Problem
from ._scenario_programs import warn_of_programs
from ._types import Metrics, Placement, Scenario
from ._user_algorithms import Algorithm, describe_exception, name_and_function, run_function

_DEFAULT_BASE = "http://localhost:8080/"


@dataclass(frozen=True)
class Outcome:
    """What one algorithm made of a scenario. A notebook shows it beside the scenario's algorithms."""

    algorithm: str
    metrics: Metrics | Any
    """None if your function gave no valid placement."""
    placement: Placement = field(repr=False)
    rejected: list[dict[str, str]] = field(repr=False)
    """The `app` and the `reason`, for each application that was left out."""
    details: dict[str, Any] = field(repr=False)
    """The other fields of `edgewater run --json`, such as `sinks` and `servers`."""
    failure: str | None
    """What your function raised, or why its placement is not valid or does not fit."""
    exception: Exception | None = field(repr=False, compare=False)
    """The same with its traceback, to raise again."""
    _scenario: str = field(repr=False)
    _is_own: bool = field(repr=False)

    @property
    def assumed(self) -> str | None:
        """A sentence on the assumed figures that the result rests on, if there are any."""
        return self.details.get("assumed")

    def link(self, base: str = _DEFAULT_BASE) -> str:
        """A link that opens the page at `base` with this result as a contender."""
        return link(json.loads(self._scenario), self, base=base)

    def _repr_html_(self) -> str:
        failure = f"<p>{html.escape(f'{self.algorithm}: {self.failure}')}</p>" if self.failure else ""
        charts = [] if self.metrics is None else call_core("charts", _link_request(self._scenario, (self,)))
        assumed = f"<p>{html.escape(self.assumed)}</p>" if self.assumed else ""
        return f"<div>{failure}{assumed}{''.join(charts)}</div>"


def algorithms(scenario: Scenario) -> list[str]:
    """The ids of the algorithms that a scenario compares, by default the paper's four; then its rules.

    Its programs are not among them, and a warning says so.
    """
    warn_of_programs(scenario)
    ids: list[str] = call_core("package_algorithms", to_json(scenario))
    return ids


def baselines() -> list[str]:
    """The ids of the other built-in algorithms."""
    ids: list[str] = call_core("baselines", None)
    return ids


def run(scenario: Scenario, algorithm: Algorithm) -> Outcome:
    """Places a scenario with an algorithm's id, or with a function from a `Problem` to a placement."""
    text = to_json(scenario)
    if isinstance(algorithm, str):
        found = call_core("package_run", {"scenario": text, "argument": algorithm})
        return _outcome(found["algorithm"], found, text, is_own=False)
    name, function = name_and_function(algorithm)
    placement = run_function(function, Problem(scenario))
    if isinstance(placement, Exception):
        return _outcome(name, None, text, failure=describe_exception(placement), exception=placement)
    judged = call_core("judge", [text, placement])
    return _outcome(name, judged["outcome"], text, failure=judged["failure"])


def _outcome(
    name: str,
    found: dict[str, Any] | None,
    scenario: str,
    *,
    failure: str | None = None,
    exception: Exception | None = None,
    is_own: bool = True,
) -> Outcome:
    details = found or {"algorithm": name, "metrics": None, "placement": {}, "rejected": []}
    # What has no attribute of its own stays in the details.
    del details["algorithm"]
    metrics = details.pop("metrics")
    placement = details.pop("placement")
    rejected = details.pop("rejected")
    return Outcome(name, metrics, placement, rejected, details, failure, exception, scenario, is_own)


def evaluate(scenario: Scenario, placement: Placement) -> dict[str, Any]:
    """Scores any placement, as `edgewater evaluate --json` does."""
    request = {"scenario": to_json(scenario), "argument": to_json(placement)}
    evaluation: dict[str, Any] = call_core("package_evaluate", request)
    return evaluation


def link(scenario: Scenario, *outcomes: Outcome, base: str = _DEFAULT_BASE) -> str:
    """A link that opens a scenario in the page at `base`, with these results as contenders."""
    address: str = call_core("link", [_link_request(to_json(scenario), outcomes), base])
    return address


def _link_request(scenario: str, outcomes: tuple[Outcome, ...]) -> dict[str, Any]:
    contenders = [(it.algorithm, it.placement if it._is_own else None) for it in outcomes]
    return {"scenario": scenario, "contenders": contenders}
