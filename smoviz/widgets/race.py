"""`smoviz.compare`: two to four rules racing on one problem."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.rulebook import rule_name
from ..data.datasets import example
from ..films.growing import first_slice
from ..films.race import RaceFilm
from ..trace import Trace, problem_of
from .shell import Shell

if TYPE_CHECKING:
    import pandas as pd


class Race(Shell):
    def __init__(self, traces: list[Trace], names: list[str], step: int, ask_first: bool) -> None:
        self._traces, self.names = traces, names
        first_slice(traces, effort=2)
        super().__init__(RaceFilm(traces, names), step, ask=ask_first)
        self._assemble()

    def __repr__(self) -> str:
        runs = (f"{name}: {len(run)} steps, {run.status}" for name, run in zip(self.names, self._traces, strict=True))
        return f"Race({'; '.join(runs)})"

    @property
    def traces(self) -> list[Trace]:
        """The finished runs, in the order of the rules."""
        with self.player.lock:
            if (film := self.player.film).growing:
                film.grow(float("inf"))
                self.player.load(film)
        return self._traces

    def to_frame(self) -> pd.DataFrame:
        """A row for each rule."""
        import pandas as pd

        rows = [(len(run), run.rows_computed, run.status, run.final.objective, run.final.gap) for run in self.traces]
        columns = ["steps", "kernel_rows", "status", "objective", "gap"]
        return pd.DataFrame(rows, index=pd.Index(self.names, name="rule"), columns=columns)

    def save(self, path: str | Path, **options: Any) -> Path:
        """Write the race as .html, .gif, .mp4, .png, .svg, .pdf or .csv."""
        from ..export import save

        return save(self, path, **options)


def compare(
    X: Any = None,
    y: Any = None,
    rules: Sequence[Any] | Mapping[str, Any] = ("second_order", "max_violating", "platt"),
    *,
    step: int = 0,
    ask_first: bool = False,
    **options: Any,
) -> Race:
    """Race two to four rules, given as a list or as a dict from name to rule. Takes the keywords of `solve`."""
    if isinstance(rules, str) or callable(rules) or not 2 <= len(rules) <= 4:
        raise ValueError(f"rules must be a list of two to four rules; got {rules!r}.")
    if "rule" in options:
        raise ValueError("compare takes rules=[...], not rule=.")
    if y is None and (X is None or isinstance(X, str)):
        chosen = example(X or "moons")
        (X, y), options = chosen.make(), chosen.settings(options)
    if isinstance(rules, Mapping):
        names, rules = list(map(str, rules)), list(rules.values())
    else:
        plain = list(map(rule_name, rules))
        names = [
            name if plain.count(name) == 1 else f"{name} {plain[: k + 1].count(name)}" for k, name in enumerate(plain)
        ]
    return Race([Trace(problem_of(X, y, options | {"rule": rule})) for rule in rules], names, step, ask_first)
