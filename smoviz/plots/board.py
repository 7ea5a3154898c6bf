"""Several panels in one figure, all on the same step."""

from collections.abc import Sequence
from typing import Any

from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D

from ..core.curves import Curves
from ..core.moment import Moment, Phase
from ..core.problem import Problem
from ..core.recording import Recording
from .blackboard import BlackboardPanel
from .demands import DemandsPanel
from .margin_panel import MarginPanel
from .multipliers import MultipliersPanel
from .panel import Cell, Panel, Picture, axes_in, blank_figure
from .partners import CandidatesPanel
from .pen import Key
from .run_curves import ProgressPanel
from .staircase import KKTPanel
from .theme import DPI, PAIR, PAPER
from .two_variables import PairPanel

PANELS: dict[str, type[Panel]] = {
    "margin": MarginPanel,
    "kkt": KKTPanel,
    "b": DemandsPanel,
    "pair": PairPanel,
    "progress": ProgressPanel,
    "alphas": MultipliersPanel,
    "table": BlackboardPanel,
    "candidates": CandidatesPanel,
}
DEFAULT_PANELS = ("margin", "kkt", "b", "pair", "progress")

WIDTH, HEIGHT, LOW_HEIGHT, EXTRA_ROW = 960, 450, 320, 220
HALL_WIDTH, HALL_HEIGHT, HALL_KEY = 660, 256, 18  # few pixels, so the type is large once it fills a screen

# The panels that can tell each phase, best first.
TELLERS = {
    Phase.CHECK: ("kkt", "table", "b", "margin"),
    Phase.PICK_I: ("b", "table", "kkt", "margin"),
    Phase.PICK_J: ("candidates", "b", "table", "margin"),
    Phase.SOLVE: ("pair", "alphas", "table", "margin"),
    Phase.UPDATE: ("margin", "table", "alphas", "progress"),
}


def checked_panels(panels: Sequence[str] | None) -> tuple[str, ...]:
    names = DEFAULT_PANELS if panels is None else (panels,) if isinstance(panels, str) else tuple(panels)
    if not names or any(name not in PANELS for name in names):
        raise ValueError(f"panels must be a list of one or more of {', '.join(PANELS)}; got {panels!r}.")
    return tuple(dict.fromkeys(names))


def arrange(names: Sequence[str], hall: bool) -> tuple[tuple[float, float], dict[str, Cell]]:
    """The margin on the left, and the others in rows beside it. Any beyond four get a row underneath."""
    others = [name for name in names if name != "margin"]
    if hall or (len(others) == len(names) <= 3):
        width, height = (HALL_WIDTH, HALL_HEIGHT) if hall else (WIDTH, LOW_HEIGHT)
        return (width, height + HALL_KEY * ("margin" in names)), _row(names, (0, 0, width, height))
    if not others:
        return (WIDTH, HEIGHT), {"margin": (180, 0, WIDTH - 360, HEIGHT)}
    left = 0 if len(others) == len(names) else 400 if len(others) > 2 else 470
    cells: dict[str, Cell] = {"margin": (0, 0, left, HEIGHT)} if left else {}
    beside, under = others[:4], others[4:]
    rows = [row for row in (beside[: -(-len(beside) // 2)], beside[-(-len(beside) // 2) :]) if row]
    for k, row in enumerate(rows):
        cells |= _row(row, (left, k * HEIGHT / len(rows), WIDTH - left, HEIGHT / len(rows)))
    cells |= _row(under, (0, HEIGHT, WIDTH, EXTRA_ROW))
    return (WIDTH, HEIGHT + EXTRA_ROW * bool(under)), cells


def _row(names: Sequence[str], cell: Cell) -> dict[str, Cell]:
    (x, y, width, height), cells = cell, {}
    for name in names:
        share = width * PANELS[name].share / sum(PANELS[other].share for other in names)
        cells[name], x = (x, y, share, height), x + share
    return cells


class Dashboard(Picture):
    def __init__(self, panels: Sequence[str] | None = None, slack: bool = False, hall: bool = False) -> None:
        """For the lecture hall there are at most two panels, in large type."""
        self.names = checked_panels(panels)[: 2 if hall else None]
        self.hall = hall
        self.size, self.cells = arrange(self.names, hall)
        self.figure = blank_figure(*self.size)
        self.styles: tuple[int, ...] = (0, 1)
        self.panels = {name: self._make(name, self.cells[name], slack=slack) for name in self.names}
        self.visible = list(self.panels.values())
        self._understudy: Panel | None = None
        self._shown: Moment | None = None
        self._hall_key: Key | None = None
        self._veils = {name: self._frame(cell, facecolor=PAPER, alpha=0.7) for name, cell in self.cells.items()}
        self._spotlight = self._frame((0, 0, 1, 1), facecolor="none", edgecolor=PAIR, linewidth=1.5)

    def _make(self, name: str, cell: Cell, slack: bool = False) -> Panel:
        if name != "margin":
            return PANELS[name](axes_in(self.figure, cell, PANELS[name].padding))
        padding = (*MarginPanel.padding[:3], 38) if self.hall else MarginPanel.padding
        return MarginPanel(axes_in(self.figure, cell, padding), slack=slack, key=not self.hall)

    def _frame(self, cell: Cell, **style: Any) -> Rectangle:
        in_points = Affine2D().scale(1 / DPI) + self.figure.dpi_scale_trans
        patch = Rectangle((0, 0), 1, 1, transform=in_points, zorder=5, visible=False, **{"linewidth": 0, **style})
        self._fit(patch, cell)
        self.figure.add_artist(patch)
        return patch

    def _fit(self, patch: Rectangle, cell: Cell, inset: float = 0) -> None:
        x, y, width, height = cell
        patch.set_bounds(x + inset, self.size[1] - y - height + inset, width - 2 * inset, height - 2 * inset)

    def bind(self, problem: Problem, run: Recording | None, curves: Curves | None) -> None:
        super().bind(problem, run, curves)
        self._shown = None
        for panel in filter(None, [*self.panels.values(), self._understudy]):
            panel.styles = self.styles
            panel.bind(problem, run, curves)
        if self.hall and isinstance(margin := self.panels.get("margin"), MarginPanel):
            # One line across the whole figure, for the marks that don't explain themselves.
            kept = ("free", "bound:", "violates", "next")
            marks = [entry for entry in margin.mark_entries(problem) if entry[1].startswith(kept)]
            entries = [*margin.class_entries(problem, 8), *marks]
            self._hall_key = self._hall_key or Key(margin.ax, 40, left=6 - margin.ax.bbox.x0, columns=6)
            self._hall_key.list(entries)

    def show(self, moment: Moment) -> None:
        cast = dict(self.panels)
        # While j is being chosen, the candidates take the place of the pair that doesn't exist yet.
        stage = "pair" if "pair" in cast else self.names[-1]
        choosing = moment.phase == Phase.PICK_J or (moment.step is None and len(moment.pair) == 1)
        if choosing and moment.pair and "candidates" not in cast and stage != "margin":
            cast[stage] = self._candidates(stage)
        gliding = self._shown is not None and moment.glide and moment.step is self._shown.step
        gliding = gliding and self._shown is not None and self._shown.phase is None and not self._shown.hidden
        self._shown, self.visible = None, list(cast.values())
        for panel in filter(None, [*self.panels.values(), self._understudy]):
            panel.ax.set_visible(panel in self.visible)
        for panel in self.visible:
            if panel.glides or not gliding:
                panel.show(moment)
        self._light(self._teller(moment, stage if cast[stage] is self._understudy else None))
        self._shown = moment

    def _candidates(self, stage: str) -> Panel:
        if self._understudy is None:
            assert self.problem is not None
            self._understudy = self._make("candidates", self.cells[stage])
            self._understudy.styles = self.styles
            self._understudy.bind(self.problem, self.run, self.curves)
        return self._understudy

    def _teller(self, moment: Moment, understudy_at: str | None) -> str | None:
        if moment.phase is None or moment.step is None or moment.hidden or len(self.names) == 1:
            return None
        return understudy_at or next((name for name in TELLERS[moment.phase] if name in self.panels), None)

    def _light(self, teller: str | None) -> None:
        for name, veil in self._veils.items():
            veil.set_visible(teller not in (None, name))
        self._spotlight.set_visible(teller is not None)
        if teller is not None:
            self._fit(self._spotlight, self.cells[teller], inset=1)
