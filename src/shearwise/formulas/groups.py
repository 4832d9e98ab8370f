"""What a formula is built from: a member's area, and groups that scale with it."""

from typing import NamedTuple

import numpy as np

from shearwise.expressions.parsing import parse
from shearwise.expressions.tree import Expression, Symbol, evaluate, symbols
from shearwise.formulas.sample import Sample
from shearwise.formulas.shapes.shape import Role
from shearwise.members import FloatArray

MIN_GIVEN = 0.25  # an input that fewer tests report would mostly be its assumed value

RISES = Role(direction=1)
SIZE = Role(direction=-1, is_size=True)
SPAN = Role(direction=1, may_level_off=True)  # arching dies out in slender members
STRESS = Role(direction=1, is_factor=False, is_carrier=True)

# Strength is an area times a stress. Groups are ratios, stresses, and the length of the size
# effect. As in the codes, a constant beside that length or a power of fc carries the units.
_CONCRETE = {"fc": RISES, "sqrt(fc)": STRESS}
_SECTION = _CONCRETE | {"rho": RISES, "d": SIZE}
_BEAM = _SECTION | {"d/a": SPAN, "d/dg": SIZE}
_BEAM |= dict.fromkeys(("rho*fc", "rho*fy/fc", "rho*d/a"), RISES)
_FIBRES = {"F": Role(direction=1, is_carrier=True)}
# From the critical shear crack theory: flexural over shear strength, and crack width at yield.
_ROTATION = {"rho*fy*d/u/sqrt(fc)": RISES, "rs*fy": SIZE}
_GROUPS = {
    "beam": _BEAM | {"w_load/d": RISES},
    "sfrc-beam": _BEAM | _FIBRES | {"fr3": STRESS, "fr3/sqrt(fc)": RISES},
    "slab": _SECTION | _FIBRES | _ROTATION | {"d/u": RISES},
    "wall": _CONCRETE
    | {"lw/shear_span": SPAN, "lw/hw": SPAN, "Ag/(lw*tw)": RISES, "lw": SIZE}
    | dict.fromkeys(("rho_h*fyh/100", "rho_v*fyv/100", "sigma_v", "sigma_n"), STRESS)
    | dict.fromkeys(("rho_h*fyh/fc", "rho_v*fyv/fc", "sigma_v/fc", "sigma_n/fc"), RISES),
}
_SCALES = {
    "beam": "b*d/1000",
    "sfrc-beam": "b*d/1000",
    "slab": "u*d/1000",
    "wall": "lw*tw/1000",
}


class Group(NamedTuple):
    expression: Expression
    role: Role


def scale_of(sample: Sample) -> Expression | None:
    """What turns a stress in MPa into a force in kN."""
    return parse(_SCALES[sample.member.name]) if sample.member else None


def stress_of(sample: Sample) -> FloatArray:
    """The tested stress in MPa; without a member, the target itself."""
    scale = scale_of(sample)
    return sample.y if scale is None else sample.y / evaluate(scale, sample.values)


def groups_of(sample: Sample) -> list[Group]:
    """The groups that these tests can say something about."""
    if sample.member is None:
        anything = Role(is_carrier=True, is_size=True)
        groups = [Group(Symbol(name), anything) for name in sample.values]
    else:
        groups = [Group(parse(text), role) for text, role in _GROUPS[sample.member.name].items()]
    return [group for group in groups if is_informative(group.expression, sample)]


def is_informative(expression: Expression, sample: Sample) -> bool:
    values = evaluate(expression, sample.values)
    reported = all(sample.share_given(name) >= MIN_GIVEN for name in symbols(expression))
    return bool(reported and np.isfinite(values).all() and np.ptp(values) > 0)
