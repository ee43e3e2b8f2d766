"""Calls a person's own function, and keeps whatever goes wrong in it."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from ._calls import to_json
from ._deployment import Deployment, Problem
from ._programs import ProgramError
from ._types import Placement

Function: TypeAlias = Callable[[Problem], Placement | Deployment]
Algorithm: TypeAlias = str | Function | tuple[str, Function]
"""An id, a function, or a function with the name under which it is shown."""


def name_and_function(algorithm: Function | tuple[str, Function]) -> tuple[str, Function]:
    if isinstance(algorithm, tuple):
        return algorithm
    if not callable(algorithm):
        raise TypeError(f"an algorithm is an id or a function, not {type(algorithm).__name__}")
    inner = getattr(algorithm, "func", algorithm)
    return getattr(inner, "__name__", type(inner).__name__), algorithm


def run_function(function: Function, problem: Problem) -> str | Exception:
    """The function's placement as JSON, or what it raised. Ctrl-C is no `Exception`, and so is not caught."""
    try:
        found = function(problem)
        if found is None:
            raise TypeError("it returned None, and not a placement or a Deployment")
        return to_json(found.placement() if isinstance(found, Deployment) else found)
    except Exception as error:
        return error


def describe_exception(error: Exception) -> str:
    """A sentence on an exception, with the last line of the user's own code that it passed."""
    if isinstance(error, ProgramError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    user_frames = [it for it in frames if Path(it.filename).parent != Path(__file__).parent]
    where = f" in {Path(user_frames[-1].filename).name}, line {user_frames[-1].lineno}" if user_frames else ""
    return f"It raised {type(error).__name__}{where}: {str(error)[:300]}"
