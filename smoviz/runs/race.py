"""Two to four rules on one problem."""

from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from typing import Any

from ..data.points import Points
from .rulebook import as_rule
from .run import Run, Saveable
from .settings import Settings
from .trace import Trace


@dataclass(frozen=True, eq=False)
class Race(Saveable):
    traces: list[Run]
    names: list[str]

    @staticmethod
    def start(points: Points, settings: Settings, rules: Sequence[Any] | Mapping[str, Any]) -> "Race":
        """The rules are a list, or a dict from name to rule. No step is taken yet."""
        if not _has_length(rules, 2, 4):
            raise ValueError(f"rules must be a list of two to four rules; got {rules!r}.")
        return _race_of(points, settings, rules)

    @staticmethod
    def against(run: Run, rules: Sequence[Any] | Mapping[str, Any]) -> "Race":
        """A run that exists already comes first. The rules start from α = 0, on its points and with its settings."""
        if not _has_length(rules, 1, 3):
            raise ValueError(f"rules must be a list of one to three rules to race the run against; got {rules!r}.")
        if len(run) == 0:
            raise ValueError("This run has no steps, so there is nothing to race.")
        rivals = _race_of(run.problem.points, run.settings, rules)
        return Race([run, *rivals.traces], [run.rule.name, *rivals.names])


def _has_length(rules: Any, fewest: int, most: int) -> bool:
    return isinstance(rules, Sized) and not isinstance(rules, str) and fewest <= len(rules) <= most


def _race_of(points: Points, settings: Settings, rules: Sequence[Any] | Mapping[str, Any]) -> Race:
    if not isinstance(rules, Mapping):
        rules = _by_name(rules)
    return Race([Trace.start(points, replace(settings, rule=rule)) for rule in rules.values()], list(map(str, rules)))


def _by_name(rules: Sequence[Any]) -> dict[str, Any]:
    """Rules that share a name are numbered."""
    names, named = [as_rule(rule).name for rule in rules], {}
    for k, (name, rule) in enumerate(zip(names, rules, strict=True)):
        if names.count(name) > 1:
            name = f"{name} {names[: k + 1].count(name)}"
        named[name] = rule
    return named
