"""What is being exported: one run, a race, or the machines of a multiclass model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..core.recording import Recording
from ..core.rulebook import rule_name
from ..explain.numbers import counted, number
from ..many_classes import STRATEGIES, Multiclass
from ..trace import warn_unless_converged
from .options import Options
from .progress import progress

if TYPE_CHECKING:
    from ..player.film import Film

_NOT_FOR_RACES = ("panels", "slack", "present", "slow_motion")
_NOT_FOR_MODELS = (*_NOT_FOR_RACES, "ask_first")


@dataclass(frozen=True)
class Subject:
    traces: Sequence[Recording]
    names: Sequence[str] = ()  # none for a single run
    model: Multiclass | None = None

    @classmethod
    def of(cls, source: Any) -> Subject:
        if isinstance(source, Subject):
            return source
        if isinstance(source, Recording):
            return cls([source])
        if hasattr(source, "names") and hasattr(source, "traces"):
            return cls(source.traces, source.names, source if isinstance(source, Multiclass) else None)
        raise ValueError(f"Only a trace, a race or a multiclass model can be saved; got {type(source).__name__}.")

    def check(self, options: Options) -> None:
        for name in _NOT_FOR_MODELS if self.model else _NOT_FOR_RACES if self.names else ():
            if getattr(options, name):
                what = "a multiclass model" if self.model else "a race"
                raise ValueError(f"{name} applies to a single run of two classes, not to {what}.")

    @property
    def points(self) -> int:
        return len(self.model.points if self.model else self.traces[0].problem)

    def title(self, options: Options) -> str:
        if options.title is not None:
            return options.title
        problem = self.traces[0].problem
        setting = f"{counted(self.points, 'point')}, {problem.kernel.name} kernel, C = {number(problem.settings.C)}"
        if self.model:
            return f"{len(self.model.classes)} classes, {STRATEGIES[self.model.strategy]}: {setting}"
        if self.names:
            return f"A race of {len(self.names)} rules: {setting}"
        return f"SMO by {rule_name(self.traces[0].rule)}: {setting}"

    def finish(self) -> None:
        for run, name in zip(self.traces, self.names or [""], strict=True):
            if run.ending is None:
                with progress(None, f"Solving {name}".strip(), "steps") as bar:
                    while run.ending is None:
                        bar.update(len(run.extend(seconds=0.2)) - bar.n)
                warn_unless_converged(run.ending, about=name and f"{name}: ")

    def film(self, options: Options) -> Film:
        """A film of the finished runs."""
        # Imported here, because a spreadsheet needs no matplotlib.
        from ..films.classes import ClassesFilm
        from ..films.race import RaceFilm
        from ..films.run import RunFilm
        from ..plots.board import Dashboard, checked_panels
        from ..plots.classes_board import ClassesBoard
        from ..plots.panel import check_drawable

        check_drawable(self.points)
        panels = checked_panels(options.panels)
        if options.present and options.panels is not None and len(panels) > 2:
            raise ValueError(f"present has room for one or two panels; got {', '.join(panels)}.")
        self.finish()
        if self.model:
            return ClassesFilm(self.model.points, self.model, ClassesBoard())
        if self.names:
            return RaceFilm(self.traces, self.names)
        film = RunFilm(self.traces[0], Dashboard(panels, options.slack, options.present))
        film.epilogue = lambda: getattr(film.run, "verdict", "")
        return film
