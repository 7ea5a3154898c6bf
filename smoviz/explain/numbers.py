"""How numbers are written, in words and in pictures alike."""

from ..core.digits import demand_writer, number
from ..core.state import State

__all__ = ["change", "counted", "demand_writer", "gap_of", "number"]


def gap_of(state: State) -> str:
    """The KKT gap, with enough digits to show which side of tol it is on."""
    return number(state.gap, abs(state.gap - state.tol))


def change(old: float, new: float) -> str:
    finest = abs(new - old)
    return f"{number(old, finest)} → {number(new, finest)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
