"""The base of the panels that show the points where they really are."""

from matplotlib.axes import Axes

from ..core.points import Points
from . import axes, pen
from .marks import ClassMarks
from .panel import Panel
from .plane import Plane, Window, plane_of


class MapPanel(Panel):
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
            pen.window(ax, *plane.window)
            crowded = axes.longest_tick(ax.yaxis) > 4
            ax.yaxis.set_tick_params(labelrotation=90 if crowded else 0, labelrotation_mode="default")
            ax.locator_params(nbins=3 if max(map(axes.longest_tick, (ax.xaxis, ax.yaxis))) > 7 else 5)
        if plane.equal_aspect != (ax.get_aspect() == 1):
            ax.set_aspect("equal" if plane.equal_aspect else "auto", adjustable="box")
        ax.yaxis.set_visible(points.X.shape[1] > 1)
        for axis, name in zip((ax.xaxis, ax.yaxis), plane.names, strict=True):
            pen.write_users(axis.label, name)
        return plane
