"""Columns which show that a row is not the member that it is being read as."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from shearwise.members import QUANTITIES, BoolArray, Member
from shearwise.tables.reading.headers import is_spelled
from shearwise.tables.reading.numbers import LOOKS_NUMERIC
from shearwise.tables.reading.table import Table


@dataclass(frozen=True)
class Exclusion:
    what: str
    members: tuple[str, ...]
    spellings: tuple[str, ...]


EXCLUSIONS = {
    "web_steel": Exclusion(
        "shear reinforcement",
        ("beam", "sfrc-beam", "slab"),
        ("rho_v", "rho_h", "rho_sw", "Asw", "Asv", "Asw/s", "Av/s", "stirrups", "stirrup ratio"),
    ),
    "vf": Exclusion("fibres", ("beam",), ("vf", *QUANTITIES["vf"].aliases)),
}


def outside_scope(
    table: Table, member: Member, ignored: Collection[str]
) -> Iterator[tuple[BoolArray, str]]:
    """Rows with something that the member does not have, and the reason."""
    for name, exclusion in EXCLUSIONS.items():
        if member.name not in exclusion.members or name in ignored:
            continue
        for position, header in enumerate(table.headers):
            if is_spelled(header, exclusion.spellings):
                cells = table.columns[position]
                above_zero = cells.matching(LOOKS_NUMERIC) & cells.matching(r"^[^eE]*[1-9]")
                reason = (
                    f"{table.name_column(position)} shows {exclusion.what}, which a {member.name} "
                    f"does not have (--column {name}= ignores it)"
                )
                yield above_zero | cells.matching(r"(?i)^\s*(yes|true)\s*$"), reason
