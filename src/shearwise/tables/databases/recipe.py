"""How one published table becomes a table of tests: read, correct, exclude."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from python_calamine import CalamineWorkbook


@dataclass(frozen=True)
class Exclusion:
    """Rows that are left out. How well a test fits a model is never a reason."""

    reason: str
    applies: Callable[[pd.DataFrame], "pd.Series[bool]"]


@dataclass(frozen=True)
class Correction:
    """New values, by column, for rows that the table's own contents show to be wrong."""

    reason: str
    applies: Callable[[pd.DataFrame], "pd.Series[bool]"]
    values: Callable[[pd.DataFrame], Mapping[str, "pd.Series[float] | float"]]


@dataclass(frozen=True)
class Recipe:
    """`read` gives every published row under the public column names."""

    read: Callable[[Sequence[Path]], pd.DataFrame]
    exclusions: tuple[Exclusion, ...] = ()
    corrections: tuple[Correction, ...] = ()
    same_series: Mapping[str, str] = field(default_factory=dict)
    """Pattern for the published labels of one programme, by the name that it is given here."""
    working_columns: tuple[str, ...] = ()
    """Published columns that only the exclusions and corrections need."""


def read_sheet(path: Path) -> pd.DataFrame:
    """A workbook's first sheet, with its names in the first row and `-` for missing."""
    header, *rows = read_cells(path)
    return pd.DataFrame(rows, columns=header)


def read_cells(path: Path) -> list[list[object]]:
    with CalamineWorkbook.from_path(path) as book:
        rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python(skip_empty_area=False)
    return [[np.nan if cell in ("", "-") else cell for cell in row] for row in rows]


def specimen_names(cells: "pd.Series[str]") -> "pd.Series[str]":
    """Names as text, although a workbook stores the name 12 as the number 12.0."""
    return cells.map(lambda cell: f"{cell:g}" if isinstance(cell, float) else str(cell).strip(" *"))


def plain_labels(labels: "pd.Series[str]") -> "pd.Series[str]":
    """Series labels without reference numbers, underscores and stray spaces."""
    return (
        labels.str.replace(r"\[[\d;-]+\]&?|_|^G\d,", " ", regex=True)
        .str.replace("&", " & ")
        .str.replace(r"\s+", " ", regex=True)
        .str.strip(" &")
    )
