"""Which steps of a view a handout shows, and which frames tell each of them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..player.view import FrameKey, View
from .options import Options
from .progress import say


class Selection(NamedTuple):
    steps: list[int]
    note: str = ""  # says so, if steps were left out unasked


def select(view: View, most: int, keep: Iterable[int] = ()) -> Selection:
    steps = thinned(view.last, most, [*keep, *view.alerts, *view.landmarks])
    if len(steps) > view.last:
        return Selection(steps)
    note = f"{view.last:,} steps, thinned to {len(steps):,} frames"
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


def keys_of(view: View, step: int, options: Options) -> list[FrameKey]:
    """The frames that tell a step, in order: the question if one is asked, then the step or its phases."""
    if step == view.last:
        return [FrameKey(step)]
    question = [FrameKey(step, hidden=True)] if options.ask_first else []
    if options.slow_motion:
        return question + [FrameKey(step, phase) for phase in range(len(view.phases))]
    return [*question, FrameKey(step)]
