"""Be the solver: choose the pairs yourself."""

import ipywidgets as widgets

from ..core.rulebook import rule_name
from ..explain.by_hand import score
from ..films.by_hand import BY_HAND, trial
from ..films.growing import first_slice
from ..trace import Trace
from .watching import Tool


class Picking(Tool):
    pointer = "pick"

    def build(self) -> list[widgets.Widget]:
        self.fields = [
            self.make(widgets.Text, description=name, placeholder="row", continuous_update=False) for name in "ij"
        ]
        for field in self.fields:
            self.on_change(field, lambda _: self._read_fields())
        self.take = self.button("Take the step", self._take, button_style="primary")
        self.undo = self.button("Take back", self._undo, "Undo the last step")
        self.hand_back = self.button("Hand back", self._hand_back, "Let the rule finish the run from here")
        self.start_over()
        return [*self.fields, self.take, self.undo, self.hand_back]

    def start_over(self) -> None:
        self.rival: Trace | None = None  # the rule's own run, to compare with
        self.chosen: tuple[int, ...] = ()
        self.picking = False

    @property
    def run(self) -> Trace:
        if (trace := self.explorer.trace) is None or self.explorer.overview:
            raise ValueError("To be the solver you need one two-class problem: add points, or choose one under Show.")
        return trace

    def take_up(self) -> None:
        self._go_on_from(self.run.branch(self.explorer.step))

    def put_down(self) -> None:
        if self.picking:
            self._hand_back()

    def _go_on_from(self, run: Trace, chosen: tuple[int, ...] = ()) -> None:
        self.rival = self.run if self.rival is None else self.rival
        self.chosen, self.picking = chosen, True
        self.explorer.play(run, len(run))

    def _choose(self, chosen: tuple[int, ...]) -> None:
        """Choosing at an earlier step branches the run there."""
        run, k = self.run, self.explorer.step
        if k == len(run) and run.status == "converged":
            raise ValueError("This is the optimum, so no pair can gain. Step back to try another way.")
        self._go_on_from(run if self.picking and k == len(run) else run.branch(k), chosen)

    def on_pointer(self, action: str, x: float | None, y: float | None, row: int | None) -> None:
        if action == "press" and row is not None:
            held = self.chosen if len(self.chosen) == 1 and self.explorer.step == len(self.run) else ()
            self._choose(() if row in held else (*held, row))

    def _read_fields(self) -> None:
        texts = [text for field in self.fields if (text := field.value.strip())]
        count = len(self.run.problem)
        if not all(text.isdecimal() and int(text) < count for text in texts):
            raise ValueError(f"i and j must be row numbers from 0 to {count - 1}.")
        self._choose(tuple(map(int, texts)))

    def _take(self) -> None:
        if trial(self.run.final, self.chosen):
            self._go_on_from(self.run.take(self.chosen[0], self.chosen[1], BY_HAND))

    def _undo(self) -> None:
        by_hand = [k for k, move in enumerate(self.run.moves) if move.note is BY_HAND]
        self._go_on_from(self.run.branch(by_hand[-1] if by_hand else max(0, len(self.run) - 1)))

    def _hand_back(self) -> None:
        run, k = self.run, len(self.run)
        self.chosen, self.picking = (), False
        if self.rival is not None and run.moves == self.rival.moves[:k]:  # nothing was changed
            run = self.rival
        first_slice([run])
        self.explorer.play(run, k if run is self.rival else -1)

    def verdict(self) -> str:
        """How the run that the student had a hand in compares with the rule's own."""
        run, rival = self.explorer.trace, self.rival
        if run is None or rival is None or run is rival or run.status != "converged":
            return ""
        first_slice([rival])
        by_hand = sum(move.note is BY_HAND for move in run.moves)
        return score(len(run), by_hand, rule_name(rival.rule), len(rival), rival.status == "converged")

    def refresh(self) -> None:
        for field, text in zip(self.fields, (*map(str, self.chosen), "", ""), strict=False):
            field.value = text
        run = self.explorer.trace
        self.take.disabled = run is None or not self.picking or not trial(run.final, self.chosen)
        self.undo.disabled = run is None or len(run) == 0 or run is self.rival
        self.hand_back.disabled = run is None or not self.picking or run.status == "converged"
