import numpy as np
import pytest

from shearwise.errors import InputError
from shearwise.explanations.explainer import Explainer
from shearwise.explanations.profiles import importance_class
from shearwise.members import get_member
from shearwise.tables.simulate import simulate

CHANCE = np.random.default_rng(0)
TESTS = {name: CHANCE.uniform(1, 3, 60) for name in ("x", "y", "z")}


def law(c):
    return c["x"] ** 2 * c["y"]


def test_curves_and_their_mean_follow_the_law():
    profile = Explainer(law, None, TESTS).profile("x")
    grid = profile.axis.grid
    assert (grid[0], grid[-1]) == (TESTS["x"].min(), TESTS["x"].max())
    np.testing.assert_allclose(profile.curves, np.outer(TESTS["y"], grid**2))
    np.testing.assert_allclose(profile.mean, grid**2 * TESTS["y"].mean())


def test_a_gap_in_the_tests_is_masked():
    gapped = TESTS | {"x": np.where(TESTS["x"] > 2, TESTS["x"] + 3, TESTS["x"])}
    profile = Explainer(law, None, gapped).profile("x")
    table = profile.to_frame()
    assert table.query("2.5 < value < 4.5")["partial_dependence"].isna().all()
    assert table.query("value < 2 or value > 5")["partial_dependence"].notna().all()
    assert "No tests" in [text.get_text() for text in profile.plot().get_legend().get_texts()]


def test_a_surface_is_masked_away_from_correlated_tests():
    tests = TESTS | {"y": TESTS["x"] + CHANCE.normal(0, 0.02, 60)}
    surface = Explainer(lambda c: law(c) + c["z"], None, tests).surface("x", "y", tests=60)
    x, y = np.meshgrid(surface.x.grid, surface.y.grid, indexing="ij")
    assert np.isnan(surface.mean[abs(x - y) > 0.4]).all()
    near = abs(x - y) < 0.03
    np.testing.assert_allclose(surface.mean[near], (x**2 * y + tests["z"].mean())[near])


def test_every_input_of_a_table_can_move_at_once():
    two = {name: TESTS[name] for name in "xy"}
    surface = Explainer(law, None, two).surface("x", "y")
    np.testing.assert_allclose(surface.everywhere, np.outer(surface.x.grid**2, surface.y.grid))
    profile = Explainer(lambda c: -c["x"], None, {"x": TESTS["x"]}).profile("x")
    np.testing.assert_allclose(profile.mean, -profile.axis.grid)


def test_depth_is_profiled_at_like_proportions():
    def slenderness(c):
        return c["a"] / c["d"]

    explainer = Explainer(slenderness, "beam", simulate("beam"))
    assert np.ptp(explainer.profile("d").curves, axis=1).max() < 1e-12
    span = explainer.profile("a")
    np.testing.assert_allclose(span.curves[0], span.axis.grid)
    assert span.axis.label == "a/d"


@pytest.mark.parametrize("member", ["beam", "sfrc-beam", "slab", "wall"])
def test_profiles_ask_only_about_members_that_break_no_rule(member):
    kind = get_member(member)

    def rules_broken(columns):
        completed = kind.complete(columns)
        # A rectangle whose second side is assumed is the square.
        broken = [rule.broken(completed) for rule in kind.rules if "needs c2" not in rule.message]
        return np.sum(broken, axis=0, dtype=float)

    ranges = Explainer(rules_broken, member, simulate(member)).ranges()
    assert not any(profile.curves.any() for profile in ranges.profiles)


def test_ranges_rank_a_linear_law_by_its_slopes():
    table = Explainer(lambda c: 3 * c["y"] - 10 * c["x"], None, TESTS).ranges().to_frame()
    assert table["input"].tolist() == ["x", "y", "z"]
    assert table["class"].tolist() == ["very important", "important", "not important"]
    fall = -10 * np.ptp(np.percentile(TESTS["x"], (5, 95)))
    assert table.loc[0, ["range", "min", "max", "end"]].tolist() == pytest.approx(
        [-fall, fall, 0, fall]
    )


@pytest.mark.parametrize(
    ("expected", "ranges"),
    [
        ("very important", (0.7246, 0.5243, 0.4238)),
        ("important", (0.2911, 0.2520, 0.2342, 0.2217, 0.2028, 0.1906)),
        ("slightly important", (0.1225, 0.1175, 0.1013)),
        ("not important", (0.0678, 0.0611, 0.0551, 0.0118)),
    ],
)
def test_the_classes_are_those_of_ly_2020_table_8(expected, ranges):
    assert {importance_class(each / 0.7246) for each in ranges} == {expected}


def test_an_unknown_or_constant_input_is_refused():
    explainer = Explainer(law, None, TESTS | {"z": np.ones(60)})
    for name in ("z", "w"):
        with pytest.raises(InputError, match="Choose from x, y"):
            explainer.profile(name)
