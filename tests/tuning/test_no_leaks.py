from dataclasses import replace

import numpy as np
import pytest
from sklearn.base import BaseEstimator, RegressorMixin

from shearwise.models.registry import make_model
from shearwise.tuning.plan import SearchPlan
from shearwise.tuning.space import Range
from shearwise.tuning.tuned import Tuned
from shearwise.tuning.tuners import TUNERS
from shearwise.workflows.compare import compare
from shearwise.workflows.tune import tune


@pytest.fixture(scope="module")
def shuffled(table):
    y = np.random.default_rng(1).permutation(table.y)
    return replace(table, frame=table.frame.assign(y=y))


class Guesser(RegressorMixin, BaseEstimator):
    """Noise that depends on the row and on `luck`, so that a search can only find a lucky draw."""

    def __init__(self, luck=0):
        self.luck = luck

    def fit(self, X, y):
        self.mean_, self.sd_ = y.mean(), y.std()
        return self

    def predict(self, X):
        return self.mean_ + self.sd_ * np.sin(1e4 * X["p"].to_numpy() * (self.luck + 1))


@pytest.mark.parametrize("tuner", TUNERS)
def test_no_tuner_learns_a_shuffled_target(shuffled, tuner):
    space = {"n_estimators": [5, 30], "learning_rate": Range(0.1, 0.9), "num_leaves": [4, 30]}
    found = tune(shuffled, tuner=tuner, space=space, steps=12, folds=2, outer_folds=2, workers=1)
    assert found.tuned.scores.r2 < 0.1


def test_nested_tuning_and_augmentation_do_not_learn_a_shuffled_target(shuffled):
    plan = SearchPlan("random", steps=2, folds=2)
    found = compare(shuffled, "tree", tuning=plan, augment=True, folds=2, workers=1)
    assert {entry.name for entry in found.entries} == {"tree (tuned)", "tree+gmm (tuned)"}
    assert found.scores()["r2"].max() < 0.1


def test_the_held_out_score_is_not_the_one_that_chose_the_settings(shuffled):
    few = shuffled.subset(np.arange(45))
    space = {"luck": range(40)}
    found = tune(few, Guesser(), tuner="grid", space=space, folds=2, exact=True, workers=1)
    assert found.tuned.scores.rmse > 1.1 * found.search.best.loss


def test_a_holdout_has_no_say_in_the_settings(table):
    options = {"model": "tree", "steps": 8, "holdout": 0.3, "workers": 1}
    first = tune(table, **options)
    spoiled = np.where(first.tuned.covered, 1000 - table.y, table.y)
    second = tune(replace(table, frame=table.frame.assign(y=spoiled)), **options)
    assert first.search == second.search
    np.testing.assert_array_equal(first.tuned.predicted, second.tuned.predicted)


def test_no_series_crosses_an_outer_or_an_inner_fold(table):
    series_of = dict(zip(table.frame["p"], table.groups, strict=True))
    crossings = []

    class Spy(RegressorMixin, BaseEstimator):
        def __init__(self, knob=0):
            self.knob = knob

        def fit(self, X, y):
            self.seen_ = {series_of[p] for p in X["p"]}
            return self

        def predict(self, X):
            crossings.append(len(self.seen_ & {series_of[p] for p in X["p"]}))
            return np.full(len(X), 15.0 + self.knob)

    tune(table, Spy(), space={"knob": [0, 1]}, tuner="grid", workers=1)
    assert len(crossings) > 20 and not any(crossings)

    crossings.clear()
    plan = SearchPlan("grid", {"estimator__knob": [0, 1]}, folds=3)
    tuned = Tuned(make_model(Spy(), framing="paper"), plan).fit(table.x, table.y, table.groups)
    assert len(crossings) >= 4 and not any(crossings)
    assert tuned.search_.settings == {"estimator__knob": 1}
