"""`solve` beside scikit-learn and PySVM, and what a long trace costs."""

import contextlib
import io
import statistics
import tracemalloc
import warnings

import numpy as np
from pysvm import KernelSVC
from sklearn.svm import SVC

import smoviz

from .timing import moons, ms, seconds, side_by_side


def rows():
    yield from against_peers()
    yield from long_trace()


def against_peers():
    for n, repeats in (20, 21), (200, 21), (2000, 9), (20_000, 1):
        times = []
        for seed in 7, 8, 9:
            X, y = moons(n, seed)
            gamma = 1 / (2 * X.var())
            works = [lambda X=X, y=y: smoviz.solve(X, y), lambda X=X, y=y: SVC().fit(X, y)]
            if n in (200, 2000):  # the same problem to the same tol, and then as PySVM runs by default
                works.append(lambda X=X, y=y, g=gamma: KernelSVC(gamma=g, tol=1e-3, max_iter=10**5).fit(X, y))
                works.append(lambda X=X, y=y: KernelSVC().fit(X, y))
            with contextlib.redirect_stdout(io.StringIO()):  # PySVM prints when it stops at its 1,000 steps
                times.append(side_by_side(*works, repeats=repeats))
        ours, svc, *pysvm = np.mean(times, axis=0)
        yield f"solve, {n:,} points", ms(ours), f"SVC.fit {ms(svc)}", f"{ours / svc:.2f}× its time"
        for name, theirs in zip(("PySVM, same tol", "PySVM, its defaults"), pysvm, strict=False):
            yield f"solve, {n:,} points", ms(ours), f"{name} {ms(theirs)}", f"{theirs / ours:.1f}× quicker"


def long_trace():
    X, y = moons(2000)
    with warnings.catch_warnings(action="ignore"):
        for steps in 10_000, 100_000:

            def solve(steps=steps):
                return smoviz.solve(X, y, C=1e6, max_iter=steps)

            per_step = seconds(solve) / steps
            tracemalloc.start()
            trace = solve()
            size = tracemalloc.get_traced_memory()[0]
            tracemalloc.stop()
            assert len(trace) == steps
            costs = [seconds(lambda k=k, t=trace: t[k]) for k in np.random.default_rng(0).integers(steps, size=200)]
            rewind = f"median {statistics.median(costs) / per_step:.0f}, worst {max(costs) / per_step:.0f} steps' time"
            yield (
                f"{steps:,} steps, 2,000 points",
                f"{per_step * 1e6:.0f} µs a step",
                f"{size / 1e6:.0f} MB",
                f"trace[k]: {rewind}",
            )
