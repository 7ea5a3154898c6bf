"""Where each piece of a heading or a caption goes. Lengths are in points, from the top left."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties

from ..explain.caption import Alarm, Bold, Caption, Prompt, unbroken
from ..plots.artists import all_shortened
from ..plots.fonts import families_for
from ..plots.theme import BAD, DPI, INK, MUTED, PAIR, PAIR_WASH, WASH

TYPE_SIZE, LINE, EDGE = 13.0, 1.4, 10
CHIP_WIDTHS = {"Gmax": 10.5, "obj_diff": 12.5, "b": 14, "Platt's b": 16}  # in ems; wide enough that the row stays still
CHIP_ROW = 50  # ems; in a narrower picture they are squeezed
_AS_ZEROS = str.maketrans("123456789", "0" * 9)  # all digits are equally wide


class PlacedText(NamedTuple):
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
    texts: list[PlacedText] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)


@lru_cache(maxsize=1024)
def font_for(text: str, size: float, bold: bool) -> FontProperties:
    return FontProperties(family=list(families_for(text)), weight="bold" if bold else "normal", size=size)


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
        words = text.translate(_AS_ZEROS).split(" ")
        spaces = (len(words) - 1) * self._measure_word(" ", size, bold)
        return spaces + sum(self._measure_word(word, size, bold) for word in words)

    def _measure_word(self, word: str, size: float, bold: bool) -> float:
        if (word, size, bold) not in self._widths:
            self._widths[word, size, bold] = advance(word, font_for(word, size, bold), self._ruler) / self.scale
        return self._widths[word, size, bold]

    def heading(self, title: str, counter: str, widest_counter: str, note: str) -> Layout:
        """The title wraps beside the widest counter, so that it never moves."""
        layout, size = Layout(5), TYPE_SIZE
        layout.texts.append(
            PlacedText(counter, self.width - EDGE - self.measure(counter, size, True), 5 + size, size, PAIR, True)
        )
        room = self.room - self.measure(widest_counter, size, True) - 2 * size
        self._paragraph(layout, " ".join(title.split()), "", size, room)
        if note:
            layout.texts.append(PlacedText(note, EDGE, layout.height + 11, 11, MUTED))
            layout.height += 11 * LINE
        layout.boxes.append(Box(EDGE, layout.height + 3, self.room, 1, WASH))
        layout.height += 5
        return layout

    def caption(self, caption: Caption, most_height: float = float("inf")) -> Layout:
        """In smaller type, if that is what it takes to fit. Formulas and source are left out."""
        size = TYPE_SIZE
        while True:
            layout = Layout(4)
            self._chips(layout, caption.numbers, size)
            self._table(layout, caption.table, size - 1)
            for lead, rest in _paragraphs(caption.sentences):
                self._paragraph(layout, lead, rest, size, self.room)
            layout.height += 6
            if layout.height <= most_height or size <= 5:
                return layout
            size -= 1

    def _chips(self, layout: Layout, numbers: Mapping[str, str], size: float) -> None:
        x, height = float(EDGE), round(1.75 * size)
        for name, value in numbers.items():
            text, paired = f"{name} = {value}", name in ("i", "j")
            least = CHIP_WIDTHS.get(name, 5.5) * min(size, (self.room - 20) / CHIP_ROW)
            width = round(max(self.measure(text, size, paired) + 1.1 * size, least))
            if x + width > EDGE + self.room:
                x, layout.height = EDGE, layout.height + height + 4
            layout.boxes.append(Box(x, layout.height, width, height, PAIR_WASH if paired else WASH))
            baseline = layout.height + 1.23 * size
            layout.texts.append(PlacedText(text, x + 0.55 * size, baseline, size, PAIR if paired else INK, paired))
            x += width + 4
        layout.height += height + 5 if numbers else 0

    def _table(self, layout: Layout, rows: Sequence[Sequence[str]], size: float) -> None:
        first = self.room / 4
        names, letters = [row[0] for row in rows], 60
        while any(self.measure(name, size) > first for name in all_shortened(names, letters)) and letters > 4:
            letters -= 2
        for k, (name, (_, *cells)) in enumerate(zip(all_shortened(names, letters), rows, strict=True)):
            baseline, colour = layout.height + size, INK if k else MUTED
            layout.texts.append(PlacedText(name, EDGE, baseline, size, colour))
            for column, cell in enumerate(cells, 1):
                right = EDGE + first + (self.room - first) * column / len(cells)
                layout.texts.append(PlacedText(cell, right - self.measure(cell, size), baseline, size, colour))
            layout.height += round(LINE * size) + 1
            layout.boxes.append(Box(EDGE, layout.height - 2, self.room, 1, WASH))
        layout.height += 4 if rows else 0

    def _paragraph(self, layout: Layout, lead: str, rest: str, size: float, room: float) -> None:
        """The lead is in bold. textwrap counts letters, so it is given fewer until every line fits."""
        text = f"{lead} {rest}".strip()
        letters = int(len(text) * room / max(1, self.measure(text, size))) + 4
        while True:
            lines = _split_lead(textwrap.wrap(text, letters, drop_whitespace=False, break_on_hyphens=False), lead)
            widths = [self.measure(bold, size, True) + self.measure(plain.rstrip(), size) for bold, plain in lines]
            if letters == 1 or max(widths, default=0) <= room:
                break
            letters -= 1
        for bold, plain in lines or [("", "")]:
            baseline = layout.height + size
            layout.texts.append(PlacedText(bold, EDGE, baseline, size, BAD if isinstance(lead, Alarm) else INK, True))
            layout.texts.append(PlacedText(plain, EDGE + self.measure(bold, size, True), baseline, size))
            layout.height += round(LINE * size)


def _paragraphs(sentences: Sequence[str]) -> list[tuple[str, str]]:
    """Each bold sentence leads a paragraph of the plain ones that follow it."""
    paragraphs: list[list[str]] = []
    for sentence in sentences:
        if isinstance(sentence, Bold):
            paragraphs.append([sentence])
        elif not isinstance(sentence, Prompt):
            paragraphs = paragraphs or [[""]]
            paragraphs[-1].append(sentence)
    return [(lead, unbroken(" ".join(rest))) for lead, *rest in paragraphs]


def _split_lead(lines: list[str], lead: str) -> list[tuple[str, str]]:
    """Each line as its part of the lead, and the rest."""
    parts, left = [], len(lead)
    for line in lines:
        bold, plain = line[:left], line[left:]
        parts.append((bold.lstrip(), plain) if bold else ("", plain.lstrip()))
        left -= len(bold)
    return parts
