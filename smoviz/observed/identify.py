"""From all that the recorder saw: which vector was α, and which number was b."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..core import Step
from .judge import faults_of_b
from .log import Entry, Line, Log
from .naming import explains_b
from .recorder import Recorder
from .run import ObservedRun
from .settings_fit import EVIDENCE, first_fault
from .tolerance import b_suits_result, free_of_pair, overall_bs, platts_bs
from .tracks import CERTAIN, LIKELY, NAME_WORTH, NO_NUMBERS, Group, Numbers, Steps, Track, likeness, steps_of

B_NAMES = re.compile(r"\.?_*(b|b_?(0|new|final|star)|.*bias|thresh.*|intercept|rho|offset|theta_?0?|w_?0)_?", re.I)
SURE = 1
TRIED_STEPS = 80  # enough to tell b from any other number


def choose_alpha(recorder: Recorder) -> Track | None:
    problem, tracks = recorder.problem, recorder.tracks
    if recorder.alpha_key is not None:
        tracks = [track for track in tracks if track.was_named(recorder.alpha_key)]
    scores = {track: likeness(track, problem) for track in tracks}
    for track in tracks:
        if not track.writes and scores[track] > 0 and any(recorder.item_stores[key] >= 2 for key in track.keys):
            scores[track] += 1  # it never moved, but the code is written to move two of its items
    best = max(scores.values(), default=0)
    if not tracks or (best < LIKELY and recorder.alpha_key is None):
        return None

    def order(track: Track) -> tuple[bool, int, int]:
        """A copy of α behaves as α does, but later, and it may miss the last step."""
        groups = steps_of(track).groups
        return track.is_cut_short, len(groups), -groups[-1].writes[-1].time if groups else 0

    least = best - NAME_WORTH if best >= CERTAIN else best  # a copy of α may have the better name
    # Of several trainings, those on other labels than the stated ones score less.
    best_of_name = {track.name: max(scores[each] for each in tracks if each.name == track.name) for track in tracks}
    likely = [track for track in tracks if scores[track] >= max(least, best_of_name[track.name] - 0.3)]
    return max(likely, key=order)


def log_of(track: Track, run: ObservedRun) -> tuple[Log, list[Group], bool]:
    """The steps without b, the writes behind each, and whether the vector held α·y in place of α."""
    steps, y = steps_of(track), run.problem.y
    if track.now.min() < 0 and len(steps.groups) > EVIDENCE:
        for factor in y, -y:
            log = _log_times(steps, factor)
            if log.end().min() > -1e-7 and first_fault(run.with_log(log.first(EVIDENCE + 1))) is None:
                return log, steps.groups, True
    return _log_times(steps, np.ones(len(y))), steps.groups, False


def _log_times(steps: Steps, factor: Floats) -> Log:
    log = Log(steps.start * factor + 0.0, start_lines=steps.start_lines)
    for group in steps.groups:
        rows = tuple(reversed(group.changes))  # homework writes αⱼ first
        values = tuple(group.new[t] * factor.item(t) + 0.0 for t in rows)
        log.entries.append(Entry(rows, values, alpha_lines=group.lines, numbers=group.writes[-1].numbers.values))
    return log


class Guess(NamedTuple):
    """A way in which a number may be b."""

    key: str
    sign: int  # −1 for Platt's f = Σ… − b
    is_late: bool  # written outside the lap that moves α, so that it is seen only at the next step


class BFinder:
    def __init__(
        self, recorder: Recorder, run: ObservedRun, groups: list[Group], key: str | None, was_stopped: bool
    ) -> None:
        """`run` has the first steps, with no b."""
        self.recorder, self.run, self.groups, self.key = recorder, run, groups, key
        self.steps = list(run)
        judged = [step for step in self.steps if free_of_pair(run, step)]
        self.right_bs = {step.index: (platts_bs(run, step), overall_bs(run, step.after)) for step in judged}
        last_write = groups[-1].writes[-1].time if groups and not was_stopped else math.inf  # b may be half done
        self.endings = [numbers for time, numbers in recorder.endings if time >= last_write]

    def _keys(self, moments: list[Numbers]) -> list[str]:
        keys = dict.fromkeys(key for numbers in moments for key in numbers.keys)
        return [key for key in keys if self.key is None or key.lstrip(".") == self.key]

    def _has_name_of_b(self, key: str) -> bool:
        return self.key is not None or bool(B_NAMES.fullmatch(key))

    def name(self, key: str) -> str:
        writer = self.recorder.writers.get(key)
        return key.lstrip(".") if writer is None else ".".join(writer.paths[key])

    # ---- A b that each step updates

    def running_b(self, log: Log) -> tuple[Guess, Log] | None:
        moments = [write.numbers for group in self.groups[:TRIED_STEPS] for write in group.writes] + self.endings
        guesses = (Guess(*each) for each in product(self._keys(moments), (1, -1), (False, True)))
        scores = {guess: self._score(guess) for guess in guesses if self._is_updated(guess)}
        if not any(scores.values()):
            return None
        guess = max(scores, key=scores.__getitem__)
        log = self._with_running_b(log, guess)
        return (guess, log) if scores[guess] >= SURE or not faults_of_b(self.run.with_log(log)) else None

    def _moment(self, guess: Guess, k: int) -> Numbers:
        """When the b of step k can be read."""
        if not guess.is_late:
            return self.groups[k].writes[-1].numbers
        return self.groups[k + 1].writes[0].numbers if k + 1 < len(self.groups) else self._last_moment(guess.key)

    def _last_moment(self, key: str) -> Numbers:
        """After the last step, unless a line after the loop has changed it since."""
        in_loop = {group.writes[0].numbers.writer(key) for group in self.groups[1:]}
        old = self.groups[-1].writes[-1].numbers.value(key)
        for numbers in self.endings:
            is_new = key in numbers.keys and numbers.value(key) != old
            if is_new and (numbers.writer(key) in in_loop or len(self.groups) == 1):
                return numbers
        return NO_NUMBERS

    def _starts_at_zero(self, key: str) -> bool:
        """And not by chance, as the first value that a line in the loop works out."""
        if key not in self.recorder.first_values:  # a member of a dict may never be assigned to
            return key.startswith(".") and self.groups[0].writes[0].numbers.value(key) == 0
        value, writer = self.recorder.first_values[key]
        in_loop = {group.writes[-1].numbers.writer(key) for group in self.groups[1:TRIED_STEPS]}
        return value == 0 and (writer is None or writer not in in_loop)

    def _value(self, guess: Guess, k: int) -> float:
        return guess.sign * self._moment(guess, k).value(guess.key) + 0.0

    def _is_updated(self, guess: Guess) -> bool:
        values = {value for k in range(len(self.steps)) if not math.isnan(value := self._value(guess, k))}
        if len(self.groups) == 1:
            return any(values)
        return len(values) > 1

    def _score(self, guess: Guess) -> float:
        """Below SURE it may be shown as b, but never blamed: a wrong choice would accuse right code."""
        values = [self._value(guess, k) for k in range(len(self.steps))]
        cases = [case for case in zip(self.steps, [0.0, *values], values, strict=False) if math.isfinite(case[2])]
        judged = [(self.right_bs[step.index], b) for step, _, b in cases if step.index in self.right_bs]
        right = [any(way.include(b) for way in ways) for ways, b in judged]
        named = self._has_name_of_b(guess.key)
        is_never_wrong = len(judged) > 2 and all(right)
        # b is carried from step to step, so it starts at 0. The likes of b₁ and b₂ don't.
        if self.key is None and not self._starts_at_zero(guess.key):
            return 0.5 + 0.1 * named if is_never_wrong else 0

        # It may be right, or be in the errors, or follow from them by the usual formula or a known slip.
        is_right = [ok for ok, (_, b) in zip(right, judged, strict=True) if _is_telling(b, named)]
        is_used = [self._is_in_errors(step, old) for step, old, _ in cases[:20] if _is_telling(old, named)]
        follows = [explains_b(*case) for case in cases[:20] if case[0].i != case[0].j and _is_telling(case[2], named)]
        signs = is_right, is_used, follows
        if not (named or any(sum(sign) > 2 and _share(sign) > 0.5 for sign in signs)):
            return 0.7 if is_never_wrong else 0
        is_seen_to_the_end = not math.isnan(self._value(guess, len(self.groups) - 1))
        return SURE + named + sum(map(_share, signs)) + 0.1 * is_seen_to_the_end + 0.5 * (not guess.is_late)

    def _is_in_errors(self, step: Step, b: float) -> bool:
        """Did the code hold an error, Eᵢ or Eⱼ, that was made with this b?"""
        numbers = np.array(self.groups[step.index].writes[-1].numbers.values)
        errors = b - step.before.v[[step.i, step.j]]
        return bool(np.isclose(numbers[:, None], errors[np.abs(errors) > 1e-6], rtol=1e-6, atol=0).any())

    def _with_running_b(self, log: Log, guess: Guess) -> Log:
        entries = [
            entry._replace(b=self._value(guess, k), b_lines=_lines(self._moment(guess, k), guess.key))
            for k, entry in enumerate(log.entries)
        ]
        if guess.is_late:
            # A later pair that moved nothing may have set b again before we saw it. The step isn't to blame.
            run = self.run.with_log(log)
            for k, (group, later) in enumerate(pairwise(self.groups)):
                if later.writes[0].idle > group.writes[-1].idle and not platts_bs(run, run[k]).include(entries[k].b):
                    entries[k] = entries[k]._replace(b=math.nan, b_lines=())
        return replace(log, entries=entries, start_b=0.0 if self._starts_at_zero(guess.key) else math.nan)

    # ---- A b that is worked out once, at the end

    def final_b(self, whole: ObservedRun) -> tuple[Guess, Log] | None:
        """One that suits the result if there is one. Otherwise only its name can say that it was meant for b."""
        last = self.groups[-1].writes[-1].numbers if self.groups else NO_NUMBERS
        found = []
        for numbers, sign in product(self.endings, (1, -1)):
            for key in self._keys([numbers]):
                b, named = sign * numbers.value(key) + 0.0, self._has_name_of_b(key)
                is_new = numbers.writer(key) is not last.writer(key) and b != 0 and math.isfinite(b)
                suits = b_suits_result(whole, b)
                if self.key is not None or (is_new and named) or (is_new and suits and not b.is_integer()):
                    log = replace(whole.log, final_b=b, final_b_lines=_lines(numbers, key))
                    found.append(((suits, named, sign), Guess(key, sign, True), log))
        return max(found, key=lambda each: each[0])[1:] if found else None


def _is_telling(b: float, named: bool) -> bool:
    """On points with whole coordinates, a simple fraction matches something too easily."""
    if named or not math.isfinite(b):
        return abs(b) > 1e-6
    return abs(b - Fraction(b).limit_denominator(100)) > 1e-9


def _share(answers: list[bool]) -> float:
    return sum(answers) / max(1, len(answers))


def _lines(numbers: Numbers, key: str) -> tuple[Line, ...]:
    """The line that wrote b, after the nearest above it that worked out the same value, as b₁ or b₂."""
    writer, b = numbers.writer(key), numbers.value(key)
    if writer is None:
        return ()
    same = [each for each, value in zip(numbers.writers, numbers.values, strict=True) if each and value == b]
    above = [each.line for each in same if each.code is writer.code and 0 < writer.line.number - each.line.number < 12]
    return (max(above), writer.line) if above and b != 0 else (writer.line,)
