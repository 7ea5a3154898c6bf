"""What the explorer and the race share: a box around a player, its step, its still picture and its lifetime."""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

import ipywidgets as widgets
import traitlets
from IPython import get_ipython
from IPython.display import display

from ..player.film import Cue, Film
from ..player.widget import Player
from ..plots.panel import png

_made_by: WeakKeyDictionary["Shell", tuple[str, str]] = WeakKeyDictionary()  # which run of which cell

# JupyterLab prefers even a dead widget to the picture in its bundle. This output shows only under a dead one.
_UNDERSTUDY = """<style>.jp-OutputArea-child:has(> .jp-OutputArea-output.jupyter-widgets)
+ .jp-OutputArea-child .smoviz-still {{ display: block !important; }}</style>
<div class="smoviz-still" style="display:none">A still picture. Run the cell to step through it.
<div style="max-width:960px;aspect-ratio:{aspect:.4f};background:url(data:image/png;base64,{png}) 0/100%">
</div></div>"""


class Shell(widgets.VBox):
    step = traitlets.CInt(help="The position shown. Set it, or observe it.")

    def __init__(self, film: Film, step: int, **page_options: Any) -> None:
        super().__init__(_dom_classes=["smoviz-explorer"])
        if cell := _this_cell():
            _made_by[self] = cell
        self.player = Player(film, self._reachable(film, step), **page_options)
        self._connect()

    def _connect(self) -> None:
        self.player.observe(lambda change: setattr(self, "step", change.new), "step")
        self.player.on_open = self._release_earlier_runs
        self.step = self.player.step

    def _release_earlier_runs(self) -> None:
        """ipywidgets keeps every widget for ever. Close those that this cell made before and that no page shows."""
        mine = _made_by.get(self)
        for old, (cell, run) in list(_made_by.items()):
            if mine and cell == mine[0] and run != mine[1] and not old.player.views:
                old.close()

    @staticmethod
    def _reachable(film: Film, step: int) -> int:
        """Solve on if the step lies ahead. Negative steps count from the end."""
        while film.growing and not 0 <= step <= film.last:
            film.grow(0.1)
        if not -film.last - 1 <= step <= film.last:
            raise ValueError(f"step must be from 0 to {film.last}; got {step}.")
        return step % (film.last + 1)

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        with self.player.lock:
            return self._reachable(self.player.film, proposal.value)

    @traitlets.observe("step")
    def _go_to_step(self, change: Any) -> None:
        if change.new != self.player.step:
            self.player.load(self.player.film, change.new)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The widget, and a still picture for whoever opens the notebook without a kernel."""
        if self.comm is None:
            self._reopen()
        film, options = self.player.film, self.player.page_options
        with self.player.lock:
            film.show(Cue(self.step, hidden=bool(options.get("ask"))))
            still = b64encode(png(film.figure)).decode()
        return super()._repr_mimebundle_(**kwargs) | {"image/png": still}

    def _ipython_display_(self) -> None:
        bundle = self._repr_mimebundle_()
        display(bundle, raw=True)
        if _this_cell():
            width, height = self.player.film.figure.bbox.size
            display({"text/html": _UNDERSTUDY.format(png=bundle["image/png"], aspect=width / height)}, raw=True)

    def close(self) -> None:
        """Let go of every widget inside, too. `.trace` still works, and showing this again reopens it."""
        if self.comm is not None:
            for widget in list(parts_of(self)):
                widget.close()
            _made_by.pop(self, None)
        super().close()
        self.__dict__.pop("_repr_mimebundle_", None)  # ipywidgets has just masked it

    def _reopen(self) -> None:
        self.player = Player(self.player.film, self.step, **self.player.page_options)
        self._connect()
        self.layout = widgets.Layout()
        self._assemble()
        self.open()

    def _assemble(self) -> None:
        self.children = [self.player]


def parts_of(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    for part in (*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None)):
        if isinstance(part, widgets.Widget):
            yield from parts_of(part)
            yield part


def _this_cell() -> tuple[str, str] | None:
    """The notebook cell that is running, and which run of it this is."""
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    return (cell, request["header"]["msg_id"]) if cell else None
