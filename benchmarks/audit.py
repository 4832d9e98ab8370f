"""The audit, on small and large simulated tables."""

import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import SHEARWISE, Row, process, seconds, versus
from shearwise.members import get_member
from shearwise.tables.audit.run import audit
from shearwise.tables.dataset import Dataset
from shearwise.tables.repeats import find_repeats
from shearwise.tables.simulate import simulate

BEAM = get_member("beam")


def beams(rows: int) -> Dataset:
    """Simulated beams, of which the last twentieth repeat earlier ones, rounded differently."""
    tests = simulate(BEAM, rows - rows // 20, rows // 10).round({"v_test_kn": 2})
    copies = tests.sample(rows // 20, random_state=0).round({"fc_mpa": 0, "v_test_kn": 0})
    return Dataset.of_member(pd.concat([tests, copies], ignore_index=True), BEAM, simulated=True)


def compare_every_pair(dataset: Dataset) -> list[int]:
    """The plain way to find near repeats: each row against all earlier ones, in NumPy."""
    logs = np.log([*(dataset.columns[name] for name in BEAM.required), dataset.y])
    return [
        row
        for row in range(len(dataset))
        if (np.abs(logs[:, :row] - logs[:, row, None]) < 0.02).all(axis=0).any()
    ]


def run() -> Iterator[Row]:
    small = beams(300)
    yield Row("Audit 300 beams", "library", seconds(partial(audit, small)))
    elapsed, peak = process(*SHEARWISE, "audit", "example-beams")
    yield Row("Audit 300 beams", "command", elapsed, peak_mb=peak)

    middling = beams(20_000)
    ours = seconds(partial(find_repeats, BEAM.name, middling.columns, middling.y))
    rival = seconds(partial(compare_every_pair, middling), repeats=1)
    yield versus("Near repeats in 20,000 beams", "library", ours, "every pair, in NumPy", rival)

    large = beams(100_000)
    tenth = seconds(partial(audit, large), repeats=2, clock=time.process_time)
    yield Row("Audit 100,000 beams", "library", tenth)
    whole = seconds(partial(audit, beams(1_000_000)), repeats=2, clock=time.process_time)
    growth = whole / tenth
    yield Row(
        "Audit 1,000,000 beams",
        "library",
        whole,
        target="at most 15x the time of 100,000 (n log n is 12x)",
        met=growth <= 15,
        result=f"{growth:.1f}x",
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "simulated.csv")
        large.frame.to_csv(path, index=False)
        elapsed, peak = process(*SHEARWISE, "audit", path)
    yield Row("Audit 100,000 beams from CSV", "command", elapsed, peak_mb=peak)
