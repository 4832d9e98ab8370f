"""Which model answers for a member: the shipped one, a saved file, or a fitted estimator."""

from pathlib import Path
from typing import Protocol

from shearwise.errors import InputError
from shearwise.members import Member
from shearwise.models.model import Model
from shearwise.models.saving import load_model
from shearwise.models.shipped.load import shipped_model


class Fitted(Protocol):
    def to_model(self) -> Model: ...


ModelChoice = Model | Fitted | str | Path | None


def model_for(member: Member, choice: ModelChoice = None) -> Model:
    if choice is None:
        return shipped_model(member.name)
    if isinstance(choice, str | Path):
        choice = load_model(choice)
    model = choice if isinstance(choice, Model) else choice.to_model()
    if model.member is not member:
        fitted_for = f"a {model.member.name}" if model.member else "a table without a member"
        message = f"The model {model.name} was fitted for {fitted_for}, not for a {member.name}."
        raise InputError(message, "model")
    return model
