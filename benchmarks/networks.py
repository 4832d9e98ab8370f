"""Ly's two networks against the same network under mealpy, and `fit` as a whole.

Both sides minimise the same mean squared error, on the same standardised tests and within the same
weight limits, and stop after the same number of evaluations. The tests are simulated, in the size
of the paper's training set: 324 rows of 16 inputs, and so 181 weights.
"""

import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from mealpy import FFA, GA, FloatVar
from threadpoolctl import threadpool_limits

from benchmarks.harness import SHEARWISE, Row, process, seconds
from shearwise.models.registry import make_model
from shearwise.tables.simulate import simulate
from shearwise.workflows.fit import fit

TESTS, INPUTS, HIDDEN = 324, 16, 10
WEIGHTS = HIDDEN * (INPUTS + 2) + 1
EPOCHS = 100_000  # never reached: the count of evaluations stops mealpy

# Tables 5 and 6 of the paper, as far as mealpy takes them: it needs gamma below 1. Its genetic
# algorithm redraws a mutated gene from scratch, which at the paper's rate of 0.7 is a random
# search, so it keeps its own rates.
RIVALS = {
    "nn-rcga": lambda: GA.BaseGA(epoch=EPOCHS, pop_size=70),
    "nn-ffa": lambda: FFA.OriginalFFA(
        epoch=EPOCHS, pop_size=30, gamma=0.999, beta_base=2, alpha=0.2, alpha_damp=0.98, delta=0.05
    ),
}
SEEDS = {"nn-rcga": 5, "nn-ffa": 1}


def simulated_problem() -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    x = random.uniform(1, 3, (TESTS, INPUTS))
    y = np.prod(x ** random.uniform(-0.5, 1, INPUTS), axis=1) * random.lognormal(0, 0.1, TESTS)
    return (x - x.mean(axis=0)) / x.std(axis=0), (y - y.mean()) / y.std()


def under_mealpy(name: str, x: np.ndarray, y: np.ndarray, evaluations: int, seed: int) -> float:
    def loss(weights: np.ndarray) -> float:
        neurons = weights[: HIDDEN * (INPUTS + 1)].reshape(HIDDEN, -1)
        signals = 1 / (1 + np.exp(-(x @ neurons[:, :-1].T + neurons[:, -1])))
        errors = signals @ weights[-HIDDEN - 1 : -1] + weights[-1] - y
        return float(errors @ errors) / len(y)

    bounds = FloatVar(lb=[-1.0] * WEIGHTS, ub=[1.0] * WEIGHTS)
    problem = {"obj_func": loss, "bounds": bounds, "minmax": "min", "log_to": None}
    best = RIVALS[name]().solve(problem, termination={"max_fe": evaluations}, seed=seed)
    return float(best.target.fitness)


def against_mealpy(name: str) -> Row:
    x, y = simulated_problem()
    runs = []
    for seed in range(SEEDS[name]):
        model = make_model(name, framing="paper", random_state=seed)
        ours = seconds(lambda model=model: model.fit(x, y))
        evaluations = int(model.history_.evaluations[-1])
        start = time.perf_counter()
        rival_loss = under_mealpy(name, x, y, evaluations, seed)
        rival = time.perf_counter() - start
        runs.append((ours, rival, float(np.mean((model.predict(x) - y) ** 2)), rival_loss))
    ours, rival, loss, rival_loss = map(statistics.median, zip(*runs, strict=True))
    return Row(
        f"Train {name}, {evaluations:,} evaluations",
        "library",
        ours,
        "mealpy",
        rival,
        "10x faster, no higher loss",
        rival / ours >= 10 and loss <= rival_loss,
        result=f"{rival / ours:.0f}x faster, loss {loss:.3f} against {rival_loss:.3f}",
    )


def fit_and_save(name: str, tests: int, folder: Path) -> Iterator[Row]:
    work = f"Fit, calibrate and save {name}, {tests:,} simulated beams"
    frame = simulate("beam", tests=tests, series=tests // 10)
    table, out = folder / "beams.csv", folder / "model.json"
    frame.to_csv(table, index=False)
    yield Row(work, "library", seconds(lambda: fit(frame, name, out=out), repeats=1))
    elapsed, peak = process(*SHEARWISE, "fit", table, "--model", name, "--out", out)
    yield Row(work, "command", elapsed, peak_mb=peak)


def run() -> Iterator[Row]:
    with threadpool_limits(1):
        rows = [against_mealpy(name) for name in RIVALS]
    yield from rows
    with tempfile.TemporaryDirectory() as folder:
        for tests in (300, 20_000):
            yield from fit_and_save("nn-rcga" if tests < 1000 else "lightgbm", tests, Path(folder))
