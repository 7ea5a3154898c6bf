"""How numbers are written, in words and in pictures alike."""

import math
import re
from collections.abc import Callable
from functools import lru_cache

from .core import State


@lru_cache(maxsize=512)  # a frame writes the same few numbers in several places
def number(value: float, finest: float = 0) -> str:
    """Four significant digits, and more if they are needed to show a difference as small as `finest`."""
    value = float(value)
    if math.isnan(value):
        return "none"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if abs(value) <= finest * 1e-6:
        return "0"
    magnitude = math.floor(math.log10(abs(value)))
    digits = max(4, magnitude + 1) if magnitude < 9 else 4
    if finest > 0:
        digits = max(digits, magnitude - math.floor(math.log10(finest)) + 2)
    if magnitude < 4 and (value * 256).is_integer():
        digits = 12  # exact, so it should match work by hand to the last digit
    text = f"{value:.{min(digits, 15)}g}"
    return re.sub(r"e\+?(-?)0*", r"e\1", text).replace("-", "−")


def demand_writer(state: State, conflict: float = math.inf) -> Callable[[float], str]:
    """Writes demands and b with enough digits to show the conflict between them."""
    finest = min(max(abs(state.gap), state.tol), conflict)
    return lambda value: number(value, finest)


def gap_of(state: State) -> str:
    """The KKT gap, with enough digits to show which side of tol it is on."""
    return number(state.gap, abs(state.gap - state.tol))


def change(old: float, new: float) -> str:
    finest = abs(new - old)
    return f"{number(old, finest)} → {number(new, finest)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
