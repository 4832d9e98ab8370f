"""Saved models: versioned JSON, which proves on opening that it still predicts the same."""

import json
from pathlib import Path

import numpy as np

from shearwise.errors import InputError
from shearwise.files import write_text
from shearwise.members import Columns, get_member
from shearwise.models.domain import Domain
from shearwise.models.model import Model
from shearwise.models.predictor import Saved, dump_predictor, load_predictor
from shearwise.results import plain
from shearwise.safety.calibration import Calibration
from shearwise.version import __version__

FORMAT = "shearwise-model"
FORMAT_VERSION = 1
_REFERENCE_MEMBERS = 8
_REFERENCE_TOLERANCE = 1e-7


def save_model(model: Model, path: str | Path) -> None:
    reference = _reference_members(model)
    saved = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "saved_by": __version__,
        "name": model.name,
        "member": model.member and model.member.name,
        "inputs": model.inputs,
        "provenance": model.provenance,
        "calibration": model.calibration.to_dict(),
        "error_unit": model.error_unit,
        "domain": model.domain.to_dict(),
        "reference": {"inputs": reference, "outputs": _outputs(model, reference)},
        "predictor": dump_predictor(model.predictor),
    }
    write_text(path, json.dumps(plain(saved), allow_nan=False, separators=(",", ":")) + "\n")


def load_model(path: str | Path) -> Model:
    try:
        saved = json.loads(Path(path).read_bytes())
        if saved["format"] != FORMAT:
            raise ValueError("it is in another format")
        if saved["format_version"] > FORMAT_VERSION:
            raise InputError(f"{path} was saved by a later Shearwise. Upgrade to open it.")
        model = _build(saved)
        reference = {name: np.array(v, float) for name, v in saved["reference"]["inputs"].items()}
        expected = np.array(saved["reference"]["outputs"], float)
        same = np.allclose(
            _outputs(model, reference), expected, _REFERENCE_TOLERANCE, atol=0, equal_nan=True
        )
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot open the model {path}: {error.strerror}.") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        message = f"{path} is not a Shearwise model, or is damaged ({error!r}). Fit it again."
        raise InputError(message) from error
    if not same:
        raise InputError(
            f"{path} no longer gives the predictions that were stored with it, so it has been "
            "changed or damaged. Restore the file, or fit the model again."
        )
    return model


def _build(saved: Saved) -> Model:
    return Model(
        name=str(saved["name"]),
        member=get_member(saved["member"]) if saved["member"] else None,
        inputs=tuple(saved["inputs"]),
        predictor=load_predictor(saved["predictor"]),
        calibration=Calibration.from_dict(saved["calibration"]),
        domain=Domain.from_dict(saved["domain"]),
        error_unit=saved["error_unit"],
        provenance=dict(saved["provenance"]),
    )


def _reference_members(model: Model) -> Columns:
    """Made-up members around the typical one, so that no test is stored."""
    random = np.random.default_rng(0)
    return {
        name: value * random.uniform(0.7, 1.3, _REFERENCE_MEMBERS)
        for name, value in model.typical.items()
    }


def _outputs(model: Model, columns: Columns) -> list[list[float]]:
    prediction = model.evaluate(columns)
    return [prediction.estimate.tolist(), prediction.lower.tolist()]
