"""The rows of a table's body that aren't points: comments, units, a repeated header, totals, footnotes."""

import re

import numpy as np

from .table import Column
from .words import SUMMARY


def find_asides(body: np.ndarray, columns: list[Column]) -> np.ndarray:
    """A mask of those rows. A point with gaps or a typing slip is not among them: it is counted or reported."""
    numeric = [column for column in columns if column.is_numeric]
    n_numbers, n_misplaced = np.zeros((2, len(body)), dtype=int)
    for column in numeric:
        n_numbers += ~np.isnan(column.numbers)
        n_misplaced += column.is_text

    is_aside = np.zeros(len(body), dtype=bool)
    for row in np.flatnonzero((n_numbers == 0) | (n_misplaced > 0)):
        misplaced = [
            cell.strip() for cell, c in zip(body[row], columns, strict=True) if c.is_numeric and c.is_text[row]
        ]
        is_aside[row] = (
            not "".join(body[row]).strip()
            or n_misplaced[row] > 2 * n_numbers[row]
            or (bool(misplaced) and body[row, 0].startswith(("#", "%")))
            or any(map(SUMMARY.fullmatch, misplaced))
        )

    for row in np.flatnonzero(~is_aside)[:0:-1][:20]:
        is_footnote = n_numbers[row] == 0 and np.sum(body[row] != "") == 1 and _is_sentence(body[row])
        if not (is_footnote or _is_named_summary(body, row) or _adds_up(numeric, ~is_aside, row)):
            break
        is_aside[row] = True
    return is_aside


def _is_sentence(cells: np.ndarray) -> bool:
    return re.search(r"\w[ :：]", "".join(cells)) is not None


def _is_named_summary(body: np.ndarray, row: int) -> bool:
    """A class may be called Average too, but then other rows have it."""
    return any(SUMMARY.fullmatch(cell.strip()) and cell not in body[:row, k] for k, cell in enumerate(body[row]))


def _adds_up(numeric: list[Column], is_point: np.ndarray, row: int) -> bool:
    """Whether a row holds the sums of those above it, which small tables can do by chance."""
    pairs = [(c.numbers[row], c.numbers[:row][is_point[:row]]) for c in numeric if not c.is_missing[row]]
    with np.errstate(all="ignore"):
        return (
            row >= 10
            and sum(abs(total) > 2 * np.nanmax(np.abs(above), initial=0) for total, above in pairs) >= 1
            and all(np.isclose(total, np.nansum(above), rtol=1e-3, atol=0) for total, above in pairs)
        )
