"""How many digits a number needs."""

import math
import re
from collections.abc import Callable
from functools import lru_cache

from .state import State


@lru_cache(maxsize=512)  # a frame writes the same few numbers in several places
def number(value: float, finest: float = 0) -> str:
    """Four significant digits, and more if they are needed to show a difference as small as `finest`."""
    value = float(value)
    if not math.isfinite(value):
        return "none" if math.isnan(value) else "∞" if value > 0 else "−∞"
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


def demand_writer(state: State, slope: float = math.inf) -> Callable[[float], str]:
    """Writes demands and b with enough digits to show the conflict between them."""
    finest = min(max(abs(state.gap), state.tol), slope)
    return lambda value: number(value, finest)
