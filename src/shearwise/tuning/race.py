"""Score candidates fold by fold, and stop spending on those that fall behind."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from shearwise.evaluation.fitting import why_failed
from shearwise.evaluation.parallel import Workers
from shearwise.members import FloatArray
from shearwise.tuning.journal import Journal
from shearwise.tuning.objective import TREES, Fit, Objective
from shearwise.tuning.space import Settings

# Candidates are judged after one fold and after three. Each time, about this share goes on.
_JUDGED_AFTER = (1, 3)
_SHARE_KEPT = 1 / 3
_TREES_PAST_BEST = 3


class OutOfTimeError(Exception):
    """The time budget ran out in the middle of a batch."""


@dataclass(frozen=True)
class Trial:
    """One candidate. The loss of a dropped one is estimated from the `folds` it was scored on."""

    settings: Settings
    loss: float
    folds: int
    complete: bool
    failure: str | None = None


@dataclass(eq=False)
class _Runner:
    settings: Settings
    stages: int
    errors: dict[int, FloatArray] = field(default_factory=dict)
    failure: str | None = None

    def curve(self, folds: Sequence[int]) -> FloatArray:
        """The error over these folds at each tree count that is still in play."""
        curve: FloatArray = np.sum([self.errors[fold][: self.stages] for fold in folds], axis=0)
        return curve

    def standing(self, folds: Sequence[int]) -> float:
        return math.inf if self.failure else float(self.curve(folds).min())


@dataclass
class Race:
    """Scores batches of candidates. Decisions wait for a whole round, never for the first done."""

    objective: Objective
    journal: Journal
    workers: Workers
    prune: bool
    deadline: float
    _order: list[int] = field(init=False)
    _leader: _Runner | None = None
    _standings: dict[int, list[float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._order = list(range(len(self.objective.folds)))

    def run(self, candidates: Sequence[Settings]) -> Iterator[list[Trial]]:
        """Yield the trials of a batch. Raises `OutOfTimeError` only once there is a leader."""
        waiting = list(candidates)
        while waiting and self._leader is None:  # the others need someone to be compared with
            yield self._heat([waiting.pop(0)])
        if waiting:
            yield self._heat(waiting)

    def _heat(self, candidates: Sequence[Settings]) -> list[Trial]:
        runners = [_Runner(settings, self._stages_for(settings)) for settings in candidates]
        running = runners
        for count in _JUDGED_AFTER:
            if self.prune and self._leader and count < len(self._order):
                self._score(running, self._order[:count])
                running = self._still_in(running, self._order[:count], self._leader)
        self._score(running, self._order)
        for runner in running:
            self._challenge(runner)
        return [self._trial(runner) for runner in runners]

    def _score(self, runners: Sequence[_Runner], folds: Sequence[int]) -> None:
        wanted = [
            (runner, Fit(runner.settings, fold, runner.stages))
            for runner in runners
            for fold in folds
            if fold not in runner.errors
        ]
        new = list({fit.key: fit for _, fit in wanted if fit.key not in self.journal}.values())
        failures = {}
        outcomes = self.workers.map(
            partial(_attempt, self.objective), new, threads=self.objective.releases_gil
        )
        for fit in new:
            if self._leader and time.monotonic() > self.deadline:
                raise OutOfTimeError
            outcome = next(outcomes)
            if isinstance(outcome, str):
                failures[fit.key] = outcome
            else:
                self.journal.record(fit.key, outcome)
        next(outcomes, None)  # lets the pool finish in good order
        for runner, fit in wanted:
            if fit.key in failures:
                runner.failure = failures[fit.key]
            else:
                runner.errors[fit.fold] = self.journal[fit.key]

    def _still_in(
        self, runners: Sequence[_Runner], folds: Sequence[int], leader: _Runner
    ) -> list[_Runner]:
        runners = [runner for runner in runners if not runner.failure]
        seen = self._standings.setdefault(len(folds), [leader.standing(folds)])
        seen.extend(runner.standing(folds) for runner in runners)
        bar = max(float(np.quantile(seen, _SHARE_KEPT)), leader.standing(folds))
        kept = [runner for runner in runners if runner.standing(folds) <= bar]
        if len(folds) > 1 and self.objective.tree_counts:
            for runner in kept:
                enough = self._stages_well_past(self._best_count(runner, folds))
                runner.stages = min(enough, runner.stages)
        return kept

    def _stages_for(self, settings: Settings) -> int:
        counts = self.objective.tree_counts
        if not (counts and self.prune and self._leader):
            return max(len(counts), 1)
        # Half the learning rate needs about twice the trees. If this limit holds a good candidate
        # back, it becomes the leader with a higher count, and so raises the limit for the next.
        rate = self.objective.learning_rate
        slower = rate(self._leader.settings) / rate(settings)
        return self._stages_well_past(slower * self._best_count(self._leader, self._order))

    def _stages_well_past(self, count: float) -> int:
        """Far beyond the best count, more trees only overfit, so they are not grown."""
        counts = self.objective.tree_counts
        return min(int(np.searchsorted(counts, _TREES_PAST_BEST * count)) + 1, len(counts))

    def _best_count(self, runner: _Runner, folds: Sequence[int]) -> int:
        return self.objective.tree_counts[int(runner.curve(folds).argmin())]

    def _challenge(self, runner: _Runner) -> None:
        if runner.failure:
            return
        if self._leader is None:
            # The folds with most error weigh most in the total, so they say most about a rival.
            self._order.sort(key=lambda fold: -runner.standing([fold]))
            self._leader = runner
        elif runner.standing(self._order) < self._leader.standing(self._order):
            self._leader = runner

    def _trial(self, runner: _Runner) -> Trial:
        folds = list(runner.errors)
        if runner.failure or self._leader is None:
            return Trial(runner.settings, math.inf, len(folds), False, runner.failure)
        settings, error = dict(runner.settings), runner.standing(folds)
        if self.objective.tree_counts:
            settings[TREES] = self._best_count(runner, folds)
        complete = len(folds) == len(self._order)
        if not complete:
            whole, part = self._leader.standing(self._order), self._leader.standing(folds)
            error = whole * max(error / part, 1.001) if part > 0 else whole + error
        return Trial(settings, self.objective.loss.of_mean(error), len(folds), complete)


def _attempt(objective: Objective, fit: Fit) -> list[float] | str:
    try:
        errors = objective.errors(fit)
    except Exception as error:  # one bad corner of the space must not end the search
        return why_failed(error)
    return errors.tolist() if np.isfinite(errors).all() else "Some predictions are not numbers."
