"""The inputs for genetic programming, chosen by explanation as in Haghbin et al. (2025)."""

from shearwise.errors import InputError
from shearwise.explanations.explainer import Explainer
from shearwise.explanations.protocol import rank_protocol
from shearwise.expressions.tree import Symbol
from shearwise.formulas.groups import is_informative, stress_of
from shearwise.formulas.sample import Sample
from shearwise.models.registry import make_model

INPUTS, SPECIMENS = 4, 15  # as in the paper
BACKGROUND = 30


def explained_inputs(sample: Sample, seed: int) -> list[str]:
    """Fit the paper's best stack to the stress, and keep the inputs that its protocol ranks first.

    Only inputs that are always positive take part, since the formula will be a product of powers.
    """
    sample = sample.for_searching(seed)
    columns = {
        name: sample.values[name]
        for name in sample.symbols.column_of
        if is_informative(Symbol(name), sample) and sample.values[name].min() > 0
    }
    if not columns:
        raise InputError("Haghbin's method needs an input that varies and is always above zero.")
    if len(columns) <= INPUTS:
        return list(columns)
    stack = make_model("stack-3", framing="paper", random_state=seed)
    stack.fit_columns(columns, stress_of(sample), sample.groups)
    explainer = Explainer(
        stack.predictor_, None, columns, tied=False, background=BACKGROUND, seed=seed
    )
    by_strength = "fc" if "fc" in columns else None
    ranking = rank_protocol(explainer, cluster_by=by_strength, specimens=SPECIMENS)
    return list(ranking.modal_order[:INPUTS])
