"""Slow motion: one step told in five parts."""

from ..core.moment import Moment, Phase
from ..core.step import Step
from . import platt_words, sentences
from .numbers import gap_of, number

PHASE_NAMES = ("Check KKT", "Pick i", "Pick j", "Solve and clip", "Update")


def phase_sentences(moment: Moment, step: Step, phase: Phase) -> list[str]:
    match phase:
        case Phase.CHECK:
            go_on = "The highest floor is above the lowest ceiling, so no b suits everyone and the solver goes on."
            return [sentences.kkt_sentence(step.before), go_on]
        case Phase.PICK_I if step.by_platt:
            threshold = "Platt's b is a running threshold, set by the last pair alone; the halos use the model's b."
            return [platt_words.why_i(step), threshold, sentences.shrinking_sentence(moment)]
        case Phase.PICK_I:
            meaning = "A point's demand, v = −y·G, is the b that would put it exactly on its margin."
            return [f"{sentences.why_i(step)}.", sentences.shrinking_sentence(moment) or meaning]
        case Phase.PICK_J:
            why = platt_words.why_j(step) if step.by_platt else f"P{sentences.why_j(moment, step)[1:]}."
            return [why, _rival_sentence(moment, step)]
        case Phase.SOLVE:
            return [platt_words.move_sentence(step) if step.by_platt else sentences.move_sentence(step)]
    changed = f"Two multipliers moved, so f changes and every demand is updated. {sentences.gain_sentence(step)}"
    if step.by_platt:
        return [changed, platt_words.threshold_sentence(step)]
    return [changed, f"The KKT gap goes from {gap_of(step.before)} to {gap_of(step.after)}."]


def _rival_sentence(moment: Moment, step: Step) -> str:
    """Set j beside the partner that the other of LIBSVM's two measures prefers."""
    rows, conflict, eta, obj_diff = moment.candidates
    mine = int(rows.searchsorted(step.j))
    if step.note.recipe != "second_order":
        best = obj_diff.argmin()
        if obj_diff[best] >= obj_diff[mine]:
            return "No other partner has a lower obj_diff."
        return f"The second-order choice for this i would be {rows[best]}, with obj_diff = {number(obj_diff[best])}."
    worst = conflict.argmax()
    if conflict[worst] <= conflict[mine]:
        return "No other point conflicts with i more."
    return (
        f"Point {rows[worst]} conflicts more ({number(conflict[worst])}), but its η = {number(eta[worst])} "
        f"bends the dual down sooner, so its obj_diff is only {number(obj_diff[worst])}."
    )
