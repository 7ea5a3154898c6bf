"""Where points sit on the page, and the base of the panels that show them there."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Floats
from ..data.points import Points
from . import artists, axes
from .marks import ClassMarks
from .panel import Panel

Span = tuple[float, float]
Window = tuple[Span, Span]

REMARK_ROOM = 30  # pixels
MOST_STRETCH = 8  # beyond this ratio of spans, equal aspect would flatten the points into a line


@dataclass(frozen=True, eq=False)
class Plane:
    places: Floats  # in the user's units
    names: tuple[str, str]
    window: Window
    equal_aspect: bool
    projected: bool


def plane_of(points: Points, pixels: tuple[float, float], window: Window | None = None) -> Plane:
    X, names = points.to_user_units(points.X), points.feature_names
    if X.shape[1] == 1:
        X, names = np.column_stack([X, np.zeros(len(X))]), (*names, "")
    elif X.shape[1] > 2:
        X, names = _principal_components(X), ("principal component 1", "principal component 2")
    window = window or _window_around(X, pixels, may_be_equal=points.scaling is None)
    per_pixel = np.ptp(window, axis=1) / pixels
    equal = bool(np.isclose(per_pixel[0], per_pixel[1], rtol=1e-6, atol=0))
    return Plane(X, (names[0], names[1]), window, equal, projected=points.X.shape[1] > 2)


def _principal_components(X: Floats) -> Floats:
    centred = X - X.mean(axis=0)
    directions = np.linalg.svd(centred[:: 1 + len(X) // 1000], full_matrices=False).Vh[:2]
    return centred @ directions.T


def _window_around(places: Floats, pixels: tuple[float, float], may_be_equal: bool) -> Window:
    low, high = (places.min(axis=0), places.max(axis=0)) if len(places) else (np.full(2, -2.0), np.full(2, 2.0))
    spans = np.where(high > low, high - low, (high - low).max() or 2.0) * (1.5 if len(places) < 12 else 1.2)
    if may_be_equal and spans.max() <= MOST_STRETCH * spans.min():
        spans = (spans / pixels).max() * np.array(pixels)
    middle = (low + high) / 2
    # The spare room goes below the points, as far as it takes to fit a line of text there.
    spare = (spans[1] - (high[1] - low[1])) / 2
    middle[1] -= np.clip(REMARK_ROOM * spans[1] / pixels[1] - spare, 0, spare / 2)
    (left, bottom), (right, top) = (middle - spans / 2).tolist(), (middle + spans / 2).tolist()
    return (left, right), (bottom, top)


class PlanePanel(Panel):
    size = (440, 470)
    padding = (52, 26, 12, 104)

    def __init__(self, ax: Axes | None = None) -> None:
        super().__init__(ax)
        axes.style(self.ax, beside=36)
        self.fixed_window: Window | None = None  # holds the view still while points are drawn
        self.points = ClassMarks(self.ax)

    def lay_out(self, points: Points) -> Plane:
        ax = self.ax
        self.plane = plane = plane_of(points, self.pixels, self.fixed_window)
        self.places = plane.places
        if (ax.get_xlim(), ax.get_ylim()) != plane.window:
            artists.window(ax, *plane.window)
            crowded = axes.longest_tick(ax.yaxis) > 4
            ax.yaxis.set_tick_params(labelrotation=90 if crowded else 0, labelrotation_mode="default")
            ax.locator_params(nbins=3 if max(map(axes.longest_tick, (ax.xaxis, ax.yaxis))) > 7 else 5)
        if plane.equal_aspect != (ax.get_aspect() == 1):
            ax.set_aspect("equal" if plane.equal_aspect else "auto", adjustable="box")
        ax.yaxis.set_visible(points.X.shape[1] > 1)
        for axis, name in zip((ax.xaxis, ax.yaxis), plane.names, strict=True):
            artists.write_users(axis.label, name)
        return plane

    def place_at(self, x: float, y: float) -> tuple[Floats, bool]:
        """A pixel of the page in the user's units, moved into the window; and whether it was inside already."""
        window = np.array(self.plane.window)
        place = self.ax.transData.inverted().transform((x, self.figure.bbox.height - y))
        kept, decimals = np.clip(place, *window.T), np.ceil(2.7 - np.log10(np.ptp(window, axis=1))).astype(int)
        rounded = [round(value, digits) for value, digits in zip(kept.tolist(), decimals.tolist(), strict=True)]
        return np.array(rounded), bool((kept == place).all())
