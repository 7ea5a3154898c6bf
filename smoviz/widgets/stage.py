"""Which film shows what has been solved, on figures that are kept from one solve to the next."""

from dataclasses import dataclass

from ..films.by_hand import HandFilm
from ..films.classes import ClassesFilm
from ..films.run import RunFilm
from ..many_classes import Multiclass
from ..plots.board import DEFAULT_PANELS, HEIGHT, WIDTH, Dashboard, arrange
from ..plots.classes_board import ClassesBoard
from ..plots.map import MapPanel
from ..plots.margin_panel import MarginPanel
from ..plots.plane import plane_of
from ..trace import Trace
from .study import Data

HALL_LAYOUTS = {
    "Margin and KKT": ("margin", "kkt"),
    "Margin and b": ("margin", "b"),
    "Margin and progress": ("margin", "progress"),
    "KKT and b": ("kkt", "b"),
    "b and the pair": ("b", "pair"),
    "Margin": ("margin",),
    "KKT": ("kkt",),
    "b": ("b",),
    "The pair": ("pair",),
    "Progress": ("progress",),
    "Table": ("table",),
}


@dataclass(frozen=True)
class View:
    panels: tuple[str, ...] = DEFAULT_PANELS
    slack: bool = False
    hall: bool = False
    hall_layout: int = 0

    @property
    def hall_layouts(self) -> dict[str, tuple[str, ...]]:
        """The first two of the chosen panels come first."""
        own = self.panels[:2]
        name = next((name for name, panels in HALL_LAYOUTS.items() if panels == own), " and ".join(own))
        return {name: own} | HALL_LAYOUTS

    @property
    def shown(self) -> tuple[str, ...]:
        return list(self.hall_layouts.values())[self.hall_layout] if self.hall else self.panels


class Stage:
    def __init__(self) -> None:
        self._view: View | None = None
        self._dashboard: Dashboard | None = None
        self._classes: ClassesBoard | None = None
        self.map: MapPanel | None = None  # the panel in which points are drawn

    def _arrange(self, view: View) -> None:
        if view != self._view:
            self._view, self._dashboard, self._classes = view, None, None

    def run_film(
        self,
        view: View,
        data: Data,
        run: Trace,
        styles: tuple[int, ...],
        names: tuple[str, ...] = (),
        chosen: tuple[int, ...] | None = None,
    ) -> RunFilm:
        """With `chosen`, a student is picking the next pair."""
        self._arrange(view)
        board = self._dashboard = self._dashboard or Dashboard(view.shown, view.slack, view.hall)
        margin, board.styles, self.map = board.panels.get("margin"), styles, None
        if isinstance(margin, MarginPanel):
            # One machine of several shows only its own points, in the window of them all.
            some = len(run.problem) < len(data.points)
            margin.fixed_window = data.window or (plane_of(data.training, margin.pixels).window if some else None)
            margin.class_names, self.map = names, margin
        return RunFilm(run, board) if chosen is None else HandFilm(run, board, chosen)

    def classes_film(self, view: View, data: Data, model: Multiclass | None) -> ClassesFilm:
        self._arrange(view)
        if self._classes is None:
            size, cells = arrange(view.panels, hall=False)
            cell = cells.get("margin")
            self._classes = ClassesBoard(size, cell) if cell else ClassesBoard((WIDTH, HEIGHT))
        self.map = self._classes.map
        self.map.fixed_window = data.window
        return ClassesFilm(data.training, model, self._classes, data.styles)
