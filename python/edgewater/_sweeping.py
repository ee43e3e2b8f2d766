"""Sweeps, in which functions of your own stand beside the built-in algorithms."""

import html
import json
import os
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import Any

from . import _core
from ._batches import run_sweep
from ._calls import to_json
from ._scenario_programs import warn_of_programs
from ._scenarios import log, with_generator
from ._types import Scenario
from ._user_algorithms import Algorithm, Function, name_and_function


class Sweep:
    """A finished sweep. Its tables are lists of dicts, which `pandas.DataFrame` takes as they are."""

    def __init__(self, experiment: _core.Experiment) -> None:
        self._experiment = experiment
        report = json.loads(experiment.report())
        self.rows = _records(report["rows"])
        """One for each algorithm, run and point, as in `runs.csv`."""
        self.summary = _records(report["summary"])
        """One for each plotted point, with its intervals."""
        self.differences = _records(report["differences"])
        """The same for each algorithm less the baseline, if there is one."""
        self.latex: str = report["latex"]
        """Those differences as LaTeX tables."""
        self.figures: dict[str, str] = dict(report["figures"])
        """Each chart as SVG, by a name such as `total-delay`."""
        self.claims: list[dict[str, Any]] = report["claims"]
        """With `paper=True`, the verdicts on the paper's claims."""
        self.intervals_over: str = report["intervals_over"]
        """A sentence on what differs between the runs of a point."""
        self.failures: list[str] = report["failures"]
        """A sentence for each of your functions that failed in some run."""

    def save(self, folder: str | os.PathLike[str], *, force: bool = False) -> list[str]:
        """Writes the files of `edgewater sweep`. Only `force` replaces any that are not this sweep's."""
        return self._experiment.save(folder, force)

    def _repr_html_(self) -> str:
        failures = "".join(f"<p>{html.escape(it)}</p>" for it in self.failures)
        return f"<div>{failures}{''.join(self.figures.values())}</div>"


def sweep(
    algorithms: Iterable[Algorithm] | None = None,
    *,
    vary: Mapping[str, Iterable[float | str]] | None = None,
    scenario: Scenario | None = None,
    executor: Executor | None = None,
    **settings: Any,
) -> Sweep:
    """Runs the algorithms, by default the paper's four, on the same seeded instances.

    `vary` gives each parameter's values, such as `{"apps": [10, 20]}`. With `scenario`, the runs are
    of its applications. The settings are the sweep file's other fields, such as `runs` and `baseline`.
    An `executor` shares the runs among its workers, with the same results. It is left running.
    """
    file: dict[str, Any] = {"version": 1}
    own: dict[str, Function] = {}
    if algorithms is not None:
        file["algorithms"] = []
        for algorithm in [algorithms] if isinstance(algorithms, str) else algorithms:
            if isinstance(algorithm, str):
                file["algorithms"].append(algorithm)
            else:
                name, function = name_and_function(algorithm)
                own[name] = function
                file["algorithms"].append(f"own:{name}")
    file["vary"] = [{"parameter": name, "values": values} for name, values in (vary or {}).items()]
    if scenario is not None:
        file |= {"source": "scenario", "scenario": scenario}
        left_out = [it for it in scenario.get("programs", []) if it.get("id") not in own]
        warn_of_programs(scenario | {"programs": left_out})
    # Settings with a version come from a stored file, which keeps its generator as the paper's sweep does.
    recipe = settings.get("recipe", {})
    if "version" not in settings and not settings.get("paper") and isinstance(recipe, Mapping):
        settings["recipe"] = with_generator(recipe)

    finished = Sweep(run_sweep(to_json(file | settings), own, executor))
    for failure in finished.failures:
        log.warning("%s", failure)
    return finished


def _records(table: list[list[Any]]) -> list[dict[str, Any]]:
    header, *rows = table
    return [dict(zip(header, row, strict=True)) for row in rows]
