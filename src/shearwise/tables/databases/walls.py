"""Recipes for the sources of walls."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from shearwise.tables.databases.recipe import (
    Correction,
    Exclusion,
    Recipe,
    plain_labels,
    read_sheet,
    specimen_names,
)

_FAILURES = {1: "shear", 2: "shear-flexure", 3: "flexure"}
_LE_NGUYEN_COLUMNS = (
    "hw_mm lw_mm tw_mm fc_mpa rho_v_pct fyv_mpa rho_h_pct fyh_mpa rho_be_pct fy_be_mpa "
    "n_kn l_be_mm b_be_mm v_test_kn"
)


def _read_tan(paths: Sequence[Path]) -> pd.DataFrame:
    table = read_sheet(paths[0])
    return pd.DataFrame(
        {
            "hw_mm": table["hw"],
            "lw_mm": table["lw"],
            "tw_mm": table["tw"],
            "rho_v_pct": 100 * table["rv"],
            "fyv_mpa": table["fyv"],
            "rho_h_pct": 100 * table["rh"],
            "fyh_mpa": table["fyh"],
            "fc_mpa": table["fc"],
            "l_be_mm": table["hf"],
            "b_be_mm": table["tf"],
            "rho_be_pct": 100 * table["rl"],
            "fy_be_mpa": table["fyl"],
            "n_kn": table["N"],
            "shear_span_mm": table["M/Vlw"] * table["lw"],
            "v_test_kn": table["v_test"],
            "series": plain_labels(table["Paper No"].ffill()),
            "specimen": specimen_names(table["Specimen"]),
            "failure": table["failure_mode"].map(_FAILURES),
            "n_from_ratio_kn": table["P/Agfc"] * table["Ag"] * table["fc"] / 1000,
        }
    )


def _read_le_nguyen(paths: Sequence[Path]) -> pd.DataFrame:
    table = pd.read_csv(paths[0], encoding="utf-8", header=0, names=_LE_NGUYEN_COLUMNS.split())
    table[["rho_v_pct", "rho_h_pct", "rho_be_pct"]] *= 100
    return table


TAN = Recipe(
    _read_tan,
    exclusions=(
        Exclusion("the wall failed in flexure", lambda tests: tests["failure"] == "flexure"),
        Exclusion("no failure mode is given", lambda tests: tests["failure"].isna()),
        Exclusion("no test load is given", lambda tests: tests["v_test_kn"].isna()),
    ),
    corrections=(
        Correction(
            "the flange's length and width are swapped, as the same series' other rows show",
            lambda tests: (
                tests["series"].str.contains("Sato|Saito|Hirosawa")
                & (tests["l_be_mm"] > tests["b_be_mm"])
            ),
            lambda tests: {"l_be_mm": tests["b_be_mm"], "b_be_mm": tests["l_be_mm"]},
        ),
        Correction(
            "the vertical web steel is a hundredth of the equal horizontal steel, a percent slip",
            lambda tests: (tests["rho_h_pct"] / tests["rho_v_pct"]).round() == 100,
            lambda tests: {"rho_v_pct": tests["rho_h_pct"]},
        ),
        Correction(
            "N is missing, or half of what the specimen's name says, so it is taken from P/(Ag fc)",
            lambda tests: tests["n_kn"].isna() | tests["specimen"].str.startswith("WP-T5-N10"),
            lambda tests: {"n_kn": tests["n_from_ratio_kn"]},
        ),
        Correction(
            "the shear span is less than even double curvature gives, so it is left unknown",
            lambda tests: tests["shear_span_mm"] < 0.45 * tests["hw_mm"],
            lambda _: {"shear_span_mm": np.nan},
        ),
        Correction(
            "the boundary has no steel of its own, so the wall is rectangular with web steel alone",
            lambda tests: tests["rho_be_pct"] == 0,
            lambda tests: {"l_be_mm": 0.0, "b_be_mm": tests["tw_mm"], "fy_be_mpa": np.nan},
        ),
        Correction(
            "the boundary is narrower than the web, so it is widened with its steel area kept",
            lambda tests: tests["b_be_mm"] < tests["tw_mm"],
            lambda tests: {
                "b_be_mm": tests["tw_mm"],
                "rho_be_pct": tests["rho_be_pct"] * tests["b_be_mm"] / tests["tw_mm"],
            },
        ),
    ),
    same_series={
        "Alarcon, Hube 2014": "Alarcon|Hube",
        "Christidis et al. 2016, 2017": "Christidis",
        "Hirosawa 1975": "Hirosawa",
        "Kabeyasawa, Hiraishi 1993, Tatsuya 1996": "Kabeyasawa|Tatsuya",
        "Massone 2009": "Massone.2009",
        "Park 2015, Baek 2017": r"Park et al\.2015|Baek et al\.2017",
        "Saito et al. 1989": "Saito",
        "Sato et al. 1989": "Sato",
        "Villalobos et al. 2017": "Villalobos",
    },
    working_columns=("n_from_ratio_kn",),
)

LE_NGUYEN = Recipe(_read_le_nguyen)
