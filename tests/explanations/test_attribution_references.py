"""The same numbers as shap and DALEX, on the same background."""

import numpy as np
import pandas as pd
import pytest

from shearwise.explanations.explainer import Explainer
from shearwise.models.registry import make_model
from shearwise.tables.simulate import simulate

shap, dalex = pytest.importorskip("shap"), pytest.importorskip("dalex")

NAMES = {"b_mm": "b", "d_mm": "d", "a_mm": "a", "rho_pct": "rho", "fc_mpa": "fc", "dg_mm": "dg"}
SETTINGS = {"default": {}, "stack-3": {"n_estimators": 15}, "xgboost": {"n_estimators": 60}}


@pytest.fixture(scope="module")
def beams():
    tests = simulate("beam", tests=120, series=20)
    return tests.assign(dg_mm=np.resize([10.0, 16.0, 20.0], len(tests)))


@pytest.fixture(scope="module", params=SETTINGS)
def case(request, beams):
    inputs = beams[list(NAMES)].astype(float)
    model = make_model(request.param, "beam", **SETTINGS[request.param])
    model.fit(inputs, beams["v_test_kn"], groups=beams["series"])
    return model, inputs[::3].reset_index(drop=True), inputs[1::40].reset_index(drop=True)


def exact_by_shap(predict, background, specimens):
    masker = shap.maskers.Independent(background.to_numpy(), max_samples=len(background))
    explainer = shap.explainers.Exact(
        lambda m: predict(pd.DataFrame(m, columns=list(NAMES))), masker
    )
    return explainer(specimens.to_numpy(), silent=True)


def test_shapley_values_are_those_of_shap(case):
    model, background, specimens = case
    ours = Explainer(model.predictor_, "beam", background, tied=False).attribute(specimens)
    theirs = exact_by_shap(model.predict, background, specimens)
    np.testing.assert_allclose(ours.shapley, theirs.values, rtol=0, atol=1e-6)
    np.testing.assert_allclose(ours.baseline, theirs.base_values, rtol=0, atol=1e-6)
    np.testing.assert_allclose(
        ours.baseline + ours.shapley.sum(axis=1), model.predict(specimens), rtol=0, atol=1e-8
    )


def test_tied_values_are_those_of_shap_on_the_ratio(case):
    model, background, specimens = case

    def by_ratio(frame):
        return frame.assign(a_mm=frame["a_mm"] / frame["d_mm"])

    def predict(frame):
        return model.predict(frame.assign(a_mm=frame["a_mm"] * frame["d_mm"]))

    ours = Explainer(model.predictor_, "beam", background).attribute(specimens)
    theirs = exact_by_shap(predict, by_ratio(background), by_ratio(specimens))
    np.testing.assert_allclose(ours.shapley, theirs.values, rtol=0, atol=1e-6)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("order", [None, ["rho_pct", "a_mm", "dg_mm", "b_mm", "fc_mpa", "d_mm"]])
def test_break_down_is_that_of_dalex(case, order):
    model, background, specimens = case
    reference = dalex.Explainer(model, background, model_type="regression", verbose=False)
    parts = reference.predict_parts(
        specimens[:1], type="break_down", order=order and np.array(order)
    )
    theirs = parts.result.set_index("variable_name")["contribution"]
    explainer = Explainer(model.predictor_, "beam", background, tied=False)
    ours = explainer.attribute(specimens[:1], order=[*map(NAMES.get, order)] if order else "signed")
    np.testing.assert_allclose(ours.break_down[0], theirs[list(NAMES)], rtol=0, atol=1e-6)
    assert ours.baseline == pytest.approx(theirs["intercept"], abs=1e-6)
