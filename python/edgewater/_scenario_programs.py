"""A scenario's programs as functions.

Only `program` makes one. No id runs a program, since ids also come from strangers' files.
"""

import threading
from collections.abc import Callable

from ._calls import EdgewaterError, call_core, to_json
from ._deployment import Deployment, Problem
from ._programs import ProgramError, run_source
from ._scenarios import log
from ._types import Placement, Scenario

# A program seeds `random` and stands in `sys.modules`, and all threads share both.
RANDOM_LOCK = threading.RLock()


class Program:
    """A program as a function. Unlike a closure, it can be pickled."""

    def __init__(self, name: str, source: str) -> None:
        self.__name__ = name
        self._source = source

    def __call__(self, problem: Problem) -> Placement:
        given = call_core("given_to_program", to_json(problem.scenario))
        with RANDOM_LOCK:
            found = run_source(self._source, Problem(given))
        placement = found.placement() if isinstance(found, Deployment) else found
        checked = call_core("program_placement", [to_json(given), to_json(placement)])
        if "Err" in checked:
            raise ProgramError(checked["Err"])
        admitted: Placement = checked["Ok"]
        return admitted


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
