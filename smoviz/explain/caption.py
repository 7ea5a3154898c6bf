"""What stands under the panels: the five numbers, and the words or the formula."""

import re
from collections.abc import Iterable

from ..core.moment import Moment, Phase
from .formulas import formulas, mathml
from .numbers import demand_writer, number
from .phases import phase_sentences
from .sentences import narrate


def five_numbers(moment: Moment) -> dict[str, str]:
    """i, j, Gmax, obj_diff and b. What hasn't been told yet is '?', and what doesn't exist is '–'."""
    step, state = moment.step, moment.before
    write = demand_writer(state) if step is None else demand_writer(state, step.slope)
    unknown = "–" if step is None else "?"
    i, j, *_ = (*map(str, moment.pair), unknown, unknown)
    return {
        "i": i,
        "j": j,
        "Gmax": write(state.Gmax),
        "obj_diff": number(step.obj_diff) if step and moment.told(Phase.PICK_J) else unknown,
        "b": f"{write(state.b)} → {write(step.b)}" if step and moment.told(Phase.UPDATE) else write(state.b),
    }


def chips(numbers: dict[str, str]) -> str:
    spans = "".join(f'<span data-name="{name}">{name} = {value}</span>' for name, value in numbers.items())
    return f'<div class="smoviz-numbers">{spans}</div>'


def paragraph(sentences: Iterable[str]) -> str:
    text = re.sub(" ([=≥≤→/]) ", "\xa0\\1\xa0", " ".join(filter(None, sentences)))  # no line breaks in a formula
    return f'<p class="smoviz-words">{text}</p>'


def caption(moment: Moment, epilogue: str = "") -> str:
    numbers, step, phase = chips(five_numbers(moment)), moment.step, moment.phase
    if step is None or phase is None or moment.hidden:
        return numbers + paragraph([*narrate(moment), epilogue])
    typeset = "".join(map(mathml, formulas(step, phase)))
    return f'{numbers}<div class="smoviz-formula">{typeset}</div>{paragraph(phase_sentences(moment, step, phase))}'
