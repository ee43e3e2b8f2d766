"""Long work logs how far it is. The first line is due after five seconds, which the sweep spends asleep."""

import logging
import re
import time

import edgewater
import pytest


class LineLogged(BaseException):
    """Like Ctrl-C, it passes every `except Exception`."""


@pytest.fixture
def end_at_first_line(caplog):
    def end(record):
        if record.levelno == logging.INFO:
            raise LineLogged(record.getMessage())
        return True

    caplog.set_level(logging.INFO, "edgewater")
    logger = logging.getLogger("edgewater")
    logger.addFilter(end)
    yield
    logger.removeFilter(end)


def slowly(problem):
    time.sleep(0.1)
    return {}


def test_a_long_sweep_logs_the_time_left(end_at_first_line, capsys):
    with pytest.raises(LineLogged) as logged:
        edgewater.sweep([slowly], vary={"apps": [1]}, runs=1000, recipe={"sites": 2})
    assert re.fullmatch(r"Sweeping: \d+%, about .+ left", str(logged.value))
    assert capsys.readouterr() == ("", "")


def test_short_work_logs_nothing(end_at_first_line):
    assert edgewater.run(edgewater.generate(apps=5), "da").metrics["rejected_apps"] == 0
