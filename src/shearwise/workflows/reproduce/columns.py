"""The three columns: as printed, rerun, and on unseen series."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial

import pandas as pd

from shearwise.evaluation.findings import describe_gap
from shearwise.evaluation.gaps import gap
from shearwise.evaluation.validate import HeldOut
from shearwise.figures.accuracy import plot_predicted
from shearwise.figures.convergence import plot_convergence
from shearwise.tuning.history import Search
from shearwise.tuning.losses import LOSSES
from shearwise.workflows.reproduce.bench import OURS, Bench, Predictions
from shearwise.workflows.reproduce.result import Plot

Figures = Mapping[str, Mapping[str, float]]
"""By model, then by score."""

NONE: Figures = {}
UNITS = "Inputs are in mm, MPa and percent."


def printed(scores: Sequence[str], rows: Mapping[str, Sequence[float]]) -> Figures:
    """A paper's table. A row may stop short, and NaN marks a figure that is not printed."""
    return {model: dict(zip(scores, row, strict=False)) for model, row in rows.items()}


def scored(predictions: Predictions) -> Figures:
    return {model: asdict(held.scores) for model, held in predictions.items()}


def side_by_side(
    scores: Sequence[str], as_printed: Figures, rerun: Figures, unseen: Figures
) -> pd.DataFrame:
    """One row for each model and score."""
    columns = {"printed": as_printed, "rerun": rerun, "unseen_series": unseen}
    return pd.DataFrame(
        {"model": model, "score": score}
        | {name: float(each.get(model, {}).get(score, math.nan)) for name, each in columns.items()}
        for model in {**rerun, **unseen, **as_printed}
        for score in scores
    )


def ranks(as_printed: Mapping[str, int], order: Sequence[str]) -> pd.DataFrame:
    """The inputs in the rerun's order, then those that only the paper has."""
    rerun = {name: rank for rank, name in enumerate(order, start=1)}
    return pd.DataFrame(
        {"input": name, "printed": as_printed.get(name, math.nan)}
        | {"rerun": rerun.get(name, math.nan)}
        for name in {**rerun, **as_printed}
    )


def leader(predictions: Predictions, among: Sequence[str]) -> str:
    """The one of least RMSE."""
    return min((m for m in among if m in predictions), key=lambda m: predictions[m].scores.rmse)


def against_ours(bench: Bench, model: str, rerun: HeldOut, unseen: Predictions) -> tuple[str, ...]:
    """What unseen series do to the paper's model, and how it then stands beside ours."""
    theirs, first = unseen[model], rerun.scores
    change = (
        f"{model} has R2 {first.r2:.3f} and CoV {first.cov:.3f} by the paper's protocol, and "
        f"R2 {theirs.scores.r2:.3f} and CoV {theirs.scores.cov:.3f} on unseen series."
    )
    if left_out := theirs.scores.nonpositive:
        change += f" That CoV leaves out {left_out} of its predictions, which are zero or less."
    if OURS not in unseen:
        return (change,)
    ours = unseen[OURS]
    behind = gap(theirs.tested, theirs.repeats, ours.repeats, bench.tests.groups, "cov", bench.seed)
    better = "ours" if behind.value > 0 else model
    verdict = f"favours {better}" if behind.beyond_noise else "cannot be told from noise"
    return (
        change,
        f"On unseen series our default model has R2 {ours.scores.r2:.3f} and CoV "
        f"{ours.scores.cov:.3f}. The difference in CoV {verdict}: {describe_gap(behind)}.",
    )


def unseen_plots(model: str, unseen: Predictions, quantity: str = "shear (kN)") -> dict[str, Plot]:
    """Predicted against tested, for the paper's model and for ours."""
    return {
        name: Plot(
            f"{label} on unseen series. Points above the diagonal are over-predicted.",
            partial(plot_predicted, unseen[label].tested, unseen[label].predicted, quantity),
        )
        for name, label in (("unseen_paper", model), ("unseen_default", OURS))
        if label in unseen
    }


def settings(searches: Mapping[str, Search]) -> pd.DataFrame:
    """What each search chose, and after how many steps it stopped."""
    return pd.DataFrame(
        {"model": label, "steps": len(each.trials), **each.settings}
        for label, each in searches.items()
    )


def convergence(figure: str, searches: Mapping[str, Search]) -> Plot:
    curves = {label: each.best_so_far for label, each in searches.items()}
    loss = LOSSES[next(iter(searches.values())).loss_name].label
    return Plot(
        f"{figure}: the best candidate so far of each tuner. This loss chose the settings, so it "
        "is no held-out score.",
        partial(plot_convergence, curves, loss),
    )
