"""Follows every list or array with a number for each point, since any of them may be α.

After each change it also notes every plain number in sight, since any of those may be b. identify.py decides later.
"""

from array import array
from collections import Counter
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any

import numpy as np

from ..arrays import Floats
from ..core import Problem
from .bytecode import Path, Target, has_while_loop, spinning_lines, targets_by_line
from .log import Line, changed_rows
from .tracks import CERTAIN, LIKELY, Numbers, Track, Write, likeness
from .variables import as_number, as_vector, key_of, numbers_in, value_at, variables_in

MOST_WRITES = 100_000  # of one vector, which keeps memory bounded
MOST_MISSES = 20  # times that a variable may hold something other than α, before its line is no longer looked at
MOST_TRACKS = 500
MOST_ENDINGS = 20  # of one function
TRIAL_CALLS = 50


class Site:
    """A line that assigns to something."""

    def __init__(self, line: Line, code: CodeType, targets: list[Target]) -> None:
        self.line, self.code = line, code
        self.targets = dict.fromkeys(targets, 0)  # those that may still be α, each with its misses
        self.writes = {key_of(target.path): self for target in targets}
        self.paths = {key_of(target.path): target.path for target in targets}


class Function:
    def __init__(self, code: CodeType) -> None:
        targets = targets_by_line(code)
        self.sites = {number: Site(Line(code.co_filename, number), code, each) for number, each in targets.items()}
        self.item_stores = [key_of(target.path) for each in targets.values() for target in each if target.is_item]
        writes_outside = any(not (target.is_local or target.is_item) for each in targets.values() for target in each)
        self._always_matters = writes_outside or has_while_loop(code)
        self.spinning_lines = spinning_lines(code)
        self._calls, self.is_quiet = 0, False

    def count_call(self) -> None:
        """A helper that writes nothing of interest, such as a kernel, is soon left to run at its own speed."""
        self._calls += 1
        if self._calls % TRIAL_CALLS == 0 and not self._always_matters:
            self.is_quiet = not any(site.targets for site in self.sites.values())


class Recorder:
    def __init__(self, problem: Problem, alpha_key: str | None) -> None:
        self.problem, self.alpha_key = problem, alpha_key
        self.top: FrameType | None = None
        self.tracks: list[Track] = []
        self.writers: dict[str, Site] = {}  # the line that last assigned to each key
        self.first_values: dict[str, tuple[float, Site | None]] = {}  # each with its writer, if that was seen
        self.item_stores: Counter[str] = Counter()  # how many places in the code assign to an item of each key
        self.endings: list[tuple[int, Numbers]] = []  # what each function left behind, and when
        self.tables: list[Floats] = []  # what may be the code's own X and y
        self.label_vectors: list[Floats] = []
        self.failure: Exception | None = None
        self.clock = 0  # counts the writes
        self._by_variable: dict[tuple[int, str], Track] = {}
        self._laps: dict[int, dict[Track, list[Write]]] = {}  # for each frame, the writes since it last came round
        self._last_kept, self._has_looked_for_data = 0, False
        self._left_at: dict[int, list[int]] = {}  # for each function, the times of its endings
        self._shared: dict[Any, Any] = {}

    def add_function(self, code: CodeType) -> Function:
        function = Function(code)
        self.item_stores.update(function.item_stores)
        return function

    # ---- Vectors

    def look(self, site: Site, frame: FrameType, has_run: bool) -> bool:
        """At what a line assigns to, before it runs and after. Returns whether a vector has changed."""
        clock = self.clock
        for target in list(site.targets):
            try:
                is_candidate = self._look_at(target, site, frame, has_run)
            except Exception as error:  # it must never reach the student's code
                is_candidate, self.failure = False, error
            if has_run and not is_candidate:
                site.targets[target] += 1
                if site.targets[target] >= MOST_MISSES:
                    del site.targets[target]
        return self.clock != clock

    def _look_at(self, target: Target, site: Site, frame: FrameType, has_run: bool) -> bool:
        path = target.path
        key, value = key_of(path), value_at(path, frame)
        variable = (id(site.code) if len(path) == 1 else 0, key)
        track = self._by_variable.get(variable)
        if track is not None and track.source is value and not has_run:
            return True
        if (vector := as_vector(value, len(self.problem))) is None:
            if (number := as_number(value)) is not None:
                self.first_values.setdefault(key, (number, site if has_run else None))
            return False
        if track is None or not (track.source is value or track.carries_on_to(vector)):
            self._by_variable[variable] = self._track_for(value, vector, path, site)
            return self._by_variable[variable].was_named(self.alpha_key)
        track.source = value
        track.paths.add(path)
        if track.is_dropped:
            return False
        if vector.tobytes() != track.now.tobytes():
            self._record(track, vector, site, frame)
        elif has_run and target.is_item:
            track.idle += 1
        return True

    def _track_for(self, value: Any, vector: Floats, path: Path, site: Site) -> Track:
        """The same array may be known already, under another name."""
        for track in self.tracks:
            if track.source is value and not track.is_dropped:
                track.paths.add(path)
                return track
        track = Track(value, vector, path, site.line)
        self.tracks.append(track)
        if len(self.tracks) > MOST_TRACKS:
            self.tracks.remove(min(self.tracks[:-1], key=lambda each: len(each.writes)))
        return track

    def _record(self, track: Track, vector: Floats, site: Site, frame: FrameType) -> None:
        rows, old, track.now = changed_rows(track.now, vector), track.now, vector
        if not rows:
            return
        if track.size >= MOST_WRITES:
            track.is_cut_short = True
            return
        values, olds = tuple(vector[list(rows)].tolist()), tuple(old[list(rows)].tolist())
        self.clock += 1
        this_lap = self._laps.setdefault(id(frame), {}).setdefault(track, [])
        lap = this_lap[0].lap if this_lap else (id(site.code), self.clock)
        write = Write(rows, values, olds, site.line, lap, self.clock, track.idle)
        if undone := track.take_back(write):
            this_lap.remove(undone)
            track.idle += 1
            return
        if not self._has_looked_for_data and len(rows) <= 2:
            self._look_for_data(frame)
        track.add(write)
        this_lap.append(write)
        self._last_kept = self.clock
        if track.size >= track.next_review:
            self._review(track)

    def _review(self, track: Track) -> None:
        """A cache of errors changes far more often than α, and following it would be most of the cost."""
        track.next_review *= 2
        if track.was_named(self.alpha_key) or likeness(track, self.problem) >= LIKELY:
            return
        is_past_its_start = track.size > 3 * len(self.problem)  # a loop may still be filling α with its first values
        if is_past_its_start or any(likeness(other, self.problem) >= CERTAIN for other in self.tracks if other.writes):
            track.drop()

    # ---- Plain numbers

    def _stack(self, frame: FrameType | None) -> Iterator[FrameType]:
        while frame is not None:
            yield frame
            frame = None if frame is self.top else frame.f_back

    def _as_numbers(self, numbers: dict[str, float]) -> Numbers:
        # Most moments have the same keys and the same writers, and one copy serves them all.
        keys, writers = tuple(numbers), tuple(map(self.writers.get, numbers))
        keys, writers = self._shared.setdefault((keys, writers), (keys, writers))
        return Numbers(keys, array("d", numbers.values()), writers)

    def end_laps(self, frame: FrameType, line: int = 0) -> int:
        """The code has come back to this line. A step that began at or below it is over, and its b is written.

        Returns the line to look out for next, or 0.
        """
        laps, numbers = self._laps.pop(id(frame), {}), None
        going_on = {track: writes for track, writes in laps.items() if writes and writes[0].line.number < line}
        for track, writes in laps.items():
            if writes and track not in going_on:
                numbers = numbers or self._numbers_in_sight(frame)
                for write in writes:
                    write.numbers = numbers
        if not going_on:
            return 0
        self._laps[id(frame)] = going_on
        return max(writes[0].line.number for writes in going_on.values())

    def _numbers_in_sight(self, frame: FrameType) -> Numbers:
        numbers: dict[str, float] = {}
        for each in self._stack(frame):
            numbers = numbers_in(each) | numbers  # the innermost function's variable hides any other
        return self._as_numbers(numbers)

    def on_leaving(self, frame: FrameType) -> None:
        """b may be worked out after the last step, or by a function other than the one that moves α."""
        self.end_laps(frame)
        left_at = self._left_at.setdefault(id(frame.f_code), [0])
        # A function that returns after every step isn't the one that finishes the run.
        if left_at[-1] != self._last_kept and len(left_at) <= MOST_ENDINGS:
            left_at.append(self._last_kept)
            own = {key: number for key, number in numbers_in(frame).items() if self._is_own(key, frame)}
            self.endings.append((self.clock, self._as_numbers(own)))

    def _is_own(self, key: str, frame: FrameType) -> bool:
        """A variable that this function hasn't just assigned to may be left from long ago."""
        writer = self.writers.get(key)
        return key.startswith(".") or (writer is not None and writer.code is frame.f_code)

    def on_stopping(self, frame: FrameType) -> None:
        for each in self._stack(frame):
            self.on_leaving(each)

    def _look_for_data(self, frame: FrameType) -> None:
        """The code may have shuffled or scaled its points, and then its steps are about those."""
        X, self._has_looked_for_data = self.problem.points.X, True
        for each in self._stack(frame):
            for value in variables_in(each).values():
                if isinstance(value, np.ndarray) and value.shape == X.shape and value.dtype.kind in "fiu":
                    self.tables.append(np.array(value, float))
                elif (vector := as_vector(value, len(X))) is not None and len(np.unique(vector)) == 2:
                    self.label_vectors.append(vector)
