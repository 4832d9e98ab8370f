import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shearwise.expressions.functions import cbrt, maximum, minimum, sqrt, where
from shearwise.expressions.printing import Printer, to_text
from shearwise.expressions.tree import (
    Number,
    Symbol,
    call,
    evaluate,
    substitute,
    symbols,
)

x, y, z = Symbol("x"), Symbol("y"), Symbol("z")


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (x + y * z, "x + y*z"),
        ((x + y) * z, "(x + y)*z"),
        (x - (y - z), "x - (y - z)"),
        (x - y - z, "x - y - z"),
        (x / (y * z), "x/(y*z)"),
        ((x**y) ** z, "(x^y)^z"),
        (x**y**z, "x^(y^z)"),
        (-(x**2), "-(x^2)"),
        ((-x) ** 2, "(-x)^2"),
        (x**-0.62, "x^(-0.62)"),
        (x - -2.0, "x - (-2)"),
        (-x + y, "-x + y"),
        (130000 * sqrt(x), "130000*sqrt(x)"),
        (minimum(2, 1 + cbrt(200 / x)), "min(2, 1 + cbrt(200/x))"),
        ((x / y < 2.5) & ((z >= 1) | (z <= 0)), "x/y < 2.5 and (z >= 1 or z <= 0)"),
    ],
)
def test_text_has_the_brackets_that_precedence_needs(expression, text):
    assert to_text(expression) == text


def test_numbers_take_the_place_of_symbols():
    assert to_text(x**2 / y, {"x": -3, "y": 1234.5678}, digits=4) == "(-3)^2/1235"


def test_evaluation_broadcasts():
    result = evaluate(where(x < 2, x * y, maximum(x, 2.5)), {"x": [1, 2, 3], "y": 10})
    assert result.tolist() == [10, 2.5, 3]


def test_undefined_arithmetic_is_not_protected():
    assert np.isnan(evaluate(sqrt(x), {"x": -1}))
    assert np.isnan(evaluate(Number(-8) ** 0.5, {}))
    assert np.isinf(evaluate(1 / Number(0), {}))


def test_trees_compare_by_structure():
    assert np.float64(2) * x + 1 == 2 * Symbol("x") + 1
    assert len({x + y, x + y, y + x}) == 2


def test_a_python_branch_on_an_expression_is_refused():
    with pytest.raises(TypeError, match="where"):
        min(x, y)


def test_substitution_and_symbols():
    assert symbols(substitute(x * y + x, {"x": z / 2})) == ("z", "y")


class NumpyPrinter(Printer):
    def number(self, value):
        return f"number({super().number(value)})"

    def infix(self, operation, left, right):
        return super().infix(operation, left, right).replace("^", "**")


trees = st.recursive(
    st.sampled_from([x, y]) | st.floats(-1e15, 1e15).map(Number),
    lambda inner: (
        st.builds(call, st.sampled_from(["+", "-", "*", "/", "^", "min"]), inner, inner)
        | st.builds(call, st.sampled_from(["neg", "sqrt"]), inner)
    ),
    max_leaves=8,
)


@given(trees)
def test_python_reads_the_text_as_the_tree(expression):
    values = {"x": np.array([1.7, -2.0]), "y": np.array([0.3, 3.0])}
    names = {"number": np.float64, "sqrt": np.sqrt, "min": np.minimum, **values}
    with np.errstate(all="ignore"):
        expected = eval(NumpyPrinter().print(expression), names)
    np.testing.assert_array_equal(evaluate(expression, values), expected)
