"""Runs a sweep's jobs in batches, in this thread or on an executor. A job is one run of one instance.

A batch depends only on the sweep and on the numbers of its jobs, so it gives the same wherever it runs.
"""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any, TypeVar

from . import _core
from ._deployment import Problem
from ._user_algorithms import Function, describe_exception, run_function

# Sending a task takes about a millisecond, so shorter jobs are sent together.
BATCH_SECONDS = 0.05
# An executor does not say how many workers it has. This keeps a large cluster busy, and takes little memory.
MOST_TASKS_IN_FLIGHT = 512

T = TypeVar("T")


def run_sweep(text: str, own: dict[str, Function], executor: Executor | None) -> _core.Experiment:
    """Runs every job of a sweep file. `own` has the function for each `own:NAME`."""
    experiment = _core.Experiment(text)
    job_seconds = experiment.job_seconds()
    if own:
        # Nothing is known of how long a person's function takes, so each job is then a batch.
        job_seconds = [BATCH_SECONDS] * len(job_seconds)
    batches = list(_batches(job_seconds))
    total_s = sum(job_seconds) or 1.0
    seconds_done = accumulate(sum(job_seconds[it.start : it.stop]) for it in batches)
    progress_log = _core.ProgressLog()

    def take(runs: str) -> None:
        experiment.restore(runs)
        progress_log.report("Sweeping", next(seconds_done) / total_s)

    if executor is None:
        for batch in batches:
            take(_run_batch(experiment, own, batch))
    else:
        _check_sending(own, executor)
        _run_in_order(executor, partial(_run_task, text, own), batches, take)
    return experiment


def _batches(job_seconds: list[float]) -> Iterator[range]:
    start, seconds = 0, 0.0
    for stop, job_s in enumerate(job_seconds, 1):
        seconds += job_s
        if seconds >= BATCH_SECONDS or stop == len(job_seconds):
            yield range(start, stop)
            start, seconds = stop, 0.0


def _run_batch(experiment: _core.Experiment, own: dict[str, Function], jobs: range) -> str:
    """The finished jobs, as JSON."""

    def ask(name: str, instance: str) -> tuple[bool, str]:
        """Whether the function gave a placement, and then that placement or what went wrong."""
        if name not in own:
            raise ValueError(f"own:{name} must be given as a function, not by its id")
        found = run_function(own[name], Problem(json.loads(instance)))
        return (False, describe_exception(found)) if isinstance(found, Exception) else (True, found)

    return experiment.run(jobs.start, jobs.stop, ask)


def _run_task(text: str, own: dict[str, Function], jobs: range) -> str:
    return _run_batch(_planned(text), own, jobs)


@lru_cache(maxsize=1)
def _planned(text: str) -> _core.Experiment:
    """A worker reads and checks the sweep once, and not for each task."""
    return _core.Experiment(text)


def _check_sending(own: dict[str, Function], executor: Executor) -> None:
    """Sends each function to a worker, since only the executor knows what it can send."""
    # An executor that cannot work at all raises its own error here, and no function is blamed.
    _run_in_order(executor, callable, [None], bool)
    for name, function in own.items():
        try:
            _run_in_order(executor, callable, [function], bool)
        except Exception as error:
            raise TypeError(
                f'The algorithm "{name}" cannot be pickled and sent to the executor\'s workers: {error}\n'
                "Define it at the top level of a module that they can import, or use a ThreadPoolExecutor."
            ) from error


def _run_in_order(
    executor: Executor, task: Callable[[Any], T], arguments: Iterable[Any], take: Callable[[T], object]
) -> None:
    """Gives `take` each task's result in turn. An error or Ctrl-C cancels the tasks that wait.

    `Executor.map` would submit all the tasks at once.
    """
    in_flight: deque[Future[T]] = deque()

    def take_oldest() -> None:
        take(in_flight[0].result())
        in_flight.popleft()

    try:
        for argument in arguments:
            if len(in_flight) == MOST_TASKS_IN_FLIGHT:
                take_oldest()
            in_flight.append(executor.submit(task, argument))
        while in_flight:
            take_oldest()
    finally:
        # The last goes first, or a worker that comes free would start the next one meanwhile.
        for future in reversed(in_flight):
            future.cancel()
