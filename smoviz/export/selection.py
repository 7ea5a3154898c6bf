"""Which steps of a film a handout shows, and which frames tell each of them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..player.film import Cue, Film
from .options import Options
from .progress import say


class Selection(NamedTuple):
    steps: list[int]
    note: str = ""  # says so, if steps were left out unasked


def position(film: Film, step: int) -> int:
    """Negative steps count from the end."""
    if not -film.last - 1 <= step <= film.last:
        raise ValueError(f"There is no step {step}: this run goes from 0 to {film.last}, and -1 is its end.")
    return int(step) % (film.last + 1)


def select(film: Film, most: int, keep: Iterable[int] = ()) -> Selection:
    steps = thinned(film.last, most, [*keep, *film.marks])
    if len(steps) > film.last:
        return Selection(steps)
    note = f"{film.last:,} steps, thinned to {len(steps):,} frames"
    say(f"{note}. The frames option sets how many are kept.")
    return Selection(steps, note)


def thinned(last: int, most: int, keep: Iterable[int] = ()) -> list[int]:
    """At most so many steps: the first, the last, those to keep, and more early ones than late, which change little."""
    if last < most:
        return list(range(last + 1))
    spread = (np.arange(most) + np.rint((last + 1 - most) * np.linspace(0, 1, most) ** 3)).astype(int).tolist()
    kept = list(dict.fromkeys([0, last, *keep]))[:most]
    spare = [step for step in spread if step not in kept]
    for step in set(kept) - set(spread):
        del spare[np.abs(np.subtract(spare, step)).argmin()]
    return sorted(kept + spare)


def cues_of(film: Film, step: int, options: Options) -> list[Cue]:
    """The frames that tell a step, in order: the question if one is asked, then the step or its phases."""
    if step == film.last:
        return [Cue(step)]
    question = [Cue(step, hidden=True)] if options.ask_first else []
    return question + [Cue(step, phase) for phase in (range(len(film.phases)) if options.slow_motion else [-1])]
