"""One member's strength by each equation, against the learned values."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from shearwise.figures.style import BLUE, GREEN, ORANGE, RED, styled


def plot_capacities(
    bars: Mapping[str, tuple[float | None, float | None]],
    lines: Mapping[str, float | None],
    unit: str,
    unit_size: float,
    ax: Axes | None = None,
) -> Axes:
    """`bars` holds each equation's nominal and design value; all forces are over `unit_size`."""
    ax = styled(ax, width=7, height=1.6 + 0.24 * len(bars))
    nominal, design = np.array(list(bars.values()), dtype=float).T / unit_size
    ax.barh(list(bars), nominal, color=BLUE, alpha=0.35, label="nominal")
    ax.barh(list(bars), design, height=0.4, color=BLUE, label="design")
    looks = zip((GREEN, ORANGE, RED), ("-", "--", ":"), strict=True)
    for (label, value), (colour, dashes) in zip(lines.items(), looks, strict=True):
        if value is not None:
            ax.axvline(value / unit_size, color=colour, linestyle=dashes, label=label)
    ax.invert_yaxis()
    ax.set_xlabel(f"Shear strength ({unit})")
    ax.legend(loc="lower center", bbox_to_anchor=(0.4, 1), ncols=3, frameon=False, fontsize=8)
    return ax
