"""The table of `smoviz check`: a row for each result, for the terminal or for a spreadsheet."""

import csv
import math
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from ..data.writing import replacing
from ..observed.run import ObservedRun
from ..runs import Settings

VERDICTS = NO_FINDING, OTHER_SETTINGS, WRONG, UNREADABLE = "no finding", "other settings", "wrong", "unreadable"
HEADINGS = ("file", "verdict", "first finding", "step", "slip", "W", "missing (%)", "details")


class Row(NamedTuple):
    file: str
    verdict: str
    finding: str = ""
    step: str = ""
    slip: str = ""
    W: str = ""
    missing: str = ""
    details: str = ""  # the finding's sentences and the remarks, or why the file can't be read


def row_of(file: Path, run: ObservedRun, stated: Settings) -> Row:
    missing = "" if math.isnan(run.shortfall) else f"{round(100 * run.shortfall, 3) + 0.0:.3f}"  # −0 is 0
    row = Row(str(file), NO_FINDING, W=f"{run.final.objective:.6g}", missing=missing, details=" ".join(run.remarks))
    if not run.findings:
        # It may be right for another C or kernel, and then its W can't be compared with the others.
        return row if run.settings == stated else row._replace(verdict=OTHER_SETTINGS)
    first = run.findings[0]
    return row._replace(
        verdict=WRONG,
        finding=first.title,
        step="" if run.log.is_result else str(first.step),
        slip="" if first.slip is None else first.slip.name,
        details=" ".join(first.sentences + run.remarks),
    )


def as_text(rows: list[Row]) -> str:
    """The details are too long for a terminal, except the cause that takes the place of an unreadable file's marks."""
    table = [Row(*HEADINGS), *(row._replace(file=_printable(row.file)) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = []
    for row in table:
        cells = [cell.ljust(width) for cell, width in zip(row[:-1], widths, strict=False)]
        if row.verdict == UNREADABLE:
            cells[2:] = [_printable(row.details)]
        lines.append("  ".join(cells).rstrip())
    counts = Counter(row.verdict for row in rows)
    totals = ", ".join(f"{verdict}: {counts[verdict]}" for verdict in VERDICTS if counts[verdict])
    return "\n".join([*lines, "", f"{totals.capitalize()}."])


def _printable(text: str) -> str:
    """A file's name or content must not break the row, or give the terminal orders."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def save(rows: list[Row], path: Path) -> None:
    from ..data.files import spreadsheet_safe

    # Without a byte-order mark Excel doesn't take the file for UTF-8.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(HEADINGS)
        sheet.writerows(map(spreadsheet_safe, row) for row in rows)


def is_saved_table(path: Path) -> bool:
    """The table of an earlier marking may lie among the results."""
    start = ",".join(HEADINGS).encode("utf-8-sig")
    try:
        with path.open("rb") as file:
            return file.read(len(start)) == start
    except OSError:  # it will get a row that says why
        return False
