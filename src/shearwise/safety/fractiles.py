"""Fractiles from a finite sample, without SciPy: `assess` must start at once."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from shearwise.errors import InputError


def normal_tail(standard_deviations: float) -> float:
    """The probability that a normal variable lies this far below its mean, or further."""
    return 0.5 * math.erfc(standard_deviations / math.sqrt(2))


@lru_cache(maxsize=256)
def fractile_factor(tail: float, samples: int) -> float:
    """How many sample standard deviations below the mean a new value falls with chance `tail`.

    This is k_n of EN 1990 Annex D for unknown variance: Student's t times sqrt(1 + 1/n).
    """
    freedom = samples - 1
    low, high = 0.0, math.pi / 2
    for _ in range(55):
        angle = (low + high) / 2
        if (1 - _student_central_share(angle, freedom)) / 2 > tail:
            low = angle
        else:
            high = angle
    return math.sqrt(freedom) * math.tan(low) * math.sqrt(1 + 1 / samples)


def _student_central_share(angle: float, freedom: int) -> float:
    """P(|t| < sqrt(freedom) tan(angle)), by the finite series for whole degrees of freedom."""
    if freedom == 1:
        return 2 * angle / math.pi
    sine, cosine = math.sin(angle), math.cos(angle)
    odd = freedom % 2
    steps = np.arange(1 + odd, freedom - 1, 2)
    series = 1 + float(np.cumprod(cosine**2 * steps / (steps + 1)).sum())
    return 2 * (angle + sine * cosine * series) / math.pi if odd else sine * series


def scores_needed(level: float) -> int:
    """The fewest scores that can support a distribution-free bound: 19 for 95 %."""
    return math.ceil(round(level / (1 - level), 9))


def distribution_free_bound(scores: ArrayLike, level: float = 0.95) -> float:
    """The score that a new, exchangeable one exceeds with a chance of at least `level`."""
    if not 0 < level < 1:
        raise InputError(f"level is {level:g}. Give a share between 0 and 1.", field="level")
    ordered = np.sort(np.asarray(scores, dtype=float), axis=None)
    rank = math.floor(round((len(ordered) + 1) * (1 - level), 9))
    if rank < 1:
        raise InputError(
            f"A distribution-free {100 * level:g} % bound needs at least {scores_needed(level)} "
            f"scores, and there are {len(ordered)}. Add tests or lower the level.",
            field="level",
        )
    return float(ordered[rank - 1])
