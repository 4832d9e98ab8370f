import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shearwise.errors import InputError
from shearwise.expressions.parsing import parse
from shearwise.expressions.printing import to_text
from shearwise.expressions.tree import Number, Symbol, call, evaluate

leaves = st.sampled_from([Symbol("x"), Symbol("y")]) | st.floats(-1e15, 1e15).map(Number)
trees = st.recursive(
    leaves,
    lambda inner: (
        st.builds(call, st.sampled_from(["+", "-", "*", "/", "^", "min", "max"]), inner, inner)
        | st.builds(call, st.sampled_from(["neg", "sqrt", "cbrt", "exp", "ln", "abs"]), inner)
    ),
    max_leaves=10,
)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2*3", 7),
        ("8/4/2", 1),
        ("8 - 4 - 2", 2),
        ("2^3^2", 512),
        ("-2^2", -4),
        ("2**-1*4", 2),
        ("min(3, 1, 2) + max(1, 5)", 6),
        ("cbrt(-27) + sqrt(16) + abs(-1) + ln(exp(2))", 4),
        ("1.5e2 + .5 + 2.", 152.5),
        ("2*pi", 6.283185307179586),
    ],
)
def test_text_is_read_as_ordinary_arithmetic(text, value):
    assert evaluate(parse(text), {}) == pytest.approx(value)


@given(trees)
def test_printing_and_reading_back_changes_no_value(tree):
    values = {"x": [0.3, 2.0, -1.5], "y": [4.0, 0.7, 3.0]}
    np.testing.assert_array_equal(evaluate(parse(to_text(tree)), values), evaluate(tree, values))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "ends at character 1"),
        ("2 x", "needs an operator"),
        ("0,5*x", "',' at character 2"),
        ("(x + 1", r"needs '\)'"),
        ("x.real", "'.' at character 2"),
        ("x[0]", "character 2"),
        ("print(x)", "not one of sqrt"),
        ("k1(x + 1)", r"write \*"),
        ("_x", "character 1"),
        ("sqrt(1, 2)", "Give it one"),
        ("min(1)", "at least two"),
        ("1e999", "too large"),
        ("(" * 50 + "x" + ")" * 50, "nested"),
        ("x" + "+x" * 1000, "Shorten"),
    ],
    ids=lambda text: text[:12],
)
def test_anything_outside_the_grammar_is_refused_with_its_cause(text, reason):
    with pytest.raises(InputError, match=reason):
        parse(text)


@given(st.text("x1e.+-*/^(), minsqrt", max_size=25))
def test_any_text_is_either_read_or_refused(text):
    try:
        expression = parse(text)
    except InputError as error:
        assert error.field == "formula"
    else:
        assert parse(to_text(expression)) == expression
