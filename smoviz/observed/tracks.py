"""The history of one vector of the student's: its writes, how they make up steps, and how much it behaves like α."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats
from ..core import Problem, State
from .bytecode import Path
from .log import Line
from .variables import as_vector, key_of

LIKELY = 2  # the least likeness at which a vector is taken for α
CERTAIN = 6
NAME_WORTH = 2.0
ALPHA_NAMES = re.compile(r"\.?_*(a|al|.*alph.*|.*α.*|lam.*|lmb.*|.*multiplier.*|lagr.*|dual.*)", re.IGNORECASE)
TINY = 1.01e-3  # the largest change that homework skips as too small to bother with


class Numbers(NamedTuple):
    """The plain numbers in sight at one moment."""

    keys: tuple[str, ...]
    values: Sequence[float]
    writers: tuple[Any, ...]  # the Site that last assigned to each, or None

    def value(self, key: str) -> float:
        return self.values[self.keys.index(key)] if key in self.keys else math.nan

    def writer(self, key: str) -> Any:
        return self.writers[self.keys.index(key)] if key in self.keys else None


NO_NUMBERS = Numbers((), (), ())


@dataclass(slots=True, eq=False)
class Write:
    rows: tuple[int, ...]
    values: tuple[float, ...]
    olds: tuple[float, ...]
    line: Line
    lap: tuple[int, int]  # which function, and which time through it or round its loop
    time: int
    idle: int  # how often, so far, a line has set an item to the value that it had
    numbers: Numbers = NO_NUMBERS  # at the end of that lap


class Track:
    def __init__(self, source: Any, vector: Floats, path: Path, line: Line) -> None:
        self.source = source  # the student's own list or array
        self.start, self.now, self.start_line = vector, vector, line
        self.name, self.paths = ".".join(path), {path}
        self.writes: list[Write] = []
        self.size, self.next_review = 0, 16  # in writes; one of many rows counts as several
        self.idle = 0
        self.is_dropped = self.is_cut_short = False

    @property
    def keys(self) -> set[str]:
        return set(map(key_of, self.paths))

    @property
    def has_name_of_alpha(self) -> bool:
        return any(ALPHA_NAMES.fullmatch(key) for key in self.keys)

    @property
    def has_changed_unseen(self) -> bool:
        """As by np.put, or by compiled code."""
        actual = as_vector(self.source, len(self.now))
        return actual is not None and not np.allclose(actual, self.now, rtol=1e-3, atol=1e-6, equal_nan=True)

    def was_named(self, key: str | None) -> bool:
        return key is not None and key.lstrip(".") in {path[-1] for path in self.paths}

    def carries_on_to(self, vector: Floats) -> bool:
        """Is a new array in the same variable the next step? Zeros are a new start."""
        changed = np.count_nonzero(vector != self.now)
        return bool(changed == 0 or (changed <= 2 and vector.any()))

    def add(self, write: Write) -> None:
        self.writes.append(write)
        self.size += 1 + len(write.rows) // 8

    def take_back(self, write: Write) -> Write | None:
        """Forget the last write if this one, in the same lap, undoes it: a clip back to where it was, or a trial."""
        last = self.writes[-1] if self.writes else None
        if last is None or (last.rows, last.olds, last.lap) != (write.rows, write.values, write.lap):
            return None
        self.size -= 1
        return self.writes.pop()

    def drop(self) -> None:
        self.is_dropped, self.writes = True, []


@dataclass
class Group:
    """The writes of one step."""

    writes: list[Write] = field(default_factory=list)
    old: dict[int, float] = field(default_factory=dict)
    new: dict[int, float] = field(default_factory=dict)

    @classmethod
    def of(cls, writes: Sequence[Write]) -> "Group":
        group = cls()
        for write in writes:
            group.add(write)
        return group

    def add(self, write: Write) -> None:
        self.writes.append(write)
        for t, old, new in zip(write.rows, write.olds, write.values, strict=True):
            self.old.setdefault(t, old)
            self.new[t] = new

    @property
    def changes(self) -> dict[int, float]:
        return {t: new - self.old[t] for t, new in self.new.items() if new != self.old[t]}

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(dict.fromkeys(write.line for write in self.writes))

    @property
    def is_even_pair(self) -> bool:
        """Did two values move by the same amount? In SMO they do, even in most wrong ones."""
        sizes = [abs(change) for change in self.changes.values()]
        return len(sizes) == 2 and math.isclose(*sizes, rel_tol=1e-3)

    def ends_before(self, write: Write) -> bool:
        """A step is over when the code comes round again, or turns to a third point."""
        has_come_round = any(each.lap[0] == write.lap[0] and each.lap != write.lap for each in self.writes)
        return has_come_round or len({*self.new, *write.rows}) > 2


class Steps(NamedTuple):
    start: Floats
    start_lines: tuple[Line, ...]
    groups: list[Group]


def steps_of(track: Track, most_writes: int | None = None) -> Steps:
    writes, start = track.writes[:most_writes], track.start.copy()
    filling = _filling(writes, len(start))
    for write in filling:
        start[list(write.rows)] = write.values
    groups = _joined(_grouped(_without_afterthoughts(writes[len(filling) :])))
    return Steps(start, (filling[-1].line if filling else track.start_line,), groups)


def _filling(writes: list[Write], n: int) -> list[Write]:
    """The first writes, if they only give the vector its start: many rows at once, or a loop over them."""
    count = next((k for k, write in enumerate(writes) if write.line != writes[0].line), len(writes))
    first, later = writes[:count], {write.line for write in writes[count:]}
    rows = [t for write in first for t in write.rows]
    if len(rows) > 2 and rows == sorted(set(rows)) and first[0].line not in later and (later or len(rows) > n / 3):
        return first + _filling(writes[count:], n)
    return []


def _grouped(writes: list[Write]) -> list[Group]:
    groups: list[Group] = []
    for write in writes:
        if groups and not groups[-1].ends_before(write):
            groups[-1].add(write)
        else:
            groups.append(Group.of([write]))
    return groups


def _joined(groups: list[Group]) -> list[Group]:
    """One line may write both multipliers in turn, and a trial step may be taken back."""
    joined: list[Group] = []
    for group in filter(lambda each: each.changes, groups):
        if joined and len({*joined[-1].new, *group.new}) <= 2:
            last, both = joined[-1], Group.of(joined[-1].writes + group.writes)
            is_undone = not both.changes and not set(group.lines) & set(last.lines)
            is_rest = len(group.new) == 1 and not last.is_even_pair
            if is_undone or (is_rest and _is_same_step(last, group)):
                joined[-1:] = [both] if both.changes else []
                continue
        joined.append(group)
    return joined


def _is_same_step(first: Group, second: Group) -> bool:
    """Between two steps many numbers change: i, j, the errors, η. Between two calls of a setter, only its arguments."""
    before, after = first.writes[-1].numbers, second.writes[-1].numbers
    return sum(value != before.value(key) for key, value in zip(after.keys, after.values, strict=True)) <= 2


def _without_afterthoughts(writes: list[Write]) -> list[Write]:
    """Code after the loop may round α, or turn it into something else, such as α·y."""
    if len(writes) < 3:
        return writes
    last = Group.of([write for write in writes[-8:] if write.lap == writes[-1].lap])
    earlier = writes[: -len(last.writes)]
    is_small = all(abs(change) < 0.05 * abs(last.old[t]) + TINY for t, change in last.changes.items())
    is_new = len(earlier) > 1 and not set(last.lines) & {write.line for write in earlier}
    return _without_afterthoughts(earlier) if is_new and (is_small or not last.is_even_pair) else writes


def likeness(track: Track, problem: Problem) -> float:
    """How much a vector behaves like α. Its name counts too, but isn't needed."""
    if track.is_dropped:
        return 0
    start, _, groups = steps_of(track, len(problem) + 200)
    named = NAME_WORTH * track.has_name_of_alpha
    top = max(1.0, float(problem.C.max()))
    if not named and not ((start >= 0) & (start <= top)).all():
        return 0
    groups, y = groups[:60], problem.y
    if not groups:
        return named / 2 + 1.0 * (not start.any())
    written = [(t, value) for group in groups for t, value in group.new.items()]
    if len(groups) > 1 and not named and all(value == -y[t] for t, value in written):  # the errors at α = 0
        return 0
    large = [group for group in groups if max(map(abs, group.changes.values())) > TINY] or groups
    even = [group for group in large if group.is_even_pair]
    balanced = sum(_is_balanced(group, y) for group in even)
    is_in_box = np.mean([0 <= value <= top for _, value in written]) > 0.7
    starts_right = is_in_box and _is_first_move(groups[0], problem)
    is_pairwise = np.mean([len(group.new) <= 2 for group in groups]) > 0.5
    return named * is_pairwise + (4 * len(even) + 2 * balanced) / len(large) + 2.0 * starts_right


def _is_balanced(group: Group, y: Floats) -> bool:
    first, second = (y[t] * change for t, change in group.changes.items())
    return bool(first * second < 0)


def _is_first_move(group: Group, problem: Problem) -> bool:
    """From α = 0, a multiplier goes to 2/η or to C."""
    state = State.start(problem)
    for t, value in list(group.new.items())[:2]:
        if np.isclose(value, np.minimum(2 / state.eta(t), problem.C[t]), rtol=1e-4, atol=0).any():
            return True
    return False
