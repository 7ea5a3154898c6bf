"""One run on the dashboard."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ..core.curves import curves_of
from ..core.moment import Moment, Phase
from ..core.recording import Recording
from ..explain.caption import caption
from ..explain.phases import PHASE_NAMES
from ..explain.pointing import tips
from ..explain.sentences import slow_hint
from ..explain.source import source_html
from ..player.film import Cue, Pointing, Shot
from ..plots.board import Dashboard
from .growing import RunsFilm

LONG = 2000  # steps, after which an unfinished run says what may be holding it up


class RunFilm(RunsFilm):
    description = "The state of the solver at this step. The numbers and sentences below describe it."
    phases = PHASE_NAMES
    glides = can_hide = True

    def __init__(self, run: Recording, board: Dashboard) -> None:
        super().__init__([run])
        self.run, self.board, self.figure, self.hall = run, board, board.figure, board.hall
        self.moment: Moment | None = None
        self.epilogue: Callable[[], str] = str  # a last sentence, in HTML, for the end of the run
        self.bind()

    def bind(self) -> None:
        self.curves = curves_of(self.run)
        self.board.bind(self.run.problem, self.run, self.curves)

    @property
    def marks(self) -> Mapping[int, str]:
        return self.curves.landmarks

    def moment_at(self, k: int) -> Moment:
        last = self.moment
        return last if last and last.step and last.step.index == k else Moment.at(self.run, k)

    def words(self, moment: Moment) -> str:
        slow = moment.step is not None and moment.step.index >= LONG and self.run.status != "converged"
        return caption(moment, self.epilogue() if moment.ending else slow_hint(moment.before) if slow else "")

    def show(self, cue: Cue) -> Shot:
        phase = Phase(cue.phase) if cue.phase >= 0 else None
        self.moment = moment = replace(self.moment_at(cue.step), phase=phase, hidden=cue.hidden, glide=cue.glide)
        self.board.show(moment)
        if cue.glide:
            return Shot("")
        source = source_html(moment.step, phase, self.run.rule) if moment.step and phase is not None else ""
        return Shot(self.words(moment), source)

    def pointing(self) -> Pointing:
        assert self.moment is not None
        places = [(panel.ax, panel.places) for panel in self.board.visible if panel.places is not None]
        return Pointing(places, *tips(self.moment))
