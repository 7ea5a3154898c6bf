"""Someone else's SMO: `watch` records it, `check` takes its numbers, and both judge every step."""

from .check import check
from .findings import Finding
from .run import ObservedRun
from .watch import watch

__all__ = ["Finding", "ObservedRun", "check", "watch"]
