"""A whole study at the default settings: of the beams, and of ten times as many tests."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import SHEARWISE, Row, process
from shearwise.report.study import study
from shearwise.tables.simulate import simulate

BEAMS, SERIES = 850, 80


def simulated_study(times: int, out: Path) -> float:
    tests = simulate("beam", BEAMS * times, SERIES * times)
    start = time.perf_counter()
    study(tests, out=out)
    return time.perf_counter() - start


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        elapsed, peak = process(*SHEARWISE, "study", "beams", "--out", Path(folder, "beams"))
        met = elapsed <= 60 and peak <= 1000
        yield Row("Study of beams", "command", elapsed, target="60 s, 1 GB", met=met, peak_mb=peak)

        small = simulated_study(1, Path(folder, "small"))
        yield Row(f"Study of {BEAMS} simulated beams", "library", small)
        large = simulated_study(10, Path(folder, "large"))
        yield Row(
            f"Study of {10 * BEAMS:,} simulated beams",
            "library",
            large,
            target=f"at most 15x the time of {BEAMS}",
            met=large <= 15 * small,
            result=f"{large / small:.1f}x",
        )
