"""A file's columns, and the choice of features and label from among them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np
import pandas as pd

from ..points import MAX_CLASSES
from . import roles
from .table import Column, Table, listing

Key = str | int  # a column's name, or its position counted from 0
Names = dict[Column, str]


class UnclearLabel(ValueError):
    """The file doesn't show which of its columns is the label."""

    def __init__(self, candidates: list[str]) -> None:
        super().__init__(candidates)
        self.candidates = candidates

    def __str__(self) -> str:
        return self.message(option="label=")

    def message(self, option: str) -> str:
        return (
            f"It isn't clear which column holds the classes. It could be {listing(self.candidates, limit=30)}. "
            f"Choose one, as in {option}{self.candidates[0]!r}."
        )


@dataclass(frozen=True, eq=False)
class Selection:
    X: pd.DataFrame
    y: pd.Series
    notes: list[str]  # all that was left out or ignored, in plain sentences
    cautions: list[str]  # those of the notes that `load` warns of


class Sheet:
    """A file that has been read, from which any number of selections can be picked."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.encoding = table.encoding
        self._columns = table.columns
        if all(map(roles.is_margin, self._columns)):
            raise ValueError(
                "There are no rows of data. Give a table with a row for each point: its features and class."
            )
        self._ids = roles.identifiers(self._columns)
        self._clear_label = roles.clear_label(self._columns)
        self._names = self._name_columns(self._clear_label)

    @property
    def label_candidates(self) -> list[str]:
        """The columns that could hold the classes; the one that `pick` would take comes first."""
        clear = [self._clear_label] if self._clear_label and roles.holds_classes(self._clear_label) else []
        others = [c for c in roles.label_candidates(self._columns) if not roles.is_margin(c)]
        return [self._names[column] for column in dict.fromkeys(clear + others)]

    def feature_candidates(self, label: Key | None = None) -> list[str]:
        """The columns of numbers other than the label, row numbers and IDs."""
        label_column, names = self._label(label, features=[])
        return [names[column] for column in self._default_features(label_column)]

    def clean_features(self, label: Key | None = None) -> list[str]:
        """The feature candidates that `pick` would not refuse."""
        label_column, names = self._label(label, features=[])
        columns = self._default_features(label_column)
        return [names[c] for c in columns if not (c.ambiguous_cell or c.is_text.any() or np.isinf(c.numbers).any())]

    def pick(self, features: Iterable[Key] | Key | None = None, label: Key | None = None) -> Selection:
        keys = (
            []
            if features is None
            else [features]
            if isinstance(features, str) or not isinstance(features, Iterable)
            else list(features)
        )
        label_column, names = self._label(label, keys)
        _check_label(label_column, names[label_column])
        chosen = self._default_features(label_column) if features is None else [_find(key, names) for key in keys]
        self._check_features(chosen, label_column, names)

        gaps = {names[c]: c.is_missing for c in [*chosen, label_column] if c.is_missing.any()}
        keep = ~np.any([label_column.is_missing, *gaps.values()], axis=0)
        if not keep.any():
            raise ValueError(
                f"Every row lacks a value in {listing(list(gaps))}. Fill them in, or choose other columns."
            )
        X = pd.DataFrame(np.array([c.numbers[keep] for c in chosen]).T, columns=[names[c] for c in chosen])
        y = pd.Series(label_column.labels[keep[~label_column.is_missing]], name=names[label_column])

        cautions = list(self._table.cautions)
        if n_left_out := int(np.sum(~keep)):
            rows = "1 row was" if n_left_out == 1 else f"{n_left_out:,} rows were"
            cautions.append(f"{rows} left out for a missing value in {listing(list(gaps))}.")
        ignored = self._ignored(label_column, names) if features is None else []
        return Selection(X, y, cautions + self._table.notes + ignored, cautions)

    def _name_columns(self, label: Column | None) -> Names:
        """A distinct name for each column: the file's own, or else x1, x2, ... and label."""
        names: Names = {}
        uses: Counter[str] = Counter()
        taken = {column.name for column in self._columns}
        feature_names = (name for k in count(1) if (name := f"x{k}") not in taken)
        for position, column in enumerate(self._columns, start=1):
            if column.name or column is label:
                name = column.name or "label"
            elif column in self._ids or roles.is_margin(column):
                name = f"column {position}"
            else:
                name = next(feature_names)
            uses[name] += 1
            names[column] = name if uses[name] == 1 else f"{name} ({uses[name]})"
        return names

    def _label(self, key: Key | None, features: list[Key]) -> tuple[Column, Names]:
        """The label column, and the names that go with that choice."""
        if key is not None:
            column = _find(key, self._names)
            return column, self._names if isinstance(key, str) else self._name_columns(column)
        used = [_find(feature, self._names) for feature in features]
        clear = self._clear_label
        if used and (clear is None or clear in used):
            rest = [c for c in roles.label_candidates(self._columns) if c not in used]
            clear = rest[0] if len(rest) == 1 else clear
        if clear is None:
            candidates = self.label_candidates
            raise UnclearLabel(candidates or list(self._names.values()))
        return clear, self._names

    def _default_features(self, label: Column) -> list[Column]:
        return [
            c
            for c in self._columns
            if c is not label and c.is_numeric and c not in self._ids and not roles.is_margin(c)
        ]

    def _ignored(self, label: Column, names: Names) -> list[str]:
        ids = [c for c in self._ids if c is not label]
        texts = [c for c in self._columns if c is not label and c not in ids and c.is_text.any() and not c.is_numeric]
        empty = [c for c in self._columns if c.name and c.is_missing.all()]
        return [
            f"Not used as features, being {kind}: {listing([names[c] for c in columns])}."
            for kind, columns in [("row numbers or IDs", ids), ("text", texts), ("empty", empty)]
            if columns
        ]

    def _check_features(self, features: list[Column], label: Column, names: Names) -> None:
        if not features:
            raise ValueError(
                f"There is no feature beside the label '{names[label]}'. At least one column of numbers is needed."
            )
        if label in features:
            raise ValueError(
                f"'{names[label]}' is both a feature and the label. Choose another label or other features."
            )
        if len(set(features)) < len(features):
            raise ValueError("A feature is listed twice. List each one once.")
        for column in features:
            name = names[column]
            if not column.is_numeric:
                numeric = listing([names[c] for c in self._default_features(label)]) or "none"
                raise ValueError(
                    f"Column '{name}' doesn't hold numbers, so it can't be a feature. These do: {numeric}."
                )
            if cell := column.ambiguous_cell:
                raise ValueError(
                    f"'{cell}' in column '{name}' could have a decimal mark or a thousands separator. "
                    "Write the numbers with decimal points and no thousands separators."
                )
            if (unusable := column.is_text | np.isinf(column.numbers)).any():
                row = unusable.argmax()
                cell = str(column.numbers[row] if column.cells is None else column.cells[row])
                raise ValueError(
                    f"Row {self._table.lines[row]} has '{cell[:60]}' in column '{name}', which isn't a finite number. "
                    "Correct it, or write NA to leave the row out."
                )


def _find(key: Key, names: Names) -> Column:
    columns = list(names)
    if isinstance(key, str):
        exact = [c for c in columns if names[c] == key]
        matches = exact or [c for c in columns if names[c].casefold() == key.strip().casefold()]
        if len(matches) == 1:
            return matches[0]
    elif isinstance(key, int | np.integer) and not isinstance(key, bool) and -len(columns) <= key < len(columns):
        return columns[key]
    raise ValueError(
        f"There is no column {key!r}. Give a position from 0 to {len(columns) - 1}, "
        f"or one of the names {listing(list(names.values()), limit=30)}."
    )


def _check_label(column: Column, name: str) -> None:
    if roles.holds_classes(column):
        return
    problem = "looks continuous" if column.is_numeric else "has too many classes"
    raise ValueError(
        f"The label column '{name}' {problem}: it has {column.n_distinct:,} different values in {len(column.labels):,} "
        f"rows, and smoviz takes up to {MAX_CLASSES} classes. Choose another label, or group its values into classes."
    )
