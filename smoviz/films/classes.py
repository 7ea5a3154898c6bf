"""All the machines of a multiclass model at once; or points that make no problem yet, with a hint."""

from collections.abc import Sequence

from ..core.points import Points, class_name
from ..explain.caption import paragraph
from ..explain.many import model_sentences, verdicts
from ..explain.pointing import as_text
from ..many_classes import Multiclass
from ..player.film import Cue, Ground, Pointing, Shot
from ..plots.classes_board import ClassesBoard
from .growing import RunsFilm


class ClassesFilm(RunsFilm):
    description = "The points of every class, and the region that each class wins."

    def __init__(
        self, points: Points, model: Multiclass | None, board: ClassesBoard, styles: Sequence[int] = ()
    ) -> None:
        super().__init__(model.traces if model else [])
        self.points, self.model, self.board, self.figure = points, model, board, board.figure
        board.map.set_points(points, model, styles or range(len(points.classes)))

    @property
    def last(self) -> int:
        return max(map(len, self.runs), default=0)

    def show(self, cue: Cue) -> Shot:
        states = [run.state(min(cue.step, len(run))) for run in self.runs]
        hint = "" if self.model else "Now add a point of another class" if len(self.points) else "Click to add a point"
        self.board.map.show_machines(states, hint)
        self.board.machines.show_machines(self.model, states)
        if self.model is not None:
            return Shot(paragraph(model_sentences(self.model)))
        how = "With Draw chosen, pick a class above and click in the picture. Drag a point to move it."
        return Shot(paragraph([f"<b>An SVM needs points of two classes.</b> {hint}.", how]))

    def pointing(self) -> Pointing:
        templates = [f"<b>Point {{row}}</b>, class {as_text(class_name(label))}" for label in self.points.classes]
        return Pointing([(self.board.map.ax, self.board.map.plane.places)], templates, self.points.class_index)

    def ground(self) -> Ground | None:
        if self.model is None or (decisions := self.board.map.decisions) is None:
            return None
        texts, text_of = verdicts(self.model, decisions.reshape(-1, decisions.shape[-1]))
        return Ground(self.board.map.ax, texts, text_of.reshape(decisions.shape[:2]))
