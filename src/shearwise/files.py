"""Writing files so that a failure never leaves half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from shearwise.errors import InputError


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`, which replaces it only if the block succeeds."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"{path} is not a regular file. Give the name of a file to write.")
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".{target.stem}-{os.urandom(4).hex()}{target.suffix}")
    try:
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: str | Path, text: str) -> None:
    with atomic_path(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def refuse_overwriting(out: str | Path, *inputs: object) -> None:
    """Refuse an output path that is one of the input files, under any name."""
    files = [Path(each) for each in inputs if isinstance(each, str | Path)]
    if Path(out).exists() and any(file.exists() and file.samefile(out) for file in files):
        raise InputError(f"{out} is an input of this command. Choose another name for the output.")
