"""Units of columns that state none, from what is physically possible for the table as a whole."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from shearwise.errors import InputError
from shearwise.members import QUANTITIES, BoolArray, Columns, FloatArray, Member
from shearwise.members.units import LENGTH, RATIO, rounded
from shearwise.tables.reading.conversion import Reading, convert
from shearwise.tables.reading.mapping import Source
from shearwise.tables.reading.numbers import Numbers
from shearwise.tables.reading.plausibility import oddities, possible_members
from shearwise.tables.reading.table import Table

TableReading = dict[str, Reading]

# The public unit comes first. Rarer units must be stated.
_UNITS_TRIED = {
    "length": ("mm", "cm", "m", "in"),
    "stress": ("MPa", "psi", "ksi", "kPa", "Pa"),
    "force": ("kN", "N", "MN", "kip", "lbf"),
    "ratio": ("%", "fraction"),
    "area": ("mm2", "cm2", "m2", "in2"),
    "dosage": ("kg/m3",),
    "number": ("",),
}
_US_UNITS = ("in", "ft", "psi", "ksi", "kip", "lbf", "in2")
# Often in millimetres whatever the other lengths are in.
_SMALL_LENGTHS = ("dg", "lf", "df")
_SHARED_UNIT = {"fy": "steel", "fyv": "steel", "fyh": "steel", "fy_be": "steel"}
_SAMPLE_ROWS = 100
_MIXED = "mixed units"


def infer_readings(
    table: Table,
    member: Member,
    sources: Mapping[str, Source],
    numbers: Mapping[str, Numbers],
    choices: Columns,
) -> TableReading:
    """Settle the unit of every column, or refuse where more than one reading is credible."""
    rows = _sample(numbers)
    sample = {name: column.take(rows) for name, column in numbers.items()}
    groups = _groups(table, sources, sample)
    readings = [
        {name: reading for part in parts for name, reading in part.items()}
        for parts in product(*groups.values())
    ]
    if len(readings) == 1:
        return readings[0]
    with np.errstate(all="ignore"):
        given = {name: np.tile(codes[rows], (len(readings), 1)) for name, codes in choices.items()}
        columns = _under_each(readings, sources, sample, given)
        possible = _mostly(possible_members(member, columns))
        unusual = oddities(member, columns)
    credible = _credible(
        [
            (
                reading,
                {name for name, odd in unusual.items() if odd[i]} | _mixtures(reading, sources),
            )
            for i, reading in enumerate(readings)
            if possible[i]
        ],
        sources,
    )
    for group, parts in groups.items():
        rivals = [part for part in parts if any(part.items() <= r.items() for r in credible)]
        if len(rivals) > 1:
            raise _ambiguity(table, group, rivals, sources, sample)
    return credible[0]


def _sample(numbers: Mapping[str, Numbers]) -> list[int]:
    """Rows spread over the table, with some for every column however sparsely it is filled."""
    rows = {0}
    for column in numbers.values():
        filled = np.flatnonzero(np.abs(column.bare) > 0)
        if len(filled):
            spread = np.linspace(0, len(filled) - 1, _SAMPLE_ROWS).astype(int)
            rows.update(filled[spread].tolist())
    return sorted(rows)


def _groups(
    table: Table, sources: Mapping[str, Source], sample: Mapping[str, Numbers]
) -> dict[str, list[TableReading]]:
    """The readings open to each set of columns that share a unit."""
    groups: dict[str, list[TableReading]] = {}
    shared: dict[str, list[str]] = {}
    for name, column in sample.items():
        source, form = sources[name], sources[name].forms[0]
        # xls and ods store a cell shown as 1.5 % as 0.015, and do not tell us that they do.
        maybe_formatted = table.hides_percentages and form.dimension is RATIO and source.unit == "%"
        if source.unit is not None and (not maybe_formatted or source.unit_from == "--unit"):
            groups[name] = [{name: Reading(form, source.unit)}]
        elif not (np.abs(column.bare) > 0).any():
            groups[name] = [{name: Reading(form, form.dimension.unit)}]
        elif form.dimension is LENGTH and form.name not in _SMALL_LENGTHS:
            shared.setdefault("length", []).append(name)
        else:
            shared.setdefault(_SHARED_UNIT.get(name, name), []).append(name)
    for group, names in shared.items():
        options = zip(*(_options(sources[name]) for name in names), strict=True)
        parts = [dict(zip(names, option, strict=True)) for option in options]
        fits = np.array([_in_range([part[n] for part in parts], sample[n].bare) for n in names])
        groups[group] = [part for part, fit in zip(parts, fits.T, strict=True) if fit.all()]
        if not groups[group]:
            raise _no_shared_unit(table, sources, parts, fits)
    return groups


def _options(source: Source) -> list[Reading]:
    return [
        Reading(form, unit)
        for form in source.forms
        for unit in _UNITS_TRIED[form.dimension.name]
        if form.name != "stress" or unit in ("MPa", "psi", "ksi")
    ]


def _in_range(readings: Sequence[Reading], values: FloatArray) -> BoolArray:
    """Which readings a column allows when looked at alone."""
    values = values[np.abs(values) > 0]
    inside = [
        QUANTITIES[reading.form.gives].is_possible(values * reading.size)
        if reading.form.is_direct
        else np.zeros(len(values), dtype=bool)
        for reading in readings
    ]
    indirect = [not reading.form.is_direct for reading in readings]
    return np.logical_or(_mostly(np.array(inside)), indirect)


def _mostly(possible: BoolArray) -> BoolArray:
    """Readings that suit at least half of the rows. Rows that no reading suits have no say."""
    return np.asarray(possible.sum(axis=1) >= possible.any(axis=0).sum() / 2)


def _under_each(
    readings: Sequence[TableReading],
    sources: Mapping[str, Source],
    sample: Mapping[str, Numbers],
    given: Columns,
) -> Columns:
    columns = dict(given)
    for name, numbers in sample.items():
        values = np.empty((len(readings), len(numbers.values)))
        for option in {reading[name] for reading in readings}:
            chosen = np.array([[reading[name] == option] for reading in readings])
            values = np.where(
                chosen, convert(numbers, option, sources[name].forms, columns), values
            )
        columns[name] = values
    return columns


def _is_us(reading: Reading) -> bool:
    return reading.size in map(reading.form.dimension.factor, _US_UNITS)


def _mixtures(reading: TableReading, sources: Mapping[str, Source]) -> set[str]:
    """Ways in which a reading mixes units as tables seldom do."""
    lengths = {name: r for name, r in reading.items() if r.form.dimension is LENGTH}
    found = {
        f"{_MIXED}: {name}"
        for name, own in lengths.items()
        if sources[name].unit is None
        for others in [
            {r.size for n, r in lengths.items() if n != name and _leads(n, name, sources)}
        ]
        if others and own.size not in others
    }
    # Inches beside MPa do occur in converted tables; psi or kips beside metric units do not.
    physical = [r for r in reading.values() if r.form.dimension.unit != r.form.dimension.us]
    us_beyond_lengths = any(_is_us(r) for r in physical if r.form.dimension is not LENGTH)
    if us_beyond_lengths and not all(
        _is_us(r) for r in physical if r.form.name not in _SMALL_LENGTHS
    ):
        found.add(_MIXED)
    return found


def _leads(other: str, name: str, sources: Mapping[str, Source]) -> bool:
    """Whether the length `name` would be expected in the unit of `other`."""
    if sources[other].forms[0].name in _SMALL_LENGTHS:
        return False
    return sources[other].unit is not None or sources[name].forms[0].name in _SMALL_LENGTHS


def _credible(
    readings: Sequence[tuple[TableReading, set[str]]], sources: Mapping[str, Source]
) -> list[TableReading]:
    """Drop each reading that has all the oddities of another, and more."""

    def public(reading: TableReading) -> set[str]:
        return {name for name, own in reading.items() if own == _options(sources[name])[0]}

    ranked = sorted(((odd, public(r), r) for r, odd in readings), key=lambda each: len(each[0]))
    kept: list[tuple[set[str], set[str], TableReading]] = []
    for odd, in_public, reading in ranked:
        # Unusual values alone never count against mm, MPa, kN or percent: small tests exist.
        if not any(
            fewer < odd and (in_public <= also or any(_MIXED in each for each in odd - fewer))
            for fewer, also, _ in kept
        ):
            kept.append((odd, in_public, reading))
    return [reading for _, _, reading in kept]


def _ambiguity(
    table: Table,
    group: str,
    rivals: Sequence[TableReading],
    sources: Mapping[str, Source],
    sample: Mapping[str, Numbers],
) -> InputError:
    names = list(rivals[0])
    values = sample[names[0]].bare
    typical = rounded(float(np.median(values[np.abs(values) > 0])))
    units = [rival[names[0]].unit for rival in rivals]
    columns = ", ".join(table.name_column(sources[name].position) for name in names)
    flagged = ["length"] if group == "length" else names
    return InputError(
        f"No unit is stated for {columns}, and more than one is physically possible: a typical "
        f"{sources[names[0]].forms[0].name} of {typical} could be {' or '.join(units)}. "
        "Put the unit in the header, or pass "
        + " or ".join(" ".join(f"--unit {name}={unit}" for name in flagged) for unit in units)
        + ".",
        field=names[0],
    )


def _no_shared_unit(
    table: Table, sources: Mapping[str, Source], parts: Sequence[TableReading], fits: BoolArray
) -> InputError:
    commonest = int(fits.sum(axis=0).argmax())
    stray = int(fits[:, commonest].argmin())
    name = list(parts[0])[stray]
    units = [part[name].unit for part, fit in zip(parts, fits[stray], strict=True) if fit]
    fix = " or ".join(f"--unit {name}={unit}" for unit in units or ["UNIT"])
    return InputError(
        f"The values in {table.name_column(sources[name].position)} are impossible in "
        f"{parts[commonest][name].unit}, which suits the columns like it. Correct them, put the "
        f"unit in the header, or pass {fix}.",
        field=name,
    )
