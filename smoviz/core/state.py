"""Everything that is known between two steps.

The solver keeps two arrays: the multipliers α, and each point's *demand* vₜ = −yₜGₜ, the b that would put
point t exactly on its margin. All else follows from them, and is worked out when it is first asked for.
"""

import math
from typing import Any

import numpy as np

from .arrays import Floats, Mask, Rows, frozen, lazy
from .points import as_matrix, column_names
from .problem import Problem

TAU = 1e-12  # stands in for η where η ≤ 0


class State:
    problem: Problem
    y: Floats  # the labels, −1 or +1
    C: Floats  # each point's upper bound: C times its class's weight
    alpha: Floats
    # `demand`, `threshold` and `bias` are v, b_platt and b as the kernel sees them: higher by `shift`.
    demand: Floats
    threshold: float
    steps_taken: int
    # Adding these to the demands hides all but the up points from a max, and all but the low points from a min.
    only_up: Floats
    only_low: Floats

    def __init__(self, problem: Problem, **fields: Any) -> None:
        self.__dict__.update(fields, problem=problem, y=problem.y, C=problem.box)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"A State is a record of the past, so its {name} can't be changed.")

    @classmethod
    def at(cls, problem: Problem, alpha: Floats, demand: Floats, threshold: float, steps_taken: int) -> "State":
        can_grow, can_shrink = alpha < problem.box, alpha > 0
        up, low = np.where(problem.y > 0, [can_grow, can_shrink], [can_shrink, can_grow])
        return cls(
            problem,
            alpha=frozen(alpha),
            demand=frozen(demand),
            threshold=threshold,
            steps_taken=steps_taken,
            only_up=frozen(np.where(up, 0, -math.inf)),
            only_low=frozen(np.where(low, 0, math.inf)),
        )

    @classmethod
    def start(cls, problem: Problem) -> "State":
        """α = 0, where the gradient is just the linear term."""
        return cls.at(problem, np.zeros(len(problem)), -problem.y * problem.linear_term, 0.0, 0)

    def moved(self, new_alpha: dict[int, float], demand: Floats, threshold: float) -> "State":
        """The next state. Only the points that moved can have entered or left up and low."""
        alpha, only_up, only_low = self.alpha.copy(), self.only_up.copy(), self.only_low.copy()
        for t, value in new_alpha.items():
            alpha[t] = value
            can_grow, can_shrink = value < self.C.item(t), value > 0
            up, low = (can_grow, can_shrink) if self.y.item(t) > 0 else (can_shrink, can_grow)
            only_up[t], only_low[t] = 0.0 if up else -math.inf, 0.0 if low else math.inf
        return State(
            self.problem,
            alpha=frozen(alpha),
            demand=frozen(demand),
            threshold=threshold,
            steps_taken=self.steps_taken + 1,
            only_up=frozen(only_up),
            only_low=frozen(only_low),
        )

    def __repr__(self) -> str:
        return f"State(steps_taken={self.steps_taken}, gap={self.gap:.4g}, b={self.b:.4g}, W={self.objective:.4g})"

    # ---- The problem, as a rule needs it

    @property
    def tol(self) -> float:
        return self.problem.tol

    def kernel_row(self, t: int) -> Floats:
        problem, X = self.problem, self.problem.points.X
        return frozen(X @ X[t]) if problem.off_centre else problem.row(int(t))

    @property
    def kernel_diagonal(self) -> Floats:
        problem = self.problem
        return frozen(problem.kernel.diagonal(problem.points.X.T)) if problem.off_centre else problem.diagonal

    def eta(self, i: int) -> Floats:
        """η = Kᵢᵢ + Kₜₜ − 2Kᵢₜ for every partner t of i, with τ where that isn't positive."""
        diagonal = self.problem.diagonal
        eta = self.problem.row(int(i)) * -2.0
        eta += diagonal + diagonal.item(i)
        eta[eta <= 0.0] = TAU
        return eta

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
        return frozen(self.demand + self.only_up)

    @lazy
    def ceilings(self) -> Floats:
        """The demands of the low points, and +∞ for the rest."""
        return frozen(self.demand + self.only_low)

    @lazy
    def gap(self) -> float:
        """Gmax + Gmax2: how far the highest floor is above the lowest ceiling."""
        return self.floors.item(self.floors.argmax()) - self.ceilings.item(self.ceilings.argmin())

    def conflicts(self, i: int) -> Floats:
        """How far each point's demand conflicts with that of i. Where it is positive the two are a violating pair."""
        return np.maximum(self.floors[i] - self.ceilings, self.floors - self.ceilings[i])

    @lazy
    def bias(self) -> float:
        if len(wishes := self.demand[self.free]):
            return float(np.add.reduce(wishes)) / len(wishes)
        return float(self.floors.max() + self.ceilings.min()) / 2

    def misses(self, bias: float) -> Floats:
        """By how much each point would miss its KKT case at this bias; 0 where it is content."""
        return np.maximum(np.maximum(self.floors - bias, bias - self.ceilings), 0)

    @lazy
    def violation(self) -> Floats:
        return frozen(self.misses(self.bias))

    @lazy
    def violators(self) -> Rows:
        return frozen(np.flatnonzero(self.violation > self.tol))

    # ---- The same numbers in the user's coordinates

    @lazy
    def shift(self) -> float:
        """w·centre. It is 0 unless a linear kernel had to move far-away points to the origin."""
        return float(self.w @ self.problem.centre) if self.problem.off_centre else 0.0

    @lazy
    def v(self) -> Floats:
        return frozen(self.demand - self.shift)

    @lazy
    def G(self) -> Floats:
        return frozen(-self.y * self.v)

    @property
    def Gmax(self) -> float:
        return self.floors.item(self.floors.argmax()) - self.shift

    @property
    def Gmax2(self) -> float:
        return self.shift - self.ceilings.item(self.ceilings.argmin())

    @property
    def b(self) -> float:
        """The mean demand of the free points; with none, the middle of Gmax and −Gmax2."""
        return self.bias - self.shift

    @property
    def b_platt(self) -> float:
        """Platt's running threshold, in our sign. It looks only at the last pair."""
        return self.threshold - self.shift

    # ---- The classifier so far

    @lazy
    def support(self) -> Rows:
        return frozen(np.flatnonzero(self.alpha))

    @lazy
    def margins(self) -> Floats:
        """y·f(x) of every point."""
        return frozen(1 + self.y * (self.bias - self.demand))

    @lazy
    def w(self) -> Floats:
        if self.problem.kernel.name != "linear":
            raise ValueError(f"Only the linear kernel has a w to write down; this one is {self.problem.kernel.name}.")
        return frozen(self.problem.columns @ (self.alpha * self.y))

    @lazy
    def w_squared(self) -> float:
        """‖w‖² = αᵀQα."""
        return float(self.alpha @ (-self.y * self.demand - self.problem.linear_term))

    @property
    def objective(self) -> float:
        """The dual, W."""
        return float(0 - self.alpha @ self.problem.linear_term) - self.w_squared / 2

    @property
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
        problem, support = self.problem, self.support
        expected, names = problem.points.feature_names, column_names(X)
        matrix = as_matrix(X)
        if names and names != expected and sorted(names) == sorted(expected):
            matrix = matrix[:, [names.index(name) for name in expected]]
        if matrix.shape[1] != len(expected):
            raise ValueError(f"X must have {len(expected)} features, a row a point, but its shape is {np.shape(X)}.")
        columns = np.ascontiguousarray((problem.points.from_user_units(matrix) - problem.centre).T)
        return problem.kernel.expand((self.alpha * self.y)[support], problem.columns.T[support], columns) + self.bias
