"""A step as a row of numbers, in the order in which one works it by hand."""

from collections.abc import Callable
from typing import Any

from ..core import Step

COLUMNS: dict[str, Callable[[Step], Any]] = {
    "i": lambda step: step.i,
    "j": lambda step: step.j,
    "Gmax": lambda step: step.Gmax,
    "Gmax2": lambda step: step.Gmax2,
    "gap": lambda step: step.before.gap,
    "y_i": lambda step: int(step.before.y[step.i]),
    "y_j": lambda step: int(step.before.y[step.j]),
    "v_i": lambda step: step.before.v.item(step.i),
    "v_j": lambda step: step.before.v.item(step.j),
    "eta": lambda step: step.eta,
    "obj_diff": lambda step: step.obj_diff,
    "alpha_i_old": lambda step: step.before.alpha.item(step.i),
    "alpha_j_old": lambda step: step.before.alpha.item(step.j),
    "L": lambda step: step.L,
    "H": lambda step: step.H,
    "alpha_j_unclipped": lambda step: step.unclipped,
    "clipped": lambda step: step.clipped,
    "alpha_i": lambda step: step.after.alpha.item(step.i),
    "alpha_j": lambda step: step.after.alpha.item(step.j),
    "b1": lambda step: step.b1,
    "b2": lambda step: step.b2,
    "b_platt": lambda step: step.b_platt,
    "b": lambda step: step.b,
    "gain": lambda step: step.gain,
    "objective": lambda step: step.after.objective,
}


def step_row(step: Step) -> list[Any]:
    return [read(step) for read in COLUMNS.values()]
