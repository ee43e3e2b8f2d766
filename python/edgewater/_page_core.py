"""What `_core` is in the page's sandbox, which loads this file under that name.

It reaches the Wasm module through one function from text to text, whose other end is
`src/api/named/bridge.rs`. `_core.pyi` has the types of the methods.
"""

import json
from json.encoder import encode_basestring_ascii as quote
from typing import Any

from _sandbox import call as call_bridge  # type: ignore[import-not-found]

decode = json.JSONDecoder().raw_decode


def ask(method: str, number: int, *arguments: str) -> str:
    """Calls a method of the core's object of this number, and gives the reply as JSON."""
    try:
        listed = ",".join(map(quote, arguments))
    except TypeError:
        wrong = next(it for it in arguments if not isinstance(it, str))
        raise TypeError(f"an id must be a str, not {type(wrong).__name__}") from None
    reply: str = call_bridge(f'["{method}",{number},[{listed}]]')
    if reply[0] == "!":
        # `_calls` imports this module, so it cannot be imported sooner.
        from ._calls import EdgewaterError

        raise EdgewaterError(json.loads(reply[1:]))
    return reply


def call(name: str, request: str, data: bytes) -> str:
    return ask(name, 0, json.loads(request))


def forwarded(method: str) -> Any:
    """A method that passes its arguments to the core's method of this name."""
    return lambda self, *arguments: decode(ask(method, self.number, *arguments))[0]


class CoreObject:
    """Stands for an object that the core keeps until this one is freed."""

    number = 0

    def __del__(self) -> None:
        ask("free", self.number)


class Problem(CoreObject):
    def __init__(self, scenario: str) -> None:
        self.number = int(ask("problem", 0, scenario))
        self.scenario = scenario

    def __reduce__(self) -> tuple[Any, ...]:
        return Problem, (self.scenario,)

    def __deepcopy__(self, memo: object) -> "Problem":
        return self

    def facts(self) -> str:
        return ask("facts", self.number)

    route = forwarded("route")


class Deployment(CoreObject):
    def __init__(self, problem: Problem, start: str) -> None:
        self.number = int(ask("deployment", problem.number, start))
        self.problem = problem

    def __reduce__(self) -> tuple[Any, ...]:
        return Deployment, (self.problem, "null"), ask("state", self.number)

    def __deepcopy__(self, memo: object) -> "Deployment":
        twin = object.__new__(Deployment)
        twin.number = int(ask("copy", self.number))
        twin.problem = self.problem
        return twin

    def changes(self) -> str:
        return ask("changes", self.number)

    __setstate__ = forwarded("restore")
    admit = forwarded("admit")
    try_admit = forwarded("try_admit")
    put = forwarded("put")
    try_put = forwarded("try_put")
    offer = forwarded("offer")
    remove = forwarded("remove")
    move_bolt = forwarded("move_bolt")
    try_move = forwarded("try_move")
    undo = forwarded("undo")
    metrics = forwarded("metrics")
    placement = forwarded("placement")
    server_of = forwarded("server_of")
    utilisation = forwarded("utilisation")
    is_on = forwarded("is_on")
    power = forwarded("power")
    refusal = forwarded("refusal")
