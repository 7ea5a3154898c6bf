"""Why a run stopped, in words that say what to do about it."""

import numpy as np

from .arrays import Floats
from .digits import demand_writer
from .ending import Ending
from .state import State

STANDARDISE = "Scale them first: X = (X - X.mean(0)) / X.std(0)."


def confirm_optimum(state: State) -> Ending:
    """The demands agree. They were updated step by step, so make sure that round-off hasn't faked that."""
    problem = state.problem
    precision = np.finfo(np.float32 if problem.like_libsvm else float).eps
    worst_error = precision * (1 + problem.kernel_scale * state.alpha.sum()) * np.sqrt(1 + state.steps_taken)
    # LIBSVM's float32 kernel often costs more than tol; it is wrong only when that shows on the margin.
    allowed = max(0.1, 2 * state.tol) if problem.like_libsvm else 1.1 * state.tol
    if worst_error > 0.01 * allowed and not (gap := recomputed_gap(state)) < allowed:
        reason = (
            f"Round-off has misled the solver: it tracked a KKT gap of {state.gap:.3g}, but α really gives {gap:.3g}."
        )
        return Ending("stalled", f"{reason} {_scale_advice(state) or 'Use a larger tol or a smaller C.'}")
    return Ending("converged", f"The KKT gap, {state.gap:.3g}, is below tol = {state.tol:g}.")


def recomputed_gap(state: State) -> float:
    """The KKT gap from α alone. Where float64 might not do, in the widest floats there are, which are slow."""
    problem, support = state.problem, state.support
    enough = np.finfo(float).eps * problem.kernel_scale * state.alpha.sum() < 1e-3 * state.tol
    columns: Floats = problem.columns.astype(float if enough else np.longdouble)
    weights: Floats = (state.alpha * state.y)[support].astype(columns.dtype)
    demand = -state.y * problem.linear_term - problem.kernel.expand(weights, columns.T[support], columns)
    return float(demand[state.up].max() - demand[state.low].min())


def out_of_steps(state: State) -> Ending:
    reason = (
        f"Stopped at max_iter = {int(state.problem.settings.max_iter):,} steps, with the KKT gap still {state.gap:.3g}."
    )
    return Ending("max_iter", f"{reason} {why_slow(state) or 'Raise max_iter, or lower C.'}")


def why_slow(state: State) -> str:
    """The likely causes of a long run, or '' if none is in sight."""
    causes = [_scale_advice(state)]
    if state.problem.hard_margin and state.margins.min() <= 0:
        causes.insert(0, "The classes may not be separable with this kernel, and then only a finite C has a solution.")
    return " ".join(filter(None, causes))


def _scale_advice(state: State) -> str:
    problem = state.problem
    if uneven := problem.points.uneven_scales():
        return f"{uneven} {STANDARDISE}"
    if problem.kernel_scale > 1e3:
        return f"The features look unscaled: kernel values reach {problem.kernel_scale:.3g}. {STANDARDISE}"
    return ""


def no_wall(state: State, i: int, j: int) -> Ending:
    same_place = np.array_equal(state.problem.points.X[i], state.problem.points.X[j])
    cause = "they share one place but not a label" if same_place else "the kernel doesn't tell them apart"
    if not same_place and not state.problem.has_primal:
        cause = "the kernel isn't positive semi-definite"
    reason = (
        f"At step {state.steps_taken} the dual rises without limit along points {i} and {j}: {cause}, "
        "so they are not separable by a hard margin. Use a finite C of ordinary size."
    )
    return Ending("unbounded", reason, (i, j))


def too_small_to_add(state: State, i: int, j: int) -> Ending:
    reason = (
        f"At step {state.steps_taken} the move for points {i} and {j} is lost in round-off, "
        f"with the KKT gap still {state.gap:.3g}."
    )
    return Ending("stalled", f"{reason} {_scale_advice(state) or 'Use a larger tol, or another pair.'}", (i, j))


def no_pair(state: State) -> Ending:
    return Ending("stalled", f"At step {state.steps_taken} the rule found no pair. {_still_wrong(state)}")


def cannot_move(state: State, i: int, j: int) -> Ending:
    reason = f"At step {state.steps_taken} the pair i = {i}, j = {j} can't move: {why_stuck(state, i, j)}."
    return Ending("stalled", f"{reason} {_still_wrong(state)}", (i, j))


def why_stuck(state: State, i: int, j: int) -> str:
    """Why these two are not a violating pair."""
    if i == j:
        return "it is one point twice, and one multiplier alone can't change while Σαy = 0"
    if state.demand[i] == state.demand[j]:
        return f"both demand b = {demand_writer(state)(state.v[i])}, so the dual is flat along their line"
    high, low = (i, j) if state.demand[i] > state.demand[j] else (j, i)
    blocked = low if state.up[high] else high
    way = "fall below 0" if state.alpha[blocked] == 0 else "rise above C"
    write = demand_writer(state, state.demand[high] - state.demand[low])
    demands = " and ".join(f"{t} needs b {needs(state, t)} {write(state.v[t])}" for t in (i, j))
    return f"{demands}, which is no conflict; to gain, α of {blocked} would have to {way}"


def needs(state: State, t: int) -> str:
    """How b must compare with this point's demand."""
    return "=" if state.free[t] else "≥" if state.up[t] else "≤"


def _still_wrong(state: State) -> str:
    worst = state.violators[np.argsort(-state.violation[state.violators], kind="stable")]
    names = ", ".join(map(str, worst[:4])) + (", …" if len(worst) > 4 else "")
    who = f", and {len(worst)} still violate{'s' * (len(worst) == 1)} KKT ({names})" if len(worst) else ""
    return f"This is not the optimum: the gap is {state.gap:.3g}{who}."
