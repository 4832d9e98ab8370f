import json
import os
import signal
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

import shearwise as sw
from shearwise.cli.app import main
from shearwise.tables.databases.catalog import POOLS

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A background job starts with Ctrl-C ignored, and the tests that send one would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@cache
def why_no_databases():
    try:
        for name in (*POOLS, "le-nguyen-walls"):
            sw.load_database(name)
    except sw.ShearwiseError as error:
        return f"needs the public databases. {error}"
    return None


def pytest_runtest_setup(item):
    if item.get_closest_marker("database") and (reason := why_no_databases()):
        pytest.skip(reason)
    uses_catboost = "catboost" in item.name or item.get_closest_marker("catboost")
    if uses_catboost and not find_spec("catboost"):
        pytest.skip("needs CatBoost")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and os.environ.get("SHEARWISE_DATA"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI: {report.longrepr}"
    return report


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
