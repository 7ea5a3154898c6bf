"""The user's own source, with line numbers, and with marks on the lines that wrote α and b."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from html import escape

from ..observed import ObservedRun
from ..observed.log import Line
from .caption import coloured

ABOVE, BELOW = 30, 10  # lines of context. A wrong value is mostly worked out above the line that stores it


def file_name(file: str) -> str:
    """Without its folder. A notebook's cell has a made-up name that would mean nothing."""
    if "ipykernel" in file or file.startswith("<ipython"):
        return "a cell of your notebook"
    return re.split(r"[/\\]", file)[-1]


def excerpts(sources: Mapping[str, list[str]], lines: Iterable[Line], above: int, below: int) -> dict[str, list[int]]:
    """For each file that is known, the numbers of these lines and of those around them."""
    shown: dict[str, set[int]] = {}
    for file, number in sorted(set(lines)):
        last = len(sources.get(file, []))
        if 1 <= number <= last:
            shown.setdefault(file, set()).update(range(max(1, number - above), min(last, number + below) + 1))
    return {file: sorted(numbers) for file, numbers in shown.items()}


class Listing:
    """The same lines at every step, so that only the marks move."""

    def __init__(self, run: ObservedRun) -> None:
        self.run, log = run, run.log
        named = {*log.start_lines, *log.final_b_lines}
        for entry in log.entries:
            named.update(entry.alpha_lines, entry.b_lines)
        for finding in run.all_findings:
            named.update(finding.places)
        self.shown = excerpts(run.sources, named, ABOVE, BELOW)
        self._code = {file: _coloured_lines(run.sources[file]) for file in self.shown}

    def html(self, k: int) -> str:
        log = self.run.log
        if k < len(log.entries):
            writes = {"α": log.entries[k].alpha_lines, "b": log.entries[k].b_lines}
        else:
            writes = {"b": log.final_b_lines}
        blamed = {line for finding in self.run.all_findings if finding.step == k for line in finding.places}
        parts = []
        for file, numbers in self.shown.items():
            rows = []
            for previous, number in zip([numbers[0] - 1, *numbers], numbers, strict=False):
                if number > previous + 1:
                    rows.append('<span class="smoviz-line"><i>⋮</i></span>')
                rows.append(self._row(Line(file, number), writes, blamed))
            parts.append(f'<div class="smoviz-file">{escape(file_name(file))}</div><pre>{"".join(rows)}</pre>')
        return "".join(parts)

    def _row(self, line: Line, writes: Mapping[str, tuple[Line, ...]], blamed: set[Line]) -> str:
        written = " ".join(name for name, lines in writes.items() if line in lines)
        classes = "smoviz-line"
        if line in blamed:
            classes += " smoviz-blamed"
        elif written:
            classes += " smoviz-writes"
        code = self._code[line.file][line.number - 1]
        return f'<span class="{classes}"><i>{line.number}</i><b>{written}</b><span>{code}</span></span>'


def dedented(lines: list[str]) -> list[str]:
    return textwrap.dedent("\n".join(line.rstrip() for line in lines)).split("\n")


def _coloured_lines(lines: list[str]) -> list[str]:
    """The indentation is set narrow, because a step lies deep in loops and the pane is not wide."""
    html = coloured("\n".join(dedented(lines)) + "\n")
    return re.sub(r"(?m)^(<span[^>]*>)?([ \t]+)", r'\1<span class="smoviz-indent">\2</span>', html).split("\n")
