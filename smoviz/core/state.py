"""Everything that is known between two steps.

The solver keeps two arrays: the multipliers α and the demands v. All else follows from them, and is worked out when it
is first asked for.
"""

import math
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np

from ..arrays import Floats, Mask, Rows, frozen
from .numerics import floats_for, tau_unless_positive
from .problem import Problem
from .solver import EVERY_POINT, curvature

Value = TypeVar("Value")


class lazy(Generic[Value]):
    """A property that is worked out once. Python 3.11's cached_property takes a lock, which a step can't afford."""

    def __init__(self, func: Callable[[Any], Value]) -> None:
        self.func, self.name, self.__doc__ = func, func.__name__, func.__doc__

    def __get__(self, instance: Any, _: Any = None) -> Value:
        if instance is None:
            return self.func  # type: ignore[return-value]
        value = instance.__dict__[self.name] = self.func(instance)
        return value


def up_and_low(alpha: Any, y: Any, C: Any) -> tuple[Any, Any]:
    """For one point, or for arrays of them."""
    up = ((y > 0) & (alpha < C)) | ((y < 0) & (alpha > 0))
    low = ((y > 0) & (alpha > 0)) | ((y < 0) & (alpha < C))
    return up, low


class State:
    problem: Problem
    y: Floats  # the labels, −1 or +1
    C: Floats  # each point's upper bound: C times its class's weight
    tol: float
    alpha: Floats
    v: Floats  # the demands, −y·G
    b_platt: float  # Platt's running b, in our sign. It looks only at the last pair
    steps_taken: int
    # Added to v, these hide all but the up points from a max, and all but the low points from a min.
    only_up: Floats
    only_low: Floats

    def __init__(
        self, problem: Problem, alpha: Floats, v: Floats, b_platt: float, taken: int, only_up: Floats, only_low: Floats
    ) -> None:
        fields = self.__dict__  # because __setattr__ refuses
        fields["problem"], fields["y"], fields["C"], fields["tol"] = problem, problem.y, problem.C, problem.tol
        fields["alpha"], fields["v"], fields["b_platt"] = frozen(alpha), frozen(v), b_platt
        fields["steps_taken"], fields["only_up"], fields["only_low"] = taken, only_up, only_low

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"A State is a record of the past, so its {name} can't be changed.")

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields)
        for value in fields.values():
            if isinstance(value, np.ndarray):  # a copy of an array can be written to again
                frozen(value)

    def __repr__(self) -> str:
        return f"State(steps_taken={self.steps_taken}, gap={self.gap:.4g}, b={self.b:.4g}, W={self.objective:.4g})"

    @classmethod
    def at(cls, problem: Problem, alpha: Floats, v: Floats, b_platt: float, steps_taken: int) -> "State":
        up, low = up_and_low(alpha, problem.y, problem.C)
        return State(problem, alpha, v, b_platt, steps_taken, np.where(up, 0, -math.inf), np.where(low, 0, math.inf))

    @classmethod
    def start(cls, problem: Problem, alpha: Floats | None = None) -> "State":
        """By default at α = 0, where G = p."""
        alpha = np.zeros(len(problem)) if alpha is None else alpha.copy()
        v = -problem.y * problem.p
        for t in np.flatnonzero(alpha).tolist():
            v -= alpha[t] * problem.y[t] * problem.K.row(t)
        return cls.at(problem, alpha, v, 0.0, 0)

    def moved(self, new_alpha: dict[int, float], v: Floats, b_platt: float) -> "State":
        """The next state. Only the points that moved can have entered or left up and low."""
        alpha, only_up, only_low = self.alpha.copy(), self.only_up.copy(), self.only_low.copy()
        for t, value in new_alpha.items():
            up, low = up_and_low(value, self.y.item(t), self.C.item(t))
            alpha[t] = value
            only_up[t] = 0.0 if up else -math.inf
            only_low[t] = 0.0 if low else math.inf
        return State(self.problem, alpha, v, float(b_platt), self.steps_taken + 1, only_up, only_low)

    @lazy
    def rows(self) -> Rows:
        """Each point's row of X. With shrinking, a rule is shown only some."""
        return frozen(np.arange(len(self.y)))

    def point(self, t: int) -> tuple[float, float, float, float]:
        """α, y, v and C of one point."""
        return self.alpha.item(t), self.y.item(t), self.v.item(t), self.C.item(t)

    # ---- The kernel, as a rule needs it

    def kernel_row(self, t: int) -> Floats:
        return self.problem.K.row(int(t))

    @property
    def kernel_diagonal(self) -> Floats:
        return self.problem.K.diagonal

    def eta(self, i: int) -> Floats:
        """η for every partner of i, with τ where it isn't positive."""
        return tau_unless_positive(curvature(self, int(i), EVERY_POINT))

    # ---- Can one b satisfy everyone?

    @lazy
    def up(self) -> Mask:
        """The points that need b ≥ v."""
        return frozen(self.only_up == 0)

    @lazy
    def low(self) -> Mask:
        """The points that need b ≤ v."""
        return frozen(self.only_low == 0)

    @lazy
    def free(self) -> Mask:
        """0 < α < C: in both sets, so they need b = v."""
        return frozen(self.only_up == self.only_low)

    @lazy
    def floors(self) -> Floats:
        """The demands of the up points, and −∞ for the rest."""
        return frozen(self.v + self.only_up)

    @lazy
    def ceilings(self) -> Floats:
        """The demands of the low points, and +∞ for the rest."""
        return frozen(self.v + self.only_low)

    @lazy
    def Gmax(self) -> float:
        """The highest floor."""
        return float(self.floors.max())

    @lazy
    def Gmax2(self) -> float:
        """Minus the lowest ceiling."""
        return 0.0 - float(self.ceilings.min())

    @lazy
    def gap(self) -> float:
        """Gmax + Gmax2: how far the highest floor is above the lowest ceiling."""
        floors, ceilings = self.floors, self.ceilings
        return floors.item(floors.argmax()) - ceilings.item(ceilings.argmin())  # quicker than max() and min()

    def conflicts(self, i: int) -> Floats:
        """How far each point's demand conflicts with that of i. Where it is positive the two are a violating pair."""
        return np.maximum(self.floors[i] - self.ceilings, self.floors - self.ceilings[i])

    @lazy
    def b(self) -> float:
        """The mean demand of the free points; with none, the middle of the highest floor and the lowest ceiling."""
        demands = self.v[self.free]
        if len(demands) > 0:
            return float(demands.sum()) / len(demands)
        return (self.Gmax - self.Gmax2) / 2

    def violation_at(self, b: float) -> Floats:
        """By how much each point would miss its KKT case at this b; 0 where it meets it."""
        return np.maximum(np.maximum(self.floors - b, b - self.ceilings), 0)

    @lazy
    def violation(self) -> Floats:
        return frozen(self.violation_at(self.b))

    @lazy
    def violating(self) -> Mask:
        return frozen(self.violation > self.tol)

    @lazy
    def violators(self) -> Rows:
        return frozen(np.flatnonzero(self.violating))

    # ---- The classifier so far

    @lazy
    def G(self) -> Floats:
        """The gradient of −W."""
        return frozen(-self.y * self.v)

    @lazy
    def support(self) -> Rows:
        return frozen(np.flatnonzero(self.alpha))

    @lazy
    def margins(self) -> Floats:
        """y·f(x) of every point."""
        return frozen(1 + self.y * (self.b - self.v))

    @lazy
    def w(self) -> Floats:
        if self.problem.kernel.name != "linear":
            raise ValueError(f"Only the linear kernel has a w to write down; this one is {self.problem.kernel.name}.")
        weights: Floats = (self.alpha * self.y).astype(floats_for(self))
        return frozen((self.problem.K.columns @ weights).astype(float))

    @lazy
    def w_squared(self) -> float:
        """‖w‖² = αᵀQα."""
        return float(self.alpha @ (self.G - self.problem.p))

    @lazy
    def objective(self) -> float:
        """The dual, W."""
        return float(0 - self.alpha @ self.problem.p) - self.w_squared / 2

    @lazy
    def primal(self) -> float:
        """P, which is never below W. NaN where there is none: an indefinite kernel, or a hard margin not yet met."""
        if not self.problem.has_primal:
            return np.nan
        if self.problem.hard_margin:
            closest = float(self.margins.min())
            return self.w_squared / 2 / closest**2 if closest > 1e-9 else np.nan
        return self.w_squared / 2 + float(self.C @ np.maximum(1 - self.margins, 0))

    def decision_function(self, X: Any) -> Floats:
        """f(x) for each row of X."""
        return self.f_at(self.problem.columns_of(X))

    def f_at(self, columns: Floats) -> Floats:
        """The same for points as the kernel takes them."""
        kernel, support = self.problem.kernel, self.support
        if kernel.name == "linear":
            return self.w @ columns + self.centred.b
        return kernel.expand((self.alpha * self.y)[support], self.problem.K.columns.T[support], columns) + self.b

    # ---- These two matter only for points far from the origin: see centring.py

    shift = 0.0

    @property
    def centred(self) -> "State":
        return self
