"""What was seen of someone else's SMO: where α started, and what each step changed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats
from ..core import Problem


class Line(NamedTuple):
    """A line of the student's code."""

    file: str
    number: int


class Entry(NamedTuple):
    """One step. It should change two multipliers, but it may change any number."""

    rows: tuple[int, ...]  # for a pair, (i, j)
    values: tuple[float, ...]
    b: float = math.nan  # after the step; NaN if it isn't known
    alpha_lines: tuple[Line, ...] = ()  # that wrote them
    b_lines: tuple[Line, ...] = ()
    numbers: Sequence[float] = ()  # the code's other variables, such as its errors and its η


@dataclass
class Log:
    start: Floats
    entries: list[Entry] = field(default_factory=list)
    start_b: float = math.nan
    final_b: float = math.nan  # a b that was worked out once, after the last step
    start_lines: tuple[Line, ...] = ()
    final_b_lines: tuple[Line, ...] = ()
    is_result: bool = False  # the steps weren't seen, so `start` is where they ended
    rounding: float = 0  # how far printing may have moved each α
    b_rounding: float = 0

    def end(self) -> Floats:
        alpha = self.start.copy()
        for entry in self.entries:
            alpha[list(entry.rows)] = entry.values
        return alpha

    def first(self, steps: int) -> "Log":
        return replace(self, entries=self.entries[:steps])

    def as_result(self) -> "Log":
        return replace(self, start=self.end(), entries=[], is_result=True)

    def with_minus_b(self) -> "Log":
        entries = [entry._replace(b=0.0 - entry.b) for entry in self.entries]
        return replace(self, entries=entries, start_b=0.0 - self.start_b, final_b=0.0 - self.final_b)

    def until_overflow(self, problem: Problem) -> tuple["Log", Entry | None]:
        """The part that can be worked with, and the step at which an α became NaN or huge, if one did."""
        huge = min(1e8 * float(problem.C.max()), 1e30)
        rows = np.flatnonzero(~(np.abs(self.start) < huge))
        if len(rows) > 0:
            start = Entry(tuple(rows.tolist()), tuple(self.start[rows].tolist()), alpha_lines=self.start_lines)
            return Log(np.where(np.abs(self.start) < huge, self.start, 0), is_result=self.is_result), start
        for k, entry in enumerate(self.entries):
            if not all(abs(value) < huge for value in entry.values):
                wild = [(t, value) for t, value in zip(entry.rows, entry.values, strict=True) if not abs(value) < huge]
                return replace(self.first(k), final_b=math.nan), entry._replace(rows=wild[0][:1], values=wild[0][1:])
        return self, None

    @classmethod
    def from_rows(cls, alphas: Floats, bs: Floats, lines: tuple[Line, ...] = ()) -> "Log":
        """From α and b after each step. The row of zeros at the start may be left out."""
        log = cls(alphas[0], start_b=bs[0], start_lines=lines)
        if 0 < np.count_nonzero(alphas[0]) <= 2:
            log = cls(np.zeros(alphas.shape[1]))
        before = log.start
        for alpha, b in zip(alphas, bs.tolist(), strict=True):
            log.add(before, alpha, b, lines)
            before = alpha
        return log

    def add(self, before: Floats, alpha: Floats, b: float, lines: tuple[Line, ...] = ()) -> None:
        """A row that repeats the last one is no step."""
        if rows := changed_rows(before, alpha):
            self.entries.append(Entry(rows, tuple(alpha[list(rows)].tolist()), b, lines, lines))


def changed_rows(before: Floats, after: Floats) -> tuple[int, ...]:
    rows = (before != after).nonzero()[0].tolist()
    return tuple(t for t in rows if not (math.isnan(before[t]) and math.isnan(after[t])))


def rounding_of(numbers: Sequence[float] | Any) -> float:
    """Half a unit of the last digit, if these were printed to a few decimals or a few significant digits."""
    values = np.unique(np.abs(numbers))
    values = values[np.isfinite(values) & (values > 0)]
    if len(values) == 0:
        return 0.0
    leading = 10.0 ** np.floor(np.log10(values))
    for digits in range(2, 11):
        for unit in np.full(len(values), 10.0**-digits), leading * 10.0**-digits:
            if np.allclose(values, np.round(values / unit) * unit, rtol=1e-14, atol=0):
                return float(min(unit.max(), values.max() / 10)) / 2
    return 0.0
