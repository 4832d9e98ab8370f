"""What the user can say about a table that the table does not say itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypedDict


class ReadingKeywords(TypedDict, total=False):
    """The keywords of every function that reads a table."""

    columns: Mapping[str, str]
    column_units: Mapping[str, str]
    sheet: str | None
    encoding: str | None
    decimal: str | None


@dataclass(frozen=True)
class ReadingOptions:
    columns: Mapping[str, str] = field(default_factory=dict)
    """Quantity -> its header, or `@C` for a column's letter, or "" to leave it out."""
    column_units: Mapping[str, str] = field(default_factory=dict)
    """Quantity, header or dimension ("length") -> unit."""
    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None
