"""How the numbers of someone else's code are written. They may be NaN, infinite, or of very different sizes."""

import math
from collections.abc import Callable

from ..core import State
from ..digits import demand_writer, number


def written(value: float, apart: float = 0) -> str:
    """With the digits to tell it from a number that is so far away, unless that is only round-off."""
    if math.isnan(value):
        return "NaN"
    return number(value, abs(apart) if 1e-9 * abs(value) < abs(apart) < abs(value) else 0)


def written_apart(old: float, new: float) -> tuple[str, str]:
    noise = 1e-12 * min(1, max(abs(old), abs(new)))  # what round-off leaves of a number that returns to 0
    old, new = (0 if abs(value) < noise else value for value in (old, new))
    return written(old, new - old), written(new, new - old)


def old_and_new(old: float, new: float) -> str:
    first, second = written_apart(old, new)
    return first if first == second else f"{first} → {second}"


def writer_of_demands(state: State) -> Callable[[float], str]:
    """The usual writer takes its digits from the KKT gap, and beside an enormous gap every demand would read as 0."""
    return demand_writer(state) if abs(state.gap) < 1000 else written
