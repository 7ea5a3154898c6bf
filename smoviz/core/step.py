"""One step of SMO: the pick, the move, and the states on either side."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from .arrays import Floats, Rows
from .state import TAU, State

Length = TypeVar("Length", float, Floats)

PLATTS_FAMILY = ("platt", "first_violator", "first_violator_strict", "random")


@dataclass(frozen=True, eq=False)
class Note:
    """What a rule wants the narration to know about its pick."""

    text: str = ""
    recipe: str = ""  # the built-in way of choosing that was followed, if any
    loop: str = ""  # Platt's family: the pass in which i was found
    fallback: str = ""  # Platt's family: where j came from, if the first choice failed
    passed_over: int = 0  # violators before i that had no partner
    active: Rows | None = None  # shrinking: the rows that the rule could see
    shrunk: int = 0  # shrinking: rows set aside just before this pick
    returned: int = 0  # shrinking: rows brought back just before this pick


class Step(NamedTuple):
    before: State
    after: State
    i: int  # the point picked first
    j: int  # the point picked second
    note: Note
    up: int  # whichever of i and j has the higher demand
    low: int  # the other one
    eta: float  # the curvature of W along the line
    slope: float  # its slope at the start: v[up] − v[low]
    best: float  # the move to the top of the parabola; ∞ if it has none
    delta: float  # the move made
    clipped: bool  # did the box cut the move short?

    def __repr__(self) -> str:
        numbers = f"Gmax={self.Gmax:.4g}, obj_diff={self.obj_diff:.4g}, b={self.b:.4g}"
        return f"Step({self.index}: i={self.i}, j={self.j}, {numbers})"

    @property
    def by_platt(self) -> bool:
        """Was the pair chosen against Platt's running threshold?"""
        return self.note.recipe in PLATTS_FAMILY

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
    def obj_diff(self) -> float:
        """LIBSVM's score for the pair: minus twice what it would gain if there were no box."""
        return -(self.slope**2) / (self.eta if self.eta > 0 else TAU)

    def gain_at(self, delta: Length) -> Length:
        """How much W rises with a move of this length."""
        return self.slope * delta - self.eta * delta**2 / 2

    @property
    def gain(self) -> float:
        return self.gain_at(self.delta)

    def direction(self, t: int) -> float:
        """+1 if the move raises αₜ, and −1 if it lowers it."""
        return self.before.y.item(t) * (1 if t == self.up else -1)

    @property
    def unclipped(self) -> float:
        """Where αⱼ would go if there were no box."""
        return self.before.alpha.item(self.j) + self.direction(self.j) * self.best

    @property
    def bounds(self) -> tuple[float, float]:
        """L and H: the values of αⱼ at which the line leaves the box."""
        (a_i, a_j), (C_i, C_j) = self.before.alpha[[self.i, self.j]].tolist(), self.before.C[[self.i, self.j]].tolist()
        if self.before.y[self.i] != self.before.y[self.j]:
            return max(0.0, a_j - a_i), min(C_j, C_i - (a_i - a_j))
        return max(0.0, a_i + a_j - C_i), min(C_j, a_i + a_j)

    @property
    def L(self) -> float:
        return self.bounds[0]

    @property
    def H(self) -> float:
        return self.bounds[1]

    @property
    def errors(self) -> tuple[float, float]:
        """Eᵢ and Eⱼ before the move, f(x) − y with Platt's running threshold as b."""
        threshold, demand = self.before.threshold, self.before.demand
        return threshold - demand.item(self.i), threshold - demand.item(self.j)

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
