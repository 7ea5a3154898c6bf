"""What a rule is, and how the solver asks one for its pair."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import diagnosis
from .ending import Ending
from .state import State
from .step import Note

Pick = tuple[int, int] | tuple[int, int, str | Note] | None
Rule = Callable[[State], Pick]

NO_NOTE = Note()


@dataclass(frozen=True)
class RuleFactory:
    make: Callable[[np.random.Generator], Rule]


def rule_factory(make: Callable[[np.random.Generator], Rule]) -> RuleFactory:
    """Decorate `make(rng) -> rule`, for a rule that needs memory or chance. Each run makes its own."""
    return RuleFactory(make)


def ask(rule: Rule, state: State) -> tuple[int, int, Note]:
    """The rule's pick, checked. Whatever is wrong with it ends the run, with the step and the reason."""
    try:
        pick: Any = rule(state)
    except Ending:
        raise
    except Exception as error:
        raise _blame(state, f"raised {type(error).__name__}: {error}{_where(error)}") from error
    if pick is None:
        raise diagnosis.no_pair(state)
    pick = pick.tolist() if isinstance(pick, np.ndarray) else pick
    if not isinstance(pick, (tuple, list)) or len(pick) not in (2, 3):
        raise _blame(state, f"returned {pick!r:.80}; it must return two row numbers, (i, j), or None")
    i, j, note = pick[0], pick[1], pick[2] if len(pick) == 3 else NO_NOTE
    for row in i, j:
        if not (type(row) is int or isinstance(row, np.integer)) or not 0 <= row < len(state.alpha):
            last = len(state.alpha) - 1
            raise _blame(state, f"returned ({i!s:.40}, {j!s:.40}); i and j must be whole numbers from 0 to {last}")
    if not isinstance(note, (Note, str)):
        raise _blame(state, f"returned ({i}, {j}, {note!s:.40}); a third item must be a note, as text")
    return int(i), int(j), Note(note) if isinstance(note, str) else note


def _blame(state: State, what: str) -> Ending:
    return Ending("stalled", f"At step {state.steps_taken} the rule {what}.")


def _where(error: Exception) -> str:
    """The line of the rule itself, which is the frame below `ask`."""
    frames = traceback.extract_tb(error.__traceback__)[1:2]
    return "".join(f" (line {frame.lineno} of {frame.name}: {frame.line})" for frame in frames if frame.line)
