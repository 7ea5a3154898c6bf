"""The kernel, C and the kernel's parameters."""

import math
from typing import Any

import ipywidgets as widgets

from .row import Row, set_choices, set_visible

KERNEL_NAMES = {"linear": "Linear", "poly": "Polynomial", "rbf": "Gaussian (RBF)", "sigmoid": "Sigmoid"}


class SolverRow(Row):
    def build(self) -> list[widgets.Widget]:
        self.kernel = self.dropdown("Kernel", self.session.choose_kernel)
        self.C = self._slider("C", "C", widgets.FloatLogSlider, -2, 3)
        self.hard = self.checkbox("C = ∞", self._choose_hard_margin, "Hard margin")
        self.gamma = self._slider("gamma", "γ", widgets.FloatLogSlider, -2, 2)
        self.degree = self.make(widgets.IntSlider, 3, 1, 6, description="degree")
        self.on_change(self.degree, lambda degree: self.session.set(degree=degree))
        self.coef0 = self._slider("coef0", "coef0", widgets.FloatSlider, -2, 2)
        self.own_kernel: list[tuple[str, Any]] = []
        return [self.kernel, self.C, self.hard, self.gamma, self.degree, self.coef0]

    def _slider(self, name: str, description: str, kind: type, low: int, high: int) -> Any:
        """It has no notches: the page would move a value passed in code to the nearest one, and send that back."""

        def slide(value: float) -> None:
            near_zero = 1e-6 if kind is widgets.FloatSlider else 0
            is_echo = math.isclose(value, self._values()[name], rel_tol=1e-6, abs_tol=near_zero)
            if not is_echo:
                self.session.set(**{name: _as_read(value)})

        slider: Any = self.make(kind, 1, min=low, max=high, step=None, description=description, readout_format=".4g")
        return self.on_change(slider, slide)

    def _values(self) -> dict[str, float]:
        settings, X = self.session.inputs.settings_in_force, self.session.inputs.data.training.X
        C = self.C.value if math.isinf(settings.C) else settings.C
        return {"C": C, "gamma": settings.gamma_for(X), "degree": int(settings.degree), "coef0": settings.coef0}

    def _choose_hard_margin(self, hard: bool) -> None:
        self.session.set(C=math.inf if hard else _as_read(self.C.value))

    def refresh(self) -> None:
        settings = self.session.inputs.settings
        if callable(kernel := settings.kernel):
            self.own_kernel = [(getattr(kernel, "__name__", "your kernel"), kernel)]
        set_choices(self.kernel, [(title, name) for name, title in KERNEL_NAMES.items()] + self.own_kernel, kernel)
        self.hard.value = self.C.disabled = math.isinf(settings.C)
        for name, value in self._values().items():
            _set_unclipped(getattr(self, name), value)
        set_visible(self.gamma, kernel in ("poly", "rbf", "sigmoid"))
        set_visible(self.degree, kernel == "poly")
        set_visible(self.coef0, kernel in ("poly", "sigmoid"))


def _as_read(value: float) -> float:
    """The value that the slider's readout shows."""
    return float(f"{value:.4g}")


def _set_unclipped(slider: Any, value: float) -> None:
    """Stretch the slider's range to take the value in."""
    if _as_read(slider.value) == value or math.isclose(slider.value, value, rel_tol=1e-6):
        return  # writing it back would fight the hand that is dragging it
    logarithmic = isinstance(slider, widgets.FloatLogSlider)
    place = math.log10(value) if logarithmic else value
    room = 1 if logarithmic else 0
    with slider.hold_sync():
        if place < slider.min:
            slider.min = math.floor(place) - room
        if place > slider.max:
            slider.max = math.ceil(place) + room
        slider.value = value
