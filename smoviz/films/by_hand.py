"""A run whose next pair a student is choosing."""

from dataclasses import replace

from ..core.ending import Ending
from ..core.moment import Moment
from ..core.picks import ask
from ..core.recording import Recording
from ..core.rulebook import make_rule
from ..core.solver import take_step
from ..core.state import State
from ..core.step import Note, Step
from ..explain.by_hand import advice
from ..explain.caption import chips, five_numbers, paragraph
from ..plots.board import Dashboard
from .run import RunFilm

BY_HAND = Note("your pick", recipe="by_hand")


def trial(state: State, pair: tuple[int, ...]) -> Step | None:
    """The step that this pair would make, if it is whole and can move."""
    try:
        return take_step(state, pair[0], pair[1], BY_HAND) if len(pair) == 2 else None
    except Ending:
        return None


class HandFilm(RunFilm):
    def __init__(self, run: Recording, board: Dashboard, chosen: tuple[int, ...]) -> None:
        super().__init__(run, board)
        self.paused, self.chosen = True, chosen

    def _choosing(self, k: int) -> bool:
        return k == len(self.run) and self.run.status != "converged"

    def moment_at(self, k: int) -> Moment:
        if not self._choosing(k):
            return super().moment_at(k)
        moment = Moment(self.run.final, run=self.run, chosen=self.chosen)
        return replace(moment, step=trial(moment.before, self.chosen))

    def words(self, moment: Moment) -> str:
        state = moment.before
        if not self._choosing(state.steps_taken):
            return super().words(moment)
        return chips(five_numbers(moment)) + paragraph(
            advice(moment, trial(state, ask(make_rule(state.problem, "second_order"), state)[:2]))
        )
