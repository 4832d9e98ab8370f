from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import kendalltau

from shearwise.explanations.clusters import cluster, representatives
from shearwise.explanations.explainer import Explainer
from shearwise.explanations.protocol import Refit, rank_protocol
from shearwise.explanations.ranks import agreement, modal, ranks_of
from shearwise.tables.databases.load import load_database
from shearwise.workflows.explain import explain

POWERS = {"third": 0.4, "noise": 0.0, "first": 1.6, "second": -0.8}


def known_law(seed, rows=300):
    chance = np.random.default_rng(seed)
    tests = pd.DataFrame({name: chance.uniform(1, 2, rows) for name in POWERS})
    series = np.arange(rows) // 10
    scatter = np.exp(chance.normal(0, 0.02, 30)[series] + chance.normal(0, 0.02, rows))
    return tests.assign(y=(tests ** pd.Series(POWERS)).prod(axis=1) * scatter, series=series)


@pytest.mark.parametrize(
    ("model", "seed"), [("default", 0), ("default", 1), ("default", 2), ("xgboost", 3)]
)
def test_the_true_order_is_found_and_noise_is_unimportant(model, seed):
    found = explain(known_law(seed), model, target="y", refits=3, background=30, seed=seed)
    assert found.ranking.order == ("first", "second", "third", "noise")
    assert found.selected == ("first", "second", "third")
    assert "noise is unimportant here." in found.sentences
    assert min(found.ranking.agreement[key] for key in ("explainers", "refits", "outside")) > 0.8


def test_twin_inputs_are_called_unstable_and_a_clear_leader_stable():
    chance = np.random.default_rng(1)
    tests = {name: chance.uniform(0, 1, 400) for name in ("lead", "p", "q")}

    def law(p, q):
        return lambda c: 6 * c["lead"] + p * c["p"] + q * c["q"]

    refits = [Refit(law(*each), np.arange(20)) for each in ((1.5, 0.7), (0.7, 1.5)) * 2]
    ranking = rank_protocol(Explainer(law(1, 1), None, tests), refits=refits)
    stable = ranking.to_frame().set_index("input")["stable"]
    assert stable.to_dict() == {"lead": True, "p": False, "q": False}
    assert "stable for lead (1); it varies for" in ranking.sentences[1]
    assert ranking.agreement["explainers"] == 1
    assert ranking.agreement["refits"] < 0.95


def test_clusters_show_an_input_that_matters_in_one_of_them_only():
    chance = np.random.default_rng(0)
    tests = {name: chance.uniform(-1, 1, 200) for name in "pq"}
    tests["grade"] = np.repeat([30.0, 90.0], 100) + chance.normal(0, 3, 200)
    explainer = Explainer(lambda c: np.where(c["grade"] > 60, c["p"], c["q"]), None, tests)
    table = rank_protocol(explainer, cluster_by="grade", specimens=60).by_cluster()
    leaders = table.query("modal_shapley == 1 and input != 'grade'")
    assert leaders["input"].tolist() == ["q", "p"]


@given(st.integers(1, 5), st.integers(0, 1000))
def test_well_separated_groups_are_the_clusters(groups, seed):
    truth = np.repeat(np.arange(groups), 150)
    values = 30.0 * truth + np.random.default_rng(seed).normal(0, 2, len(truth))
    assert cluster(values).tolist() == truth.tolist()


@given(st.lists(st.integers(0, 60), min_size=1, max_size=10))
def test_no_partition_into_as_many_clusters_is_tighter(numbers):
    values = np.sort(np.array(numbers, float))
    labels = cluster(values, most=3)

    def scatter(parts):
        return sum(part.var() * len(part) for part in parts)

    cuts = combinations(range(1, len(values)), labels.max())
    best = min(scatter(np.split(values, each)) for each in cuts)
    assert scatter(values[labels == k] for k in set(labels)) == pytest.approx(best)


@pytest.mark.database
def test_haghbins_strengths_fall_into_his_four_clusters():
    assert cluster(load_database("haghbin-2025")["fc_mpa"].to_numpy()).max() + 1 == 4


def test_representatives_follow_the_sizes_and_spread_of_the_clusters():
    labels = np.repeat([0, 1, 2], [200, 99, 1])
    points = np.random.default_rng(0).uniform(0, 1, (300, 3))
    rows = representatives(points, labels, 31, seed=0)
    assert len(set(rows)) == 31
    assert np.bincount(labels[rows]).tolist() == [20, 10, 1]
    np.testing.assert_allclose(points[rows].std(axis=0), points.std(axis=0), rtol=0.08)


def test_ranks_and_modes():
    ranks = ranks_of(np.array([[-5, 2, 0, 0], [1, -3, 2, 0], [4, 3, 1, 2.0]]))
    assert ranks.tolist() == [[1, 2, 4, 4], [3, 1, 2, 4], [1, 2, 4, 3]]
    assert modal(ranks).tolist() == [1, 2, 4, 4]


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), min_size=2, max_size=8))
def test_agreement_is_kendalls_tau(pairs):
    first, second = np.array(pairs).T
    expected = kendalltau(first, second).statistic
    assert agreement(first, second) == (None if np.isnan(expected) else pytest.approx(expected))
