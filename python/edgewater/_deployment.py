"""What an algorithm of your own works on."""

import copy
import json
from collections.abc import Mapping
from dataclasses import dataclass

from . import _core
from ._calls import call_core, to_json
from ._types import Metrics, Placement, Scenario


@dataclass(frozen=True)
class App:
    """An application, with each replica as a bolt of its own."""

    bolts: dict[str, float]
    """Each bolt's cycles a second. A bolt comes after those that feed it."""
    pins: dict[str, str]
    """The server of each spout, sink and pinned bolt."""
    streams: list[tuple[str, str, float]]
    """Producer, consumer and bits a second."""


class Problem:
    """A checked copy of a scenario."""

    def __init__(self, scenario: Scenario) -> None:
        text = to_json(scenario)
        self._core = _core.Problem(text)
        self.scenario: Scenario = call_core("completed", text)
        """With all that the other attributes leave out, such as memory, tags and power."""
        facts = json.loads(self._core.facts())
        self.seed: int = facts["seed"]
        """For your random numbers. In a sweep it differs from one topology or instance to the next."""
        self.servers: dict[str, float] = dict(facts["servers"])
        """Each server's cycles a second."""
        self.apps: dict[str, App] = {
            it["id"]: App(dict(it["bolts"]), dict(it["pins"]), list(map(tuple, it["streams"])))
            for it in facts["apps"]
        }
        """The applications, in the order of their queue."""

    def hops(self, source: str, target: str) -> int | None:
        """How many links or local networks lie between two servers; None without a route."""
        route = self._core.route(source, target)
        return None if route is None else route[0]

    def latency(self, source: str, target: str) -> float | None:
        """The seconds that the links between two servers take, however idle; None without a route."""
        route = self._core.route(source, target)
        return None if route is None else route[1]


class Deployment:
    """Who runs where. It always fits: a change that would not is refused, and changes nothing.

    It starts empty, from an algorithm's result such as `"efda"`, or from a placement.
    A copy, even a shallow one, changes apart from it.

    One application at a time may be partly placed, and no other can be tried or changed meanwhile.
    It loads its servers, but counts as rejected in `placement` and `metrics`.

    Among tries of the same bolt or application, a delay that is less than a billionth below the
    least so far is given as equal to it. Taking the first least one thus breaks ties as DA does.
    """

    def __init__(self, problem: Problem | Scenario, start: str | Placement | None = None) -> None:
        checked = problem._core if isinstance(problem, Problem) else _core.Problem(to_json(problem))
        self._core = _core.Deployment(checked, to_json(start))

    def __copy__(self) -> "Deployment":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _core=copy.deepcopy(self._core))
        return twin

    def admit(self, app: str, servers: str | Mapping[str, str]) -> bool:
        """Runs an application on one server or on one for each bolt, and says whether that fits."""
        return self._core.admit(app, to_json(servers))

    def try_admit(self, app: str, servers: str | Mapping[str, str]) -> float | None:
        """The sum of the sinks' delays that `admit` would give, or None if it would not fit."""
        return self._core.try_admit(app, to_json(servers))

    def put(self, app: str, bolt: str, server: str) -> bool:
        """Gives one bolt a server, and says whether that fits. The last bolt admits its application."""
        return self._core.put(app, bolt, server)

    def try_put(self, app: str, bolt: str, server: str) -> float | None:
        """The delay that `put` would give the bolt, or None if it would not fit."""
        return self._core.try_put(app, bolt, server)

    def offer(self, algorithm: str) -> None:
        """Offers the applications that are not admitted to an algorithm, such as `"da"`, in file order."""
        self._core.offer(algorithm)

    def remove(self, app: str) -> None:
        """Takes an application off, even a partly placed one, so that it counts as rejected."""
        self._core.remove(app)

    def move(self, app: str, bolt: str, server: str) -> bool:
        """Moves one bolt, and says whether that fits."""
        return self._core.move_bolt(app, bolt, server)

    def try_move(self, app: str, bolt: str, server: str) -> Metrics | None:
        """The metrics that a move would give, or None if it would not fit. Nothing changes."""
        return self._core.try_move(app, bolt, server)

    def undo(self) -> bool:
        """Takes back the last change that was made, and says whether there was one."""
        return self._core.undo()

    def metrics(self) -> Metrics:
        """What `evaluate` gives for this placement, to the bit."""
        return self._core.metrics()

    def placement(self) -> Placement:
        """A copy, with the admitted applications."""
        return self._core.placement()

    def server_of(self, app: str, bolt: str) -> str | None:
        """A bolt's server, or None if it has none."""
        return self._core.server_of(app, bolt)

    def utilisation(self, server: str) -> float:
        """A server's load over its speed, from 0 to below 1."""
        return self._core.utilisation(server)

    def is_on(self, server: str) -> bool:
        """Whether a server draws power."""
        return self._core.is_on(server)

    def power(self) -> float:
        """The watts that all servers and links draw. It takes much less time than `metrics`."""
        return self._core.power()

    def refusal(self) -> str | None:
        """Why the last change that was tried did not fit, if it did not."""
        return self._core.refusal()
