"""Text to an expression, by a fixed grammar. Nothing is ever run as code.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed}
signed  = "-" signed | atom [("^" | "**") signed]
atom    = number | name | function "(" sum {"," sum} ")" | "(" sum ")"
"""

import math
import re
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple, NoReturn

from shearwise.errors import InputError
from shearwise.expressions.tree import Expression, Number, Symbol, call

UNARY_FUNCTIONS = ("sqrt", "cbrt", "exp", "ln", "abs")
LIST_FUNCTIONS = ("min", "max")
FUNCTIONS = UNARY_FUNCTIONS + LIST_FUNCTIONS
MAX_CHARACTERS = 10_000
MAX_TOKENS = 400
MAX_NESTING = 30

_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<name>[A-Za-z][A-Za-z0-9_]*)"
    r"|(?P<mark>\*\*|\S)"
)


class _Token(NamedTuple):
    kind: str
    text: str
    position: int


def parse(text: str) -> Expression:
    """Read a formula such as `k1*(rho*fc)^(1/3)*b*d/1000`."""
    parser = _Parser(text)
    expression = parser.sum()
    if parser.next.kind != "end":
        parser.refuse("an operator such as * or +")
    return expression


class _Parser:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_CHARACTERS:
            _fail(f"has more than {MAX_CHARACTERS:,} characters. Shorten it.")
        self._tokens = []
        for match in _TOKEN.finditer(text):
            self._tokens.append(_Token(str(match.lastgroup), match.group(), match.start()))
            if len(self._tokens) > MAX_TOKENS:
                _fail(f"has more than {MAX_TOKENS} names, numbers and operators. Shorten it.")
        self._tokens.append(_Token("end", "", len(text)))
        self._tokens.reverse()
        self._nesting = 0

    @property
    def next(self) -> _Token:
        return self._tokens[-1]

    def refuse(self, expected: str) -> NoReturn:
        found = "ends" if self.next.kind == "end" else f"has {self.next.text[:20]!r}"
        _fail(f"{found} at character {self.next.position + 1}, where it needs {expected}.")

    def sum(self) -> Expression:
        return self._chain(self._product, "+", "-")

    def _product(self) -> Expression:
        return self._chain(self._signed, "*", "/")

    def _chain(self, operand: Callable[[], Expression], *operators: str) -> Expression:
        expression = operand()
        while operator := self._take(*operators):
            expression = call(operator, expression, operand())
        return expression

    def _signed(self) -> Expression:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            _fail(f"is nested more than {MAX_NESTING} deep. Simplify it.")
        expression: Expression
        if self._take("-"):
            inner = self._signed()
            expression = Number(-inner.value) if isinstance(inner, Number) else -inner
        else:
            expression = self._atom()
            if self._take("^", "**"):
                expression = expression ** self._signed()
        self._nesting -= 1
        return expression

    def _atom(self) -> Expression:
        if self._take("("):
            expression = self.sum()
            self._expect(")")
            return expression
        kind, text, _ = self.next
        if kind not in ("number", "name"):
            self.refuse("a number, a name or a bracket")
        self._tokens.pop()
        if kind == "number":
            if not math.isfinite(float(text)):
                _fail(f"holds {text[:20]}, which is too large. Use a number below 1e308.")
            return Number(float(text))
        if text in FUNCTIONS:
            return self._function(text)
        if self.next.text == "(":
            _fail(
                f"calls {text[:20]!r}, which is not one of {', '.join(FUNCTIONS)}. "
                "To multiply, write * before the bracket."
            )
        return Number(math.pi) if text == "pi" else Symbol(text)

    def _function(self, name: str) -> Expression:
        self._expect("(")
        arguments = [self.sum()]
        while self._take(","):
            arguments.append(self.sum())
        self._expect(")")
        if name in UNARY_FUNCTIONS:
            if len(arguments) > 1:
                _fail(f"gives {name} {len(arguments)} arguments. Give it one.")
            return call(name, *arguments)
        if len(arguments) == 1:
            _fail(f"gives {name} one argument. Give it at least two.")
        return reduce(lambda left, right: call(name, left, right), arguments)

    def _take(self, *marks: str) -> str | None:
        return self._tokens.pop().text if self.next.text in marks else None

    def _expect(self, mark: str) -> None:
        if not self._take(mark):
            self.refuse(repr(mark))


def _fail(problem: str) -> NoReturn:
    raise InputError(f"The formula {problem}", field="formula")
