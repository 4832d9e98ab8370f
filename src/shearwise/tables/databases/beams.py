"""Recipes for the sources of plain beams."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from shearwise.tables.databases.literal import read_literal
from shearwise.tables.databases.recipe import (
    Correction,
    Exclusion,
    Recipe,
    plain_labels,
    read_sheet,
    specimen_names,
)
from shearwise.tables.series import inferred_labels

# Sarkhosh lists one programme after another without naming them. These row numbers, where the
# sections and concretes change, are model-labelled. They keep a size-effect series together.
_SARKHOSH_BLOCKS = (
    *(18, 23, 29, 46, 52, 56, 58, 62, 75, 82, 86, 94, 95, 98, 102, 112, 132, 133, 140, 187),
    *(189, 205, 240, 260, 263, 279, 288, 297, 301, 305, 306, 310, 313, 315, 343, 351, 360),
    *(372, 377, 382, 385, 387, 389),
)


def _read_haghbin(paths: Sequence[Path]) -> pd.DataFrame:
    table = read_sheet(paths[0])
    b, d = table["Width_beam"], table["Effective_depth_beam"]
    return pd.DataFrame(
        {
            "b_mm": b,
            "d_mm": d,
            "a_mm": table["Shear_span"],
            "rho_pct": table.filter(like="Percentage_tension").iloc[:, 0],
            "fc_mpa": table["Compressive_strength_concrete"],
            "dg_mm": table["Maximum_size_aggregate"],
            "v_test_kn": table["Ultimate_Shear_Strength"] * b * d / 1000,
        }
    )


def _read_sarkhosh(paths: Sequence[Path]) -> pd.DataFrame:
    fields = ["number", "b_mm", "a_mm", "d_mm", "steel_area", "fc_mpa", "v_test_kn"]
    table = pd.DataFrame([row[: len(fields)] for row in read_literal(paths[0])], columns=fields)
    table["rho_pct"] = 100 * table.pop("steel_area") / (table["b_mm"] * table["d_mm"])
    table["series"] = inferred_labels(np.digitize(table["number"], _SARKHOSH_BLOCKS))
    table["specimen"] = "no. " + table.pop("number").astype(str)
    return table


def _read_megahed(paths: Sequence[Path]) -> pd.DataFrame:
    # By number, the main list comes before the appended one that repeats some of its beams.
    table = read_sheet(paths[0])
    table = table.sort_values("#", kind="stable", ignore_index=True)
    return pd.DataFrame(
        {
            "b_mm": table["b"],
            "d_mm": table["d"],
            "a_mm": table["a"],
            "rho_pct": 100 * table["rho"],
            "fc_mpa": table["fck"],  # measured, despite its name
            "h_mm": table["h"],
            "fy_mpa": table["fy"],
            "w_load_mm": table["w_tp"],
            "w_support_mm": table["w_bp"],
            "rho_v_pct": 100 * table["rho_v"],
            "fyv_mpa": table["fyv"],
            "rho_h_pct": 100 * table["rho_h"],
            "fyh_mpa": table["fyh"],
            "v_test_kn": table["V"],
            "series": plain_labels(table["Author"]),
            "specimen": specimen_names(table["Specimen"]),
        }
    )


HAGHBIN = Recipe(_read_haghbin)

SARKHOSH = Recipe(
    _read_sarkhosh,
    exclusions=(
        Exclusion(
            "the steel area is 9800 mm2 where the table implies about 14000",
            lambda tests: tests["specimen"].isin(["no. 29", "no. 30"]),
        ),
    ),
    corrections=(
        # Dividing gives back the round cylinder strengths and, for the beams that Haghbin
        # also has, a constant offset from that source's values.
        Correction(
            "fc is listed as 0.95 times the cylinder strength, so it is divided by 0.95",
            lambda tests: tests["fc_mpa"].notna(),
            lambda tests: {"fc_mpa": (tests["fc_mpa"] / 0.95).round(2)},
        ),
    ),
)

MEGAHED = Recipe(
    _read_megahed,
    exclusions=(
        Exclusion(
            "the beam has web steel",
            lambda tests: (tests["rho_v_pct"] > 0) | (tests["rho_h_pct"] > 0),
        ),
    ),
    same_series={
        "Walraven & Lehwalter": "Walraven|Lehwalter",
        "Tan et al.": "^Tan et al",
        "El-Sayed & Shuraim": "Shuraim",
    },
    working_columns=("rho_v_pct", "fyv_mpa", "rho_h_pct", "fyh_mpa"),
)
