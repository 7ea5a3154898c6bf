"""Right code looks wrong if it was run with another C, kernel or data than were stated. So try those first."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

import numpy as np

from ..arrays import Floats, frozen
from ..data.points import Points
from ..digits import number
from ..runs import Settings
from .judge import faults_of_alpha, findings_of_start
from .log import Log
from .run import ObservedRun
from .tolerance import clearly_free, end_doubt, free_of_pair

EVIDENCE = 3  # steps that other settings must get right, from the first that the stated ones don't
TRIED_STEPS = 40


def best_fit(stated: ObservedRun, log: Log, Cs: Sequence[float] = (), data: Sequence[Points] = ()) -> ObservedRun:
    """A run with no steps yet, on the problem that the log is about. `Cs` and `data` were seen in the code."""
    points, settings = stated.problem.points, stated.settings
    wrong_at = first_fault(stated.with_log(log.first(2000)))
    if wrong_at is None and (len(log.entries) > 2000 or _is_optimal(stated.with_log(log.as_result()))):
        return stated
    for other_points, C in product([points, *data], _other_Cs(stated, log, Cs)):
        for kernel in _other_kernels(other_points, replace(settings, C=C), log):
            if other_points is points and kernel == settings:
                continue
            other = ObservedRun.of(other_points, kernel)
            if _fits(other, log, wrong_at, other_points is points and replace(kernel, C=settings.C) == settings):
                other.remarks.append(_remark(stated, other))
                return other
    return stated


def first_fault(run: ObservedRun) -> int | None:
    if findings_of_start(run):
        return 0
    return next((step.index for _, step in faults_of_alpha(run)), None)


def _is_optimal(result: ObservedRun) -> bool:
    return not findings_of_start(result) and result.final.gap <= end_doubt(result)


def _fits(other: ObservedRun, log: Log, wrong_at: int | None, is_only_C: bool) -> bool:
    if wrong_at is None or log.is_result:  # only its end was amiss
        return _is_optimal(other.with_log(log.as_result())) and first_fault(other.with_log(log.first(200))) is None
    if first_fault(other.with_log(log.first(wrong_at + EVIDENCE))) is not None:
        return False
    run = other.with_log(log.first(wrong_at + TRIED_STEPS))
    fault = first_fault(run)
    # Steps that end on a wall fit many kernels, so only those that don't are evidence for one.
    evidence = len(list(_free_pairs(run, 0, len(run) if fault is None else fault)))
    if fault is not None:
        return fault > wrong_at + 2 * EVIDENCE and evidence > EVIDENCE
    if is_only_C and len(run) >= wrong_at + EVIDENCE:
        return True
    return evidence >= EVIDENCE or _is_optimal(other.with_log(log.as_result()))


def _other_Cs(stated: ObservedRun, log: Log, seen: Sequence[float]) -> list[float]:
    C, values = float(stated.settings.C), np.array([*log.start, *(a for entry in log.entries for a in entry.values)])
    if C in seen:
        return [C]
    largest = float(values.max())
    is_wall = (
        largest > 0 and np.count_nonzero(values >= largest * (1 - 1e-9)) >= 2 and stated.settings.class_weight is None
    )
    return list(
        dict.fromkeys([C, *(each for each in seen if each > 0), *([float(f"{largest:.12g}")] if is_wall else [])])
    )


def _other_kernels(points: Points, settings: Settings, log: Log) -> Iterator[Settings]:
    yield settings
    plain = replace(settings, gamma="scale", sigma=None, degree=3, coef0=0.0)
    yield replace(plain, kernel="linear")
    own = replace(settings, sigma=None) if settings.kernel in ("poly", "sigmoid") else replace(plain, kernel="rbf")
    for gamma in _gammas(points, own, log):
        for digits in 1, 2, 3, 4, 8:  # the roundest that fits
            yield replace(own, gamma=float(f"{gamma:.{digits}g}"))
    if points.X.max() < 1e6:
        for degree, coef0 in product((2, 3), (1, 0)):
            yield replace(plain, kernel="poly", gamma=1, degree=degree, coef0=coef0)


def _free_pairs(run: ObservedRun, start: int, stop: int) -> Iterator[tuple[Floats, int, int]]:
    """Each α, with two points that must demand the same b in it: both are free, and they were the last to move."""
    for step in run.steps_between(start, stop):
        if step.eta > 0 and len(free_of_pair(run, step)) == 2:
            yield step.after.alpha, step.i, step.j


def _gammas(points: Points, settings: Settings, log: Log) -> Iterator[float]:
    """Those at which two such points do agree."""
    run = ObservedRun.of(points, replace(settings, kernel="linear")).with_log(log.first(TRIED_STEPS))
    y, equations = run.problem.y, list(islice(_free_pairs(run, 0, len(run)), 1))
    free = clearly_free(run, run.final)
    if log.is_result and len(set(y[free])) == 2:
        equations = [(run.final.alpha, int((free & (y > 0)).argmax()), int((free & (y < 0)).argmax()))]
    for alpha, i, j in equations:
        support = np.flatnonzero(alpha)
        columns, weights = np.ascontiguousarray(points.X[support].T), (alpha * y)[support]

        def disagreement(gamma: float, i: int = i, j: int = j, columns: Floats = columns, w: Floats = weights) -> float:
            kernel = replace(settings, gamma=gamma).kernel_for(points.X)
            return float(y[i] - y[j] - w @ (kernel.row(points.X[i], columns) - kernel.row(points.X[j], columns)))

        grid = Settings().gamma_for(points.X) * np.geomspace(1e-4, 1e3, 57)
        signs = np.sign([disagreement(gamma) for gamma in grid])
        for k in np.flatnonzero(signs[:-1] * signs[1:] < 0)[:4]:
            low, high = grid[k : k + 2].tolist()
            for _ in range(32):
                middle = (low + high) / 2
                low, high = (middle, high) if np.sign(disagreement(middle)) == signs[k] else (low, middle)
            yield low


def other_data(points: Points, tables: Sequence[Floats], label_vectors: Sequence[Floats]) -> list[Points]:
    """The code's own X and y, where they aren't the stated ones."""
    found: list[Points] = []
    same_counts = [each for each in label_vectors if np.sum(each == each.max()) == points.class_index.sum()]
    for X, vector in product(tables, same_counts or [points.class_index.astype(float)]):
        labels = points.classes[(vector == vector.max()).astype(int)]
        is_known = any(np.array_equal(X, each.X) and np.array_equal(labels, each.labels) for each in [points, *found])
        if np.isfinite(X).all() and not is_known:
            found.append(replace(points, X=frozen(X), labels=frozen(labels)))
    return found[:6]


def _remark(stated: ObservedRun, other: ObservedRun) -> str:
    fit, differences = other.settings, []
    if other.problem.points is not stated.problem.points:
        differences.append("the code's own X and y, which differ from those that you gave")
    if fit.C != stated.settings.C:
        differences.append(f"C = {number(fit.C)}, not {number(stated.settings.C)}")
    if fit.kernel_for(other.problem.points.X) != stated.settings.kernel_for(other.problem.points.X):
        differences.append(f"{_kernel(other)}, not {_kernel(stated)}")
    return f"The numbers fit {'; and '.join(differences)}. The run is judged and shown with that."


def _kernel(run: ObservedRun) -> str:
    kernel = run.problem.kernel
    values = {"γ": "gamma", "degree": "degree", "coef0": "coef0"}
    parts = [f"{name} = {number(getattr(kernel, field))}" for name, field in values.items() if hasattr(kernel, field)]
    if kernel.name == "rbf":
        parts[0] += f" (σ = {number(1 / math.sqrt(2 * kernel.gamma))})"  # type: ignore[attr-defined]
    return f"the {kernel.name} kernel" + (f" with {', '.join(parts)}" if parts else "")
