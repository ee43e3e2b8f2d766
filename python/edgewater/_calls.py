"""Calls to the core, which speaks JSON, and its errors."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from . import _core


class Diagnostic(NamedTuple):
    """One fault in an input: its kind, where it is, what caused it and what to do."""

    code: str
    place: str
    cause: str
    remedy: str


class EdgewaterError(ValueError):
    """Bad input, with every fault that was found in it."""

    def __init__(self, diagnostics: Iterable[tuple[str, str, str, str]]) -> None:
        self.diagnostics = [Diagnostic(*fields) for fields in diagnostics]
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(f"{it.place}: {it.cause} {it.remedy}" for it in self.diagnostics)


def to_json(value: object) -> str:
    try:
        # An id is the usual argument, and `dumps` is several times as quick without options.
        if isinstance(value, str):
            return json.dumps(value)
        return json.dumps(value, allow_nan=False, default=to_builtin)
    except ValueError as error:
        raise EdgewaterError([("bad-number", "an argument", f"{error}.", "Use finite numbers.")]) from None


def to_builtin(value: Any) -> object:
    """Converts what `json` cannot write: NumPy's numbers and arrays, ranges, sets and the like."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"{type(value).__name__} is no number, text, list or dict")


def call_core(name: str, request: object, data: bytes = b"") -> Any:
    """Makes one call. `data` holds the bytes of a file, for a call that reads one."""
    return json.loads(_core.call(name, to_json(request), data))
