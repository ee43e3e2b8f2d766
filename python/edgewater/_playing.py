"""Playing a scenario's timeline, under a built-in policy or one of your own."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from . import _core
from ._calls import call_core, to_json
from ._deployment import Deployment, Problem
from ._types import Placement, Scenario


class Moment:
    """The time from some events to the next. It does not say when those will come."""

    def __init__(self, playback: _core.Playback, state: dict[str, Any]) -> None:
        self._playback: _core.Playback | None = playback
        self._kept: Placement = state["kept"]
        self.at_s: float = state["at_s"]
        self.remaining_s: float = state["remaining_s"]
        """From its start to the end of the timeline."""
        self.problem = Problem(state["scenario"])
        """What is up, and the applications that are present and can run, at their present rates."""
        self.before: Placement = state["before"]
        """What ran in the moment before, even if it has left or its server is down."""

    def kept(self) -> Deployment:
        """The applications that were running, oldest first, each where it was if it still fits there."""
        return Deployment(self.problem, self._kept)

    def pause_s(self, app: str, servers: Mapping[str, str]) -> float:
        """How long an application would pause with each bolt on these servers; 0 if none would migrate."""
        if self._playback is None:
            raise ValueError("this moment is over")
        return self._playback.pause_s(app, to_json(servers))


Policy: TypeAlias = str | Callable[[Moment], Placement | Deployment]


def play(scenario: Scenario, policy: Policy, *, moments: bool = False) -> dict[str, Any]:
    """One result of `edgewater play --json`.

    The policy is `"adaptive"`, an id such as `"stay:da"` or `"replan:efda"`, or a function from each
    `Moment` to what runs in it.
    """
    if isinstance(policy, str):
        result: dict[str, Any] = call_core("package_play", [to_json(scenario), policy, moments])
        return result
    playback = _core.Playback(to_json(scenario))
    played = []
    progress_log = _core.ProgressLog()
    while (state := playback.moment()) is not None:
        moment = Moment(playback, json.loads(state))
        progress_log.report("Playing", moment.at_s / (moment.at_s + moment.remaining_s))
        found = policy(moment)
        moment._playback = None
        settled = playback.settle(to_json(found.placement() if isinstance(found, Deployment) else found))
        if moments:
            played.append(json.loads(settled))
    name = getattr(policy, "__name__", type(policy).__name__)
    result = {"policy": name, "algorithm": None, "metrics": json.loads(playback.metrics())}
    if assumed := call_core("assumed", to_json(scenario)):
        result["assumed"] = assumed
    return result | {"moments": played} if moments else result
