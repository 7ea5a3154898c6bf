"""A run as one HTML file."""

from pathlib import Path

from ..player.page import Page
from .options import Options
from .progress import progress
from .selection import position, select
from .subject import Subject

MOST_STEPS, FEWEST_STEPS = 300, 10
POINT_STEPS = 100_000  # a page's size goes with points × steps
BYTES, BYTES_A_STEP = 200_000, 25_000  # at 100 points; a boundary too winding to glide within this jumps instead


def write(subject: Subject, options: Options, path: Path) -> None:
    film = subject.film(options)
    opening = position(film, options.step if options.step is not None else -1 if subject.model else 0)
    most = options.frames or min(MOST_STEPS, max(FEWEST_STEPS, POINT_STEPS // subject.points))
    selection, page = select(film, most, keep=[opening]), Page(film)
    shown = set(selection.steps)
    for step in progress(selection.steps, "Drawing", "steps"):
        page.add(step, glide=step + 1 in shown)
    opens = {"opening": opening, "slow": bool(options.slow_motion), "ask": bool(options.ask_first)}
    html = page.html(subject.title(options), selection.note, gliding=True, **opens)
    if page.glides and len(html) > BYTES + BYTES_A_STEP * (len(shown) - 1) * max(1, subject.points / 100):
        html = page.html(subject.title(options), selection.note, gliding=False, **opens)
    path.write_bytes(html)
