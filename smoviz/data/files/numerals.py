"""Numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, $12, 45%, −3."""

import math
import re
from collections.abc import Iterable

import numpy as np

_DECORATION = re.compile(r"[$€£¥￥]|(?<=\d)[ '’\xa0\u202f\u2009](?=\d{3}(?!\d))")
_LOOKALIKES = str.maketrans("−－．％", "--.%")
_SPELLINGS = {
    mark: re.compile(rf"[+-]?(?=[{mark}]?\d)([1-9]\d{{0,2}}([{group}]\d{{3}})+|\d*)([{mark}]\d*)?([eE][+-]?\d+)?")
    for mark, group in (".,", ",.")
}


def to_number(cell: str, mark: str = ".") -> float:
    """The cell's value, or NaN. The decimal `mark` settles cells such as 1,234 that can be read in two ways."""
    if "_" not in cell and (mark == "." or "." not in cell):  # float() would take 1_0 for ten
        try:
            return float(cell.replace(mark, "."))
        except ValueError:
            pass
    readings = _readings(cell)
    return readings.get(mark, next(iter(readings.values()), math.nan))


def plain_numbers(cells: np.ndarray) -> np.ndarray | None:
    """The values of a column of nothing but numbers with decimal points: the usual case, done in one go."""
    try:
        numbers = cells.astype(float)
    except ValueError:
        return None
    return None if "_" in "".join(cells) else numbers


def is_number(cell: str) -> bool:
    return math.isfinite(to_number(cell))


def evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark, if some cells can be read with only one of the two, and most of those agree."""
    votes = [mark for readings in map(_readings, cells) if len(readings) == 1 for mark in readings]
    return max(".,", key=votes.count) if votes else None


def is_ambiguous(cell: str) -> bool:
    return len(set(_readings(cell).values())) > 1


def _readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes sense of it."""
    text = _DECORATION.sub("", cell).translate(_LOOKALIKES).strip()
    divisor = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").rstrip()
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    return {
        mark: float(text.replace(group, "").replace(mark, ".")) / divisor
        for mark, group in (".,", ",.")
        if _SPELLINGS[mark].fullmatch(text)
    }
