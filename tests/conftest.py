import json
import os
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from shearwise.cli.app import main

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("database") and not os.environ.get("SHEARWISE_DATA"):
        pytest.skip("needs the public databases: set SHEARWISE_DATA to a folder that holds them")


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run the command line in this process: `cli("assess beam --b 300", "--out", path)`."""

    def run(words, *more):
        with pytest.raises(SystemExit) as stop:
            main([*words.split(), *map(str, more)])
        return Run(stop.value.code, *capsys.readouterr())

    return run
