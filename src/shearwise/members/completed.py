"""Members with every assumption filled in, and the two kinds of rule that act on them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from shearwise.members.arrays import BoolArray, Columns, FloatArray
from shearwise.members.quantities import QUANTITIES


@dataclass(frozen=True, eq=False)
class Completed:
    """Arrays of one shape. `assumed[name]` marks the members for which `name` was not given."""

    values: Columns
    assumed: Mapping[str, BoolArray]

    @cached_property
    def base(self) -> Columns:
        """The same values in N, mm, MPa and fractions."""
        scales = {name: QUANTITIES[name].dimension.to_base for name in self.values}
        return {
            name: values if scales[name] == 1 else values * scales[name]
            for name, values in self.values.items()
        }

    def row(self, index: int = 0) -> dict[str, float]:
        return {name: float(values.flat[index]) for name, values in self.values.items()}


@dataclass(frozen=True)
class Assumption:
    """The value of an input that was left out, from the inputs before it, in public units."""

    name: str
    reason: str
    value: Callable[[Columns], FloatArray | float]
    matters: Callable[[Columns], BoolArray] | None = None
    """Where it is worth reporting; everywhere by default."""


@dataclass(frozen=True)
class Rule:
    """A combination that cannot be. `{name}` in the message stands for `name = value unit`."""

    field: str
    message: str
    broken: Callable[[Completed], BoolArray]
