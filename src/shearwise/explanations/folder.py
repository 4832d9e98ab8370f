"""Writing an explanation into a folder without harming what else is there."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from shearwise.errors import InputError
from shearwise.figures.style import FORMATS, save_figure
from shearwise.files import refuse_overwriting, write_text
from shearwise.results import plain
from shearwise.tables.writing import write_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INDEX = "explanation.json"


def check_folder(folder: Path, figure_format: str) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a folder for the tables and figures.", "out")
    if figure_format not in FORMATS:
        choices = ", ".join(FORMATS)
        raise InputError(f"Cannot save figures as {figure_format!r}. Choose from {choices}.")


def write_folder(
    folder: Path,
    findings: Mapping[str, object],
    tables: Mapping[str, pd.DataFrame],
    figures: Mapping[str, Callable[[], Figure]],
    inputs: Sequence[object],
) -> list[Path]:
    """Replace the files of an earlier explanation, which its index lists, and no others."""
    names = [INDEX, *tables, *figures]
    earlier = _earlier_files(folder)
    for path in {folder / name for name in names} | earlier:
        refuse_overwriting(path, *inputs)
        if path.exists() and path not in earlier:
            raise InputError(f"{path} exists and is no explanation's. Choose another folder.")
    for path in earlier - {folder / INDEX}:
        path.unlink()
    # The index comes first, so that a run which is cut short can be repeated.
    index = json.dumps(plain({**findings, "files": names}), indent=2, ensure_ascii=False)
    write_text(folder / INDEX, index + "\n")
    for name, table in tables.items():
        write_table(table, folder / name)
    for name, draw in figures.items():
        save_figure(draw(), folder / name)
    return [folder / name for name in names]


def _earlier_files(folder: Path) -> set[Path]:
    try:
        listed = json.loads((folder / INDEX).read_bytes())["files"]
        return {path for path in folder.iterdir() if path.name in listed}
    except (OSError, ValueError, LookupError, TypeError):
        return set()
