"""`smoviz.explore`: the player, the controls around it, and the one place where they change anything."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ..core.arrays import Floats, Labels
from ..core.points import class_name
from ..core.settings import Settings
from ..films.growing import RunsFilm, first_slice
from ..many_classes import Multiclass
from ..plots.board import DEFAULT_PANELS, checked_panels
from ..plots.map import MapPanel
from ..plots.plane import Window
from ..sklearn_replay import Replay
from ..trace import Trace
from .controls import Controls
from .opening import study_of_points, study_of_solved
from .row import plain
from .shelf import Shelf
from .shell import Shell
from .stage import Stage, View
from .study import Data, Study

END = -1


class Explorer(Shell):
    """`.step` is the position shown, `.trace` the run, and `.X` and `.y` the points, drawn ones included."""

    def __init__(
        self,
        study: Study,
        solved: Trace | Multiclass | None,
        view: View,
        chosen: dict[str, Any],
        step: int | None,
        mode: str | None,
        machine: int | None,
        **page_options: bool,
    ) -> None:
        self.study, self.solved, self.view, self._mode = study, solved, view, mode
        self.machine = machine  # which machine of a multiclass model is shown; None for all together
        self.shelf = Shelf(study, chosen)
        self.editing = False  # was the last change a stroke of drawing?
        self._given = study, solved  # a replay can't be solved again, so going back to its settings brings it back
        self._stage, self._busy, self._opened_for_hall = Stage(), False, view.hall
        self.controls: Controls | None = None
        first_slice(self._runs)
        film = self._film()
        start = step if step is not None else film.last if self.overview else 0
        super().__init__(film, start, **page_options, **self._hall_options())
        self._assemble()

    def __repr__(self) -> str:
        return f"Explorer(at step {self.step} of {self.solved!r})"

    def _assemble(self) -> None:
        self.player.on_event = self._on_event
        self.styles: dict[type, widgets.Widget] = {}  # shared among the controls
        self.message = widgets.HTML(layout=self.layout)
        self.controls = None if self._mode is None else Controls(self)
        self.children = [*filter(None, [self.controls]), self.message, self.player]
        if self.controls is not None:
            self.attempt(partial(self.controls.choose_mode, self._mode or "watch"))

    # ---- For the user

    @property
    def model(self) -> Multiclass | None:
        """With more than two classes: all the machines."""
        return self.solved if isinstance(self.solved, Multiclass) else None

    @property
    def trace(self) -> Trace | None:
        """The run on show. With more than two classes it is the chosen machine's, or else the first one's."""
        return self.solved.traces[self.machine or 0] if isinstance(self.solved, Multiclass) else self.solved

    @property
    def X(self) -> Floats:
        return self.study.data.chosen.X

    @property
    def y(self) -> Labels:
        return self.study.data.points.labels

    def set(self, **options: Any) -> None:
        """Change keywords of `solve`, as the controls do, and solve again."""
        # gamma and sigma are two names for one width, so either replaces the other.
        options = (
            {"sigma": None} if "gamma" in options else {"gamma": "scale"} if "sigma" in options else {}
        ) | options
        study = replace(self.study, settings=Settings.of(self.study.settings.keywords() | options))
        picking = self.controls and self.controls.picking
        if picking and picking.picking and set(options) == {"rule"} and isinstance(rival := study.pose(), Trace):
            self.study = study
            picking.change_rule(study.settings.rule, rival)
        else:  # a new rule is about the path, so it starts over; any other change is about where the path ends
            self._solve(study, 0 if {"rule", "shrinking"} & set(options) else END)
        self.shelf.chosen |= options
        self.attempt(lambda: None)  # when called from code, the controls have yet to follow

    def code(self) -> str:
        """The `smoviz.explore(...)` call that rebuilds this view."""
        view: dict[str, Any] = {} if self.view.panels == DEFAULT_PANELS else {"panels": list(self.view.panels)}
        view |= {} if self.machine is None else {"machine": self.machine}
        view |= {"slack": True} if self.view.slack else {}
        view |= {"step": END if self.step == self.player.film.last else self.step} if self.step else {}
        return self.study.code(**view)

    def csv(self) -> str:
        from ..data.files import points_csv

        points = self.study.data.chosen
        return points_csv(points.X, points.labels, points.feature_names, points.label_name)

    def save_points(self, path: str | Path) -> Path:
        """Write the points as CSV, which `smoviz.load` reads back exactly."""
        from ..export.files import replacing

        with replacing(Path(path)) as scratch:
            scratch.write_bytes(self.csv().encode())
        return Path(path)

    # ---- For the controls

    @property
    def overview(self) -> bool:
        return self.model is not None and self.machine is None

    @property
    def map(self) -> MapPanel:
        if self._stage.map is None:
            raise ValueError("Points are drawn in the margin panel, which isn't on show.")
        return self._stage.map

    def attempt(self, act: Callable[[], Any]) -> None:
        """Do what a control asks. If that fails, say why here and leave the view as it was."""
        with self.player.lock:
            if self._busy:  # the control is only being brought into line
                return
            self._busy, problem = True, ""
            try:
                act()
            except Exception as error:
                problem = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
            finally:
                self._refresh(problem)

    def use(self, data: Data) -> None:
        """Go on with other points, or with these in other columns or units."""
        self._change(self.shelf.with_data(self.study, data), END if data.name == self.study.data.name else 0)

    def choose_data(self, name: str) -> None:
        self._change(self.shelf.named(self.study, name), 0)

    def edit(self, data: Data, remember: bool) -> None:
        self._change(replace(self.study, data=data), END, remember)
        self.editing = True

    def undo(self) -> None:
        if self.shelf.history:
            self._solve(self.shelf.earlier(self.study), END)
            self.shelf.history.pop()

    def choose_strategy(self, strategy: str) -> None:
        self._solve(replace(self.study, strategy=strategy), END)

    def choose_machine(self, machine: int) -> None:
        self.machine = None if machine < 0 else machine
        self.editing = False
        self._start(0)

    def look(self, **changes: Any) -> None:
        self.view, self.editing = replace(self.view, **changes), False
        self._show(None)

    def play(self, run: Trace, step: int) -> None:
        """Put a branch in the place of the run on show."""
        if self.model is None:
            self.solved = run
        else:
            self.model.traces[self.machine or 0] = run
        self.player.stopped = False
        self._show(step)

    # ---- Inside

    @property
    def _runs(self) -> list[Trace]:
        return self.model.traces if self.model else [] if self.trace is None else [self.trace]

    def _change(self, study: Study, step: int, remember: bool = True) -> None:
        before = self.study
        self._solve(study, step)
        if remember:
            self.shelf.history.append(before)

    def _solve(self, study: Study, step: int) -> None:
        with self.player.lock:
            (given, solved), old = self._given, self.model
            if (study.data, study.settings, study.strategy) != (given.data, given.settings, given.strategy):
                solved = study.pose()  # this refuses what is wrong before anything has changed
            if not (isinstance(solved, Multiclass) and old and solved.names == old.names):
                self.machine = None
            self.study, self.solved, self.editing, self.player.stopped = study, solved, False, False
            self.shelf.note(study)
            first_slice(self._runs)
            self._start(step)

    def _start(self, step: int) -> None:
        """Show a run that no student has had a hand in yet."""
        controls = self.controls
        picking = controls and controls.picking
        if controls and picking:
            picking.start_over()
            controls.mode = "watch" if controls.tool is picking and not picking.possible else controls.mode
        solving = controls is not None and controls.tool is picking
        self._show(END if self.overview else 0 if solving else step)
        if picking and solving:
            picking.take_up()

    def _film(self) -> RunsFilm:
        data, model, run = self.study.data, self.model, self.trace
        if run is None or self.overview:
            return self._stage.classes_film(self.view, data, model)
        styles = data.styles
        names: tuple[str, ...] = ()
        if model is not None and self.machine is not None and model.strategy == "ovr":
            grey = 5 if styles[self.machine] != 5 else 0
            styles, names = (grey, styles[self.machine]), ("the rest", class_name(model.classes[self.machine]))
        elif model is not None and self.machine is not None:
            styles = tuple(styles[index] for index in model.pairs[self.machine])
        picking = self.controls and self.controls.picking
        chosen = picking.chosen if picking and picking.picking else None
        film = self._stage.run_film(self.view, data, run, styles, names, chosen)
        if isinstance(run, Replay) and run is self._given[1]:  # a branch of it is no longer scikit-learn's run
            film.epilogue = lambda: run.verdict
        elif picking:
            film.epilogue = picking.verdict
        return film

    def _show(self, step: int | None) -> None:
        film = self._film()
        self.player.page_options |= self._hall_options() | {"tool": self.controls.tool.pointer if self.controls else ""}
        self.player.load(film, film.last if step == END else step)

    def _hall_options(self) -> dict[str, Any]:
        return {"layouts": list(self.view.hall_layouts), "layout": self.view.hall_layout}

    def _refresh(self, problem: str) -> None:
        try:
            self.message.value = plain(problem, "smoviz-error")
            if self.controls is not None:
                self.controls.refresh()
        finally:
            self._busy = False

    def _on_event(self, event: dict[str, Any]) -> None:
        if event["type"] == "layout":
            self.attempt(
                lambda: self.look(
                    hall=event["hall"] or self._opened_for_hall, hall_layout=event.get("panels", self.view.hall_layout)
                )
            )
        elif (controls := self.controls) is not None:
            self.attempt(
                lambda: controls.tool.on_pointer(event["action"], event.get("x"), event.get("y"), event["row"])
            )


def explore(
    X: Any = None,
    y: Any = None,
    *,
    panels: Sequence[str] | None = None,
    step: int | None = None,
    slack: bool = False,
    slow_motion: bool = False,
    ask_first: bool = False,
    present: bool = False,
    controls: bool = True,
    mode: str | None = None,
    features: Sequence[int | str] | None = None,
    standardise: bool = False,
    strategy: str = "ovo",
    machine: int | None = None,
    window: Window | None = None,
    **options: Any,
) -> Explorer:
    """Step through SMO in a notebook. Also takes the keywords of `solve`.

    X, y: points and labels; or the name of a built-in set, a Trace or a multiclass model; or nothing, for an example.
    panels: any of "margin", "kkt", "b", "pair", "progress", "alphas", "table" and "candidates".
    step: where to open; -1 is the end.
    mode: "watch", "solver" (choose the pairs yourself) or "draw".
    features: the columns to train on; by default the first two.
    strategy, machine: with more than two classes, the method, and which machine to step through.
    """
    solved = X if isinstance(X, Trace | Multiclass) else None
    if solved is None:
        study = study_of_points(X, y, features, standardise, strategy, window, options)
        solved = study.pose()
    elif y is not None or options or features or standardise:
        raise ValueError("A run that is already solved has its own labels and settings: pass it to explore alone.")
    else:
        study = study_of_solved(solved)
        options = study.settings.keywords()
    mode = mode or ("watch" if solved is not None else "draw")
    if mode not in Controls.MODES:
        raise ValueError(f"mode must be one of {', '.join(Controls.MODES)}; got {mode!r}.")
    if mode != "watch" and not controls:
        raise ValueError(f"mode={mode!r} needs its controls: leave controls=True.")
    if machine is not None and not (isinstance(solved, Multiclass) and machine in range(len(solved.traces))):
        raise ValueError(f"machine must be the position of one of a multiclass model's traces; got {machine!r}.")
    view = View(checked_panels(panels), slack, present)
    return Explorer(
        study, solved, view, options, step, mode if controls else None, machine, slow=slow_motion, ask=ask_first
    )
