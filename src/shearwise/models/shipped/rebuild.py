"""Refit the shipped models on their pools: `python -m shearwise.models.shipped.rebuild`."""

from dataclasses import replace

from shearwise.members import MEMBERS
from shearwise.models.default.regressor import DefaultRegressor
from shearwise.models.model import Model
from shearwise.models.saving import save_model
from shearwise.models.shipped.fibre_beam import fibre_beam_model
from shearwise.models.shipped.load import shipped_model, shipped_path
from shearwise.tables.databases.catalog import pool_for
from shearwise.tables.databases.load import load_dataset


def build(member: str) -> Model:
    """Fit a member's model. That of fibre beams builds on the shipped model of plain beams."""
    pool = pool_for(member)
    tests = load_dataset(pool.name)
    assert tests.groups is not None
    if member == "sfrc-beam":
        model = fibre_beam_model(shipped_model("beam"), tests.columns, tests.y, tests.groups)
    else:
        regressor = DefaultRegressor(member).fit_columns(tests.columns, tests.y, tests.groups)
        model = regressor.to_model()
    provenance = {"data": pool.name, "sources": list(pool.sources), **model.provenance}
    return replace(model, name="default", provenance=provenance)


def rebuild() -> None:
    for member in MEMBERS:
        save_model(build(member), shipped_path(member))
        print(f"Wrote {shipped_path(member)}")


if __name__ == "__main__":
    rebuild()
