"""The named fields of the sentences, each read from a position and written with the digits that it needs."""

from collections.abc import Callable
from typing import Any

from ..core import State, Step
from ..digits import change, counted, demand_finest, demand_writer, gap_of, number, worked
from .position import Position
from .words import WORDS


def say(key: str, position: Position | None = None, **given: Any) -> str:
    """The sentence with this key, filled in."""
    return fill(WORDS[key], position, **given)


def fill(template: str, position: Position | None = None, **given: Any) -> str:
    return type(template)(template.format_map(_Fields(position, given)))  # a bold sentence stays bold


class _Fields:
    """Only the fields that a template names are worked out."""

    def __init__(self, position: Position | None, given: dict[str, Any]) -> None:
        self.position, self.given = position, given

    def __getitem__(self, name: str) -> Any:
        position = self.position
        if name in self.given or position is None:
            return self.given[name]
        if name in OF_POSITION:
            return OF_POSITION[name](position)
        if name in OF_STATE:
            return OF_STATE[name](position.before)
        assert position.step is not None
        return OF_STEP[name](position.step)


def _demand(step: Step, value: float) -> str:
    return number(value, demand_finest(step))


def _extreme(step: Step, t: int) -> str:
    if step.note.active is None:
        return say("highest floor" if t == step.floor else "lowest ceiling")
    return say("highest active floor" if t == step.floor else "lowest active ceiling")


def write_demand(position: Position, value: float) -> str:
    return demand_writer(position.before)(value) if position.step is None else _demand(position.step, value)


def name_of_b(position: Position) -> str:
    return "Platt's b" if position.step is not None and position.rule.uses_b_platt else "b"


def _way_to_top(step: Step) -> str:
    division = worked(lambda conflict, eta: conflict / eta, [step.conflict, step.eta], step.delta_to_top)
    (conflict, eta), equals = division.inputs, "=" if division.checks else "≈"
    return say("way to the top", conflict=conflict, eta=eta, equals=equals, result=division.result)


def _arrivals(step: Step) -> str:
    alpha, C = step.after.alpha, step.after.C
    if alpha[step.i] == C[step.i] and alpha[step.j] == C[step.j]:
        return say("both reach C")
    return say("both arrive", first=_arrival(step, step.i), second=_arrival(step, step.j))


def _arrival(step: Step, t: int) -> str:
    old, new = step.before.alpha[t], step.after.alpha[t]
    if new == 0:
        return say("returns to 0", t=t)
    if new == step.after.C[t]:
        return say("reaches C", t=t)
    return say("goes", t=t, change=change(old, new))


OF_POSITION: dict[str, Callable[[Position], Any]] = {
    "active": lambda position: "active " if len(position.shrunk) > 0 else "",
    "b_is": name_of_b,
    "candidates": lambda position: counted(len(position.candidates.rows), fill("{active}point", position)),
    "b": lambda position: write_demand(position, position.before.b),
    "grey": lambda position: counted(len(position.shrunk), "grey point"),
}

OF_STATE: dict[str, Callable[[State], Any]] = {
    "steps": lambda state: counted(state.steps_taken, "step"),
    "b_platt": lambda state: demand_writer(state)(state.b_platt),
    "gap": gap_of,
    "tol": lambda state: number(state.tol),
    "objective": lambda state: number(state.objective),
    "violators": lambda state: counted(len(state.violators), "point"),
    "support": lambda state: counted(len(state.support), "support vector"),
    "free": lambda state: f"{state.free.sum():,}",
    "bound": lambda state: f"{len(state.support) - state.free.sum():,}",
    "right": lambda state: f"{(state.margins > 0).sum():,}",
    "points": lambda state: f"{len(state.y):,}",
}

OF_STEP: dict[str, Callable[[Step], Any]] = {
    # The pick
    "i": lambda step: step.i,
    "j": lambda step: step.j,
    "needs_i": lambda step: "≥" if step.i == step.floor else "≤",
    "needs_j": lambda step: "≥" if step.j == step.floor else "≤",
    "v_i": lambda step: _demand(step, step.before.v[step.i]),
    "v_j": lambda step: _demand(step, step.before.v[step.j]),
    "extreme_i": lambda step: _extreme(step, step.i),
    "extreme_j": lambda step: _extreme(step, step.j),
    "E_i": lambda step: number(step.errors[0], step.conflict),
    "E_j": lambda step: number(step.errors[1], step.conflict),
    "note": lambda step: step.note.text,
    "passed_over": lambda step: counted(step.note.passed_over, "other"),
    "shrunk": lambda step: counted(step.note.shrunk, "point"),
    "returned": lambda step: counted(step.note.returned, "point"),
    # The move
    "eta": lambda step: number(step.eta),
    "way_to_top": _way_to_top,
    "delta": lambda step: number(step.delta),
    "old_j": lambda step: number(step.before.alpha[step.j], step.delta),
    "unclipped": lambda step: number(step.unclipped, step.delta),
    "L": lambda step: number(step.L, step.delta),
    "H": lambda step: number(step.H, step.delta),
    "new_j": lambda step: number(step.new_j, step.delta),
    "arrivals": _arrivals,
    # The update
    "gain": lambda step: number(step.gain),
    "new_gap": lambda step: gap_of(step.after),
    "b1": lambda step: _demand(step, step.b1),
    "b2": lambda step: _demand(step, step.b2),
}
