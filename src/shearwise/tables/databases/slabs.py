"""Recipes for the sources of slabs."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from shearwise.tables.databases.literal import read_literal
from shearwise.tables.databases.recipe import Recipe, plain_labels, read_sheet, specimen_names

# Both sources use these names, so a programme that spans the two stays one series.
_SAME_SERIES = {
    "Ladner et al.": "Ladner",
    "Marzouk & Hussein": "Marzouk",
    "Oliveira et al.": "Oliveira",
    "Marti & Pralong": "Marti|Pralong",
    "McHarg, Ghannoum et al.": "McHarg|Ghannoum",
    "Mokhtar, Van der Voet": "Mokhtar|Van der Voet",
    "Swamy, Ali, Theodorakopoulos": "Swan?my",
}
_MARI_FIELDS = "series specimen c_mm h_mm d_mm fc_mpa fy_mpa rho_pct fibre lf_df vf_pct v_test_kn"
# Paddle, twisted and other forms (P, T, J) have no counterpart here and stay unknown.
_MARI_FIBRES = {"H": "hooked", "C": "crimped", "Pl": "straight", "S": "straight"}


def _read_siburg(paths: Sequence[Path]) -> pd.DataFrame:
    table = read_sheet(paths[0])
    return pd.DataFrame(
        {
            "d_mm": table["d"],
            "c_mm": table["c1"],
            "rho_pct": table["rho_l"],
            "fc_mpa": table["fcm,cyl"],
            "shape": table["Stütze"].map({"q": "square", "k": "circle", "r": "rectangle"}),
            "c2_mm": table["c2"],
            "h_mm": table["h"],
            "fy_mpa": table["fym"],
            "dg_mm": table["dg"],
            "rs_mm": table["Lasteinleitung"] * 1000 / 2,  # the size of the support ring, in m
            "vf_pct": 0.0,
            "v_test_kn": table["V_test"] * 1000,
            "series": plain_labels(table["Forscher"]),
            "specimen": specimen_names(table["Bez Vers.Ber"]),
        }
    )


def _read_mari(paths: Sequence[Path]) -> pd.DataFrame:
    # The fields after these are ratios of test to model, which would leak the test load.
    fields = _MARI_FIELDS.split()
    table = pd.DataFrame([row[: len(fields)] for row in read_literal(paths[0])], columns=fields)
    return table.assign(
        shape="square", fibre=table["fibre"].map(_MARI_FIBRES), series=plain_labels(table["series"])
    )


SIBURG = Recipe(_read_siburg, same_series=_SAME_SERIES)
MARI = Recipe(_read_mari, same_series=_SAME_SERIES)
