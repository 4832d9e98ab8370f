import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shearwise.errors import InputError
from shearwise.safety.folds import series_folds

labels = st.lists(st.integers(0, 25), min_size=2, max_size=200).filter(lambda x: len(set(x)) > 1)


@given(labels, st.integers(2, 12), st.integers(0, 99))
def test_each_row_is_tested_once_and_no_series_crosses_a_fold(labels, folds, seed):
    groups = np.array(labels)
    split = series_folds(groups, len(groups), folds, seed)
    assert len(split) == min(folds, len(set(labels)))
    assert sorted(np.concatenate([test for _, test in split])) == list(range(len(groups)))
    for train, test in split:
        assert len(test) and len(train) + len(test) == len(groups)
        assert not set(groups[train]) & set(groups[test])


def test_a_seed_repeats_and_another_differs():
    first, again, other = (series_folds(None, 50, 5, seed)[0][1].tolist() for seed in (0, 0, 1))
    assert first == again != other
    assert len(first) == 10


def test_labels_may_mix_text_and_numbers():
    assert len(series_folds(np.array(["Kani", 3, "Kani", 3.5], dtype=object), 4)) == 3


@pytest.mark.parametrize(
    ("groups", "folds", "message"),
    [([1, 1, 1], 2, "2 test series"), ([1, 2], 2, "one label per test"), ([1, 2, 3], 1, "folds")],
)
def test_an_impossible_split_is_refused(groups, folds, message):
    with pytest.raises(InputError, match=message):
        series_folds(groups, 3, folds)
