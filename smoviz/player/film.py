"""What a player plays: a figure that can be posed at any of a row of steps."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure


class Cue(NamedTuple):
    """Which frame is wanted."""

    step: int
    phase: int = -1  # in slow motion
    glide: float = 0  # the share of the way to the next step
    hidden: bool = False  # "ask first"
    pointing: bool = True


class Shot(NamedTuple):
    """The HTML that goes with the figure."""

    caption: str
    aside: str = ""


class Pointing(NamedTuple):
    """Enough for the page to describe any point, with no kernel to ask."""

    places: Sequence[tuple[Axes, np.ndarray]]  # where each point is, in each axes that shows them all
    templates: Sequence[str]  # HTML; {row} is the point's number, and {0}, {1}, … are its columns
    template_of: np.ndarray
    columns: Sequence[np.ndarray] = ()
    decimals: Sequence[int | None] = ()


class Ground(NamedTuple):
    """The same for the space between the points: a grid that spans the axes, with a text for each node."""

    ax: Axes
    texts: Sequence[str]
    text_of: np.ndarray  # [row from the bottom, column]


class Film:
    figure: Figure
    description = ""  # for screen readers
    dark: Mapping[str, str] = {}  # what each colour becomes on a dark page
    phases: Sequence[str] = ()
    extra_lines = 0  # of caption, beyond the usual five
    glides = False
    can_hide = False
    crowded = False  # so many points that pointing is sent only while the pointer is over the picture
    hall = False  # laid out for the back row

    @property
    def last(self) -> int:
        """The highest step that can be shown."""
        raise NotImplementedError

    @property
    def marks(self) -> Mapping[int, str]:
        return {}

    def show(self, cue: Cue) -> Shot:
        """Pose the figure."""
        raise NotImplementedError

    def pointing(self) -> Pointing | None:
        """For the pose last shown."""
        return None

    def ground(self) -> Ground | None:
        return None

    @property
    def growing(self) -> bool:
        """Are there more steps to be worked out?"""
        return False

    @property
    def progress(self) -> str:
        return ""

    def grow(self, seconds: float) -> None:
        """Work out more steps, for this long."""

    def catch_up(self) -> bool:
        """Take in the new steps, whoever made them. Returns whether frames drawn before are now out of date."""
        return False
