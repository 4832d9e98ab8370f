"""The size of formulas against their error, and models side by side at equal safety."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from shearwise.figures.style import BLUE, GREY, ORANGE, RED, literal, styled

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_front(
    constants: Sequence[int],
    fit_cov: Sequence[float],
    held_out_cov: Sequence[float],
    chosen: int,
    reference: tuple[str, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """`chosen` is a position in the front, and `reference` an equation's name and CoV."""
    ax = styled(ax)
    ax.plot(constants, held_out_cov, "o-", color=BLUE, label="Held out")
    ax.plot(constants, fit_cov, "s--", color=GREY, markersize=4, label="Fitted")
    point = constants[chosen], held_out_cov[chosen]
    ax.plot(*point, "o", color=RED, markersize=13, fillstyle="none", label="Chosen")
    if reference:
        ax.axhline(reference[1], color=ORANGE, label=f"Closest code: {literal(reference[0])}")
    ax.set(xlabel="Fitted constants", ylabel="CoV of test / formula", xticks=constants)
    ax.set_ylim(bottom=0)
    ax.legend(frameon=False, fontsize=9)
    return ax


def plot_usable(
    names: Sequence[str], lower: Sequence[float], design: Sequence[float], ax: Axes | None = None
) -> Axes:
    """The share of the tested strength that each model's bounds leave to the designer."""
    ax = styled(ax, height=1.3 + 0.3 * len(names))
    rows = range(len(names))
    ax.barh(rows, [100 * share for share in lower], color=GREY, alpha=0.4, label="5 % fractile")
    bars = ax.barh(rows, [100 * share for share in design], color=BLUE, label="Design value")
    ax.bar_label(bars, fmt="%.0f", padding=2, fontsize=8)
    ax.set_yticks(rows, [literal(n if len(n) <= 30 else f"{n[:29]}…") for n in names])
    ax.set(xlabel="Usable share of the tested strength (%)", xlim=(0, 100))
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.legend(frameon=False, fontsize=9, ncols=2, loc="lower left", bbox_to_anchor=(0, 1))
    return ax
