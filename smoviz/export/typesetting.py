"""Where each word of a heading or a caption goes. Lengths are in points, from the top left."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties

from ..plots.fonts import families_for
from ..plots.pen import shortened
from ..plots.theme import DPI, INK, MUTED, PAIR, PAIR_WASH, WASH
from .markup import Caption, Span

TYPE_SIZE, LINE, EDGE = 13.0, 1.4, 10
CHIP_WIDTHS = {"Gmax": 10.5, "obj_diff": 12.5, "b": 14}  # in ems; wide enough that the row stays still
CHIP_ROW = 50  # ems; in a narrower picture they are squeezed
_AS_ZEROS = str.maketrans("123456789", "0" * 9)  # all digits are equally wide


class Word(NamedTuple):
    text: str
    x: float
    baseline: float
    size: float
    colour: str = INK
    bold: bool = False


class Box(NamedTuple):
    x: float
    top: float
    width: float
    height: float
    colour: str


@dataclass
class Layout:
    height: float = 0
    words: list[Word] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)


@lru_cache(maxsize=1024)
def font_for(text: str, size: float, bold: bool) -> FontProperties:
    return FontProperties(family=families_for(text), weight="bold" if bold else "normal", size=size)


def advance(text: str, font: FontProperties, ruler: RendererAgg) -> float:
    """In pixels. It is measured between two bars, so that the room beside the ink counts."""
    full, bare = (ruler.get_text_width_height_descent(line, font, False)[0] for line in (f"|{text}|", "||"))
    return full - bare


class Typesetter:
    def __init__(self, width: float, scale: float) -> None:
        """Hinting changes the widths of letters, so they are measured at the scale at which they will be drawn."""
        self.width, self.room, self.scale = width, width - 2 * EDGE, scale
        self._ruler = RendererAgg(1, 1, DPI * scale)
        self._widths: dict[tuple[str, float, bool], float] = {}

    def measure(self, text: str, size: float, bold: bool = False) -> float:
        if (key := (text.translate(_AS_ZEROS), size, bold)) not in self._widths:
            self._widths[key] = advance(key[0], font_for(*key), self._ruler) / self.scale
        return self._widths[key]

    def heading(self, title: str, counter: str, widest_counter: str, note: str) -> Layout:
        """The title wraps beside the widest counter, so that it never moves."""
        layout, size = Layout(5), TYPE_SIZE
        layout.words.append(
            Word(counter, self.width - EDGE - self.measure(counter, size, True), 5 + size, size, PAIR, True)
        )
        room = self.room - self.measure(widest_counter, size, True) - 2 * size
        self._prose(layout, [[Span(word, bold=True)] for word in title.split()] or [[]], size, room)
        if note:
            layout.words.append(Word(note, EDGE, layout.height + 11, 11, MUTED))
            layout.height += 11 * LINE
        layout.boxes.append(Box(EDGE, layout.height + 3, self.room, 1, WASH))
        layout.height += 5
        return layout

    def caption(self, html: str, most_height: float = float("inf")) -> Layout:
        """In smaller type, if that is what it takes to fit."""
        caption, size = Caption(html), TYPE_SIZE
        while True:
            layout = Layout(4)
            self._chips(layout, caption.numbers, size)
            self._table(layout, caption.table, size - 1)
            self._prose(layout, caption.words, size, self.room)
            layout.height += 6
            if layout.height <= most_height or size <= 5:
                return layout
            size -= 1

    def _chips(self, layout: Layout, numbers: dict[str, str], size: float) -> None:
        x, height = float(EDGE), round(1.75 * size)
        for name, text in numbers.items():
            paired = name in ("i", "j")
            least = CHIP_WIDTHS.get(name, 5.5) * min(size, (self.room - 20) / CHIP_ROW)
            width = round(max(self.measure(text, size, paired) + 1.1 * size, least))
            if x + width > EDGE + self.room:
                x, layout.height = EDGE, layout.height + height + 4
            layout.boxes.append(Box(x, layout.height, width, height, PAIR_WASH if paired else WASH))
            baseline = layout.height + 1.23 * size
            layout.words.append(Word(text, x + 0.55 * size, baseline, size, PAIR if paired else INK, paired))
            x += width + 4
        layout.height += height + 5 if numbers else 0

    def _table(self, layout: Layout, rows: list[list[str]], size: float) -> None:
        first = self.room / 4
        for k, (name, *cells) in enumerate(rows):
            baseline, colour = layout.height + size, INK if k else MUTED
            name = shortened(name, 60)
            while self.measure(name, size) > first:
                name = name[:-2] + "…"
            layout.words.append(Word(name, EDGE, baseline, size, colour))
            for column, cell in enumerate(cells, 1):
                right = EDGE + first + (self.room - first) * column / len(cells)
                layout.words.append(Word(cell, right - self.measure(cell, size), baseline, size, colour))
            layout.height += round(LINE * size) + 1
            layout.boxes.append(Box(EDGE, layout.height - 2, self.room, 1, WASH))
        layout.height += 4 if rows else 0

    def _prose(self, layout: Layout, words: list[list[Span]], size: float, room: float) -> None:
        def size_of(span: Span) -> float:
            return 0.8 * size if span.lowered else size

        def width_of(*spans: Span) -> float:
            return sum(self.measure(span.text, size_of(span), span.bold) for span in spans)

        x, line = 0.0, round(LINE * size)
        for word in words:
            # What is wider than a line, as Chinese can be, breaks anywhere.
            letters = ([span._replace(text=letter)] for span in word for letter in span.text)
            for part in [word] if width_of(*word) <= room else letters:
                if x + width_of(*part) > room:
                    x, layout.height = 0, layout.height + line
                for span in part:
                    baseline = layout.height + size * (1.2 if span.lowered else 1)
                    layout.words.append(Word(span.text, EDGE + x, baseline, size_of(span), INK, span.bold))
                    x += width_of(span)
            x += self.measure(" ", size)
        layout.height += line if words else 0
