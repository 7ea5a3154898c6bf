"""The caption of a position: its five numbers, and which sentences tell it."""

from collections.abc import Sequence
from functools import partial

from ..arrays import last_argmax, last_argmin
from ..core import Step
from ..digits import demand_finest, demand_writer, number, worked
from ..runs.outcome import range_of_b, why_slow
from .caption import Caption
from .fields import fill, name_of_b, say, write_demand
from .formulas import formulas
from .position import Phase, Position
from .source import source_of

TIE = 1e-9  # numbers that differ by less than this share differ only in their round-off
LONG_RUN = 2000  # steps, after which an unfinished run says what may be holding it up


def caption_of(position: Position, last_words: Sequence[str] = ()) -> Caption:
    """`last_words` follow the result, at the end of a run."""
    numbers, step, phase = five_numbers(position), position.step, position.phase
    if step is None:
        return Caption(numbers, sentences=[*tell_end(position), *last_words])
    if position.hidden:
        return Caption(numbers, sentences=[_kkt(position), say("question"), *_long_run(position)])
    if phase is None:
        return Caption(numbers, sentences=[*tell_step(position, step), *_long_run(position)])
    return Caption(
        numbers,
        formulas=formulas(position, step, phase),
        sentences=tell_phase(position, step, phase),
        source=source_of(position.rule, phase),
    )


def five_numbers(position: Position) -> dict[str, str]:
    """i, j, Gmax, obj_diff and b. What hasn't been told yet is '?', and what doesn't exist is '–'."""
    step, state, b = position.step, position.before, name_of_b(position)
    write = partial(write_demand, position)
    unknown = "–" if step is None else "?"
    numbers = {"i": unknown, "j": unknown, "Gmax": write(state.Gmax), "obj_diff": unknown, b: write(state.b)}
    for name, row in zip("ij", position.pair, strict=False):
        numbers[name] = str(row)
    if step is not None and position.has_told(Phase.PICK_J):
        numbers["obj_diff"] = number(step.obj_diff)
    if step is not None and position.has_told(Phase.UPDATE):
        numbers[b] += f" → {write(step.b)}"
    if step is not None and position.is_updated:  # the panels show the new one now
        numbers["Gmax"] += f" → {demand_writer(step.after)(step.after.Gmax)}"
    return numbers


def tell_step(position: Position, step: Step) -> list[str]:
    pick = [_why_i(position, step), *_why_j(position, step)]
    if position.rule.uses_b_platt:
        return [*_shrinking(position, step), *pick, tell_move(position, step), _platts_b(position, step)]
    remark = _shrinking(position, step) or _not_a_violator(position, step)
    return [*pick, tell_move(position, step), say("gain", position), *remark]


def tell_phase(position: Position, step: Step, phase: Phase) -> list[str]:
    by_platt = position.rule.uses_b_platt
    if phase == Phase.CHECK:
        return [_kkt(position), say("gap is open")]
    if phase == Phase.PICK_I and by_platt:
        return [_why_i(position, step), say("what Platt's b is"), *_shrinking(position, step)]
    if phase == Phase.PICK_I:
        remark = _shrinking(position, step) or [say("what a demand is")]
        return [_why_i(position, step), *remark]
    if phase == Phase.PICK_J:
        return [*_why_j(position, step), _other_partner(position, step)]
    if phase == Phase.SOLVE:
        return [tell_move(position, step)]
    last = _platts_b(position, step) if by_platt else say("gap changes", position)
    return [say("demands change"), say("gain", position), last]


def tell_move(position: Position, step: Step) -> str:
    if step.eta <= 0:
        key = "no top"
    else:
        key = "clipped" if step.clipped else "top reached"
    return say(f"Platt: {key}" if position.rule.uses_b_platt else key, position)


def tell_end(position: Position) -> list[str]:
    state, outcome = position.before, position.outcome
    if outcome is None:
        opening = [say("running", position), why_slow(state)]
    elif outcome.status == "converged":
        opening = [say("converged", position), say("gap is closed" if state.gap <= 0 else "gap is small", position)]
    else:
        opening = [say(outcome.status), outcome.reason]
    return [*filter(None, opening), say("result", position), *_about_b(position)]


def _about_b(position: Position) -> list[str]:
    state, outcome, sentences = position.before, position.outcome, []
    if outcome is not None and outcome.status == "converged" and (ends := range_of_b(state)):
        lowest, highest = (write_demand(position, end) for end in ends)
        sentences.append(say("many b", lowest=lowest, highest=highest))
    if position.rule.uses_b_platt and state.steps_taken > 0 and abs(state.b - state.b_platt) > state.tol:
        sentences.append(say("Platt's b differs", position))
    return sentences


def _kkt(position: Position) -> str:
    count = len(position.before.violators)
    if count > 1:
        return say("violators", position)
    return say("one violator" if count == 1 else "no violator", position)


def _why_i(position: Position, step: Step) -> str:
    if step.note.passed_over > 0:
        return say("others passed over", position)
    return fill(position.rule.why_i[step.note.found_i], position)


def _why_j(position: Position, step: Step) -> list[str]:
    if position.rule.j_by == "obj_diff" and len(position.candidates.rows) == 1:
        return [say("only partner", position)]
    why = fill(position.rule.why_j[step.note.found_j], position)
    return [why, say("rule's note", position)] if step.note.text else [why]


def _other_partner(position: Position, step: Step) -> str:
    """Set j beside the partner that the other of LIBSVM's two measures prefers."""
    rows, conflict, eta, obj_diff = position.candidates
    mine = int(rows.searchsorted(step.j))
    goes_by_obj_diff = position.rule.j_by == "obj_diff"
    other = last_argmax(conflict) if goes_by_obj_diff else last_argmin(obj_diff)
    apart = abs(obj_diff[other] - obj_diff[mine])
    is_tie = apart <= TIE * abs(obj_diff[mine])
    if not goes_by_obj_diff:
        key = "no lower obj_diff" if is_tie else "lower obj_diff"
    elif conflict[other] <= conflict[mine] * (1 + TIE):
        key = "no larger conflict"
    else:
        key = "same obj_diff" if is_tie else "larger conflict"
    return say(
        key,
        position,
        other=rows[other],
        other_conflict=number(conflict[other], abs(conflict[other] - conflict[mine])),
        other_eta=number(eta[other]),
        other_obj_diff=number(obj_diff[other], apart),
    )


def _platts_b(position: Position, step: Step) -> str:
    if step.after.free[step.i]:
        return say("takes b1", position)
    if step.after.free[step.j]:
        return say("takes b2", position)
    mean = worked(lambda b1, b2: (b1 + b2) / 2, [step.b1, step.b2], step.b_platt, demand_finest(step))
    return say("takes the mean", b1=mean.inputs[0], b2=mean.inputs[1], mean=mean.result)


def _not_a_violator(position: Position, step: Step) -> list[str]:
    state = step.before
    if len(state.violators) == 0:
        return [say("nobody violates", position)]
    innocent = [t for t in (step.i, step.j) if not state.violating[t]]
    if len(innocent) == 2:
        return [say("neither violates")]
    return [say("one is no violator", t=t) for t in innocent]


def _shrinking(position: Position, step: Step) -> list[str]:
    sentences = []
    if step.note.returned > 0:
        sentences.append(say("brought back", position))
    if step.note.shrunk > 0:
        sentences.append(say("set aside", position))
    if len(position.shrunk) > 0 and not sentences:
        sentences.append(say("kept out", position))
    return sentences


def _long_run(position: Position) -> list[str]:
    run, state = position.run, position.before
    if run is None or run.status == "converged" or state.steps_taken < LONG_RUN:
        return []
    cause = why_slow(state)
    return [say("long run"), cause] if cause else []
