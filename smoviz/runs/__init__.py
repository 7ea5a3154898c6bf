"""From the user's points and keywords to a finished run, or several: the guards and the memory around the solver."""

from .multiclass import Multiclass
from .race import Race
from .replay import Replay
from .run import Run
from .settings import Settings
from .trace import Trace, solve

__all__ = ["Multiclass", "Race", "Replay", "Run", "Settings", "Trace", "solve"]
