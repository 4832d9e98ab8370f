"""Where a model's tests lie, as summary figures that hold no single test."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np

from shearwise.members import QUANTITIES, BoolArray, Columns, FloatArray, Member, UnitSystem
from shearwise.members.derived import fibre_factor, wall_area
from shearwise.members.units import NUMBER
from shearwise.models.predictor import Saved

_ROUNDING = 1e-3  # a member at the edge stays inside when it is typed to four digits
# Unlike fibres, flanges or axial force, these do not change the kind of member.
_DETAILS = ("h", "dg", "fy", "lf", "fr1", "fr3", "w_load", "w_support", "rs")


def measures(member: Member | None, columns: Columns) -> Columns:
    """What is held to a range: inputs, tied lengths as ratios, and the member's proportions.

    NaN marks a value that says nothing about the member, or that follows from the others.
    """
    if member is None:
        return columns
    completed = member.complete(columns)
    values, found = completed.values, {}
    for name in member.inputs:
        value = values[name] / values[member.ties[name]] if name in member.ties else values[name]
        found[_label(member, name)] = np.where(completed.matters(name), value, np.nan)
    if "vf" in values:
        found["F"] = fibre_factor(completed.base)
    if member.name == "slab":
        found["c2/c"] = values["c2"] / values["c"]  # square columns speak for nearly square ones
        found["c/d"] = values["c"] / values["d"]
    if member.name == "wall":
        found["hw/lw"] = values["hw"] / values["lw"]
        found["shear_span/lw"] = values["shear_span"] / values["lw"]
        found["n/(Ag fc)"] = completed.base["n"] / (wall_area(completed.base) * values["fc"])
    return found


@dataclass(frozen=True)
class Domain:
    ranges: Mapping[str, tuple[float, float]]
    quartiles: Mapping[str, tuple[float, float]]
    typical: Mapping[str, float]
    """The inputs of a possible member in the middle of the tests."""

    @classmethod
    def of(cls, member: Member | None, columns: Columns) -> Self:
        known = {name: v[np.isfinite(v)] for name, v in measures(member, columns).items()}
        for name in _unreported(member, columns):
            del known[name]
        cuts = {name: np.percentile(v, (0, 25, 75, 100)) for name, v in known.items() if v.size}
        return cls(
            ranges={name: (float(cut[0]), float(cut[3])) for name, cut in cuts.items()},
            quartiles={name: (float(cut[1]), float(cut[2])) for name, cut in cuts.items()},
            typical=_typical(member, columns),
        )

    def outside(self, measured: Columns) -> dict[str, BoolArray]:
        """For each of `measures`, the members that lie beyond the tests."""
        return {
            name: (measured[name] < low - _ROUNDING * abs(low))
            | (measured[name] > high + _ROUNDING * abs(high))
            for name, (low, high) in self.ranges.items()
            if name in measured
        }

    def spread(self, measured: Columns) -> FloatArray:
        """1 among the tests, growing with the distance beyond them: for models with no view."""
        squares: FloatArray = np.zeros(1)
        for name, (low, high) in self.ranges.items():
            if name in measured:
                beyond = np.fmax(np.fmax(low - measured[name], measured[name] - high), 0)
                width = self.quartiles[name][1] - self.quartiles[name][0] or high - low
                squares = squares + np.log1p(beyond / (width or abs(high) or 1)) ** 2
        return np.sqrt(1 + squares)

    def describe(self, name: str, value: float, system: UnitSystem = "si") -> str:
        """The warning for a member's measure that lies beyond the tests."""
        show = QUANTITIES[name].show if name in QUANTITIES else NUMBER.show
        low, high = (show(limit, system) for limit in self.ranges[name])
        tested = f"only {low}" if low == high else f"{low} to {high}"
        return f"{name} = {show(value, system)} lies outside the tested range ({tested})."

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, saved: Saved) -> Self:
        ranges, quartiles = (
            {name: (float(low), float(high)) for name, (low, high) in saved[key].items()}
            for key in ("ranges", "quartiles")
        )
        return cls(ranges, quartiles, {name: float(v) for name, v in saved["typical"].items()})


def _label(member: Member, name: str) -> str:
    return f"{name}/{member.ties[name]}" if name in member.ties else name


def _unreported(member: Member | None, columns: Columns) -> list[str]:
    """Details that no test gave. The tests had some value of them, so no range can be stated."""
    if member is None:
        return []
    absent = (name for name in member.inputs if np.isnan(columns.get(name, np.nan)).all())
    return [_label(member, name) for name in absent if name in _DETAILS]


def _typical(member: Member | None, columns: Columns) -> dict[str, float]:
    """Medians of the required inputs; the optional ones are left to their assumptions."""
    if member is None:
        return {name: float(np.median(values)) for name, values in columns.items()}
    values = member.complete(columns).values
    typical = {name: float(np.median(values[name])) for name in member.required}
    for name, tie in member.ties.items():
        if name in typical:
            typical[name] = float(np.median(values[name] / values[tie])) * typical[tie]
    return {name: float(f"{value:.3g}") for name, value in typical.items()}
