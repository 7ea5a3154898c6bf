"""One explorer's knowledge, and everything that a user can do to it.

Every action goes the same way. It makes new inputs, `_solve` starts their runs, and `_show` hands a view of those to
the player. An action that is refused raises a ValueError before anything has changed.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..arrays import Floats
from ..data.limits import check_size
from ..data.points import Points
from ..player.protocol import Message, Player
from ..plots.layout import layouts_for
from ..plots.panels import DEFAULT_PANELS
from ..plots.plane import PlanePanel
from ..runs import Multiclass, Settings, Trace
from ..views.base import RunsView, take_first_steps
from ..views.make import FigureCache, ViewOptions, make_view
from . import drawing
from .history import History
from .inputs import Dataset, Inputs
from .picking import Picks

if TYPE_CHECKING:
    from ..data.files import Sheet

END = -1
MODES = ("watch", "solver", "draw")


class Session:
    def __init__(
        self,
        inputs: Inputs,
        subject: Trace | Multiclass | Points,
        own_settings: dict[str, Any],
        options: ViewOptions,
        step: int | None = None,
        **page_options: bool,
    ) -> None:
        self.inputs, self.options, self.mode = inputs, options, "watch"
        self.history = History(inputs, own_settings)
        self.brush = 1  # which of the palette's classes a click adds
        self.just_drew = False
        self.unlabelled: tuple[str, Sheet] | None = None  # an upload whose label column the user has yet to choose
        self._subject = subject
        self._given = inputs, subject  # a replay can't be solved again, so going back to its settings brings it back
        self._picks: dict[int, Picks] = {}  # for each machine that a student has had a hand in
        self._held: int | None = None  # the point that is being dragged
        self._drag_is_undoable = False
        self._always_present, self._layout = options.present, 0
        self._figures = FigureCache()
        take_first_steps(self._runs)
        self.view = self._make_view()
        if step is None:
            step = self.view.last if self.shows_all_machines else 0
        self.player = Player(self.view, step, **page_options, **self._page_options())

    # ---- What there is

    @property
    def subject(self) -> Trace | Multiclass | Points:
        """What the inputs were solved into, with the student's own runs in place of the rule's."""
        subject = self._subject
        if not self._picks:
            return subject
        runs = [self._picks[k].run if k in self._picks else run for k, run in enumerate(self._runs)]
        return replace(subject, traces=runs) if isinstance(subject, Multiclass) else runs[0]

    @property
    def model(self) -> Multiclass | None:
        subject = self.subject
        return subject if isinstance(subject, Multiclass) else None

    @property
    def trace(self) -> Trace | None:
        if self.picks is not None:
            return self.picks.run
        return self._runs[self.options.machine or 0] if self._runs else None

    @property
    def picks(self) -> Picks | None:
        return self._picks.get(self.options.machine or 0)

    @property
    def shows_all_machines(self) -> bool:
        return isinstance(self._subject, Multiclass) and self.options.machine is None

    @property
    def _runs(self) -> list[Trace]:
        if isinstance(self._subject, Multiclass):
            return self._subject.traces
        return [self._subject] if isinstance(self._subject, Trace) else []

    def code(self) -> str:
        options, step, keywords = self.options, self.player.step, dict[str, Any]()
        if options.panels != DEFAULT_PANELS:
            keywords["panels"] = list(options.panels)
        if options.machine is not None:
            keywords["machine"] = options.machine
        if options.slack:
            keywords["slack"] = True
        if step > 0:
            keywords["step"] = END if step == self.view.last else step
        return self.inputs.code(keywords)

    def csv(self) -> str:
        from ..data.files import points_csv

        points = self.inputs.data.in_columns
        return points_csv(points.X, points.labels, points.feature_names, points.label_name)

    # ---- Settings

    def set(self, **changes: Any) -> None:
        """Change keywords of `solve`, such as C, and solve again."""
        if "gamma" in changes:  # gamma and sigma are two names for one width, so either replaces the other
            changes.setdefault("sigma", None)
        elif "sigma" in changes:
            changes["gamma"] = "scale"
        inputs = replace(self.inputs, settings=Settings.of(self.inputs.settings.keywords() | changes))
        if set(changes) == {"rule"} and self.picks and self.picks.waiting and isinstance(run := inputs.start(), Trace):
            self._pick(lambda picks: picks.with_rule(run))
        elif "rule" in changes or "shrinking" in changes:
            self._solve(inputs, 0)  # these are about the path
        else:
            self._solve(inputs, END)  # and the others about where it ends
        self.history.own_settings |= changes

    def choose_kernel(self, kernel: Any) -> None:
        settings = self.inputs.settings
        if settings.sigma is None:
            self.set(kernel=kernel)
        else:  # only the Gaussian has a σ
            self.set(kernel=kernel, gamma=settings.gamma_for(self.inputs.data.training.X))

    def choose_strategy(self, strategy: str) -> None:
        self._solve(replace(self.inputs, strategy=strategy), END)

    # ---- Data

    def choose_data(self, name: str) -> None:
        self._change_data(self.history.with_set(self.inputs, name), 0)

    def upload(self, name: str, size: int, content: bytes) -> None:
        from ..data.files import UnclearLabel, read_sheet

        check_size(size)
        self.unlabelled = None
        sheet = read_sheet(content, name)
        try:
            self._use(Dataset.from_sheet(name, sheet))
        except UnclearLabel as unclear:
            self.unlabelled = name, sheet
            choices = ", ".join(unclear.candidates)
            raise ValueError(f"Which column of {name} holds the classes? Choose a label column: {choices}.") from None

    def choose_label(self, label: str) -> None:
        name, sheet = self.unlabelled or (self.inputs.data.name, self.inputs.data.sheet)
        assert sheet is not None
        self._use(Dataset.from_sheet(name, sheet, label))

    def choose_feature(self, axis: int, choice: int) -> None:
        self._use(self.inputs.data.with_feature(axis, choice))

    def standardise(self, on: bool) -> None:
        self._use(replace(self.inputs.data, standardise=on, gamma=None))

    def undo(self) -> None:
        if self.history.earlier:
            self._solve(self.history.undone(self.inputs), END)
            self.history.earlier.pop()

    def _use(self, data: Dataset) -> None:
        """Go on with other points, or with these in other columns or units."""
        self._change_data(self.history.with_data(self.inputs, data), END if data.name == self.inputs.data.name else 0)

    def _change_data(self, inputs: Inputs, step: int, undoable: bool = True) -> None:
        before = self.inputs
        self._solve(inputs, step)
        self.unlabelled = None
        if undoable:
            self.history.earlier.append(before)

    # ---- What is on show

    def look(self, **changes: Any) -> None:
        """Change the ViewOptions."""
        self.options, self.just_drew = replace(self.options, **changes), False
        self._show()

    def show_panel(self, name: str, on: bool) -> None:
        others = tuple(panel for panel in self.options.panels if panel != name)
        self.look(panels=(*others, name) if on else others or ("margin",))

    def choose_machine(self, machine: int | None) -> None:
        self._stop_picking()
        self.options, self.just_drew = replace(self.options, machine=machine), False
        self._show_new_run(0)

    def choose_mode(self, mode: str) -> None:
        if mode == self.mode:
            return
        if mode == "solver" and not self._can_pick:
            raise ValueError("To be the solver you need one two-class problem: add points, or choose one under Show.")
        if mode == "draw":
            self._check_drawable()
            if "margin" not in self.options.panels:
                self.options = replace(self.options, panels=("margin", *self.options.panels))
        step = self._stop_picking()
        self.mode, self.just_drew = mode, False
        if mode == "solver":
            self._pick(Picks.begin)
        else:
            self._show(step)

    def on_event(self, event: Message) -> None:
        """From the page: Present, or the pointer."""
        if event["type"] == "layout":
            self._layout = event.get("panels", self._layout)
            self.look(present=event["present"] or self._always_present)
        elif self.mode == "draw":
            self._draw(event["action"], event.get("x") or 0, event.get("y") or 0, event["row"])
        elif self.mode == "solver" and event["action"] == "press" and event["row"] is not None:
            self._pick(lambda picks: picks.click(event["row"]))

    # ---- Be the solver

    def type_pair(self, *texts: str) -> None:
        rows, count = [text.strip() for text in texts if text.strip()], len(self._current_picks().run.problem)
        if not all(row.isdecimal() and int(row) < count for row in rows):
            raise ValueError(f"i and j must be row numbers from 0 to {count - 1}.")
        self._pick(lambda picks: picks.choose(tuple(map(int, rows))))

    def take_step(self) -> None:
        self._pick(Picks.take_step)

    def take_back(self) -> None:
        self._pick(Picks.take_back)

    def hand_back(self) -> None:
        self._pick(Picks.hand_back)

    @property
    def _can_pick(self) -> bool:
        return self.trace is not None and not self.shows_all_machines

    def _current_picks(self) -> Picks:
        if self.picks is not None:
            return replace(self.picks, step=self.player.step)
        assert self.trace is not None
        return Picks(self.trace, self.trace, self.player.step)

    def _pick(self, action: Callable[[Picks], Picks]) -> None:
        self._show(self._keep_picks(action(self._current_picks())))

    def _stop_picking(self) -> int | None:
        """Returns the step to show, if that changes."""
        if self.picks is None or not self.picks.waiting:
            return None
        return self._keep_picks(self._current_picks().leave())

    def _keep_picks(self, picks: Picks) -> int:
        self._picks[self.options.machine or 0] = picks
        self.inputs = replace(self.inputs, settings=replace(self.inputs.settings, rule=picks.run.settings.rule))
        self.player.stopped = False
        return picks.step

    # ---- Draw

    @property
    def palette(self) -> tuple[Any, ...]:
        return drawing.palette(self.inputs.data)

    def choose_brush(self, brush: int) -> None:
        self.brush = brush

    def add_class(self) -> None:
        self._edit(drawing.with_new_class(self._drawing()))
        self.brush, self.just_drew = len(self.palette) - 1, False

    def clear(self) -> None:
        self._edit(drawing.cleared(self._drawing()))

    def _draw(self, action: str, x: float, y: float, row: int | None) -> None:
        data, (place, inside) = self._drawing(), self._plane_panel.place_at(x, y)
        if action == "drag":
            self._drag(data, place)
            return
        row = self._row_in_data(row) if inside else None
        self._held, self._drag_is_undoable = None, False
        if action == "remove" or self.brush == drawing.ERASER:
            if row is not None:
                self._edit(drawing.without_point(data, row))
        elif row is not None:
            self._held = row
        elif inside:
            self._edit(drawing.with_point(data, place, self.palette[self.brush]))
            self._held, self._drag_is_undoable = len(data.points), True

    def _drag(self, data: Dataset, place: Floats) -> None:
        """Undo takes back a whole drag."""
        if self._held is not None and self._held < len(data.points):
            self._edit(drawing.with_point_moved(data, self._held, place), undoable=not self._drag_is_undoable)
            self._drag_is_undoable = True

    def _row_in_data(self, row: int | None) -> int | None:
        """A machine numbers only its own points."""
        model, machine = self.model, self.options.machine
        rows = range(len(self.inputs.data.points)) if model is None or machine is None else model.rows[machine]
        return int(rows[row]) if row is not None and row < len(rows) else None

    def _check_drawable(self) -> None:
        if len(self.inputs.data.columns) != 2:
            raise ValueError("Drawing needs two features. Choose two columns, or another data set.")

    @property
    def _plane_panel(self) -> PlanePanel:
        if self.view.plane_panel is None:
            raise ValueError("Points are drawn in the margin panel, which isn't on show.")
        return self.view.plane_panel

    def _drawing(self) -> Dataset:
        self._check_drawable()
        return drawing.drawable(self.inputs.data, self._plane_panel.plane.window)

    def _edit(self, data: Dataset, undoable: bool = True) -> None:
        self._change_data(replace(self.inputs, data=data), END, undoable)
        self.just_drew = True

    # ---- From new inputs to the screen

    def _solve(self, inputs: Inputs, step: int) -> None:
        given_inputs, given_subject = self._given
        subject = given_subject if inputs == given_inputs else inputs.start()  # which may refuse them
        old = self._subject
        if not (isinstance(subject, Multiclass) and isinstance(old, Multiclass) and subject.names == old.names):
            self.options = replace(self.options, machine=None)
        self.inputs, self._subject, self._picks = inputs, subject, {}
        self.just_drew = self.player.stopped = False
        if self.brush >= len(self.palette):
            self.brush = 1
        self.history.keep(inputs)
        take_first_steps(self._runs)
        self._show_new_run(step)

    def _show_new_run(self, step: int) -> None:
        if self.mode == "solver" and not self._can_pick:
            self.mode = "watch"
        if self.mode == "solver":
            step = self._keep_picks(replace(self._current_picks(), step=0).begin())
        self._show(END if self.shows_all_machines else step)

    def _show(self, step: int | None = None) -> None:
        """With no step, the page stays where it is."""
        self.view = self._make_view()
        self.player.page_options |= self._page_options()
        self.player.load(self.view, self.view.last if step == END else step)

    def _make_view(self) -> RunsView:
        data, picks = self.inputs.data, self.picks
        options = replace(self.options, window=data.window, styles=data.styles)
        if options.present and self._can_pick:
            options = replace(options, panels=list(layouts_for(options.panels).values())[self._layout])
        if picks is None:
            return make_view(self.subject, options, self._figures)
        chosen = picks.chosen if picks.waiting else None
        return make_view(self.subject, options, self._figures, chosen, picks.last_words)

    def _page_options(self) -> dict[str, Any]:
        return {"mode": self.mode, "layouts": list(layouts_for(self.options.panels)), "layout": self._layout}
