"""The base of films whose runs may still be in progress."""

import time
from collections.abc import Sequence

from ..core.curves import survey_of
from ..core.recording import Recording
from ..player.film import Film
from ..plots.run_curves import ROOM_TO_GROW
from ..plots.theme import CROWD, DARK


def first_slice(runs: Sequence[Recording], effort: float = 1) -> None:
    """Enough to finish a small run. It is counted in steps, so a busy machine doesn't change what one sees."""
    deadline = time.perf_counter() + effort  # only a slow kernel or rule of the user's own gets this far
    for run in runs:
        steps = effort * 600_000 / (500 + 2 * len(run.problem)) / min(len(runs), 3 + len(runs) // 8)
        run.extend(steps=max(2, steps), seconds=deadline - time.perf_counter(), watch=survey_of(run).see)


class RunsFilm(Film):
    dark = DARK

    def __init__(self, runs: Sequence[Recording]) -> None:
        self.runs = runs
        self.crowded = any(len(run.problem) > CROWD for run in runs)
        self.paused = False  # while a student picks the pairs
        self._drawn = self._extent()

    @property
    def unfinished(self) -> list[Recording]:
        return [run for run in self.runs if run.ending is None]

    @property
    def growing(self) -> bool:
        return bool(self.unfinished) and not self.paused

    @property
    def last(self) -> int:
        # The end of an unfinished run is about to get a step, so it can't be drawn once and for all.
        if self.growing:
            return max(0, min(map(len, self.unfinished)) - 1)
        return max(map(len, self.runs), default=0)

    @property
    def progress(self) -> str:
        return f"{max(map(len, self.unfinished)):,} steps so far" if self.growing else ""

    def _extent(self) -> tuple[int, int]:
        return max(map(len, self.runs), default=0), len(self.unfinished)

    def grow(self, seconds: float) -> None:
        unfinished = self.unfinished
        for run in unfinished:
            run.extend(seconds=seconds / len(unfinished), watch=survey_of(run).see)

    def catch_up(self) -> bool:
        (length, count), (drawn_length, drawn_count) = self._extent(), self._drawn
        if count == drawn_count and length <= drawn_length * ROOM_TO_GROW:
            return False
        self._drawn = length, count
        self.bind()
        return True

    def bind(self) -> None:
        """Draw the runs' curves again."""
