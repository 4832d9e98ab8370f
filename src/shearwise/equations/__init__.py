"""Code and research equations, each declared once as a function."""

from collections.abc import Mapping
from difflib import get_close_matches
from types import MappingProxyType

from shearwise.equations import (  # noqa: F401 (importing a module declares its equations)
    beam_codes,
    beam_research,
    fibre_beam_codes,
    fibre_beam_research,
    slab_codes,
    slab_research,
    walls,
)
from shearwise.equations.equation import DECLARED, Equation
from shearwise.equations.result import EquationResult
from shearwise.errors import InputError
from shearwise.members import Member, get_member

__all__ = ["EQUATIONS", "Equation", "EquationResult", "equations_for", "get_equation"]

EQUATIONS: Mapping[str, Equation] = MappingProxyType(DECLARED)


def equations_for(member: str | Member) -> tuple[Equation, ...]:
    """The member's equations, codes first."""
    name = get_member(member).name
    return tuple(each for each in EQUATIONS.values() if each.member == name)


def get_equation(name: str, member: str | Member | None = None) -> Equation:
    offered = [each.id for each in (equations_for(member) if member else EQUATIONS.values())]
    if name not in offered:
        near = get_close_matches(name, offered, n=1)
        hint = f"Did you mean {near[0]}? " if near else ""
        kind = f"{get_member(member).name} " if member else ""
        raise InputError(f"No {kind}equation is called {name!r}. {hint}See `shearwise equations`.")
    return EQUATIONS[name]
