"""A small problem to do by hand, different for each seed, and its worked answer."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path
from typing import TypeVar

from ..arrays import Floats, Labels
from ..core import State
from ..data.points import as_points
from ..data.writing import replacing
from ..runs import Settings, Trace


@dataclass(frozen=True, eq=False, repr=False)
class Worksheet:
    """Shows itself in a notebook. `smoviz.explore(sheet.trace)` plays the same steps."""

    seed: str
    trace: Trace
    solved: bool = False

    def __repr__(self) -> str:
        return f"Worksheet(seed={self.seed!r}, X={self.X.tolist()}, y={self.y.tolist()}, C={self.C:g})"

    @property
    def X(self) -> Floats:
        return self.trace.problem.points.X

    @property
    def y(self) -> Labels:
        return self.trace.problem.points.labels

    @property
    def C(self) -> float:
        return self.trace.settings.C

    @property
    def answer(self) -> "Worksheet":
        """The same sheet, filled in."""
        return replace(self, solved=True)

    def _repr_html_(self) -> str:
        from .worksheet_page import sheet_html

        return sheet_html(self.seed, self.trace, self.solved)

    def save(self, path: str | Path) -> Path:
        """Write it as one HTML file, to print from a browser."""
        from .worksheet_page import page_html

        path = Path(path).expanduser()
        if path.suffix.lower() != ".html":
            raise ValueError(
                f"A worksheet is saved as .html, not as {path.name!r}. For a PDF, print that in a browser."
            )
        title = f"{'Answer to worksheet' if self.solved else 'Worksheet'} {self.seed}"
        with replacing(path) as scratch:
            scratch.write_text(page_html(title, self._repr_html_()), encoding="utf-8")
        return path


def worksheet(seed: int | str = 0) -> Worksheet:
    """Five points that take three steps in exact fractions, with a clip. The seed is a number or a name."""
    if not isinstance(seed, Integral | str):
        raise ValueError(f"seed must be a whole number or a name; got {seed!r}.")
    return Worksheet(str(seed), friendly_run(str(seed)))


Item = TypeVar("Item")

POINTS, STEPS = 5, 3
GRID = range(5)
CORNERS = range(-4, 2)
CS = (0.5, 1.0, 2.0)
FINEST = 8  # every α and every demand is a whole number of eighths, which floats hold exactly
LARGEST_DEMAND = 12


def friendly_run(seed: str) -> Trace:
    chance = random.Random(seed)

    def pick(items: Sequence[Item]) -> Item:
        return items[int(chance.random() * len(items))]  # only random() is the same in every version of Python

    while True:
        left, bottom = pick(CORNERS), pick(CORNERS)
        X = [(left + pick(GRID), bottom + pick(GRID)) for _ in range(POINTS)]
        y = [pick((-1, 1)) for _ in range(POINTS)]
        if len(set(X)) == POINTS and abs(sum(y)) == 1:
            run = Trace.start(as_points(X, y), Settings(kernel="linear", C=pick(CS)))
            if _is_friendly(run):
                return run


def _is_friendly(run: Trace) -> bool:
    if not all(len(run.extend(steps=1)) == k + 1 and _is_round(run.final) for k in range(STEPS)):
        return False
    one_answer = run.status == "converged" and run.final.free.any() and run.final.w.any()
    return bool(one_answer) and {record.clipped for record in run.records} == {True, False}


def _is_round(state: State) -> bool:
    numbers = [*state.alpha.tolist(), *state.v.tolist()]
    return all((number * FINEST).is_integer() and abs(number) <= LARGEST_DEMAND for number in numbers)
