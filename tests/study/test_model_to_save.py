import math

import pytest

from shearwise.evaluation.comparison import Comparison
from shearwise.evaluation.gaps import Gap
from shearwise.evaluation.ranking import Entry
from shearwise.tables.source import load_source
from shearwise.workflows.study.steps.accuracy import model_to_save


@pytest.mark.parametrize(
    ("interval", "saved"),
    [((-0.01, 0.03), "default"), ((math.nan, math.nan), "default"), ((0.005, 0.03), "tree")],
)
def test_the_default_model_gives_way_only_to_a_lead_beyond_noise(interval, saved):
    behind = Gap(0.01, *interval, reference=0.2, tests=300, series=30)
    entries = (Entry("tree", "learner", {}, 1), Entry("default", "learner", {}, 2, behind))
    assert model_to_save(Comparison(load_source("example-walls"), entries, "cov", {})) == saved
