"""Finding the cheapest placement that is on time at the peak and survives a failure."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from . import _core
from ._calls import call_core, to_json
from ._scenarios import log
from ._types import Scenario


def plan(
    scenario: Scenario,
    *,
    least: Literal["cost", "energy"] | None = None,
    max_utilisation: float | None = None,
    peak: float | None = None,
    survive: Literal["none", "server", "site", "link"] | None = None,
    seed: int | None = None,
    budget: int | None = None,
    html: str | os.PathLike[str] | None = None,
    on_progress: Callable[[dict[str, Any]], bool | None] | None = None,
) -> dict[str, Any]:
    """What `edgewater plan --json` prints. The options are its flags, and have its defaults.

    `html` names a file for the report. `on_progress` is called after each short step, with the
    `stage` and `remaining_s`. When it first returns True during a search, or on Ctrl-C, that search
    stops, and its best so far is checked and returned. Any other Ctrl-C raises `KeyboardInterrupt`.
    """
    options = {"least": least, "max_utilisation": max_utilisation, "peak": peak, "survive": survive}
    planning = _core.Planning(to_json(scenario), to_json(options | {"seed": seed, "budget": budget}))
    progress_log = _core.ProgressLog()

    def finish() -> None:
        # A callback that watches a clock goes on returning True, which must not end the later searches too.
        has_stopped = False
        while planning.advance():
            progress = json.loads(planning.status())
            progress_log.report(progress["stage"], planning.share())
            if on_progress and on_progress(progress) and progress["is_searching"] and not has_stopped:
                planning.stop_searching()
                has_stopped = True

    try:
        finish()
    except KeyboardInterrupt:
        if not json.loads(planning.status())["is_searching"]:
            raise
        planning.stop_searching()
        log.warning("Stopped the search. Its best so far is being checked.")
        finish()
    if html is not None:
        Path(html).write_text(planning.html(), encoding="utf-8")
    found: dict[str, Any] = json.loads(planning.plan())
    return found


def plan_lp(
    scenario: Scenario,
    *,
    least: Literal["cost", "energy"] | None = None,
    max_utilisation: float | None = None,
    peak: float | None = None,
) -> str:
    """The text of the LP file that `edgewater plan --lp` writes."""
    options = {"least": least, "max_utilisation": max_utilisation, "peak": peak}
    text: str = call_core("package_plan_lp", {"scenario": to_json(scenario), "argument": to_json(options)})
    return text
