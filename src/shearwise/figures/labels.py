"""Labels that fit beside a figure, however long the user's column names are."""

from shearwise.figures.style import literal


def shortened(text: str, most: int = 30) -> str:
    """As `literal`, less the middle of a long text: its end often holds a unit or a value."""
    tail = most // 3
    return literal(text if len(text) <= most else f"{text[: most - tail - 1]}…{text[-tail:]}")
