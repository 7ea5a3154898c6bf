"""Someone else's SMO: `watch` records it, `check` takes its numbers, and both judge every step."""

from .findings import Finding
from .run import ObservedRun

__all__ = ["Finding", "ObservedRun"]
