import numpy as np
import pytest

from shearwise import Explainer, load_database
from shearwise.explanations.physics import physics_check
from shearwise.members import MEMBERS
from shearwise.models.shipped.load import shipped_model
from shearwise.tables.simulate import simulate


@pytest.fixture(scope="module")
def beams():
    chance = np.random.default_rng(0)
    limits = {"b": (100, 400), "d": (150, 1200), "a": (1, 6), "rho": (0.5, 4), "fc": (20, 120)}
    columns = {name: chance.uniform(*ends, 300) for name, ends in limits.items()}
    return columns | {"a": columns["a"] * columns["d"], "h": 1.1 * columns["d"]}


def sound(c):
    return c["b"] * c["d"] ** 0.8 * np.cbrt(c["rho"] * c["fc"] * c["d"] / c["a"]) / 1000


def verdicts(check):
    return {trend.expectation: trend.verdict for trend in check.trends}


def test_a_sound_law_meets_every_expectation(beams):
    check = physics_check(sound, "beam", beams)
    assert [trend.input for trend in check.trends] == ["b", "d", "fc", "rho", "d", "a"]
    assert check.passed
    assert check.sentences == ("The model meets 6 of 6 physical expectations.",)


def test_an_ignored_input_has_no_effect_and_is_no_failure(beams):
    check = physics_check(lambda c: c["b"] * c["d"] * np.sqrt(c["fc"]) / 6000, "beam", beams)
    assert [t.input for t in check.trends if t.verdict == "no effect"] == ["rho", "d", "a"]
    assert check.passed


def test_a_reversed_size_effect_fails_though_capacity_rises(beams):
    (failure,) = physics_check(lambda c: sound(c) * c["d"] ** 0.3, "beam", beams).failures
    assert failure.expectation.startswith("Stress falls with size")
    assert failure.failing_share == failure.reversed_share == 1
    growth = (beams["d"].max() / beams["d"].min()) ** 0.1
    assert failure.worst_reversal == pytest.approx(1 - 1 / growth)


def test_a_failure_is_located_in_the_input_and_among_the_members(beams):
    def sagging(c):
        return sound(c) * np.where(c["b"] < 200, np.minimum(80 / c["fc"], 1), 1)

    (failure,) = physics_check(sagging, "beam", beams).failures
    assert failure.input == "fc"
    assert failure.failing_share == pytest.approx(1 / 3, abs=0.08)
    words = failure.where.replace(",", "").split()
    start, end, limit = (float(word) for word in words if word[0].isdigit())
    assert (start, end, limit) == pytest.approx((80, 120, 200), abs=6)
    assert "(in places only)" in failure.sentence
    assert "mostly where b ≤" in failure.sentence


def test_gaps_in_a_formula_are_skipped(beams):
    def slender_only(c):
        return np.where(c["a"] > 2.5 * c["d"], sound(c), np.nan)

    check = physics_check(slender_only, "beam", beams)
    assert set(verdicts(check).values()) == {"holds"}
    assert 100 < check.trends[0].members < 170


@pytest.mark.parametrize(
    ("member", "inputs"),
    [("slab", {"d", "c", "fc", "rho", "vf"}), ("wall", {"tw", "lw", "hw", "fc", "rho_h", "rho_v"})],
)
def test_the_shipped_models_gain_by_strength_and_steel(member, inputs):
    columns = MEMBERS[member].columns_from(simulate(member))
    check = physics_check(shipped_model(member).estimate, member, columns)
    assert inputs <= {trend.input for trend in check.trends}
    assert {t.verdict for t in check.trends if t.input in ("fc", "rho", "rho_h")} == {"holds"}


@pytest.mark.database
def test_the_shipped_wall_model_meets_every_expectation():
    walls = Explainer(shipped_model("wall").predictor, "wall", load_database("walls"))
    assert walls.physics().passed
