"""The shipped wall model on walls of another database, from which it learned nothing."""

import numpy as np

from benchmarks.accuracy.held_out import HeldOut, ratios
from shearwise.models.shipped.load import shipped_model
from shearwise.tables.databases.load import load_database

_FIRST_SWAPPED = 463  # from this row on, many walls have their web and flange swapped


def other_walls() -> HeldOut:
    """Le Nguyen's walls, less repeats and any wall that may be in the pool."""
    walls, pool = load_database("le-nguyen-walls")[:_FIRST_SWAPPED], load_database("walls")
    rounded = walls.assign(
        load=(50 * np.log(walls["v_test_kn"])).round(), fc=walls["fc_mpa"].round()
    )
    walls = walls[~rounded.duplicated(["lw_mm", "load", "fc"])]

    def near(column: str, tolerance: float) -> np.ndarray:
        ratio = np.divide.outer(walls[column].to_numpy(), pool[column].to_numpy())
        return np.abs(np.log(ratio)) < tolerance

    same_result = near("v_test_kn", 0.06) & near("fc_mpa", 0.15)
    same_web = near("fc_mpa", 0.01) & near("tw_mm", 0.05)
    in_pool = (near("lw_mm", 0.05) & (same_result | same_web)).any(axis=1)
    model = shipped_model("wall")
    columns = model.member.columns_from(walls)
    rows = np.flatnonzero(~in_pool & model.member.is_possible(columns))
    return HeldOut(*ratios(model, columns, walls["v_test_kn"].to_numpy(), rows)[:, np.newaxis])
