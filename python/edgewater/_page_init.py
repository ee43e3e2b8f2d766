"""The package as a program in the page sees it. The sandbox loads this file as `__init__.py`."""

from ._calls import Diagnostic, EdgewaterError
from ._deployment import App, Deployment, Problem
from ._types import Metrics, Placement, Scenario

__all__ = ["App", "Deployment", "Diagnostic", "EdgewaterError", "Metrics", "Placement", "Problem", "Scenario"]


def __getattr__(name: str) -> object:
    if name.startswith("_"):
        raise AttributeError(name)
    # `from edgewater import …` would replace the words of an AttributeError with its own.
    raise ImportError(f"In the page, edgewater has no {name!r}. It has {', '.join(__all__)}.")
