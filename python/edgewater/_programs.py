"""Runs a scenario's program. The pip package and the page's sandbox both do so with this file."""

import json
import random
import sys
from types import ModuleType
from typing import Any

from ._calls import EdgewaterError, to_json
from ._deployment import Deployment, Problem
from ._types import Placement

FILE_NAME = "<program>"
# It is not `__main__`, so a file that is also a script does not run as one.
MODULE_NAME = "__program__"
MOST_MESSAGE_CHARACTERS = 1000


class ProgramError(Exception):
    """A program breaks the rules for programs. The message is a sentence that says how."""


def run_source(source: str, problem: Problem, **names: object) -> Placement | Deployment:
    """Runs a program as a fresh module, with `random` seeded by the problem, and calls its `place`.

    The module starts with `names` as its globals.
    """
    code = compile(source, FILE_NAME, "exec", dont_inherit=True, optimize=0)
    module = ModuleType(MODULE_NAME)
    vars(module).update(names)
    random_state = random.getstate()
    random.seed(problem.seed)
    # `dataclasses` and `pickle` look a class's module up by its name.
    sys.modules[MODULE_NAME] = module
    try:
        exec(code, vars(module))
        place = vars(module).get("place")
        if not callable(place):
            raise ProgramError("The program must define a function place(problem).")
        found = place(problem)
    except SystemExit as stop:
        error = ProgramError("The program exited before place(problem) returned.")
        raise error.with_traceback(stop.__traceback__) from None
    finally:
        sys.modules.pop(MODULE_NAME, None)
        random.setstate(random_state)
    if not isinstance(found, Deployment | dict):
        given = "None" if found is None else f"a value of type {type(found).__name__}"
        raise ProgramError(f"place(problem) must return a Deployment or a placement, but returned {given}.")
    return found


def answer(source: str, scenario: str, wants_changes: bool) -> dict[str, Any]:
    """A program's `placement` of a scenario and the `changes` that led to it, as JSON, or its `failure`."""
    try:
        found = run_source(source, Problem(json.loads(scenario)))
        if not isinstance(found, Deployment):
            return {"placement": to_json(found)}
        changes = {"changes": found._core.changes()} if wants_changes else {}
        return {"placement": to_json(found.placement()), **changes}
    except Exception as error:
        return {"failure": failure_of(error)}


def failure_of(error: Exception) -> dict[str, Any]:
    """The `kind` and `message` of what a program raised, and its `line` if that is known."""
    kind = {MemoryError: "memory", RecursionError: "recursion"}.get(type(error), "error")
    failure: dict[str, Any] = {"kind": kind, "message": message_of(error)[:MOST_MESSAGE_CHARACTERS]}
    line = line_of(error)
    return failure if line is None else failure | {"line": line}


def message_of(error: Exception) -> str:
    if isinstance(error, ProgramError):
        return str(error)
    if isinstance(error, EdgewaterError):
        return " ".join(f"{it.cause} {it.remedy}" for it in error.diagnostics)
    try:
        words = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        # An exception of the program's own may fail to describe itself.
        words = ""
    return f"{type(error).__name__}: {words}" if words else type(error).__name__


def line_of(error: Exception) -> int | None:
    """The line of a syntax error, or else the innermost line of the program that the error passed."""
    if isinstance(error, SyntaxError) and error.filename == FILE_NAME:
        return error.lineno
    line = None
    entry = error.__traceback__
    while entry is not None:
        if entry.tb_frame.f_code.co_filename == FILE_NAME:
            line = entry.tb_lineno
        entry = entry.tb_next
    return line
