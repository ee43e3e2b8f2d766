"""A scenario's programs under pip, and under Pyodide with the files that the page's sandbox loads."""

import json
import random
import subprocess
from pathlib import Path

import edgewater
import pytest
from conftest import ROOT
from edgewater._programs import answer

CASES = sorted(it.stem for it in (ROOT / "tests" / "cases").glob("*.json") if ".expected" not in it.name)
EXAMPLES = {name: (ROOT / "examples" / f"{name}.py").read_text() for name in ["da", "efda", "starter"]}
WRITES_A_FILE = "open('ran', 'w').close()\ndef place(problem): return {}"


def with_programs(scenario, **sources):
    return scenario | {"programs": [{"id": name, "source": source} for name, source in sources.items()]}


def run_program(scenario, source):
    scenario = with_programs(scenario, own=source)
    return edgewater.run(scenario, edgewater.program(scenario, "own"))


def assert_examples_equal_the_built_in(scenario):
    for name in ["da", "efda"]:
        own, built_in = run_program(scenario, EXAMPLES[name]), edgewater.run(scenario, name)
        assert (own.failure, own.placement, own.metrics) == (None, built_in.placement, built_in.metrics)


@pytest.mark.parametrize("name", CASES)
def test_da_and_efda_equal_the_built_in_on_the_reference_cases(case, name):
    assert_examples_equal_the_built_in(case(name))


@pytest.mark.parametrize("delay", ["seconds", "paper"])
@pytest.mark.parametrize("server_speed", [1, 0.01])
def test_da_and_efda_equal_the_built_in_on_generated_scenarios(delay, server_speed):
    for seed in range(4):
        recipe = {"seed": seed, "apps": 15, "sites": 5, "server_speed": server_speed}
        assert_examples_equal_the_built_in(edgewater.generate(**recipe, model={"delay": delay}))


def test_a_server_that_is_quicker_by_less_than_the_tolerance_does_not_win():
    scenario = edgewater.generate(seed=1, apps=3, sites=1, servers_per_site=6)
    for index, server in enumerate(scenario["sites"][0]["servers"]):
        server["cycles_per_s"] = 1e9 * (1 + index * 1e-11)
    assert_examples_equal_the_built_in(scenario)


def test_the_examples_are_short():
    assert max(len(it.splitlines()) for it in EXAMPLES.values()) <= 22


def test_nothing_that_a_file_can_hold_runs_a_program(case, caplog):
    scenario = with_programs(case("timeline-mixed"), mine=WRITES_A_FILE)
    loaded = edgewater.load(edgewater.link(scenario))
    for algorithm in edgewater.algorithms(loaded):
        edgewater.run(loaded, algorithm)._repr_html_()
    edgewater.sweep(scenario=loaded, vary={"apps": [2]}, runs=1)
    assert caplog.text.count('Left out the program "mine"') == 2

    file = {"algorithms": ["program:mine"], "programs": loaded["programs"], "vary": {"apps": [2]}}
    for by_id in [
        lambda: edgewater.run(loaded, "program:mine"),
        lambda: edgewater.simulate(loaded, "program:mine"),
        lambda: edgewater.play(loaded, "stay:program:mine"),
        lambda: edgewater.sweep(**file),
    ]:
        with pytest.raises(edgewater.EdgewaterError, match="is a program in Python"):
            by_id()
    with pytest.raises(edgewater.EdgewaterError, match='no program with the id "other"'):
        edgewater.program(loaded, "other")
    mine = edgewater.program(loaded, "mine")
    assert not Path("ran").exists()

    outcome = edgewater.run(loaded, mine)
    assert (outcome.algorithm, outcome.failure, Path("ran").exists()) == ("mine", None, True)
    assert edgewater.load(outcome.link())["contenders"][-1]["name"] == "mine"


def test_a_program_is_swept_and_played_like_the_algorithm_that_it_repeats(case, caplog):
    scenario = with_programs(case("timeline-mixed"), copy=EXAMPLES["da"])
    copy = edgewater.program(scenario, "copy")
    played = edgewater.play(scenario, lambda moment: copy(moment.problem))
    assert played["metrics"] == edgewater.play(scenario, "replan:da")["metrics"]

    rows = edgewater.sweep([copy, "da"], scenario=scenario, vary={"apps": [3]}, runs=2).rows
    own, built_in = (
        [row["total_delay"] for row in rows if row["algorithm"] == it] for it in ["own:copy", "da"]
    )
    assert own == built_in and len(own) == 2
    assert "Left out" not in caplog.text


def test_a_run_starts_afresh_sees_no_placement_and_leaves_random_as_it_was(case, capsys):
    source = (
        "import random\n"
        "runs = []\n"
        "def place(problem):\n"
        "    runs.append(random.random())\n"
        "    print(runs, 'mine' in problem.scenario, 'programs' in problem.scenario)\n"
        "    return {}\n"
        "if __name__ == '__main__': print('script')\n"
    )
    scenario = case("by-hand-seconds")
    scenario["mine"] = edgewater.run(scenario, "da").placement
    before = random.getstate()
    for _ in range(2):
        run_program(scenario, source)
    first = random.Random(edgewater.Problem(scenario).seed).random()
    assert capsys.readouterr().out == f"[{first}] False False\n" * 2 and random.getstate() == before


FAULTS = [
    ("x = 1\ndef place(problem)\n", 2, "SyntaxError: expected ':'"),
    ("def f():\n    return {}['a']\ndef place(problem):\n    f()", 2, "KeyError: 'a'"),
    ("import edgewater\ndef place(it):\n    edgewater.Deployment(it).remove('x')", 3, "no application"),
    ("import sys\ndef place(problem):\n    sys.exit(3)", 3, "exited before"),
    ("def place(problem):\n    pass", None, "but returned None"),
    ("", None, "must define a function place(problem)"),
]


@pytest.mark.parametrize(("source", "line", "words"), FAULTS)
def test_a_fault_has_its_line_and_is_a_result(case, source, line, words):
    scenario = case("by-hand-seconds")
    failure = answer(source, json.dumps(scenario), False)["failure"]
    assert (failure["kind"], failure.get("line")) == ("error", line) and words in failure["message"]
    outcome = run_program(scenario, source)
    assert outcome.metrics is None and words.split(": ")[-1] in outcome.failure


def test_a_placement_that_the_page_would_refuse_is_a_failure(case):
    source = "def place(problem): return {'figure-1': {'t3': 'w1'}}"
    outcome = run_program(case("by-hand-seconds"), source)
    assert "only some of the bolts" in outcome.failure


# Its message holds what each method gave.
USES_EVERY_METHOD = """
import copy, pickle, random
from dataclasses import dataclass
from edgewater import Deployment, Problem

@dataclass
class Seen:
    values: "list[object]"

def place(problem):
    name, app = next(iter(problem.apps.items()))
    bolt, (a, b) = next(iter(app.bolts)), random.sample(list(problem.servers), 2)
    it = Deployment(Problem(problem.scenario), "efda")
    seen = Seen([a, problem.hops(a, b), problem.latency(a, b), it.try_move(name, bolt, a)])
    seen.values += [it.move(name, bolt, b), it.try_admit(name, a), it.remove(name), it.try_put(name, bolt, a)]
    seen.values += [it.put(name, bolt, a), it.is_on(a), it.power(), it.utilisation(a), it.refusal()]
    for twin in [copy.copy(it), copy.deepcopy(it), pickle.loads(pickle.dumps(it))]:
        seen.values += [twin.server_of(name, bolt), twin.undo(), twin.offer("da"), twin.metrics()["cost"]]
    raise ValueError(seen)
"""


def test_the_same_text_gives_the_same_answer_under_pyodide(root):
    scenario = json.dumps(edgewater.generate(seed=5, apps=6, sites=4))
    sources = [*EXAMPLES.values(), USES_EVERY_METHOD, *(source for source, _, _ in FAULTS)]
    given = json.dumps([[it, scenario] for it in [*sources, "from edgewater import sweep"]])
    call = ["node", root / "tests" / "python" / "under_pyodide.js"]
    *answers, lacking = json.loads(subprocess.check_output(call, input=given, text=True, cwd=root))
    assert answers == [answer(it, scenario, True) for it in sources]
    assert answers[len(EXAMPLES)]["failure"]["message"].startswith("ValueError: Seen(")
    assert "In the page, edgewater has no 'sweep'" in lacking["failure"]["message"]
