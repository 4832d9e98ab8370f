"""Writing a formula to a file, in the notation that the file's suffix names."""

from collections.abc import Sequence
from pathlib import Path

import xlsxwriter

from shearwise.errors import InputError
from shearwise.expressions.tree import evaluate
from shearwise.files import atomic_path, write_text
from shearwise.formulas.formula import Formula

SUFFIXES = (".txt", ".tex", ".py", ".xlsx")
_LATEX_TEXT = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)


def check_export(path: str | Path) -> None:
    if Path(path).suffix.casefold() not in SUFFIXES:
        raise InputError(
            f"Cannot export a formula to {path}: end its name in {', '.join(SUFFIXES)}.", "export"
        )


def export(formula: Formula, path: str | Path, remarks: Sequence[str] = ()) -> None:
    """`remarks` are single lines, such as the safety factors, that go beside the formula."""
    check_export(path)
    suffix = Path(path).suffix.casefold()
    if suffix == ".xlsx":
        _write_workbook(formula, path, remarks)
    elif suffix == ".tex":
        write_text(path, _latex_fragment(formula, remarks))
    elif suffix == ".py":
        write_text(path, "".join(f"# {line}\n" for line in remarks) + formula.python)
    else:
        write_text(path, "\n".join([str(formula), "", *formula.legend, *remarks, ""]))


def _latex_fragment(formula: Formula, remarks: Sequence[str]) -> str:
    rows = (
        (
            f"${formula.latex_of(each)}$" if each in formula.arguments else _escaped(each.name),
            _escaped(each.meaning),
            _escaped(each.tested),
        )
        for each in formula.variables
    )
    lines = [
        rf"\[ {formula.latex} \]",
        *map(_escaped, [*formula.legend[:2], ""]),
        r"\begin{tabular}{lp{8cm}l}",
        *(" & ".join(row) + r" \\" for row in rows),
        r"\end{tabular}",
        *map(_escaped, ["", *remarks]),
    ]
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX_TEXT)


def _write_workbook(formula: Formula, path: str | Path, remarks: Sequence[str]) -> None:
    """One row to fill down, at the medians of the tests, and a sheet of units and ranges."""
    arguments = formula.arguments
    example = {each.name: float(f"{each.median:.3g}") for each in arguments}
    result = "estimate_kn" if formula.member else "estimate"
    with atomic_path(path) as scratch, xlsxwriter.Workbook(scratch) as book:
        sheet, notes = book.add_worksheet("Formula"), book.add_worksheet("Validity")
        sheet.set_column(0, len(arguments), 14)
        for column, each in enumerate(arguments):
            sheet.write_string(0, column, f"{each.name} ({each.unit})" if each.unit else each.name)
            sheet.write_number(1, column, example[each.name])
        sheet.write_string(0, len(arguments), result)
        shown = float(evaluate(formula.expression, example))
        sheet.write_formula(1, len(arguments), formula.spreadsheet, value=shown)
        for row, line in enumerate([str(formula), *formula.legend, *remarks]):
            notes.write_string(row, 0, line)
