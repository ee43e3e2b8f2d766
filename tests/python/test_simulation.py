import json
from pathlib import Path

import edgewater
import pytest

OPERATOR = json.loads((Path(__file__).parent.parent / "scenarios" / "one-operator.json").read_text())


def test_an_algorithm_and_its_placement_give_the_same_run():
    found = edgewater.simulate(OPERATOR, "da", arrivals="periodic", seconds=100)
    assert found == edgewater.simulate(OPERATOR, {"app": {"work": "b1"}}, arrivals="periodic", seconds=100)
    assert (found["sinks"][0]["mean_s"], found["sinks"][0]["formula_s"]) == pytest.approx((0.025, 0.205))


def test_a_wrong_setting_is_named():
    with pytest.raises(edgewater.EdgewaterError, match="poisson"):
        edgewater.simulate(OPERATOR, "da", arrivals="evenly")
