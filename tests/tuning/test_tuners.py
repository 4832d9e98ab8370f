import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shearwise.errors import InputError
from shearwise.tuning.space import Choice, Range, as_space, settings_at
from shearwise.tuning.tuners import TUNERS, Start, grid_size

CUBE = {name: Range(0.0, 1.0) for name in "wxyz"}
OPTIMUM = np.array([0.2, 0.8, 0.3, 0.65])


def closest_approach(tuner, steps, seed):
    proposals = TUNERS[tuner](Start(CUBE, np.ones(4), np.random.default_rng(seed)))
    points, distances = next(proposals), []
    while len(distances) < steps:
        assert ((points >= 0) & (points <= 1)).all()
        distance = np.linalg.norm(points - OPTIMUM, axis=1)
        distances.extend(distance)
        points = proposals.send(distance)
    return min(distances)


@pytest.mark.parametrize(
    ("tuner", "steps"),
    [
        ("bayes-gp", 40),
        ("bayes-forest", 60),
        ("particle-swarm", 300),
        ("simulated-annealing", 200),
        ("random-annealing", 100),
    ],
)
def test_each_guided_tuner_comes_closer_than_random_search(tuner, steps):
    guided, blind = (
        np.mean([closest_approach(name, steps, seed) for seed in range(3)])
        for name in (tuner, "random")
    )
    assert guided < 0.7 * blind


def test_a_grid_visits_every_combination_once():
    space = as_space({"a": [1, 2, 3], "b": ["x", None], "c": Range(1.0, 100.0, log=True)})
    batches = TUNERS["grid"](Start(space, np.zeros(3), np.random.default_rng(0)))
    visited = [tuple(settings_at(space, point).values()) for batch in batches for point in batch]
    assert len(visited) == grid_size(space) == 18
    assert set(visited) == set(itertools.product([1, 2, 3], ["x", None], [1, 10, 100]))


def test_a_huge_grid_is_refused():
    with pytest.raises(InputError, match="limit"):
        grid_size(as_space({name: range(100) for name in "abcd"}))


@given(st.integers(1, 50), st.integers(1, 500), st.booleans(), st.data())
def test_a_whole_setting_is_found_again_at_its_position(low, width, log, data):
    span = Range(low, low + width, log)
    value = data.draw(st.integers(low, low + width))
    assert span.value(span.position(value)) == value
    assert (span.value(0), span.value(1)) == (low, low + width)


@given(st.floats(1e-6, 10), st.floats(1.001, 1e4), st.booleans(), st.floats(0, 1))
def test_a_value_never_leaves_its_range(low, ratio, log, position):
    assert low <= Range(low, low * ratio, log).value(position) <= low * ratio


def test_spaces_are_read_from_text():
    assert as_space({"a": "2:8", "b": "0.01:0.3:log", "c": "3, none,sqrt,True"}) == {
        "a": Range(2, 8),
        "b": Range(0.01, 0.3, log=True),
        "c": Choice((3, None, "sqrt", True)),
    }


@pytest.mark.parametrize("values", ["8:2", "0:1:log", "1:x", "1:2:3", "1:inf", "", [], (1, 5), 3])
def test_unclear_spaces_are_refused(values):
    with pytest.raises(InputError):
        as_space({"a": values})
