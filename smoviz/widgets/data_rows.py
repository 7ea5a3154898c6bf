"""Which points, which rule; and, when the points call for it, which columns, classes and scale."""

from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from ..core.points import as_points
from ..core.rulebook import RULES, rule_name
from ..data.datasets import EXAMPLES
from ..data.limits import check_size
from ..many_classes import STRATEGIES
from .row import Row, offer, plain, reveal
from .study import Data
from .upload import Upload


class SourceRow(Row):
    def build(self) -> list[widgets.Widget]:
        explorer = self.explorer
        self.data = self.dropdown("Data", explorer.choose_data)
        self.upload = Upload(lambda *file: explorer.attempt(lambda: self._read(*file)), layout=self.layout)
        self.undo = self.button("Undo", explorer.undo, "Bring back the points as they were before the last change")
        self.label = self.dropdown("Label column", self._choose_label)
        self.rule = self.dropdown("Rule", lambda rule: explorer.set(rule=rule))
        hint = "Set aside points that look settled, as LIBSVM does"
        self.shrinking = self.checkbox("Shrinking", lambda on: explorer.set(shrinking=on), hint)
        self.own_rules: list[tuple[str, Any]] = []
        self.waiting: tuple[str, Any] | None = None  # a file whose label column the user has yet to choose
        self.beside = explorer.study.data  # the points on show while it waits
        return [self.data, self.upload, self.undo, self.label, self.rule, self.shrinking]

    def _read(self, name: str, size: int, content: bytes) -> None:
        from ..data.files import UnclearLabel, read_sheet

        check_size(size)
        self.waiting = None
        sheet = read_sheet(content, name)
        try:
            self.explorer.use(data_from(name, sheet))
        except UnclearLabel as unclear:
            self.waiting = name, sheet
            choices = ", ".join(unclear.candidates)
            raise ValueError(f"Which column of {name} holds the classes? Choose a label column: {choices}.") from None

    def _choose_label(self, label: str | None) -> None:
        data = self.explorer.study.data
        if label is not None:
            self.explorer.use(data_from(*(self.waiting or (data.name, data.sheet)), label))
            self.waiting = None

    def refresh(self) -> None:
        explorer, data, rule = self.explorer, self.explorer.study.data, self.explorer.study.settings.rule
        titles = [(name, name) for name in explorer.shelf.own] + [(each.title, name) for name, each in EXAMPLES.items()]
        offer(self.data, titles, data.name)
        self.undo.disabled = not explorer.shelf.history
        if not isinstance(rule, str):
            self.own_rules = [(rule_name(rule), rule)]
        offer(self.rule, [(name, name) for name in RULES] + self.own_rules, rule)
        self.shrinking.value = bool(explorer.study.settings.shrinking)
        if data is not self.beside:
            self.waiting, self.beside = None, data
        sheet = self.waiting[1] if self.waiting else data.sheet
        labels = sheet.label_candidates if sheet else []
        current = data.points.label_name if not self.waiting and data.points.label_name in labels else None
        offer(self.label, labels, current)
        reveal(self.label, len(labels) > 1 or bool(self.waiting))


def data_from(name: str, sheet: Any, label: str | None = None, features: list[str] | None = None) -> Data:
    """Only two columns are picked, so that a gap in another column costs no row."""
    selection = sheet.pick(features or sheet.feature_candidates(label)[:2] or None, label)
    points = as_points(selection.X, selection.y)
    if len(points.classes) < 2:
        raise ValueError(f"Every row of {name} has the same {points.label_name}, and an SVM needs two classes.")
    name = f"{name} (file)" if name in EXAMPLES else name
    return Data.of(name, points, sheet=sheet, notes=tuple(selection.cautions))


class ShapeRow(Row):
    """Made only once some set needs it."""

    @staticmethod
    def needed(data: Data) -> bool:
        many = len(_feature_names(data)) > 2 or len(data.labels) > 2
        return many or data.standardise or bool(data.notes or data.chosen.scale_trouble())

    def build(self) -> list[widgets.Widget]:
        explorer = self.explorer
        self.pickers = [self.dropdown(name, lambda _: self._choose_columns()) for name in ("Across", "Up")]
        self.strategy = self.dropdown("Method", explorer.choose_strategy, [(v, k) for k, v in STRATEGIES.items()])
        self.machine = self.dropdown("Show", explorer.choose_machine)
        toggle = self.make(
            widgets.ToggleButton, description="Standardise", tooltip="Train on features of mean 0 and spread 1"
        )
        self.standardise = self.on_change(toggle, self._standardise)
        self.remark = self.make(widgets.HTML)
        return [*self.pickers, self.strategy, self.machine, self.standardise, self.remark]

    def _standardise(self, on: bool) -> None:
        self.explorer.use(replace(self.explorer.study.data, standardise=on, gamma=None))

    def _choose_columns(self) -> None:
        data, names = self.explorer.study.data, _feature_names(self.explorer.study.data)
        old, columns = _picked(data), [picker.value for picker in self.pickers]
        if None in columns:
            columns = [new if new is not None else int(0 in columns) for new in columns]
        if columns[0] == columns[1]:  # choosing the other axis's column swaps the two
            columns = old[::-1]
        if data.sheet is None:
            self.explorer.use(replace(data, columns=tuple(columns), window=None))
        else:
            picked = data_from(data.name, data.sheet, data.points.label_name, [names[column] for column in columns])
            self.explorer.use(replace(picked, standardise=data.standardise))

    def refresh(self) -> None:
        explorer, data = self.explorer, self.explorer.study.data
        names, model, uneven = _feature_names(data), explorer.model, data.chosen.scale_trouble()
        self.strategy.value, self.standardise.value = explorer.study.strategy, data.standardise
        machines = [("All classes", -1), *((name, k) for k, name in enumerate(model.names if model else []))]
        offer(self.machine, machines, -1 if explorer.machine is None else explorer.machine)
        for picker in self.pickers:
            picker.disabled = len(names) <= 2
        if explorer.editing:  # if this row changed its height, the picture would move under the pointer
            return
        reveal(self, self.needed(data))
        for picker, column in zip(self.pickers, (*_picked(data), None, None), strict=False):
            offer(picker, [(name, k) for k, name in enumerate(names)], column if len(data.columns) == 2 else None)
            reveal(picker, len(names) > 2)
        for control in self.strategy, self.machine:
            reveal(control, len(data.labels) > 2)
        reveal(self.standardise, data.standardise or bool(uneven))

        remarks = list(data.notes)
        if len(names) > 2:
            remarks.append(
                f"Trains on {'these ' * (len(data.columns) == 2)}{len(data.columns)} of the {len(names)} features."
            )
        if model is not None and explorer.machine is not None and model.strategy != "ovr":
            remarks.append("Points are numbered within this pair of classes.")
        remarks.append("Trains on standardised features; the axes keep your units." if data.standardise else uneven)
        self.remark.value = plain(" ".join(remarks).strip())


def _feature_names(data: Data) -> list[str]:
    return list(
        data.points.feature_names if data.sheet is None else data.sheet.feature_candidates(data.points.label_name)
    )


def _picked(data: Data) -> list[int]:
    return (
        list(data.columns) if data.sheet is None else list(map(_feature_names(data).index, data.points.feature_names))
    )
