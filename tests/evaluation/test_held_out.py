import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_predict

from shearwise.errors import InputError
from shearwise.evaluation.splits import Split, given_split
from shearwise.evaluation.subgroups import standard_subgroups, subgroups_by
from shearwise.evaluation.validate import held_out
from shearwise.members import MEMBERS
from shearwise.tables.dataset import Dataset
from shearwise.tables.simulate import simulate


def simulated(member, tests=90):
    return Dataset.of_member(simulate(member, tests=tests, series=15), MEMBERS[member])


@given(
    st.lists(st.integers(0, 12), min_size=2, max_size=80).filter(lambda g: len(set(g)) > 1),
    st.integers(2, 10),
    st.none() | st.floats(0.01, 0.99),
)
def test_no_series_crosses_a_fold(labels, folds, holdout):
    groups = np.array(labels)
    for fold in Split("series", folds, 2, holdout).divide(groups, len(groups)):
        assert len(fold.train) and len(fold.test)
        assert not set(groups[fold.train]) & set(groups[fold.test])
        assert sorted([*fold.train, *fold.test]) == list(range(len(groups)))


def test_ten_by_ten_tests_every_row_once_in_each_repeat_and_repeats_differ():
    folds = Split("random", 10, 10).divide(np.zeros(53), 53)
    assert len(folds) == 100
    for repeat in range(10):
        tested = np.concatenate([fold.test for fold in folds if fold.repeat == repeat])
        assert sorted(tested) == list(range(53))
    assert len({tuple(fold.test) for fold in folds}) > 95


def test_a_random_holdout_has_the_share_asked_for():
    (fold,) = Split("random", holdout=0.3).divide(None, 200)
    assert len(fold.test) == 60


@pytest.mark.parametrize("rows", [[], [10], [-1], range(10), [0.5], [True, False]])
def test_a_given_split_must_leave_tests_on_both_sides(rows):
    with pytest.raises(InputError, match="test_rows"):
        given_split(rows, 10)


@pytest.mark.parametrize("bad", [{"folds": 1}, {"repeats": 0}, {"holdout": 20}, {"by": "lab"}])
def test_impossible_splits_are_refused(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        Split(**bad)


def test_predictions_match_scikit_learn():
    beams = simulated("beam")
    found = held_out(Ridge(), beams, Split(folds=5))
    pairs = [(fold.train, fold.test) for fold in found.folds]
    assert found.predicted == pytest.approx(cross_val_predict(Ridge(), beams.x, beams.y, cv=pairs))
    assert found.to_frame()["tests"].sum() == found.scores.tests == 90


def test_a_given_split_predicts_its_test_rows_only():
    found = held_out(Ridge(), simulated("slab"), given_split(range(60, 90), 90))
    assert np.isfinite(found.predicted).tolist() == [False] * 60 + [True] * 30


def test_an_estimator_sees_neither_the_target_nor_the_series():
    class Inspector(RegressorMixin, BaseEstimator):
        def fit(self, X, y):
            assert list(X) == ["x"]
            return self

        def predict(self, X):
            return X["x"]

    frame = pd.DataFrame({"x": range(20), "y": range(20), "series": list(range(10)) * 2})
    assert held_out(Inspector(), Dataset(frame, None, ("x",), "y")).scores.rmse == 0


def test_a_users_own_search_is_given_the_series():
    search = GridSearchCV(Ridge(), {"alpha": [0.1, 10]}, cv=GroupKFold(2))
    assert held_out(search, simulated("beam"), Split(folds=2)).scores.tests == 90


def test_an_unseeded_estimator_repeats():
    runs = [held_out(RandomForestRegressor(3), simulated("wall"), Split(folds=2)) for _ in "ab"]
    assert runs[0].scores == runs[1].scores


@pytest.mark.parametrize("member", MEMBERS)
def test_subgroups_hold_every_test_once(member):
    divisions = standard_subgroups(simulated(member))
    assert "strength" in divisions
    for groups in divisions.values():
        assert (np.sum(list(groups.values()), axis=0) == 1).all()


def test_a_test_on_an_edge_belongs_to_the_band_below():
    frame = pd.DataFrame({"b": 200, "d": [250, 251, 900], "a": 900, "rho": 1, "fc": 30})
    beams = Dataset.of_member(frame, MEMBERS["beam"])
    found = {label: rows.tolist() for label, rows in subgroups_by(beams, "depth").items()}
    assert found == {
        "up to 250 mm": [True, False, False],
        "250 to 500 mm": [False, True, False],
        "over 500 mm": [False, False, True],
    }
    with pytest.raises(InputError, match=r"Choose from .*depth"):
        subgroups_by(beams, "colour")
