"""Quantities, their units, and the four members."""

from shearwise.members.arrays import BoolArray, Columns, FloatArray, IntArray, take_rows
from shearwise.members.catalogue import MEMBERS, get_member
from shearwise.members.completed import Completed
from shearwise.members.member import Member
from shearwise.members.quantities import QUANTITIES
from shearwise.members.quantity import Quantity
from shearwise.members.units import UnitSystem

__all__ = [
    "MEMBERS",
    "QUANTITIES",
    "BoolArray",
    "Columns",
    "Completed",
    "FloatArray",
    "IntArray",
    "Member",
    "Quantity",
    "UnitSystem",
    "get_member",
    "take_rows",
]
