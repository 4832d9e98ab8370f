"""The splits and the verification beams of Haghbin et al. 2025."""

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from shearwise.tables.databases.catalog import SOURCES
from shearwise.tables.databases.download import fetch
from shearwise.tables.databases.load import load_database
from shearwise.tables.dataset import TARGET
from shearwise.tables.repeats import NOT_A_REPEAT, find_shared_tests

NAME = "haghbin-2025"
TRAINING_ROWS = 150
# The verification file gives only rho * fc. These strengths, each with its number of rows, are
# inferred: they split the product into round steel ratios and reproduce the paper's Table 5.
_VERIFICATION_FC = ((60.8, 8), (67.0, 7), (64.3, 9), (51.0, 1), (50.5, 1), (70.9, 2), (83.4, 2))
_SAME_BEAM = {
    "b_mm": 0.01,
    "d_mm": 0.01,
    "a_mm": 0.01,
    "rho_pct": 0.01,
    "fc_mpa": 0.03,
    TARGET: 0.05,
}


def table_2_split() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The 150 training and 100 test beams on which the paper compares learners."""
    return _split(load_database(NAME))


def table_4_split() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The 150 training and 100 test beams on which the paper compares formulas."""
    tests = load_database(NAME)
    # This file has the same beams in another order, as stress, d, 1/a and rho * fc.
    reordered = pd.read_csv(fetch(SOURCES[NAME])[1], encoding="utf-8")
    described = np.column_stack(
        [
            1000 * tests[TARGET] / (tests["b_mm"] * tests["d_mm"]),
            tests["d_mm"],
            1 / tests["a_mm"],
            tests["rho_pct"] / 100 * tests["fc_mpa"],
        ]
    )
    _, order = linear_sum_assignment(cdist(np.log(reordered), np.log(described)))
    return _split(tests.iloc[order])


def verification_beams() -> pd.DataFrame:
    """The 30 beams of the paper's Table 5. `among_the_250` marks those that are not new."""
    table = pd.read_csv(fetch(SOURCES[NAME])[2], encoding="utf-8")
    fc = np.array([strength for strength, rows in _VERIFICATION_FC for _ in range(rows)])
    beams = pd.DataFrame(
        {
            "b_mm": table["X3"],
            "d_mm": table["X2"],
            "a_mm": table["X1"],
            "rho_pct": (100 * table["X0"] / fc).round(8),
            "fc_mpa": fc,
            TARGET: table["Vu"],
        },
        dtype=float,
    )
    known = load_database(NAME)
    both = pd.concat([known, beams])[list(_SAME_BEAM)].to_numpy()
    sources = np.repeat([0, 1], [len(known), len(beams)])
    originals = find_shared_tests(both, np.array(list(_SAME_BEAM.values())), sources)
    return beams.assign(among_the_250=originals[len(known) :] != NOT_A_REPEAT)


def _split(tests: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    return tests.iloc[:TRAINING_ROWS], tests.iloc[TRAINING_ROWS:]
