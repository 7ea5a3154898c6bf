"""A run as one HTML file."""

from pathlib import Path

from ..player.page import Page
from .options import Options
from .progress import progress
from .selection import position, select
from .subject import Subject

MOST_STEPS, FEWEST_STEPS = 300, 10
POINT_STEPS = 100_000  # a page's size goes with points × steps


def write(subject: Subject, options: Options, path: Path) -> None:
    film = subject.film(options)
    opening = position(film, options.step if options.step is not None else -1 if subject.model else 0)
    most = options.frames or min(MOST_STEPS, max(FEWEST_STEPS, POINT_STEPS // subject.points))
    selection, page = select(film, most, keep=[opening]), Page(film)
    shown = set(selection.steps)
    for step in progress(selection.steps, "Drawing", "steps"):
        page.add(step, glide=step + 1 in shown)
    title = subject.title(options)
    html = page.html(title, selection.note, opening=opening, slow=options.slow_motion, ask=options.ask_first)
    path.write_text(html, encoding="utf-8")
