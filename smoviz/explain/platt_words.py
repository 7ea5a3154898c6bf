"""The same step in the language of Platt's paper: errors, L and H, b₁ and b₂."""

from ..core.step import Step
from .numbers import counted, demand_writer, number

I, J = "<sub>i</sub>", "<sub>j</sub>"  # noqa: E741
APART = f"|E{I} − E{J}|"

_FOUND = {
    "all": "In the pass over all points, {i} is the next violator",
    "free": "In the pass over the free points, {i} is the next violator",
    "random": "In the sweep, {i} is the next violator",
    "": "Point {i} is the first violator",
}
_PARTNER = {
    ("platt", ""): "Of the free points, {j} has the largest " + APART,
    ("platt", "free"): "Its first choice can't move, so the fallback takes free point {j}, from a random start",
    ("platt", "any"): "No free point can move with it, so the last fallback takes {j}, from a random start",
    ("first_violator", ""): "Of the other violators, {j} has the largest " + APART,
    ("first_violator_strict", ""): "Of the other violators, {j} has the largest " + APART,
    ("first_violator", "movable"): "Its first choice fails, so the fallback takes {j}, the furthest that can move",
    ("random", ""): "Point {j} is drawn at random from the partners that can move",
}


def why_i(step: Step) -> str:
    note = step.note
    found = _FOUND["random" if note.recipe == "random" else note.loop].format(i=step.i)
    skipped = f" after {counted(note.passed_over, 'other')} with no partner" if note.passed_over else ""
    threshold = demand_writer(step.before, step.slope)(step.before.b_platt)  # not the b of the halos
    return f"{found}{skipped} at Platt's b = {threshold} (E{I} = {number(step.errors[0], step.slope)})."


def why_j(step: Step) -> str:
    partner = _PARTNER[step.note.recipe, step.note.fallback].format(j=step.j)
    return f"{partner} (E{J} = {number(step.errors[1], step.slope)})."


def move_sentence(step: Step) -> str:
    old, new, unclipped, L, H = (
        number(value, step.delta)
        for value in (step.before.alpha[step.j], step.after.alpha[step.j], step.unclipped, step.L, step.H)
    )
    if step.eta <= 0:
        run = f"α{J} runs from {old} to {new}, an end of [L, H] = [{L}, {H}]"
        return f"With η = {number(step.eta)} there is no top, so {run}."
    outcome = f"and [L, H] = [{L}, {H}] clips it to {new}" if step.clipped else f"within [L, H] = [{L}, {H}]"
    return f"With η = {number(step.eta)}, α{J} heads from {old} for {unclipped}, {outcome}."


def threshold_sentence(step: Step) -> str:
    write, free = demand_writer(step.before, step.slope), step.after.free
    if free[step.i]:
        taken = f"α{I} is free, so Platt's b takes b₁"
    elif free[step.j]:
        taken = f"α{I} is at a bound and α{J} is free, so Platt's b takes b₂"
    else:
        taken = f"neither α is free, so Platt's b takes their mean, {write(step.b_platt)}"
    return f"Then b₁ = {write(step.b1)} and b₂ = {write(step.b2)}; {taken}."
