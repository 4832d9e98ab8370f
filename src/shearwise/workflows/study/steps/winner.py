"""The winner, fitted on all the tests and saved with its bounds."""

from shearwise.models.saving import save_model
from shearwise.workflows.fit import fit
from shearwise.workflows.study.context import Context
from shearwise.workflows.study.sections import Outcome, Table
from shearwise.workflows.study.steps.contest import regressor_for

MODEL = "model.json"


def save_winner(context: Context) -> Outcome:
    """A tuned winner searches again in each refit, so its bounds owe nothing to its tuning."""
    name = context.needs("rank")["winner"]
    fitted = fit(
        context.dataset,
        regressor_for(context, name),
        seed=context.settings.seed,
        workers=context.workers,
        progress=context.progress,
        name=name,
    )
    save_model(fitted.model, context.files / MODEL)
    table = fitted.to_frame().drop(columns="path").dropna(axis="columns")
    use = "shearwise assess --model" if context.dataset.member else "shearwise.load_model"
    return Outcome(
        remarks=[
            f"{MODEL} holds {name}, fitted on all the tests, for {use}. Its bounds "
            f"come from refits that are scored on {context.unseen}.",
            *fitted.notes,
        ],
        tables=[Table("model", "The saved model's errors in those refits.", table, table)],
    )
