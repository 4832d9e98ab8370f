"""The largest table that is read."""

from shearwise.errors import InputError

MAX_ROWS = 5_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 50_000_000
MAX_BYTES = 1_000_000_000


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table with too many rows, columns or cells."""
    for count, limit, things, fix in (
        (rows, MAX_ROWS, "rows", "Split it into several files."),
        (columns, MAX_COLUMNS, "columns", "Delete the columns that are not needed."),
        (rows * columns, MAX_CELLS, "cells", "Split it, or delete unneeded columns."),
    ):
        if count > limit:
            raise InputError(f"The table has more than the limit of {limit:,} {things}. {fix}")


def check_bytes(size: int) -> None:
    """Refuse a file whose unpacked size is too large."""
    if size > MAX_BYTES:
        raise InputError(
            f"The file holds {size / 1e6:,.0f} MB when unpacked, more than the limit of "
            f"{MAX_BYTES / 1e6:,.0f} MB. Split it into several files."
        )
