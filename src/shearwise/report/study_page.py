"""Findings and sections as one HTML page that needs no other file."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from shearwise.report.environment import render_template
from shearwise.workflows.study.sections import Section, WrittenFigure


def render_page(
    *,
    title: str,
    subtitle: str,
    cautions: Sequence[str],
    findings: Mapping[str, Sequence[str]],
    sections: Sequence[Section],
    files: Path,
    record: Mapping[str, str],
) -> str:
    """`files` is where the sections were written. `record` ends the page: versions and the like."""
    return render_template(
        "study.html",
        title=title,
        subtitle=subtitle,
        cautions=cautions,
        findings=findings,
        sections=[s for s in sections if s.skipped or s.remarks or s.tables or s.figures],
        record=record,
        embedded=partial(_embedded, files),
    )


def _embedded(files: Path, figure: WrittenFigure) -> str:
    """The smaller of the two files. Inside an img element, an SVG can run nothing."""
    images = {"svg+xml": files / figure.svg, "png": files / figure.png}
    kind = min(images, key=lambda each: images[each].stat().st_size)
    return f"data:image/{kind};base64,{b64encode(images[kind].read_bytes()).decode()}"
