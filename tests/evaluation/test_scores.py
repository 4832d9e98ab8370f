import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from shearwise.errors import InputError
from shearwise.evaluation.gaps import gap
from shearwise.evaluation.scores import Scores, gain, score

TESTED = np.array([100.0, 200.0, 300.0, 400.0])
PREDICTED = np.array([80.0, 250.0, 300.0, 320.0])


def test_a_hand_calculation():
    # Ratios 1.25, 0.8, 1, 1.25; errors -20, 50, 0, -80; SST 50000.
    scores = score(TESTED, PREDICTED)
    assert (scores.mean, scores.minimum, scores.maximum) == pytest.approx((1.075, 0.8, 1.25))
    assert scores.sd == pytest.approx(math.sqrt(0.1425 / 3))
    assert scores.cov == pytest.approx(0.20274, abs=1e-5)
    assert scores.mae == 37.5
    assert scores.r2 == pytest.approx(1 - 9300 / 50000)
    assert scores.degree_of_safety == 0.75
    assert scores.awss == pytest.approx(0.6105)


@given(st.integers(0, 10_000), st.integers(3, 60))
def test_scores_agree_with_other_libraries_and_with_taylors_identity(seed, count):
    y, p = np.random.default_rng(seed).lognormal(size=(2, count))
    scores, line = score(y, p), stats.linregress(y, p)
    assert scores.r2 == pytest.approx(metrics.r2_score(y, p))
    assert scores.rmse == pytest.approx(metrics.root_mean_squared_error(y, p))
    assert (scores.slope, scores.r) == pytest.approx((line.slope, line.rvalue))
    assert scores.cov == pytest.approx(stats.variation(y / p, ddof=1))
    a, b = scores.sd_tested, scores.sd_predicted
    assert scores.centred_rmse**2 == pytest.approx(a**2 + b**2 - 2 * a * b * scores.r)


def test_missing_and_nonpositive_predictions_are_counted():
    scores = score([1, 2, 3, 4], [np.nan, -1, 3, 2])
    assert (scores.tests, scores.nonpositive, scores.mean) == (3, 1, 1.5)
    assert scores.mae == pytest.approx(5 / 3)


def test_undefined_scores_are_nan():
    assert score([1.0], [np.nan]).tests == 0
    assert math.isnan(score([0.1, 0.1, 0.1], [1, 2, 3]).r2)
    assert math.isnan(score([1, 2, 3], [0.1, 0.1, 0.1]).r)


def test_unequal_lengths_are_refused():
    with pytest.raises(InputError, match="one prediction for each test"):
        score([1, 2], [1])


def test_gain_follows_lys_equation_4():
    better = gain(Scores(9, r=0.98, rmse=20, mae=15), Scores(9, r=0.91, rmse=80, mae=30))
    assert (better.r, better.rmse, better.mae) == pytest.approx((7, 75, 50))


@pytest.mark.parametrize("criterion", ["cov", "rmse", "mae"])
def test_a_gap_is_taken_on_the_tests_that_both_predict(criterion):
    rng = np.random.default_rng(0)
    y, own, other = rng.lognormal(sigma=0.2, size=(3, 60))
    own[:20] = np.nan
    found = gap(y, own, other, np.arange(60) // 4, criterion)
    expected = [getattr(score(y[20:], p[20:]), criterion) for p in (own, other)]
    assert found.value == pytest.approx(expected[0] - expected[1])
    assert (found.tests, found.series) == (40, 10)
    assert found.low < found.value < found.high


def test_equal_models_are_rarely_told_apart_although_series_share_their_errors():
    groups, y = np.arange(200) // 10, np.ones(200)
    by_series = by_row = 0
    for seed in range(60):
        rng = np.random.default_rng(seed)
        first, second = np.exp(rng.normal(0, 0.2, (2, 20))[:, groups])
        by_series += gap(y, first, second, groups).beyond_noise
        by_row += gap(y, first, second, None).beyond_noise
    assert by_series <= 7
    assert by_row >= 20


def test_a_real_lead_is_beyond_noise_but_not_on_four_series():
    rng = np.random.default_rng(1)
    y, good, poor = np.ones(200), rng.lognormal(0, 0.1, 200), rng.lognormal(0, 0.3, 200)
    assert gap(y, poor, good, np.arange(200) // 10).low > 0
    assert not gap(y, poor, good, np.arange(200) // 50).beyond_noise
