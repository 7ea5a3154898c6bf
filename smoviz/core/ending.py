"""The ways in which a run ends."""

from typing import Literal

Status = Literal["running", "converged", "stalled", "unbounded", "max_iter"]


class Ending(ValueError):
    """Why there is no next step. Raised where that is found out, and kept by the trace."""

    def __init__(self, status: Status, reason: str, pair: tuple[int, int] | None = None) -> None:
        super().__init__(reason)
        self.status, self.reason, self.pair = status, reason, pair


class ConvergenceWarning(UserWarning):
    """A run ended before it reached the optimum."""
