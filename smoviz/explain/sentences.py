"""What a step does and why, a clause for each part of it. Every number is read from the step."""

from html import escape

from ..core.diagnosis import why_slow
from ..core.ending import Ending
from ..core.moment import Moment
from ..core.state import State
from ..core.step import Step
from . import platt_words
from .numbers import change, counted, demand_writer, gap_of, number


def narrate(moment: Moment) -> list[str]:
    step = moment.step
    if step is None:
        return ending_sentences(moment.before, moment.ending)
    if moment.hidden:
        return [kkt_sentence(moment.before), "Which two points will be picked, and what will their step change?"]
    if step.by_platt:
        pick = f"{shrinking_sentence(moment)} {platt_words.why_i(step)} {platt_words.why_j(step)}"
        return [pick.strip(), platt_words.move_sentence(step), platt_words.threshold_sentence(step)]
    pick = f"{why_i(step)}; {why_j(moment, step)}."
    remark = shrinking_sentence(moment) or not_a_violator_sentence(step)
    return [sentence for sentence in (pick, f"{move_sentence(step)} {gain_sentence(step)}", remark) if sentence]


def kkt_sentence(state: State) -> str:
    count, b = len(state.violators), demand_writer(state)(state.b)
    if count:
        return f"At b = {b}, {counted(count, 'point')} {'violates' if count == 1 else 'violate'} KKT."
    return f"At b = {b} no point misses KKT by more than tol."


def demand_clause(step: Step, t: int) -> str:
    value = demand_writer(step.before, step.slope)(step.before.v[t])
    return f"{t} needs b {'≥' if t == step.up else '≤'} {value}"


def _extreme(step: Step, t: int) -> str:
    which, name = ("highest floor", "Gmax") if t == step.up else ("lowest ceiling", "−Gmax2")
    return f"the {which} ({name})" if step.note.active is None else f"the {which} among the active points"


def why_i(step: Step) -> str:
    clause = f"Point {demand_clause(step, step.i)}"
    return f"{clause}, {_extreme(step, step.i)}" if step.note.recipe in ("second_order", "max_violating") else clause


def why_j(moment: Moment, step: Step) -> str:
    clause = f"point {demand_clause(step, step.j)}"
    if step.note.recipe == "max_violating":
        return f"{clause}, {_extreme(step, step.j)}"
    if step.note.recipe != "second_order":
        return f"{clause}, so no b suits both" + (f" ({escape(step.note.text)})" if step.note.text else "")
    count = len(moment.candidates.rows)
    if count == 1:
        return f"{clause}, and is the only point in conflict with it"
    return f"{clause}, and has the lowest obj_diff of the {count:,} points in conflict with it"


def move_sentence(step: Step) -> str:
    if step.eta <= 0:
        shape = f"With η = {number(step.eta)} the dual has no top along their line"
        return f"{shape}, so the move runs {number(step.delta)} to the box: {arrivals(step)}."
    top = f"Along their line the dual peaks {number(step.slope)} / {number(step.eta)} = {number(step.best)} away"
    if step.clipped:
        return f"{top} (conflict / η), but the box stops the move at {number(step.delta)}: {arrivals(step)}."
    return f"{top} (conflict / η), and the box allows that: {arrivals(step)}."


def arrivals(step: Step) -> str:
    if (step.after.alpha == step.after.C)[[step.i, step.j]].all():
        return "both multipliers reach C"
    return " and ".join(_arrival(step, t) for t in (step.i, step.j))


def _arrival(step: Step, t: int) -> str:
    old, new = step.before.alpha[t], step.after.alpha[t]
    if new == 0:
        return f"α of {t} returns to 0"
    return f"α of {t} reaches C" if new == step.after.C[t] else f"α of {t} goes {change(old, new)}"


def gain_sentence(step: Step) -> str:
    return f"The dual gains {number(step.gain)}."


def not_a_violator_sentence(step: Step) -> str:
    state = step.before
    content = [t for t in (step.i, step.j) if state.violation[t] <= state.tol]
    if not len(state.violators):
        return f"No point misses KKT by tol at this b, but the gap between two demands is still {number(state.gap)}."
    if not content:
        return ""
    who = f"Point {content[0]} is no violator" if len(content) == 1 else "Neither point is a violator"
    return f"{who} at the current b: a pair is picked for its conflict, and b plays no part in that."


def shrinking_sentence(moment: Moment) -> str:
    if moment.step is None:
        return ""
    note, aside, told = moment.step.note, len(moment.shrunk), []
    if note.returned > 0:
        why = "the active ones are close to agreeing, so all are checked again"
        told.append(f"Shrinking brings back {counted(note.returned, 'point')}: {why}.")
    if note.shrunk:
        told.append(
            f"Shrinking sets aside {counted(note.shrunk, 'point')} at a bound and in conflict with no active one."
        )
    if aside and not told:
        told.append(f"Shrinking keeps {counted(aside, 'grey point')} out of the pick.")
    return " ".join(told)


def ending_sentences(state: State, ending: Ending | None) -> list[str]:
    steps = counted(state.steps_taken, "step")
    if ending is None:
        so_far = f"Not finished: after {steps} the KKT gap is {number(state.gap)}. {escape(why_slow(state))}"
        return [so_far.strip(), result_sentence(state)]
    if ending.status == "converged":
        agree = "one b suits every point" if state.gap <= 0 else "one b suits every point to within tol"
        why = f"the KKT gap, {gap_of(state)}, is below tol = {number(state.tol)}, so {agree}"
        return [f"<b>Converged</b> after {steps}: {why}.", result_sentence(state)]
    headline = {"stalled": "Stalled.", "unbounded": "Unbounded.", "max_iter": "Not converged."}[ending.status]
    return [f"<b>{headline}</b> {escape(ending.reason)}", result_sentence(state)]


def slow_hint(state: State) -> str:
    return f"<b>A long run.</b> {escape(cause)}" if (cause := why_slow(state)) else ""


def result_sentence(state: State) -> str:
    free, support, wrong = int(state.free.sum()), len(state.support), int((state.margins <= 0).sum())
    return (
        f"The model has {counted(support, 'support vector')} ({free:,} free, {support - free:,} at C), "
        f"b = {demand_writer(state)(state.b)} and dual W = {number(state.objective)}; "
        f"it puts {len(state.y) - wrong:,} of {len(state.y):,} points on their own side."
    )
