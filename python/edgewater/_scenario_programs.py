"""A scenario's programs as functions.

Only `program` makes one. No id runs a program, since ids also come from strangers' files.
"""

import builtins
import random
import threading
from collections.abc import Callable
from types import ModuleType
from typing import Any

from ._calls import EdgewaterError, call_core, to_json
from ._deployment import Deployment, Problem
from ._programs import ProgramError, run_source
from ._scenarios import log
from ._types import Placement, Scenario

# A running program stands in `sys.modules` under a fixed name, so threads must take turns.
_RUNNING = threading.RLock()


class Program:
    """A program as a function. Unlike a closure, it can be pickled."""

    def __init__(self, name: str, source: str) -> None:
        self.__name__ = name
        self._source = source

    def __call__(self, problem: Problem) -> Placement:
        given = call_core("given_to_program", to_json(problem.scenario))
        problem = Problem(given)
        with _RUNNING:
            found = run_source(self._source, problem, __builtins__=_builtins_with_own_random(problem.seed))
        placement = found.placement() if isinstance(found, Deployment) else found
        checked = call_core("program_placement", [to_json(given), to_json(placement)])
        if "Err" in checked:
            raise ProgramError(checked["Err"])
        admitted: Placement = checked["Ok"]
        return admitted


def _builtins_with_own_random(seed: int) -> dict[str, Any]:
    """Makes `import random` give a module that draws from a generator of its own.

    The real module's generator is shared with every other thread, and Dask's draw from it at any time.
    """
    generator = random.Random(seed)
    own = ModuleType("random")
    for name, value in vars(random).items():
        is_drawing = isinstance(getattr(value, "__self__", None), random.Random)
        setattr(own, name, getattr(generator, name) if is_drawing else value)

    def import_module(*arguments: Any, **keywords: Any) -> ModuleType:
        module = builtins.__import__(*arguments, **keywords)
        return own if module is random else module

    return vars(builtins) | {"__import__": import_module}


def program(scenario: Scenario, name: str) -> Callable[[Problem], Placement]:
    """The scenario's program with this id, as an algorithm. It runs with all the rights of your own code.

    It is given what the page gives it, and its placement is held to the same rules.
    """
    programs = call_core("completed", to_json(scenario)).get("programs", [])
    source = next((it["source"] for it in programs if it["id"] == name), None)
    if source is None:
        cause = f'There is no program with the id "{name}".'
        raise EdgewaterError([("unknown-id", "name", cause, "Correct the id.")])

    return Program(name, source)


def warn_of_programs(scenario: Scenario) -> None:
    """Logs that the scenario's programs are left out, if it has any."""
    if notice := call_core("package_programs_left_out", to_json(scenario)):
        log.warning("%s", notice)
