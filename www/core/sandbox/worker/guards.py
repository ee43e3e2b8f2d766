"""Runs a program in the sandbox's worker, counts its work, and passes on what it prints.

This keeps a program from going past its limits by ordinary means. It is not what keeps a program from the
network and the page: the frame does that, even if a program gets past all of this.
"""

import importlib
import io
import os
import sys
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any, NoReturn, cast

# Every run starts from the same memory, so each would otherwise compile these again.
PRELOADED = [
    "bisect",
    "collections",
    "copy",
    "dataclasses",
    "functools",
    "heapq",
    "itertools",
    "math",
    "random",
]
# These lead to JavaScript or to raw memory, or would go on after the run.
HIDDEN = {"_ctypes", "_pyodide", "_pyodide_core", "asyncio", "ctypes", "js", "pyodide", "pyodide_js"}

# Python reports no steps while a tracer or an audit hook runs.
TRACING = {"sys.addaudithook", "sys.monitoring.register_callback", "sys.setprofile", "sys.settrace"}
# Files are kept outside Python's memory, where they would escape its limit and outlast the run.
FILE_CHANGES = {
    f"os.{name}"
    for name in [
        "chdir",
        "chmod",
        "link",
        "mkdir",
        "remove",
        "rename",
        "rmdir",
        "symlink",
        "truncate",
        "utime",
    ]
}
WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
TOOL_ID = 4
RESERVE_BYTES = 2 * 2**20


class Stopped(BaseException):
    """Unwinds a program whose answer has been sent already, so that catching this gains it nothing."""


def refuse(event: str, arguments: tuple[Any, ...]) -> None:
    if event in TRACING:
        raise PermissionError("A program in the page cannot trace itself.")
    if event in FILE_CHANGES or (event == "open" and arguments[2] & WRITING_FLAGS):
        raise PermissionError("A program in the page cannot change files.")
    if event.startswith("socket."):
        raise PermissionError("A program in the page cannot use the network.")


def current_line() -> int | None:
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename != "<program>":
        frame = frame.f_back
    return frame.f_lineno if frame else None


def prepare() -> None:
    """Does all that a snapshot can hold, which is all that needs nothing of JavaScript."""
    for name in PRELOADED:
        importlib.import_module(name)
    sys.modules["_sandbox"] = ModuleType("_sandbox")
    vars(sys.modules["_sandbox"])["call"] = lambda request: bridge[0](request)
    importlib.import_module("edgewater._programs")


# The package imports the function that calls the core before there is one, so `connect` puts it here.
bridge: list[Callable[[str], str]] = []


def connect(
    call_core: Callable[[str], str],
    core_work: Callable[[], int],
    write: Callable[[str], bool],
    stop_now: Callable[[str, int | None, int], None],
    finish: Callable[..., None],
    max_output: int,
    max_text: int,
) -> Callable[[str, str, bool, int], None]:
    """Takes the worker's functions, and returns the one that runs a program."""
    from edgewater._programs import answer, failure_of

    budget = left = core_work_so_far = 0
    set_events = sys.monitoring.set_events
    # Finding the line at which memory ran out takes some memory.
    reserve = [bytes(RESERVE_BYTES)]

    def stop(kind: str) -> NoReturn:
        stop_now(kind, current_line(), budget - left)
        raise Stopped

    def step(_code: object, _offset: int, _target: int = 0) -> None:
        nonlocal left
        left -= 1
        if left < 0:
            stop("work")

    def on_raise(_code: object, _offset: int, error: BaseException) -> None:
        if isinstance(error, MemoryError):
            reserve.clear()
            stop("memory")

    def call(request: str) -> str:
        nonlocal left, core_work_so_far
        if len(request) > max_text:
            stop("memory")
        reply = call_core(request)
        total = core_work()
        if total < 0:
            stop("memory")
        left -= total - core_work_so_far
        core_work_so_far = total
        if left < 0:
            stop("work")
        return reply

    class Output(io.TextIOBase):
        def write(self, text: str) -> int:
            if not isinstance(text, str):
                raise TypeError(f"write() argument must be str, not {type(text).__name__}")
            if not write(str(text)[: max_output + 1]):
                stop("output")
            return len(text)

    def run(source: str, scenario: str, wants_changes: bool, work_budget: int) -> None:
        nonlocal budget, left
        budget = left = work_budget
        events = sys.monitoring.events
        set_events(TOOL_ID, events.JUMP | events.PY_START | events.PY_RESUME | events.RAISE)
        try:
            result = answer(source, scenario, wants_changes)
        except BaseException as error:
            # A program that raises `KeyboardInterrupt` has failed like any other, and Python has not crashed.
            result = {"failure": failure_of(cast(Exception, error))}
        set_events(TOOL_ID, 0)
        failure = result.get("failure") or {}
        texts = result.get("placement"), result.get("changes"), failure.get("message")
        if any(len(text or "") > max_text for text in texts):
            stop("memory")
        finish(budget - left, *texts, failure.get("kind"), failure.get("line"))

    bridge.append(call)
    sys.stdout = sys.stderr = Output()
    sys.stdin = io.StringIO()
    sys.monitoring.use_tool_id(TOOL_ID, "work")
    for name in ["JUMP", "PY_START", "PY_RESUME"]:
        sys.monitoring.register_callback(TOOL_ID, getattr(sys.monitoring.events, name), step)
    sys.monitoring.register_callback(TOOL_ID, sys.monitoring.events.RAISE, on_raise)
    for name in ["clear_tool_id", "free_tool_id", "set_events", "set_local_events", "use_tool_id"]:
        delattr(sys.monitoring, name)
    modules: dict[str, Any] = sys.modules
    for name in [*HIDDEN, __name__, *(it for it in modules if it.partition(".")[0] in HIDDEN)]:
        modules[name] = None
    sys.addaudithook(refuse)
    return run
