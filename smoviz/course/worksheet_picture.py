"""A worksheet's points on squared paper, with or without the solution's street."""

import numpy as np
from matplotlib.ticker import MultipleLocator

from ..core.state import State
from ..plots import axes, pen
from ..plots.marks import class_dots
from ..plots.panel import axes_in, blank_figure, png
from ..plots.theme import FAINT, INK

SIDE = 250


def squared_paper(final: State, solved: bool) -> bytes:
    """As PNG."""
    figure, X = blank_figure(SIDE, SIDE), final.problem.points.X
    ax = axes.style(axes_in(figure, (0, 0, SIDE, SIDE), (40, 4, 10, 46)), "x₁", "x₂", beside=24)
    low = X.min(axis=0) - 1 - (np.ptp(X, axis=0).max() - np.ptp(X, axis=0)) // 2
    across, down = zip(low, low + np.ptp(X, axis=0).max() + 2, strict=True)
    pen.window(ax, across, down)
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MultipleLocator(1))
    ax.grid(color=FAINT, linewidth=0.6)
    ax.set_axisbelow(True)
    for style, y in enumerate((-1, 1)):
        pen.put(ax.add_line(class_dots(style, 9)), *X[final.y == y].T)
    for t, place in enumerate(X):
        pen.write(pen.label(ax, halo=True, transform=pen.nudged(ax, ax.transData, 7, 6)), str(t), *place)
    entries = [(class_dots(1), "y = +1"), (class_dots(0), "y = −1")]
    if solved:
        ax.contour(
            across,
            down,
            final.w[0] * np.array(across) + final.w[1] * np.array(down)[:, None] + final.b,
            levels=[-1, 0, 1],
            colors=INK,
            linewidths=[1, 2, 1],
            linestyles=["dashed", "solid", "dashed"],
        )
        pen.put(ax.add_line(pen.rings("o", INK, 16)), *X[final.support].T)
        entries.append((pen.rings("o", INK, 9), "α > 0"))
    pen.Key(ax, 34).list(entries)
    return png(figure, 3)
