"""One step of SMO: the pair, its move, and the states on either side."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..arrays import Floats, Rows

if TYPE_CHECKING:
    from .state import State

Length = TypeVar("Length", float, Floats)


@dataclass(frozen=True, eq=False)
class Note:
    """How a pair came to be picked."""

    text: str = ""  # from a rule of the user's own
    rule: Any = None  # the Rule that picked it: see runs/rulebook.py
    found_i: str = ""  # which of its ways found i, if the rule has several
    found_j: str = ""
    passed_over: int = 0  # violators before i that had no partner
    active: Rows | None = None  # with shrinking: the rows that the rule could see
    shrunk: int = 0  # rows set aside just before this pick
    returned: int = 0  # rows brought back just before this pick


NO_NOTE = Note()

Pick = tuple[int, int] | tuple[int, int, Note] | None  # what a rule returns; None if it finds no pair


class Move(NamedTuple):
    """The solver's own variables, from `solve_pair`."""

    conflict: float  # |vᵢ − vⱼ|, the slope of W as the pair sets off
    eta: float
    unclipped: float
    L: float
    H: float
    new_i: float
    new_j: float
    delta: float  # how far each of the two multipliers moves
    clipped: bool


class Step(NamedTuple):
    before: State
    after: State
    i: int  # the point picked first
    j: int  # the point picked second
    note: Note
    obj_diff: float
    # The Move:
    conflict: float
    eta: float
    unclipped: float
    L: float
    H: float
    new_i: float
    new_j: float
    delta: float
    clipped: bool

    def __repr__(self) -> str:
        numbers = f"Gmax={self.Gmax:.4g}, obj_diff={self.obj_diff:.4g}, b={self.b:.4g}"
        return f"Step({self.index}: i={self.i}, j={self.j}, {numbers})"

    # ---- Before the move

    @property
    def index(self) -> int:  # type: ignore[override]
        return self.before.steps_taken

    @property
    def Gmax(self) -> float:
        return self.before.Gmax

    @property
    def Gmax2(self) -> float:
        return self.before.Gmax2

    @property
    def errors(self) -> tuple[float, float]:
        """Eᵢ and Eⱼ: f(x) − y, with Platt's running b."""
        state = self.before.centred
        return state.b_platt - state.v.item(self.i), state.b_platt - state.v.item(self.j)

    @property
    def floor(self) -> int:
        """Whichever of i and j has the higher demand. It is in up, and the other is in low."""
        v = self.before.centred.v
        return self.i if v[self.i] > v[self.j] else self.j

    # ---- The move

    @property
    def delta_to_top(self) -> float:
        """How far the pair would move if there were no box."""
        return self.conflict / self.eta if self.eta > 0 else math.inf

    def direction(self, t: int) -> float:
        """+1 if the move raises αₜ, and −1 if it lowers it."""
        y = self.before.y.item(t)
        return y if t == self.floor else -y

    def gain_at(self, delta: Length) -> Length:
        """How much W rises with a move of this length."""
        return self.conflict * delta - self.eta * delta**2 / 2

    @property
    def gain(self) -> float:
        return self.gain_at(self.delta)

    # ---- After the move

    @property
    def b1(self) -> float:
        return self.after.v.item(self.i)

    @property
    def b2(self) -> float:
        return self.after.v.item(self.j)

    @property
    def b(self) -> float:
        return self.after.b

    @property
    def b_platt(self) -> float:
        return self.after.b_platt
