"""A rerun's tables as text, with the scores of one model on one line."""

import math

import pandas as pd

_LABELS = {
    "r": "R",
    "r2": "R2",
    "rmse": "RMSE",
    "mae": "MAE",
    "cov": "CoV",
    "sd": "SD",
    "degree_of_safety": "DoS",
    "awss": "AWSS",
    "training_r2": "training R2",
    "validation_r2": "validation R2",
}
_UP_TO = "printed_up_to"


def compact(frame: pd.DataFrame) -> tuple[str, pd.DataFrame]:
    """What each cell holds, and the table. One that has no scores comes back as it is."""
    if "score" not in frame or frame.empty:
        return "", frame
    cells = {
        name: frame[name].map(_as_printed if name == "printed" else _measured)
        for name in frame.columns.drop(["model", "score", _UP_TO], errors="ignore")
        if name == "printed" or frame[name].notna().any()
    }
    if _UP_TO in frame:
        cells["printed"] += frame[_UP_TO].map(lambda x: "" if math.isnan(x) else f" to {x:g}")
    table = pd.DataFrame(cells).groupby(frame["model"], sort=False).agg(_joined)
    scores = " / ".join(_LABELS.get(name, name) for name in frame["score"].unique())
    headers = {name: name.replace("_", " ") for name in table.columns}
    return f"Each cell is {scores}.", table.rename(columns=headers).reset_index()


def _as_printed(value: float) -> str:
    return "-" if math.isnan(value) else f"{value:g}"


def _measured(value: float) -> str:
    if math.isnan(value):
        return "-"
    return f"{value:.{3 if abs(value) < 10 else 2 if abs(value) < 100 else 1}f}"


def _joined(cells: "pd.Series[str]") -> str:
    return "-" if (cells == "-").all() else " / ".join(cells)
