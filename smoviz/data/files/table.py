"""What every format is read into: columns that know their numbers, their text and their gaps."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from .words import (
    MISSING,
    MISSING_NUMBER,
    ROLE_SUFFIX,
    TRUTH,
    evident_mark,
    is_ambiguous,
    plain_numbers,
    to_number,
    unescape,
)

SAMPLE_ROWS = 200  # enough to show a file's habits


@dataclass(eq=False)
class Column:
    name: str  # empty if the file gives none
    numbers: np.ndarray  # NaN where a cell holds no number
    is_text: np.ndarray
    cells: np.ndarray | None = None  # as written; a binary format has only numbers
    role: str = ""  # "feature" or "label", if the file says so
    ambiguous_cell: str = ""  # one such as 1,234, if nothing tells how to read it

    @classmethod
    def of_numbers(cls, name: str, numbers: np.ndarray, role: str = "") -> Self:
        numbers = np.asarray(numbers, dtype=float)
        return cls(name, numbers, np.zeros(len(numbers), dtype=bool), role=role)

    @classmethod
    def of_cells(cls, heading: str, cells: np.ndarray, file_mark: str | None = ".") -> Self:
        """Read a column of strings. `file_mark` is the decimal mark to use if the column itself doesn't show one."""
        name, role = _name_and_role(heading)
        if file_mark == "." and (plain := plain_numbers(cells)) is not None:
            return cls(name, plain, np.zeros(len(cells), dtype=bool), cells, role)

        codes, distinct = pd.factorize(cells)
        mark = evident_mark(distinct[:SAMPLE_ROWS]) or file_mark
        numbers = np.array([to_number(cell, mark or ".") for cell in distinct], dtype=float)
        ambiguous_cell = "" if mark else next(filter(is_ambiguous, distinct[:SAMPLE_ROWS]), "")
        return cls(name, numbers[codes], _is_text(distinct, numbers)[codes], cells, role, ambiguous_cell)

    def take(self, rows: np.ndarray) -> "Column":
        cells = None if self.cells is None else self.cells[rows]
        return Column(self.name, self.numbers[rows], self.is_text[rows], cells, self.role, self.ambiguous_cell)

    @cached_property
    def is_missing(self) -> np.ndarray:
        return np.isnan(self.numbers) & ~self.is_text

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers: a typing slip among them is reported, and doesn't turn the column into text."""
        return bool(np.sum(~np.isnan(self.numbers)) >= max(self.is_text.sum(), 1))

    @cached_property
    def is_whole(self) -> bool:
        numbers = self.numbers[~self.is_missing]
        return bool(np.all((numbers == np.floor(numbers)) & (np.abs(numbers) < 2**63)))

    @cached_property
    def labels(self) -> np.ndarray:
        """The cells that aren't missing, as class names: integers, floats, booleans or strings."""
        if self.cells is None or not self.is_text.any():
            return self.numbers[~self.is_missing].astype(np.int64 if self.is_whole else float)
        codes, distinct = pd.factorize(self.cells[~self.is_missing])
        if all(cell.strip().lower() in TRUTH for cell in distinct):
            return np.array([TRUTH[cell.strip().lower()] for cell in distinct])[codes]
        return np.array([unescape(cell) for cell in distinct], dtype=object)[codes]

    @cached_property
    def n_distinct(self) -> int:
        return len(pd.unique(self.labels))


@dataclass
class Table:
    columns: list[Column]
    lines: np.ndarray  # where each row is in the file, counted from 1
    notes: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)  # notes that deserve a warning
    encoding: str | None = None


def _name_and_role(heading: str) -> tuple[str, str]:
    name, role = suffixed.groups() if (suffixed := ROLE_SUFFIX.fullmatch(heading.strip())) else (heading, "")
    return unescape(name), role


def _is_text(distinct: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Which of a column's distinct cells are neither a number nor a mark for a missing value."""
    is_text = np.isnan(numbers)
    words = [cell.strip().lower() for cell in distinct[is_text]]
    among_numbers = np.sum(~is_text) > sum(word not in MISSING_NUMBER for word in words)
    is_text[np.isnan(numbers)] = [word not in (MISSING_NUMBER if among_numbers else MISSING) for word in words]
    return is_text


def listing(names: list[str], limit: int = 12) -> str:
    """Names for a message: 'a', 'b' and 30 more."""
    shown = ", ".join(f"'{name[:60]}'" for name in names[:limit])
    return shown if len(names) <= limit else f"{shown} and {len(names) - limit:,} more"
