"""The kernel's half of the player: it answers the page's requests for frames, and for more of a long run.

The page asks and the kernel answers, so nothing runs while nobody is watching.
"""

import threading
import time
import zlib
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from .film import Cue, Film
from .projector import Projector, script, static

BATCH_SECONDS = 0.08
REQUEST_SECONDS = 0.3  # the longest that a request for frames keeps a newer one waiting
SLICE_SECONDS = 0.06


class Player(anywidget.AnyWidget):
    _esm = script("widget.js")
    _css = static("player.css")

    # It includes the opening frame, so that a new picture costs one message, not a round trip.
    scene = traitlets.Bytes().tag(sync=True)
    step = traitlets.Int()

    def __init__(self, film: Film, step: int = 0, **page_options: Any) -> None:
        self.lock = threading.RLock()  # Jupyter serves widgets and cells on different threads
        self.on_event: Callable[[dict[str, Any]], None] = lambda event: None
        self.on_open: Callable[[], None] = lambda: None
        self.page_options = page_options
        self.views: set[str] = set()  # of this widget, on any page
        self.stopped = False
        self._projector = Projector(film)
        self._version = self._seek = 0
        self._outbox: list[tuple[list[Any], str]] = []
        self._opening = Cue(step, 0 if page_options.get("slow") else -1, hidden=bool(page_options.get("ask")))
        super().__init__(step=step, scene=self._new_scene())
        self.on_msg(self._receive)

    @property
    def film(self) -> Film:
        return self._projector.film

    def load(self, film: Film, step: int | None = None) -> None:
        """Show another film, or the same one changed. With no step, the page stays where it is."""
        with self.lock:
            self._projector = Projector(film, self._projector.recorder)
            self._version += 1
            self._seek += step is not None
            self._opening = self._opening._replace(step=min(self.step if step is None else step, film.last))
            self.scene = self._new_scene()
            self.step = self._opening.step

    def _new_scene(self) -> bytes:
        self.film.catch_up()
        cue = self._opening._replace(pointing=not self.film.crowded)
        if cue.step == self.film.last or not self.film.phases:
            cue = Cue(cue.step, pointing=cue.pointing)
        cue = cue._replace(phase=-1) if cue.hidden else cue
        opening = self._projector.frame(cue, share=True)
        about = {"version": self._version, "seek": self._seek, "cue": cue, **self._growth(), **self.page_options}
        return self._projector.scene({"opening": opening}, **about).encode()

    def _growth(self) -> dict[str, Any]:
        film = self.film
        return {"last": film.last, "growing": film.growing, "stopped": self.stopped, "progress": film.progress}

    def _receive(self, _: Any, request: dict[str, Any], buffers: Any) -> None:
        error = ""
        with self.lock:
            try:
                self._answer(request)
            except KeyboardInterrupt:
                self.stopped = True
            except Exception as fault:  # left alone, it would go to a log that nobody reads
                self.stopped, error = True, f"{type(fault).__name__}: {fault}"
            self._reply(done=request["id"], error=error)

    def _reply(self, **more: Any) -> None:
        cues, frames = [cue for cue, _ in self._outbox], [frame for _, frame in self._outbox]
        self._outbox.clear()
        # Compressed, because every byte is copied many times on its way.
        buffers = [zlib.compress(f"[{','.join(frames)}]".encode(), 1)] if frames else []
        self.send({"version": self._version, "growth": self._growth(), "cues": cues, **more}, buffers)

    def _draw(self, cues: list[list[Any]]) -> None:
        """Frames leave a few at a time, so the page needn't wait for the last to show the first."""
        start = sent = time.perf_counter()
        for cue in cues:
            if (now := time.perf_counter()) - start > REQUEST_SECONDS:
                break
            if now - sent > BATCH_SECONDS:
                self._reply()
                sent = now
            self._outbox.append((cue, self._projector.frame(Cue(*cue))))

    def _answer(self, request: dict[str, Any]) -> None:
        kind = request["type"]
        if "cursor" in request and request["seek"] == self._seek:  # else the page has yet to hear of a jump
            self._opening = Cue(*request["cursor"])
            self.step = min(self._opening.step, self.film.last)
        if kind == "frames" and request["version"] == self._version:
            self._draw(request["cues"])
        elif kind == "grow" and self.film.growing and not self.stopped:
            self.film.grow(SLICE_SECONDS)
            if request["follow"] and request["seek"] == self._seek:
                self.load(self.film, self.film.last)
        elif kind == "stop":
            self.stopped = request["stopped"]
        elif kind == "open":
            self.views.add(request["view"])
            if request["step"] != self.step:  # the page was reloaded
                self.load(self.film, self.step)
            self.on_open()
        elif kind == "close":
            self.views.discard(request["view"])
        elif kind in ("pointer", "layout"):
            self.on_event(request)
        if self.film.catch_up():
            self.load(self.film)
