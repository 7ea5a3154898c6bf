"""A film as one HTML file: the player, with all its frames inside."""

import gzip
from base64 import b64encode
from html import escape
from typing import Any

import numpy as np

from .film import Cue, Film, Pointing
from .projector import Projector, script, static

GLIDES = 3  # frames between two steps
MANTISSA_BITS = 29  # for a number of which four digits are shown

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<header><h1>{title}</h1><span id="note">{note}</span><button id="theme" hidden>Light or dark</button></header>
<main><p id="waiting">Loading… If this stays, open the file in a browser, with JavaScript on. In JupyterLab,
press Trust HTML.</p></main>
<footer>← and → step; Space plays. Point at a point to read about it. The address links to this step.</footer>
<script id="scene" type="application/gzip">{scene}</script>
<script type="module">{script}</script>
</body>
</html>
"""


class ThriftyProjector(Projector):
    """Pointing is most of a page's size. Its arrays are stored once each, and no finer than they are shown."""

    def __init__(self, film: Film) -> None:
        super().__init__(film)
        self.arrays: dict[str, int] = {}

    def _pointing(self, pointing: Pointing) -> dict[str, Any]:
        columns = list(map(coarsened, pointing.columns, pointing.decimals))
        whole = super()._pointing(pointing._replace(columns=columns))
        for name in "places", "columns":
            whole[name] = [self.arrays.setdefault(array, len(self.arrays)) for array in whole[name]]
        return whole


def coarsened(column: np.ndarray, decimals: int | None) -> np.ndarray:
    """Numbers that read the same, but end in zero bits, which compress."""
    if decimals is None:
        mantissa, exponent = np.frexp(column)
        return np.ldexp(np.rint(np.ldexp(mantissa, MANTISSA_BITS)), exponent - MANTISSA_BITS)
    bits = (10**decimals).bit_length()
    return np.ldexp(np.rint(np.ldexp(np.round(column, decimals), bits)), -bits)


class Page:
    def __init__(self, film: Film) -> None:
        self.film, self.projector = film, ThriftyProjector(film)
        self.steps: list[int] = []
        self.frames: list[str] = []
        self.glides: list[str] = []

    def add(self, step: int, glide: bool) -> None:
        """Draw every frame that the player can ask for at this step."""
        film = self.film
        self.steps.append(step)
        self.frames.append(self._entry(Cue(step)))
        if step == film.last:
            return
        if glide and film.glides and not film.crowded:
            self.glides += [self._entry(Cue(step, glide=k / (GLIDES + 1))) for k in range(1, GLIDES + 1)]
        cues = [Cue(step, hidden=True)] * film.can_hide + [Cue(step, phase) for phase in range(len(film.phases))]
        self.frames += map(self._entry, cues)

    def _entry(self, cue: Cue) -> str:
        key = f"{cue.step},{cue.phase},{cue.glide:g},{str(cue.hidden).lower()}"  # as JavaScript joins it
        return f'"{key}":{self.projector.frame(cue, share=not cue.glide)}'

    def html(self, title: str, note: str, gliding: bool, **more: Any) -> bytes:
        """`more` adds to the scene."""
        glides = self.glides if gliding else []
        more |= {
            "positions": self.steps,
            "marks": [mark for mark in self.film.marks.items() if mark[0] in self.steps],
            "glides": GLIDES if glides else 0,
            "arrays": list(self.projector.arrays),
        }
        scene = self.projector.scene({"frames": f"{{{','.join(self.frames + glides)}}}"}, **more)
        return _PAGE.format(
            title=escape(title),
            note=escape(note),
            style=static("player.css", "page.css"),
            scene=b64encode(gzip.compress(scene.encode(), 6, mtime=0)).decode(),
            script=script("page.js"),
        ).encode()
