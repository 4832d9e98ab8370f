"""Fit the default model of a member: its law's constants, then what the law still misses."""

from collections.abc import Mapping

import numpy as np

from shearwise.members import Columns, FloatArray, Member
from shearwise.models.default.fit_constants import fit_constants
from shearwise.models.default.fit_departure import ProcessPrior, fit_departure
from shearwise.models.default.limit_slopes import limit_slopes
from shearwise.models.default.predictor import DefaultPredictor
from shearwise.models.default.scatter import Scatter
from shearwise.models.default.series_noise import Series, SeriesNoise
from shearwise.models.features import features
from shearwise.models.laws.law import Constants, Prior
from shearwise.models.mechanics import law_of

PROCESS = ProcessPrior(centres=48, height=(0.08, 0.5), length=(2.0, 0.5))


def fit_member(member: Member, columns: Columns, y: FloatArray, series: Series) -> DefaultPredictor:
    law, completed = law_of(member), member.complete(columns)
    base, seen, log_tests = completed.base, features(member, completed), np.log(1000 * y)
    constants, noise = _fit_law(member, base, log_tests, series, law.priors)

    mechanical = np.log(law.strength(base, constants, 1.0))
    concrete_share = (np.log(law.strength(base, constants, np.exp(0.01))) - mechanical) / 0.01
    limits = law.slopes(constants)
    read = {name: seen[name] for name in limits}
    fit = fit_departure(read, log_tests - mechanical, concrete_share, noise, PROCESS)

    scatter = Scatter.fit(log_tests - mechanical, law.regime_shares(base), seen, law.drift)
    return DefaultPredictor(member, constants, limit_slopes(fit, limits), scatter)


def _fit_law(
    member: Member,
    base: Columns,
    log_tests: FloatArray,
    series: Series,
    priors: Mapping[str, Prior],
) -> tuple[dict[str, float], SeriesNoise]:
    values, doubts = np.array([(prior.value, prior.doubt) for prior in priors.values()]).T

    def log_strength(shifts: FloatArray) -> FloatArray:
        trials = (values * np.exp(doubts * shifts)).T[:, :, np.newaxis]
        constants: Constants = dict(zip(priors, trials, strict=True))
        return np.log(law_of(member).strength(base, constants, 1.0))

    fit = fit_constants(log_strength, len(priors), log_tests, series)
    fitted = values * np.exp(doubts * fit.shifts)
    return dict(zip(priors, fitted.tolist(), strict=True)), fit.noise
