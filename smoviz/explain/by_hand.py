"""Captions for a student who is choosing the pairs."""

from ..core import Step
from ..digits import counted, demand_writer, number
from ..runs import Run
from ..runs.outcome import needs, why_stuck
from ..runs.rulebook import BY_HAND
from .caption import Caption
from .fields import say
from .narration import TIE, five_numbers, tell_move
from .position import Position


def picking_caption(position: Position, libsvm: Step | None) -> Caption:
    """`libsvm` is the step that the second-order rule would take from here."""
    return Caption(five_numbers(position), sentences=_advice(position, libsvm))


def _advice(position: Position, libsvm: Step | None) -> list[str]:
    state, step, chosen = position.before, position.step, position.chosen
    if step is not None:
        return [say("your gain", position), *_beside_libsvm(step, libsvm), tell_move(position, step)]
    if len(chosen) == 2:
        i, j = chosen
        reason = why_stuck(state, i, j) if state.conflicts(i)[j] <= 0 else say("no usable move")
        return [say("your pair is stuck", i=i, j=j), say("why it is stuck", reason=reason)]
    if len(chosen) == 1:
        i, partners = chosen[0], len(position.candidates.rows)
        demand = say("your i", i=i, needs=needs(state, i), v_i=demand_writer(state)(state.v[i]))
        if partners == 0:
            return [demand, say("it has no partner")]
        return [demand, say("it has partners", partners=counted(partners, "point")), say("choose j")]
    return [say("you are the solver"), say("how to pick")]


def _beside_libsvm(mine: Step, libsvm: Step | None) -> list[str]:
    if libsvm is None:
        return []
    if {mine.i, mine.j} == {libsvm.i, libsvm.j}:
        return [say("same as LIBSVM")]
    apart = abs(mine.gain - libsvm.gain)
    if apart <= TIE * libsvm.gain:
        key = "you tie with LIBSVM"
    else:
        key = "you beat LIBSVM" if mine.gain > libsvm.gain else "LIBSVM's gain"
    return [say(key, i=libsvm.i, j=libsvm.j, gain=number(libsvm.gain, apart))]


def steps_by_hand(run: Run) -> int:
    return sum(record.note.rule is BY_HAND for record in run.records)


def score(run: Run, rules_own: Run) -> str:
    """How a run that the student had a hand in compares with the rule's own."""
    return say(
        "your score" if rules_own.status == "converged" else "your score so far",
        steps=counted(len(run), "step"),
        by_hand=f"{steps_by_hand(run):,}",
        rule=rules_own.rule.name,
        rule_steps=f"{len(rules_own):,}",
    )
