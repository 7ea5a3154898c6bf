"""A film's frames and scene as JSON, the same for the widget and for an exported page.

A frame is {"draw": [piece, …], "caption": …, "aside": …, "pointing": …, "ground": …}. Any of those values or
pieces may be a number instead, which stands for that entry of the scene's "shared" list.
"""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

import numpy as np

from .film import Cue, Film, Ground, Pointing
from .recorder import Recorder, to_json
from .renderer import packed

GLIDE_FRAMES = 11


def static(*names: str) -> str:
    """The player's script or style sheet. The scripts are simply joined: there is no build step."""
    return "\n".join(files(__package__).joinpath("static", name).read_text("utf-8") for name in names)


def script(entry: str) -> str:
    return static("paint.js", "pointer.js", "controls.js", "player.js", entry)


class Projector:
    def __init__(self, film: Film, recorder: Recorder | None = None) -> None:
        """A recorder that has already seen this film's figure saves drawing it all again."""
        self.film = film
        self.recorder = recorder if recorder and recorder.figure is film.figure else Recorder(film.figure)
        self.shared: dict[str, int] = {}

    def frame(self, cue: Cue, share: bool = False) -> str:
        """With `share`, its parts join the shared list, so that no later frame repeats them."""

        def refer(part: str) -> str:
            return str(self.shared.setdefault(part, len(self.shared)) if share else self.shared.get(part, part))

        shot = self.film.show(cue)
        pieces = ",".join(map(refer, self.recorder.record()))
        parts: dict[str, Any] = {} if cue.glide else shot._asdict()
        if not cue.glide:
            parts["pointing"] = _maybe(self._pointing, self.film.pointing() if cue.pointing else None)
            parts["ground"] = _maybe(self._ground, self.film.ground())
        rest = "".join(f',"{name}":{refer(to_json(part))}' for name, part in parts.items() if part)
        return f'{{"draw":[{pieces}]{rest}}}'

    def scene(self, raw: dict[str, str] | None = None, **more: Any) -> str:
        """What all frames have in common. `more` adds to it, and `raw` adds what is JSON already."""
        film, renderer = self.film, self.recorder.renderer
        scene = {
            "size": [renderer.width, renderer.height],
            "description": film.description,
            "dark": film.dark,
            "last": film.last,
            "marks": list(film.marks.items()),
            "phases": film.phases,
            "glides": GLIDE_FRAMES * film.glides,
            "canHide": film.can_hide,
            "crowded": film.crowded,
            "hall": film.hall,
            "extraLines": film.extra_lines,
        }
        raw = {"shared": f"[{','.join(self.shared)}]", **(raw or {})}
        return to_json(scene | more)[:-1] + "".join(f',"{name}":{text}' for name, text in raw.items()) + "}"

    def _pointing(self, pointing: Pointing) -> dict[str, Any]:
        quantised = self.recorder.renderer.quantised
        return {
            "places": [packed(quantised(ax.transData.transform(places)), "<i2") for ax, places in pointing.places],
            "templates": pointing.templates,
            "templateOf": packed(pointing.template_of, "u1"),
            "columns": [packed(column, "<f8") for column in pointing.columns],
            "decimals": pointing.decimals,
        }

    def _ground(self, ground: Ground) -> dict[str, Any]:
        box, shape = self.recorder.renderer.box(ground.ax.bbox), ground.text_of.shape
        return {"box": box, "shape": shape, "texts": ground.texts, "textOf": packed(np.flipud(ground.text_of), "<u2")}


def _maybe(convert: Callable[[Any], Any], value: Any) -> Any:
    return None if value is None else convert(value)
