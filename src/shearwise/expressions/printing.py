"""Expressions as text, with the brackets that precedence needs."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from shearwise.expressions.tree import Call, Expression, Number, Symbol, substitute

OR, AND, COMPARISON, SUM, SIGNED, PRODUCT, POWER, ATOM = range(8)
PRECEDENCE = {
    "or": OR,
    "and": AND,
    **dict.fromkeys(("<", "<=", ">", ">="), COMPARISON),
    "+": SUM,
    "-": SUM,
    "*": PRODUCT,
    "/": PRODUCT,
    "^": POWER,
}


class Printer:
    """Plain text, such as `0.18*k*cbrt(100*rho*fc)`. For another dialect, override the hooks.

    Languages disagree about `a^b^c` and `-a^b`, so both always get brackets.
    `digits` rounds numbers to that many significant figures; without it they are exact.
    """

    def __init__(self, digits: int | None = None) -> None:
        self.digits = digits

    def print(self, expression: Expression) -> str:
        if isinstance(expression, Number):
            return self.number(expression.value)
        if isinstance(expression, Symbol):
            return self.symbol(expression.name)
        assert isinstance(expression, Call)
        operation, arguments = expression.operation, expression.arguments
        if operation == "neg":
            return "-" + self.operand(arguments[0], ATOM)
        if operation in PRECEDENCE:
            return self.binary(operation, *arguments)
        return self.function(operation, [self.print(argument) for argument in arguments])

    def number(self, value: float) -> str:
        if self.digits is not None:
            value = float(f"{value:.{self.digits}g}")
        if 1e-6 <= abs(value) < 1e12 or value == 0:
            return np.format_float_positional(value, trim="-")
        return repr(float(value))

    def symbol(self, name: str) -> str:
        return name

    def function(self, name: str, arguments: Sequence[str]) -> str:
        return f"{name}({', '.join(arguments)})"

    def binary(self, operation: str, left: Expression, right: Expression) -> str:
        """Bracket the operands. Override this for notation that needs none, like a fraction bar."""
        level = PRECEDENCE[operation]
        left_level = ATOM if operation == "^" else level
        right_level = PRODUCT if level == SUM else level + 1  # a - (-b), never a - -b
        return self.infix(
            operation, self.operand(left, left_level), self.operand(right, right_level)
        )

    def infix(self, operation: str, left: str, right: str) -> str:
        gap = "" if PRECEDENCE[operation] >= PRODUCT else " "
        return f"{left}{gap}{operation}{gap}{right}"

    def brackets(self, text: str) -> str:
        return f"({text})"

    def operand(self, expression: Expression, least_precedence: int) -> str:
        text = self.print(expression)
        return text if self.precedence(expression) >= least_precedence else self.brackets(text)

    def precedence(self, expression: Expression) -> int:
        if isinstance(expression, Number):
            return SIGNED if math.copysign(1, expression.value) < 0 else ATOM
        if isinstance(expression, Call):
            operation = expression.operation
            return SIGNED if operation == "neg" else PRECEDENCE.get(operation, ATOM)
        return ATOM


def to_text(
    expression: Expression,
    values: Mapping[str, float] | None = None,
    digits: int | None = None,
) -> str:
    """Plain text in symbols or, given `values`, with their numbers in place."""
    return Printer(digits).print(substitute(expression, values) if values else expression)
