"""A film as one HTML file: the player, with all its frames inside."""

import gzip
from base64 import b64encode
from html import escape
from typing import Any

from .film import Cue, Film
from .projector import Projector, script, static

GLIDES = 3  # frames between two steps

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


class Page:
    def __init__(self, film: Film) -> None:
        self.film, self.projector = film, Projector(film)
        self.glides = GLIDES if film.glides and not film.crowded else 0
        self.steps: list[int] = []
        self.frames: list[str] = []

    def add(self, step: int, glide: bool) -> None:
        """Draw every frame that the player can ask for at this step."""
        film, cues = self.film, [Cue(step)]
        if step < film.last:
            cues += [Cue(step, glide=(k + 1) / (self.glides + 1)) for k in range(self.glides * glide)]
            cues += [Cue(step, hidden=True)] * film.can_hide
            cues += [Cue(step, phase) for phase in range(len(film.phases))]
        self.steps.append(step)
        for cue in cues:
            key = f"{cue.step},{cue.phase},{cue.glide:g},{str(cue.hidden).lower()}"  # as JavaScript joins it
            self.frames.append(f'"{key}":{self.projector.frame(cue, share=True)}')

    def html(self, title: str, note: str, **more: Any) -> str:
        """`more` adds to the scene."""
        marks = [mark for mark in self.film.marks.items() if mark[0] in self.steps]
        frames = {"frames": f"{{{','.join(self.frames)}}}"}
        scene = self.projector.scene(frames, positions=self.steps, marks=marks, glides=self.glides, **more)
        return _PAGE.format(
            title=escape(title),
            note=escape(note),
            style=static("player.css", "page.css"),
            scene=b64encode(gzip.compress(scene.encode(), 6, mtime=0)).decode(),
            script=script("page.js"),
        )
