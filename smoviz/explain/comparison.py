"""A step of someone else's code, beside the step that its pair should have taken."""

from dataclasses import dataclass

import numpy as np

from ..core import State, Step
from ..core.rules import at_b_platt
from ..observed import ObservedRun
from ..observed.log import changed_rows
from ..observed.run import ObservedState
from ..observed.tolerance import b_slack, free_of_pair, is_drift, move_slack
from .constraints import can_be_drawn


@dataclass(frozen=True)
class Comparison:
    rows: tuple[int, ...]  # that the step changed
    right: Step | None = None  # None unless it is a pair's step from inside the box
    alpha_differs: bool = False
    b_differs: bool = False
    starts_outside: bool = False

    @property
    def right_state(self) -> State | None:
        """Where the right step ends, if that is somewhere else."""
        if self.right is None or not (self.alpha_differs or self.b_differs):
            return None
        return self.right.after


def has_own_b(state: State) -> bool:
    return isinstance(state, ObservedState) and state.has_own_b


def compare_step(step: Step, run: ObservedRun | None) -> Comparison:
    """Without its run, a step has nothing to be compared with."""
    if run is None:
        return Comparison(changed_rows(step.before.alpha, step.after.alpha))
    k = step.index
    rows = run.log.entries[k].rows
    right = run.right_step(k) if can_be_drawn(step.before) else None
    if right is None:
        return Comparison(rows, starts_outside=len(rows) == 2 and not run.in_box(step.before, list(rows)))
    if has_own_b(step.after) or not np.isfinite(right.after.b):  # such code takes b from the pair, as Platt does
        right = right._replace(after=at_b_platt(right.after))

    alpha_differs = not is_drift(run, step) or not abs(step.new_j - right.new_j) <= move_slack(run, step)
    gains_more = step.after.objective > right.after.objective
    if alpha_differs and step.eta <= 0 and gains_more and _is_feasible(run, step):
        return Comparison(rows)  # with no top, the far end of the line may be better than the uphill one

    # There are several right ways to choose b, so another one is shown only once this code's was found wrong.
    b_is_in_doubt = has_own_b(step.after) and any(each.kind == "b" and each.step <= k for each in run.all_findings)
    b_is_pinned = bool(free_of_pair(run, step))
    b_differs = b_is_in_doubt and b_is_pinned and abs(step.b - right.b) > b_slack(run, step.after, step.i)
    return Comparison(rows, right, alpha_differs, b_differs)


def _is_feasible(run: ObservedRun, step: Step) -> bool:
    return is_drift(run, step) and run.in_box(step.after, [step.i, step.j])
