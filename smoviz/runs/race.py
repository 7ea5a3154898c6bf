"""Two to four rules on one problem."""

from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from typing import Any

from ..data.points import Points
from .rulebook import as_rule
from .run import Saveable
from .settings import Settings
from .trace import Trace


@dataclass(frozen=True, eq=False)
class Race(Saveable):
    traces: list[Trace]
    names: list[str]

    @staticmethod
    def start(points: Points, settings: Settings, rules: Sequence[Any] | Mapping[str, Any]) -> "Race":
        """The rules are a list, or a dict from name to rule. No step is taken yet."""
        if isinstance(rules, str) or not isinstance(rules, Sized) or not 2 <= len(rules) <= 4:
            raise ValueError(f"rules must be a list of two to four rules; got {rules!r}.")
        if not isinstance(rules, Mapping):
            rules = _by_name(rules)
        traces = [Trace.start(points, replace(settings, rule=rule)) for rule in rules.values()]
        return Race(traces, list(map(str, rules)))


def _by_name(rules: Sequence[Any]) -> dict[str, Any]:
    """Rules that share a name are numbered."""
    names, named = [as_rule(rule).name for rule in rules], {}
    for k, (name, rule) in enumerate(zip(names, rules, strict=True)):
        if names.count(name) > 1:
            name = f"{name} {names[: k + 1].count(name)}"
        named[name] = rule
    return named
