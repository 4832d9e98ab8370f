"""What every result offers: a table, a display in notebooks, and a form fit for JSON."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from pathlib import PurePath
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

Progress = Callable[[str, int, int], None]
"""Called by long work with what it is doing, the steps done and the steps in all."""


class Result(ABC):
    @abstractmethod
    def to_frame(self) -> pd.DataFrame:
        """The result's main table."""

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(max_rows=60, na_rep="", float_format="{:.4g}".format)


def plain(value: object) -> object:
    """Dataclasses, arrays and frames as JSON's own types. A number that is not finite is None."""
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if hasattr(value, "itertuples") and hasattr(value, "to_dict"):
        return plain(value.to_dict("records"))
    return str(value) if isinstance(value, PurePath) else value
