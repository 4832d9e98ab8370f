"""Recipes for the sources of steel-fibre beams."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from shearwise.tables.databases.literal import read_literal
from shearwise.tables.databases.recipe import Exclusion, Recipe

_CUENCA_FIELDS = (
    "number specimen code vf_pct b_mm d_mm a_d rho_pct fc_mpa fr1_mpa fr3_mpa failure v_test_kn"
)


def _read_cuenca(paths: Sequence[Path]) -> pd.DataFrame:
    table = pd.DataFrame(read_literal(paths[0]), columns=_CUENCA_FIELDS.split())
    # S50/0.8H is 50 mm long, 0.8 mm thick and hooked. A blend is described by its first fibre.
    fibre = table["code"].str.extract(r"^S(?P<length>[\d.]+)/(?P<diameter>[\d.]+)(?P<form>H?)")
    table["lf_mm"] = fibre["length"].astype(float)
    table["lf_df"] = table["lf_mm"] / fibre["diameter"].astype(float)
    table["fibre"] = fibre["form"].map({"H": "hooked"})
    table["a_mm"] = table["a_d"] * table["d_mm"]
    return table.drop(columns=["number", "code", "a_d"])


CUENCA = Recipe(
    _read_cuenca,
    exclusions=(
        Exclusion("the beam failed in flexure", lambda tests: tests["failure"] == "F"),
        Exclusion(
            "the failure is marked WS, not S or SY",
            lambda tests: ~tests["failure"].isin(["S", "SY"]),
        ),
    ),
    working_columns=("failure",),
)
