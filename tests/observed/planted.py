"""Runs the homework, right or with a slip planted, and works out where it first goes wrong with none of smoviz."""

import contextlib
import re
import runpy
import tempfile
import warnings
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.metrics.pairwise import linear_kernel, rbf_kernel
from sklearn.svm import SVC

from .homework import STYLES

# A label is the key in SLIPS that should be named, unless it is listed here.
NAMED_AS = {
    "L and H swapped": {"always L", "always H", "far end"},
    "old α is a view": {"i stays"},
    "only αᵢ is clipped": {"box"},
    "only the pair's errors are renewed": {"stale errors"},
    "the gradient's old α is a view": {"stale errors"},
    "the cache misses b's change": {"stale errors", "no b in E"},
    "Q for K in η": {"plus K_ij"},
    "b₁ and b₂ exchanged": {"always b1"},
}
NOT_IN_THE_CATALOGUE = {
    "half a move",
    "1 added to η",
    "a learning rate",
    "b rounded",
    "old αⱼ for old αᵢ in b₁",
    "b's changes without their labels",
    "K for Q in the gradient",
}
LIMITS = 4, 16, 64, 256, 4000  # a wrong run gets the first that shows its fault, and a right one the last
ROUND_OFF, CLEAR = 1e-7, 1e-3  # a fault between the two may be reported, but needn't be
DRIFT = 1e-5  # CS229 leaves a change of αⱼ alone that is smaller than this


@dataclass(frozen=True)
class Case:
    style: str
    seed: int
    label: str | None = None  # of the planted slip
    limit: int = LIMITS[-1]

    @cached_property
    def data(self):
        """Two overlapping clouds, of unequal sizes so that α = 1 breaks Σαy = 0."""
        rng = np.random.default_rng(self.seed)
        n = 40 if self.seed % 10 == 9 else int(rng.integers(16, 25))
        y = rng.permutation(np.where(np.arange(n) < n // 2 - 1, 1.0, -1.0))
        return rng.normal(size=(n, 2)) + np.outer(y, [0.9, 0.5]) + [0.4, -0.3], y

    @property
    def C(self):
        return (1.0, 0.3, 2.5, 0.1, 5.0, 1.0, 0.5)[self.seed % 7]

    @property
    def gamma(self):
        return (None, 0.5, None, 1.5)[self.seed % 4]

    @property
    def settings(self):
        kernel = {"kernel": "linear"} if self.gamma is None else {"kernel": "rbf", "gamma": self.gamma}
        return {"C": self.C, **kernel}

    @cached_property
    def K(self):
        X = self.data[0]
        return linear_kernel(X) if self.gamma is None else rbf_kernel(X, gamma=self.gamma)

    @property
    def keys(self):
        """Those in SLIPS that would be a right name."""
        return set() if self.label in NOT_IN_THE_CATALOGUE else NAMED_AS.get(self.label, {self.label})

    @property
    def source(self):
        source = STYLES[self.style].SOURCE
        texts = STYLES[self.style].PLANTED[self.label] if self.label else ()
        for right, wrong in zip(texts[::2], texts[1::2], strict=True):
            assert source.count(right) == 1, f"{self}: {right!r} is there {source.count(right)} times"
            source = source.replace(right, wrong)
        return source

    def run(self, watch=contextlib.nullcontext, oracle=None):
        """What `watch()` gave, and the α and b (of f = Σ + b) that the code returned, or None if it didn't."""
        X, y = self.data
        arguments = {"X": X, "y": y, "C": self.C, "gamma": self.gamma, "seed": self.seed, "limit": self.limit}
        source = re.sub(r"# (start|step): (.*)", r"oracle.\1(\2)" if oracle else "pass", self.source)
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            path = Path(folder, "homework.py")
            path.write_text(source, encoding="utf-8")
            names = {"oracle": oracle} if oracle else {}
            if self.style == "notebook":
                names = runpy.run_path(str(path), {**names, **arguments, "watch": watch})
                run, result = names["run"], names["result"]
            else:
                train, result = runpy.run_path(str(path), names)["train"], None
                with watch() as run:
                    result = train(*arguments.values())
        return run, result and (flat(result[0]), self.plus_b(result[1]))

    def plus_b(self, b):
        return STYLES[self.style].B_SIGN * flat(b).item()

    def shortfall(self, alpha):
        """The share of scikit-learn's W that α lacks."""
        y = self.data[1]
        svc = SVC(C=self.C, kernel="precomputed", tol=1e-8).fit(self.K, y)
        best = np.zeros(len(y))
        best[svc.support_] = abs(svc.dual_coef_[0])
        reached, possible = (a.sum() - (a * y) @ self.K @ (a * y) / 2 for a in (alpha, best))
        return 1 - reached / possible


def flat(numbers):
    return np.array(numbers, dtype=float).ravel()


class Fault(NamedTuple):
    kind: str
    before: np.ndarray  # α before the step; for what concerns the end, α at the end
    size: float


class ClearFault(Exception):
    """Nothing after it matters."""


class Oracle:
    """Is told α and b after each step, and keeps the faults up to the first clear one."""

    def __init__(self, case):
        self.case, self.y, self.K, self.C = case, case.data[1], case.K, case.C
        self.faults, self.steps = [], 0

    def note(self, kind, size):
        if not size <= ROUND_OFF:
            self.faults.append(Fault(kind, self.alpha, size))
        if not size <= CLEAR:
            raise ClearFault

    def outside(self, alpha):
        return max(-alpha.min(), alpha.max() - self.C)

    def start(self, alpha):
        self.alpha = flat(alpha)
        self.note("start", max(self.outside(self.alpha), abs(self.alpha @ self.y)))

    def step(self, alpha, b):
        after = flat(alpha)
        change = after - self.alpha
        rows = np.flatnonzero(change)
        if len(rows) > 1 or abs(change).max() >= DRIFT:
            self.steps += 1
            self.note("box", self.outside(after))
            self.note("balance", abs(change @ self.y))
            self.note("move", abs(after - self.best_on_line(*rows)).max())
            if b is not None:
                self.judge_b(after, rows, self.case.plus_b(b))
        self.alpha = after

    def best_on_line(self, i, j):
        """W is a parabola in t along α + t·direction."""
        direction = np.zeros(len(self.y))
        direction[[i, j]] = self.y[i], -self.y[j]
        slope = direction @ (1 - self.y * (self.K @ (self.alpha * self.y)))
        curvature = (direction * self.y) @ self.K @ (direction * self.y)
        ends = np.sort([(np.array([0, self.C]) - self.alpha[t]) / direction[t] for t in (i, j)])
        return self.alpha + np.clip(slope / curvature, ends[:, 0].max(), ends[:, 1].min()) * direction

    def demands(self, alpha):
        """The b that would put each point on its margin, and which points are free."""
        return self.y - self.K @ (alpha * self.y), (alpha > ROUND_OFF) & (alpha < self.C - ROUND_OFF)

    def judge_b(self, alpha, rows, b):
        wanted, free = (each[rows] for each in self.demands(alpha))
        inside = (alpha[rows] > 0) & (alpha[rows] < self.C)
        if (abs(wanted[inside & ~free] - b) <= ROUND_OFF).any():
            return  # round-off left an α a hair inside a wall, and the pseudocode's 0 < α < C took it for free
        if free.any():
            self.note("b", abs(wanted[free] - b).max())
        elif not wanted.min() - ROUND_OFF <= b <= wanted.max() + ROUND_OFF:
            self.note("b", CLEAR)  # no free point needs anything, but it can't have come from the formulas

    def end(self, b):
        if self.case.shortfall(self.alpha) > 1e-3:
            self.note("early", 1)
        wanted, free = self.demands(self.alpha)
        if self.case.style == "gradient" and free.any() and abs(wanted[free] - b).min() > 0.01:
            self.note("final b", 1)


def faults_of(case):
    """The faults up to the first clear one, or none if there is no clear one; and whether α moved at all."""
    oracle = Oracle(case)
    try:
        _, (_, b) = case.run(oracle=oracle)
        oracle.end(b)
    except ClearFault:
        return oracle.faults, oracle.steps > 0
    return [], True


def shortest_wrong_run(case):
    """The case with the lowest limit that shows its slip, and its faults. They are empty if the slip does nothing."""
    shorter = None
    for limit in LIMITS:
        case = replace(case, limit=limit)
        faults, moved = faults_of(case)
        if not (faults and faults[-1].kind == "early" and moved):
            break
        if shorter and np.array_equal(shorter[-1].before, faults[-1].before):
            break  # it is stuck, and not merely cut short by the limit
        shorter = faults
    return case, faults
