"""Words for a student who is choosing the pairs."""

from html import escape

from ..core.diagnosis import needs, why_stuck
from ..core.moment import Moment
from ..core.step import Step
from .numbers import counted, demand_writer, number
from .sentences import move_sentence


def advice(moment: Moment, libsvm: Step | None) -> list[str]:
    """`libsvm` is the step that the second-order rule would take from here."""
    state, mine = moment.before, moment.step
    if mine is not None:
        return [f"<b>Your pair would gain {number(mine.gain)}.</b>", _beside(mine, libsvm), move_sentence(mine)]
    if len(moment.chosen) == 2:
        i, j = moment.chosen
        reason = (
            why_stuck(state, i, j) if state.conflicts(i)[j] <= 0 else "the move has no end, or is lost in round-off"
        )
        return [f"<b>Points {i} and {j} can't move:</b> {reason}.", "Choose another pair."]
    if moment.chosen:
        i, partners = moment.chosen[0], len(moment.candidates.rows)
        demand = f"Point {i} needs b {needs(state, i)} {demand_writer(state)(state.v[i])}."
        if not partners:
            return [demand, "No point conflicts with that, so no partner can move it. Click it again to let it go."]
        return [demand, f"It conflicts with {counted(partners, 'point')}. <b>Now choose j.</b>"]
    return ["<b>You are the solver.</b> Click two points in any panel, or type their numbers above."]


def _beside(mine: Step, libsvm: Step | None) -> str:
    if libsvm is None:
        return ""
    if {mine.i, mine.j} == {libsvm.i, libsvm.j}:
        return "It is the pair that LIBSVM would take."
    theirs = f"LIBSVM's pair, {libsvm.i} and {libsvm.j}, would gain {number(libsvm.gain)}"
    return f"{theirs}: you beat it." if mine.gain > libsvm.gain * (1 + 1e-9) else f"{theirs}."


def score(steps: int, by_hand: int, rule: str, rule_steps: int, rule_finished: bool) -> str:
    alone = f"takes {rule_steps:,}" if rule_finished else f"had not converged after {rule_steps:,}"
    return f"<b>Your run took {counted(steps, 'step')}, {by_hand:,} of them by hand; {escape(rule)} alone {alone}.</b>"
