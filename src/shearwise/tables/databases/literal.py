"""Read a table that was published as a Python list, without running the file."""

import ast
from pathlib import Path


def read_literal(path: Path) -> list[tuple[object, ...]]:
    """The rows of the file's `DB = [...]`. Raises SyntaxError or ValueError if there is none."""
    for statement in ast.parse(path.read_bytes()).body:
        match statement:
            case ast.Assign(targets=[ast.Name(id="DB")], value=ast.List() as rows):
                return list(ast.literal_eval(rows))
    raise ValueError("the file has no list named DB")
