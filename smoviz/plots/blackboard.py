"""The solver's arrays as a table, the way one would write them on a blackboard."""

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Rows
from ..core.moment import Moment
from ..explain.numbers import demand_writer, number
from . import pen
from .panel import Panel
from .theme import BAD, FAINT, INK, MUTED, PAIR, PAIR_WASH, SMALL_SIZE

COLUMNS = {"point": 0.15, "y": 0.25, "α": 0.44, "−y·G": 0.64, "set": 0.83, "KKT": 0.99}  # each one's right edge
LINE_HEIGHT = 15


class BlackboardPanel(Panel):
    size = (440, 250)
    padding = (16, 26, 12, 6)
    share = 1.3

    def __init__(self, ax: Axes | None = None) -> None:
        super().__init__(ax)
        self.ax.set_axis_off()
        self.capacity = int(np.clip(self.pixels[1] // LINE_HEIGHT - 1, 2, 24))
        self.highlight = pen.area(self.ax, PAIR_WASH)
        pen.put(self.ax.add_line(pen.stroke(FAINT, 1)), [0, 1], [0.5, 0.5])
        self.cells: list[list[pen.Text]] = []
        for text, (name, right) in zip(self._new_line(MUTED), COLUMNS.items(), strict=True):
            pen.write(text, name, right, 0)

    def _new_line(self, colour: str) -> list[pen.Text]:
        return [pen.label(self.ax, colour, fontsize=SMALL_SIZE + 1, ha="right", va="center") for _ in COLUMNS]

    def show(self, moment: Moment) -> None:
        state, rows = moment.state, self._rows(moment).tolist()
        write, count = demand_writer(state), len(state.y)
        pen.window(self.ax, (0, 1), (max(len(rows), self.pixels[1] / 26 - 1) + 0.5, -0.5))
        pen.write(self.title, "Blackboard" if len(rows) == count else f"Blackboard: {len(rows)} of {count:,} points")
        self.cells += [self._new_line(INK) for _ in range(len(rows) - len(self.cells))]
        for text in (text for line in self.cells[len(rows) :] for text in line):
            pen.write(text)
        letters = dict(zip(moment.pair, ("i = ", "j = "), strict=False))
        for line, t in enumerate(rows):
            violates = state.violation[t] > state.tol
            side = "up, low" if state.free[t] else "up" if state.up[t] else "low"
            words = [f"{letters.get(t, '')}{t}", "+1" if state.y[t] > 0 else "−1", number(state.alpha[t])]
            words += write(state.v[t]), side, "✗" if violates else "✓"
            for text, word, right in zip(self.cells[line], words, COLUMNS.values(), strict=True):
                pen.write(text, word, right, line + 1)
                if text.get_color() != (colour := BAD if word == "✗" else PAIR if t in letters else INK):
                    text.set_color(colour)
        bands = [pen.rectangle(0, 1, rows.index(t) + 0.5, rows.index(t) + 1.5) for t in letters]
        pen.fill(self.highlight, pen.Path.make_compound_path(*bands))
        self.places = np.full((count, 2), np.nan)
        self.places[rows] = [(0.02, line + 1) for line in range(len(rows))]

    def _rows(self, moment: Moment) -> Rows:
        """Every point if there is room; otherwise the pair, the worst violators, and the largest multipliers."""
        state = moment.state
        interest = np.where(state.violation > state.tol, state.violation, 0)
        interest[list(moment.pair)] = np.inf
        return np.sort(np.lexsort((-state.alpha, -interest))[: self.capacity])
