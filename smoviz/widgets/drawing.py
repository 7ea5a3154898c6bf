"""Draw: add, move and remove points, and take them away with you."""

from base64 import b64encode
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np

from ..core.arrays import Floats, frozen
from ..core.points import MAX_CLASSES, class_name
from ..core.settings import Settings
from ..plots.panel import check_drawable
from ..plots.pen import shortened
from .row import offer, reveal
from .study import Data
from .watching import Tool

DRAWN = "Drawn points"
GLYPHS = "◆●▲■▼✚✖★◀⬟"  # the shapes of theme.CLASS_MARKERS
ERASER = -1


class Drawing(Tool):
    pointer = "draw"

    def build(self) -> list[widgets.Widget]:
        self.brush = self.make(widgets.ToggleButtons)
        self.new_class = self.button("New class", self._add_class)
        clear = self.button(
            "Clear", lambda: self._edit(np.empty((0, 2)), []), "Remove every point (Undo brings them back)"
        )
        keep = self.make(
            widgets.ToggleButton, description="Keep…", tooltip="Save the points as CSV, or copy the code for this view"
        )
        self.keep, self.kept = self.on_change(keep, lambda _: None), self.make(widgets.HTML)
        self.held: int | None = None  # the point under the pointer's button
        self.undoable = False  # has this drag been put in the history yet?
        return [self.brush, self.new_class, clear, self.keep, self.kept]

    @property
    def data(self) -> Data:
        return self.explorer.study.data

    def take_up(self) -> None:
        if len(self.data.columns) != 2:
            raise ValueError("Drawing needs two features. Choose two columns, or another data set.")
        if "margin" not in self.explorer.view.panels:
            self.explorer.look(panels=("margin", *self.explorer.view.panels))

    def on_pointer(self, action: str, x: float | None, y: float | None, row: int | None) -> None:
        self.take_up()
        X, labels = self.data.chosen.X, self.data.points.labels.tolist()
        place, inside = self._place(x or 0, y or 0)
        model, machine = self.explorer.model, self.explorer.machine
        if row is not None and action != "drag" and model is not None and machine is not None:
            row = int(model.rows[machine][row])
        row = row if inside and row is not None and row < len(X) else None

        if action == "drag":
            if self.held is not None and self.held < len(X):
                moved = X.copy()
                moved[self.held] = place
                self._edit(moved, labels, remember=not self.undoable)
                self.undoable = True
        elif action == "remove" or self.brush.value == ERASER:
            self.held = None
            if row is not None:
                self._edit(np.delete(X, row, axis=0), labels[:row] + labels[row + 1 :])
        elif row is None and inside:
            check_drawable(len(X) + 1)
            self.held, self.undoable = len(X), True
            self._edit(np.vstack([X, place]), [*labels, self._palette()[self.brush.value]])
        else:
            self.held, self.undoable = row, False

    def _place(self, x: float, y: float) -> tuple[Floats, bool]:
        """The pointer in the user's units, kept inside the picture and rounded to about a pixel."""
        panel = self.explorer.map
        window = np.array(panel.plane.window)
        place = panel.ax.transData.inverted().transform((x, panel.figure.bbox.height - y))
        kept, decimals = np.clip(place, *window.T), np.ceil(2.7 - np.log10(np.ptp(window, axis=1))).astype(int)
        rounded = [round(value, digits) for value, digits in zip(kept.tolist(), decimals.tolist(), strict=True)]
        return np.array(rounded), bool((kept == place).all())

    def _palette(self) -> tuple[Any, ...]:
        labels = self.data.labels or (-1, 1)
        return labels if len(labels) > 1 else (*labels, _new_label(labels))

    def _edit(self, X: Floats, labels: list[Any], remember: bool = True, palette: tuple[Any, ...] = ()) -> None:
        data, explorer = self.data, self.explorer
        points = replace(data.chosen, X=frozen(X), labels=frozen(np.array(labels)))
        window = data.window or explorer.map.plane.window
        gamma = data.gamma or float(f"{Settings().gamma_for(data.training.X):.4g}")
        explorer.edit(
            Data(DRAWN, points, (0, 1), data.standardise, window, gamma, palette or self._palette()), remember
        )

    def _add_class(self) -> None:
        palette = self._palette()
        self._edit(self.data.chosen.X, self.data.points.labels.tolist(), palette=(*palette, _new_label(palette)))
        self.explorer.editing = False  # no pointer is down, so the row for more classes may come now
        self.refresh()
        self.brush.value = len(palette)

    def refresh(self) -> None:
        palette = self._palette()
        names = ["−1", "+1", *map(class_name, palette[2:])] if palette[:2] == (-1, 1) else map(class_name, palette)
        brushes = [(f"{GLYPHS[k]} {shortened(name, 12)}", k) for k, name in enumerate(names)]
        brush = self.brush.value if self.brush.value is not None and self.brush.value < len(palette) else 1
        offer(self.brush, [*brushes, ("Remove", ERASER)], brush)
        self.new_class.disabled = len(palette) == MAX_CLASSES
        reveal(self.kept, self.keep.value)
        self.kept.value = self._keepsakes() if self.keep.value else ""

    def _keepsakes(self) -> str:
        """A link, because the kernel's disk may be a hub's, and the file belongs on the student's own."""
        csv = b64encode(self.explorer.csv().encode()).decode()
        return (
            f'<a download="points.csv" href="data:text/csv;base64,{csv}" style="text-decoration:underline">'
            "Save the points as CSV</a>, or click this code and copy it:"
            '<pre class="smoviz-code tex2jax_ignore mathjax_ignore" tabindex="0">'
            f"{escape(self.explorer.code())}</pre>"
        )


def _new_label(labels: tuple[Any, ...]) -> Any:
    if not isinstance(labels[0], str):
        return max(labels) + 1
    return next(name for k in range(len(labels) + 1, 99) if (name := f"class {k}") not in labels)
