"""A sweep gives the same on threads, on processes and on a Dask cluster."""

import multiprocessing
import random
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import edgewater
import pytest
from edgewater import _batches

from distributed import Client, LocalCluster

SMALL = {"vary": {"apps": [2, 3]}, "runs": 3, "recipe": {"sites": 3}}

# It lets other threads run between its draws.
AT_RANDOM = """
import random, time

def place(problem):
    placement = {}
    for name, app in problem.apps.items():
        time.sleep(0.002)
        placement[name] = dict.fromkeys(app.bolts, random.choice(list(problem.servers)))
    return placement
"""


def like_efda(problem):
    return edgewater.Deployment(problem, "efda")


def fails_on_three(problem):
    if len(problem.apps) == 3:
        raise KeyError(problem.seed)
    return {}


def reseeds(problem):
    random.seed(0)
    return {}


def at_random():
    scenario = edgewater.generate(apps=1) | {"programs": [{"id": "lottery", "source": AT_RANDOM}]}
    return edgewater.program(scenario, "lottery")


def processes():
    return ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn"))


def assert_same_on(executor, algorithms):
    alone = edgewater.sweep(algorithms, **SMALL)
    shared = edgewater.sweep(algorithms, executor=executor, **SMALL)
    assert len(shared.rows) == 6 * len(algorithms)
    for part in ["rows", "summary", "figures", "failures"]:
        assert getattr(shared, part) == getattr(alone, part)
    return shared


@pytest.mark.parametrize("start", [lambda: ThreadPoolExecutor(4), processes], ids=["threads", "processes"])
def test_results_and_failures_are_those_of_one_core(start):
    with start() as executor:
        assert_same_on(executor, ["da", "mcfa"])
        found = assert_same_on(executor, ["da", like_efda, fails_on_three, at_random(), reseeds])
    assert found.failures[0].startswith("fails_on_three failed in 3 of 6 runs. The first: It raised KeyError")


def test_a_program_is_not_disturbed_by_other_draws_from_random():
    source = """
import importlib
from random import random

def place(problem):
    importlib.import_module("random").random()
    raise ValueError(random())
"""
    scenario = edgewater.generate(apps=1) | {"programs": [{"id": "mine", "source": source}]}
    failure = edgewater.run(scenario, edgewater.program(scenario, "mine")).failure
    assert failure.endswith(str(random.Random(edgewater.Problem(scenario).seed).random()))


def test_a_dask_cluster_runs_a_function_of_ones_own(tmp_path):
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        # Without a dashboard, the scheduler still serves its status, by default on a fixed port.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path),
    )
    with cluster, Client(cluster, set_as_default=False) as client:
        here = multiprocessing.current_process().pid

        def elsewhere(problem):
            assert multiprocessing.current_process().pid != here
            return {}

        own = ("like MBFD", lambda problem: edgewater.Deployment(problem, "mbfd"))
        assert_same_on(client.get_executor(), ["da", own, fails_on_three, at_random()])
        assert not edgewater.sweep([elsewhere], executor=client.get_executor(), **SMALL).failures


def test_a_function_that_cannot_be_pickled_is_named():
    with processes() as executor:
        with pytest.raises(TypeError, match=r'(?s)"mine" cannot be pickled.*top level of a module'):
            edgewater.sweep([like_efda, ("mine", lambda _: {})], executor=executor, **SMALL)
        with pytest.raises(edgewater.EdgewaterError, match="program:lottery"):
            programs = [{"id": "lottery", "source": AT_RANDOM}]
            edgewater.sweep(["program:lottery"], programs=programs, executor=executor, **SMALL)
    with pytest.raises(RuntimeError, match="shutdown"):
        edgewater.sweep([like_efda], executor=executor, **SMALL)


class Lazy(Executor):
    """Runs a task only when its result is asked for, and notes how many were waiting."""

    def __init__(self):
        self.futures = []
        self.most_waiting = 0

    def submit(self, task, /, *arguments):
        class Deferred(Future):
            def result(self, timeout=None):
                self.set_result(task(*arguments))
                return super().result()

        self.futures.append(Deferred())
        self.most_waiting = max(self.most_waiting, sum(not it.done() for it in self.futures))
        return self.futures[-1]


def test_only_so_many_tasks_are_in_flight(monkeypatch):
    monkeypatch.setattr(_batches, "MOST_TASKS_IN_FLIGHT", 2)
    executor = Lazy()
    assert_same_on(executor, [like_efda])
    assert executor.most_waiting == 2


def test_ctrl_c_cancels_the_tasks_that_wait():
    calls = []

    def interrupted(problem):
        calls.append(problem.seed)
        raise KeyboardInterrupt

    executor = Lazy()
    with pytest.raises(KeyboardInterrupt):
        edgewater.sweep([interrupted], vary={"apps": [2]}, runs=5, executor=executor)
    assert len(calls) == 1
    assert all(it.cancelled() for it in executor.futures[-4:])
