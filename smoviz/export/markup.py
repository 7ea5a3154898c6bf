"""The player's HTML caption, read back as plain parts that a picture can hold."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

_INVITATION = re.compile(r"Point at any place[^.]*\.")  # a picture doesn't answer


class Span(NamedTuple):
    text: str
    bold: bool = False
    lowered: bool = False


class Caption(HTMLParser):
    """Formulas are MathML, which only a browser can set, so they are left out."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.numbers: dict[str, str] = {}
        self.table: list[list[str]] = []
        self.words: list[list[Span]] = [[]]
        self._open: list[str] = []
        self._number = ""  # the name of the one being read
        self.feed(_INVITATION.sub("", html))
        self.close()
        self.words = list(filter(None, self.words))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._number = dict(attrs).get("data-name") or self._number
        if tag == "tr":
            self.table.append([])
        elif tag in ("th", "td"):
            self.table[-1].append("")
        elif tag in ("p", "br"):
            self.words.append([])
        self._open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        while tag in self._open and self._open.pop() != tag:  # a <br> is never closed
            pass
        self._number = ""

    def handle_data(self, data: str) -> None:
        if self._number:
            self.numbers[self._number] = data
        elif "table" in self._open:
            self.table[-1][-1] += data
        elif "p" in self._open:
            for k, text in enumerate(re.split(r"[ \t\n]+", data)):  # not at no-break spaces
                if k:
                    self.words.append([])
                if text:
                    self.words[-1].append(Span(text, "b" in self._open, "sub" in self._open))
