"""A scenario's programs as algorithms. One runs only when a caller names it as `program:ID`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ._calls import EdgewaterError, call_core, to_json
from ._deployment import Deployment, Problem
from ._programs import ProgramError, run_source
from ._scenarios import log
from ._types import Placement, Scenario

PREFIX = "program:"


def find_program(contender: str, programs: Iterable[Mapping[str, Any]]) -> Mapping[str, Any]:
    """The program that an id such as `program:mine` names."""
    for program in programs:
        if f"{PREFIX}{program.get('id')}" == contender:
            return program
    cause = f'There is no program with the id "{contender.removeprefix(PREFIX)}".'
    raise EdgewaterError([("unknown-id", "algorithm", cause, "Correct the id.")])


def as_function(program: Mapping[str, Any]) -> Callable[[Problem], Placement]:
    """A function that gives a program what the page gives it, and holds its placement to the same rules."""

    def place(problem: Problem) -> Placement:
        given = call_core("given_to_program", to_json(problem.scenario))
        text = to_json(given)
        found = run_source(program["source"], Problem(given))
        placement = found.placement() if isinstance(found, Deployment) else found
        checked = call_core("program_placement", [text, to_json(placement)])
        if "Err" in checked:
            raise ProgramError(checked["Err"])
        admitted: Placement = checked["Ok"]
        return admitted

    return place


def warn_of_programs(scenario: Scenario) -> None:
    """Logs that the scenario's programs are left out, if it has any."""
    if notice := call_core("package_programs_left_out", to_json(scenario)):
        log.warning("%s", notice)
