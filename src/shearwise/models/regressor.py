"""The scikit-learn contract, kept once for every learner, equation and formula."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from shearwise.errors import InputError
from shearwise.members import QUANTITIES, Columns, FloatArray, IntArray, Member, get_member
from shearwise.models.domain import Domain, measures
from shearwise.models.model import Model
from shearwise.models.predictor import Predictor
from shearwise.safety.calibration import Calibration
from shearwise.safety.folds import series_codes, series_folds

CALIBRATION_FOLDS = 10
_NOT_INPUTS = ("series",)

Table = pd.DataFrame | ArrayLike


class ShearRegressor(RegressorMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """A subclass stores `member` and its settings in `__init__`, and implements `_learn`.

    With a member, X is a DataFrame whose input columns are picked by name, and y is in kN.
    Without one, every column of X is an input.
    """

    member: str | None

    @abstractmethod
    def _learn(self, columns: Columns, y: FloatArray, groups: IntArray | None) -> Predictor:
        """Fit on checked inputs. `groups` numbers the series from 0."""

    @property
    def _member(self) -> Member | None:
        return None if self.member is None else get_member(self.member)

    def fit(self, X: Table, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """`groups` are the test series; by default, the `series` column of X if it has one."""
        if groups is None and isinstance(X, pd.DataFrame) and "series" in X:
            groups = X["series"].to_numpy()
        if self._member is None:
            matrix, target = validate_data(self, _inputs_only(X), y, dtype=float, y_numeric=True)
            names = getattr(self, "feature_names_in_", [f"x{i}" for i in range(matrix.shape[1])])
            columns: Columns = dict(zip(names, matrix.T, strict=True))
        else:
            columns = self._member_columns(self._member, X)
            target = _strengths(y, len(next(iter(columns.values()))))
        return self.fit_columns(columns, np.asarray(target, float), groups)

    def fit_columns(self, columns: Columns, y: FloatArray, groups: ArrayLike | None = None) -> Self:
        """`fit` for inputs that are already checked, as a Dataset's are."""
        codes = None if groups is None else series_codes(groups, len(y))
        self.inputs_ = tuple(columns)
        self.predictor_ = self._learn(columns, y, codes)
        self._training = (columns, y, codes)
        self._model: Model | None = None
        return self

    def predict(self, X: Table) -> FloatArray:
        """The expected test result."""
        columns = self._columns(X)
        return self.predictor_.estimate(columns)

    def predict_lower(self, X: Table) -> FloatArray:
        """The strength that 95 % of members from a new series exceed."""
        return self.to_model().evaluate(self._columns(X)).lower

    def to_model(self, name: str = "", provenance: Mapping[str, Any] | None = None) -> Model:
        """The fit with its bounds. The first call refits by series, to see held-out errors."""
        check_is_fitted(self)
        if self._model is None:
            self._model = self._calibrated()
        parts = vars(self._model) | {"name": name or self._model.name}
        return Model(**parts | {"provenance": {**self._model.provenance, **(provenance or {})}})

    def _calibrated(self) -> Model:
        columns, y, groups = self._training
        error_unit = None if (y > 0).all() else float(y.std()) or 1.0
        estimates, spreads = self._held_out()
        known = np.isfinite(estimates)
        if error_unit is None:
            # A learner on raw kilonewtons can predict below zero, which has no ratio.
            errors = np.log(y / np.maximum(estimates, 0.05 * y))
        else:
            errors = (y - estimates) / error_unit
        series = series_codes(groups, len(y))
        return Model(
            name=type(self).__name__,
            member=self._member,
            inputs=self.inputs_,
            predictor=self.predictor_,
            calibration=Calibration.from_errors(errors[known], series[known], spreads[known]),
            domain=Domain.of(self._member, columns),
            error_unit=error_unit,
            provenance={
                "tests": len(y),
                "series": None if groups is None else int(series.max()) + 1,
            },
        )

    def _held_out(self) -> tuple[FloatArray, FloatArray]:
        """Each training test's estimate and spread, from a fit that did not see its series."""
        columns, y, groups = self._training
        estimates, spreads = np.empty(len(y)), np.empty(len(y))
        for train, test in series_folds(groups, len(y), CALIBRATION_FOLDS):
            seen, unseen = take_rows(columns, train), take_rows(columns, test)
            refit = clone(self).fit_columns(
                seen, y[train], None if groups is None else groups[train]
            )
            estimates[test], spread = refit.predictor_.estimate_with_spread(unseen)
            if spread is None:
                spread = Domain.of(self._member, seen).spread(measures(self._member, unseen))
            spreads[test] = spread
        return estimates, spreads

    def _columns(self, X: Table) -> Columns:
        check_is_fitted(self)
        if self._member is not None:
            return self._member_columns(self._member, X)
        if isinstance(X, pd.DataFrame) and set(self.inputs_) <= set(X.columns):
            X = X[list(self.inputs_)]
            if not hasattr(self, "n_features_in_"):  # fitted by fit_columns
                return {name: X[name].to_numpy(dtype=float) for name in self.inputs_}
        matrix = validate_data(self, _inputs_only(X), dtype=float, reset=False)
        return dict(zip(self.inputs_, matrix.T, strict=True))

    @staticmethod
    def _member_columns(member: Member, X: Table) -> Columns:
        if not isinstance(X, pd.DataFrame):
            names = ", ".join(QUANTITIES[name].column for name in member.required)
            raise InputError(f"A {member.name} model takes a DataFrame with the columns {names}.")
        columns = member.columns_from(X)
        member.check(columns)
        return {name: v for name, v in columns.items() if not (v.size and np.isnan(v).all())}


def take_rows(columns: Columns, rows: IntArray) -> Columns:
    return {name: values[rows] for name, values in columns.items()}


def _inputs_only(X: Table) -> Table:
    return X.drop(columns=list(_NOT_INPUTS), errors="ignore") if isinstance(X, pd.DataFrame) else X


def _strengths(y: ArrayLike, tests: int) -> FloatArray:
    strengths = np.asarray(column_or_1d(y), float)
    if len(strengths) != tests:
        raise InputError(f"There are {len(strengths)} strengths for {tests} tests.", "v_test")
    quantity = QUANTITIES["v_test"]
    impossible = np.flatnonzero(~quantity.is_possible(strengths))
    if impossible.size:
        row = int(impossible[0])
        raise InputError(f"Row {row + 1}: {quantity.why_impossible(strengths[row])}", "v_test")
    return strengths
