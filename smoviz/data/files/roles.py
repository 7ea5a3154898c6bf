"""Which column is the label, and which only number or identify the rows."""

import numpy as np

from ..points import MAX_CLASSES
from .table import SAMPLE_ROWS, Column
from .words import ID_NAME, LABEL_NAME

_SELDOM_LABELS = {"sex", "gender", "性别", "geschlecht"}


def identifiers(columns: list[Column]) -> list[Column]:
    """Row numbers and IDs. They often follow the classes' order, and would then separate them perfectly."""
    unassigned = [c for c in columns if not c.role and not LABEL_NAME.fullmatch(c.name)]
    named = [c for c in unassigned if ID_NAME.fullmatch(c.name) and (c.is_whole or not c.is_numeric) and _varies(c)]
    # With no telling name, a column that counts 1, 2, 3 is a coordinate if the plane needs it.
    others = [c for c in columns if c not in named and not c.is_missing.all()]
    n_features = sum(c.is_numeric for c in others) - all(c.is_numeric or _varies(c) for c in others)
    if not others or n_features < 3:
        return named
    first, has_header = others[0], any(c.name for c in columns)
    is_index = not first.name and not first.role and (_is_unique(first) if has_header else _is_serial_numbers(first))
    counters = [c for c in unassigned if _counts_rows(c) and c not in named and (c is first or len(c.numbers) >= 10)]
    return named + ([first] if is_index else counters[:1])


def label_candidates(columns: list[Column]) -> list[Column]:
    """The columns that could hold classes, in the file's order."""
    ids = identifiers(columns)
    return [c for c in columns if c.role != "feature" and c not in ids and c.n_distinct > 1 and holds_classes(c)]


def holds_classes(column: Column) -> bool:
    if column.n_distinct > MAX_CLASSES:
        return False
    repeats = column.n_distinct <= max(1, len(column.labels) / 2)
    return column.is_whole or bool(column.is_text.any()) or repeats or column.role == "label"


def clear_label(columns: list[Column]) -> Column | None:
    """The label column, if the file's format, its names or its layout leave no real doubt."""
    ids = identifiers(columns)
    columns = [c for c in columns if c not in ids and not is_margin(c)]
    candidates = label_candidates(columns)
    names = {c.name.lower() for c in columns}
    named = [c for c in columns if LABEL_NAME.fullmatch(c.name) and c.role != "feature"]
    for marked in (
        [c for c in columns if c.role == "label"],
        [c for c in named if holds_classes(c)] or named,
        [c for c in candidates if c.name.lower() == "y" and "x" not in names],
    ):
        if marked:
            return marked[0] if len(marked) == 1 else None
    if not candidates:
        return columns[-1] if columns else None  # to be refused with its reason, unless it is a single class
    likely = [c for c in candidates if not _has_decimals(c) or (c is columns[-1] and c.is_whole)]
    return _by_layout(columns, likely or candidates)


def is_margin(column: Column) -> bool:
    """An empty column, or jottings beside the table."""
    return bool(column.is_missing.all() or (not column.name and not column.role and column.is_missing.mean() > 0.5))


def _by_layout(columns: list[Column], candidates: list[Column]) -> Column | None:
    first, last = columns[0], columns[-1]
    candidates = [c for c in candidates if c.name.lower() not in _SELDOM_LABELS or c is last] or candidates
    candidates = [c for c in candidates if not _varies(c) or c is last] or candidates
    texts = [c for c in candidates if not c.is_numeric]
    if len(candidates) == 1:
        (only,) = candidates
        return only if only in (first, last) or texts or only.n_distinct == 2 else None
    if not texts and first in candidates and set(first.labels) == {-1, 1} and last.n_distinct > 2:
        return first if not any(set(c.labels) == {-1, 1} for c in candidates[1:]) else None
    if last not in candidates:
        return None
    if last.name.lower() in _SELDOM_LABELS and any(c in texts or c.n_distinct == 2 for c in candidates[:-1]):
        return None
    is_toy = len(last.numbers) <= 30 and all(map(holds_classes, columns))  # every column has few values
    if texts == [last] or (is_toy and not texts and last.n_distinct <= max(2, first.n_distinct)):
        return last
    first_is_rival = first in texts or (first in candidates and first.n_distinct == 2 and columns[1] not in candidates)
    return last if last.n_distinct == 2 and not first_is_rival else None


def _varies(column: Column) -> bool:
    return column.n_distinct > min(MAX_CLASSES, max(2, 0.8 * len(column.labels)))


def _has_decimals(column: Column) -> bool:
    """Whether it is written 1.0 rather than 1, as measurements are."""
    if not column.is_numeric:
        return False
    return not column.is_whole or (column.cells is not None and all("." in c for c in column.cells[:SAMPLE_ROWS]))


def _is_unique(column: Column) -> bool:
    return column.is_whole and column.n_distinct == len(column.numbers)


def _counts_rows(column: Column) -> bool:
    n_rows = len(column.numbers)
    if n_rows < 3 or not column.is_whole or column.n_distinct < n_rows:
        return False
    in_order = np.all(np.diff(column.numbers) == 1)
    return bool(in_order or (n_rows >= 10 and column.numbers.min() in (0, 1) and np.ptp(column.numbers) == n_rows - 1))


def _is_serial_numbers(column: Column) -> bool:
    """Long, nearly unique integers that, unlike prices and salaries, are seldom round."""
    if not column.is_whole or len(column.labels) < 10 or column.n_distinct < 0.85 * len(column.labels):
        return False
    return bool(column.labels.min() > 0 and np.median(column.labels) >= 1e5 and np.mean(column.labels % 10 == 0) < 0.3)
