"""The steps as CSV: a row a step, with every number needed to check it by hand."""

import csv
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..data.files import spreadsheet_safe
from ..explain.table import COLUMNS, step_row
from .options import Options
from .progress import progress
from .subject import Subject


def write(subject: Subject, options: Options, path: Path) -> None:
    subject.finish()
    whose = ["machine"] if subject.model else ["rule"] if subject.names else []
    # Without a byte-order mark Excel doesn't take the file for UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow([*whose, "step", *COLUMNS])
        rows = progress(_rows(subject), "Writing", "steps", sum(map(len, subject.traces)))
        sheet.writerows(map(_cell, row) for row in rows)


def _rows(subject: Subject) -> Iterator[list[Any]]:
    for k, run in enumerate(subject.traces):
        for step in run:
            cells = dict(zip(COLUMNS, step_row(step), strict=True))
            if subject.model:  # a machine numbers only its own points
                cells["i"], cells["j"] = subject.model.rows[k][[step.i, step.j]].tolist()
            yield [*subject.names[k : k + 1], step.index, *cells.values()]


def _cell(value: Any) -> Any:
    if isinstance(value, float) and math.isfinite(value):
        return float(value) + 0.0  # so that −0 is 0
    return value if isinstance(value, int) else spreadsheet_safe(str(value))  # Excel would run -inf
