"""Which points, which rule; and, when the points call for it, which columns, classes and scale."""

from functools import partial
from typing import Any

import ipywidgets as widgets

from ..data.datasets import EXAMPLES
from ..runs.multiclass import STRATEGIES
from ..runs.rulebook import RULES, as_rule
from ..session.inputs import Dataset
from ..session.session import Session
from .row import Row, as_html, set_choices, set_visible
from .upload import Upload

ALL_MACHINES = -1


class SourceRow(Row[Session]):
    def build(self) -> list[widgets.Widget]:
        session = self.session
        self.data = self.dropdown("Data", session.choose_data)
        self.upload = Upload(partial(self.shared.attempt, session.upload), layout=self.layout)
        self.undo = self.button("Undo", session.undo, "Take back your last point, step or change of data")
        self.bring_back = self.button("Bring back your drawing", session.open_earlier_drawing, button_style="primary")
        self.label = self.dropdown("Label column", session.choose_label)
        self.encoding = self.dropdown("Encoding", session.choose_encoding)
        hint = "Train on features of mean 0 and spread 1"
        self.standardise = self.make(widgets.ToggleButton, description="Standardise", tooltip=hint)
        self.on_change(self.standardise, session.standardise)
        self.rule = self.dropdown("Rule", lambda rule: session.set(rule=rule))
        hint = "Set aside points that look settled, as LIBSVM does"
        self.shrinking = self.checkbox("Shrinking", lambda on: session.set(shrinking=on), hint)
        self.own_rules: list[tuple[str, Any]] = []
        about_data = [self.data, self.upload, self.undo, self.bring_back, self.label, self.encoding, self.standardise]
        return [*about_data, self.rule, self.shrinking]

    def refresh(self) -> None:
        session, data, settings = self.session, self.session.inputs.data, self.session.inputs.settings
        built_in = [(example.title, name) for name, example in EXAMPLES.items()]
        set_choices(self.data, [(name, name) for name in session.history.own_sets] + built_in, data.name)
        self.undo.disabled = not session.can_undo
        set_visible(self.bring_back, bool(session.earlier_drawing))
        self.standardise.value = data.standardise
        if not isinstance(settings.rule, str):
            self.own_rules = [(as_rule(settings.rule).name, settings.rule)]
        set_choices(self.rule, [(name, name) for name in RULES] + self.own_rules, settings.rule)
        self.shrinking.value = bool(settings.shrinking)
        self._refresh_file()

    def _refresh_file(self) -> None:
        file, waits = self.session.file, self.session.unfinished_upload is not None
        sheet = file.sheet if file else None
        labels, label = sheet.label_candidates if sheet else [], self.session.inputs.data.points.label_name
        set_choices(self.label, labels, label if label in labels and not waits else None)
        set_visible(self.label, len(labels) > 1 or (waits and len(labels) > 0))
        # Plain ASCII reads the same in every encoding, and a workbook has none to choose.
        has_encoding = file is not None and not file.content.isascii() and (sheet is None or sheet.encoding is not None)
        set_visible(self.encoding, has_encoding)
        if has_encoding:
            from ..data.files import ENCODINGS

            choices = [(title, name) for name, title in ENCODINGS.items()]
            set_choices(self.encoding, choices, sheet.encoding if sheet and sheet.encoding in ENCODINGS else None)


class ShapeRow(Row[Session]):
    @staticmethod
    def needed(data: Dataset) -> bool:
        many = len(data.feature_choices) > 2 or len(data.labels) > 2
        return many or data.standardise or bool(data.notes or data.in_columns.scale_trouble())

    def build(self) -> list[widgets.Widget]:
        session = self.session
        self.features = [
            self.dropdown(name, partial(session.choose_feature, axis)) for axis, name in enumerate(("Across", "Up"))
        ]
        strategies = [(title, name) for name, title in STRATEGIES.items()]
        self.strategy = self.dropdown("Method", session.choose_strategy, strategies)
        self.machine = self.dropdown("Show", lambda k: session.choose_machine(None if k == ALL_MACHINES else k))
        self.remark = self.make(widgets.HTML)
        return [*self.features, self.strategy, self.machine, self.remark]

    def refresh(self) -> None:
        session, data = self.session, self.session.inputs.data
        names, model, machine = data.feature_choices, session.model, session.options.machine
        self.strategy.value = session.inputs.strategy
        machines = [(name, k) for k, name in enumerate(model.names)] if model else []
        machines.insert(0, ("All classes", ALL_MACHINES))
        set_choices(self.machine, machines, ALL_MACHINES if machine is None else machine)
        for dropdown in self.features:
            dropdown.disabled = len(names) <= 2
        if session.just_drew:  # if this row changed its height, the picture would move under the pointer
            return
        set_visible(self, self.needed(data))
        for axis, dropdown in enumerate(self.features):
            chosen = data.chosen_features[axis] if len(data.columns) == 2 else None
            set_choices(dropdown, [(name, k) for k, name in enumerate(names)], chosen)
            set_visible(dropdown, len(names) > 2)
        for dropdown in self.strategy, self.machine:
            set_visible(dropdown, len(data.labels) > 2)
        self.remark.value = as_html(" ".join(self._remarks(data)))

    def _remarks(self, data: Dataset) -> list[str]:
        remarks, features, model = list(data.notes), len(data.feature_choices), self.session.model
        if features > 2 and len(data.columns) == 2:
            remarks.append(f"Trains on these 2 of the {features} features.")
        elif features > 2:
            remarks.append(f"Trains on {len(data.columns)} of the {features} features.")
        if model is not None and self.session.options.machine is not None and model.strategy != "ovr":
            remarks.append("Points are numbered within this pair of classes.")
        if data.standardise:
            remarks.append("Trains on standardised features; the axes keep your units.")
        elif trouble := data.in_columns.scale_trouble():
            remarks.append(f"{trouble} Try Standardise.")
        return remarks
