import numpy as np
import pandas as pd
import pytest

from shearwise.evaluation import parallel
from shearwise.tables.dataset import Dataset
from shearwise.tables.simulate import simulate
from shearwise.tables.source import load_source


@pytest.fixture(autouse=True)
def two_cores_and_a_scratch_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(parallel, "cpu_count", lambda: 2)
    monkeypatch.setenv("SHEARWISE_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def beams():
    return load_source(simulate("beam", tests=120, series=20))


@pytest.fixture(scope="session")
def table():
    """Simulated, without a member: 60 series of three tests, each series with its own offset."""
    rng = np.random.default_rng(0)
    series = np.arange(180) // 3
    x = rng.uniform(1, 5, (60, 3))[series] + rng.normal(0, 0.01, (180, 3))
    y = 10 + x[:, 0] * x[:, 1] + rng.normal(0, 2, 60)[series] + rng.normal(0, 0.1, 180)
    frame = pd.DataFrame(x, columns=["p", "q", "r"]).assign(y=y, series=series)
    return Dataset(frame, None, ("p", "q", "r"), "y")
