import os

import pandas as pd
import pytest
from sklearn.linear_model import Ridge

from shearwise.workflows.compare import compare
from shearwise.workflows.tune import tune


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as started:
        yield started


def test_a_search_on_a_cluster_equals_one_here(cluster, beams):
    options = {"space": {"n_estimators": [5, 20], "num_leaves": [2, 4, 8]}, "tuner": "grid"}
    options |= {"folds": 3, "holdout": 0.3}
    there = tune(beams, scheduler=cluster.scheduler_address, **options)
    assert there.search == tune(beams, workers=1, **options).search
    assert cluster.scheduler.n_tasks >= 5


def test_a_worker_killed_midway_changes_nothing(cluster, table, tmp_path):
    class Fragile(Ridge):
        """Its process dies without warning in the middle of the fifth fit or so, once."""

        def fit(self, X, y):
            (tmp_path / f"fit-{os.getpid()}-{os.urandom(4).hex()}").touch()
            if len(list(tmp_path.glob("fit-*"))) >= 5:
                try:
                    (tmp_path / "killed").touch(exist_ok=False)
                except FileExistsError:
                    pass
                else:
                    os._exit(1)
            return super().fit(X, y)

    there = compare(table, {"line": Fragile()}, scheduler=cluster.scheduler_address)
    assert (tmp_path / "killed").exists()
    assert len(list(tmp_path.glob("fit-*"))) > 20
    here = compare(table, {"line": Ridge()}, workers=1)
    pd.testing.assert_frame_equal(there.predictions(), here.predictions(), check_exact=True)
