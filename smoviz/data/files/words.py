"""What a cell's text can mean: a number as people write it, a missing value, or a name that tells a column's role."""

import math
import re
from collections.abc import Iterable

import numpy as np

_DECORATION = re.compile(r"[$€£¥￥]|(?<=\d)[ '’\xa0\u202f\u2009](?=\d{3}(?!\d))")
_LOOKALIKES = str.maketrans("−－．％", "--.%")
_SPELLINGS = {
    mark: re.compile(rf"[+-]?(?=[{mark}]?\d)([1-9]\d{{0,2}}([{group}]\d{{3}})+|\d*)([{mark}]\d*)?([eE][+-]?\d+)?")
    for mark, group in (".,", ",.")
}


def to_number(cell: str, mark: str = ".") -> float:
    """The cell's value, or NaN. The decimal `mark` settles cells such as 1,234 that can be read in two ways."""
    if "_" not in cell and (mark == "." or "." not in cell):  # float() would take 1_0 for ten
        try:
            return float(cell.replace(mark, "."))
        except ValueError:
            pass
    readings = _readings(cell)
    return readings.get(mark, next(iter(readings.values()), math.nan))


def plain_numbers(cells: np.ndarray) -> np.ndarray | None:
    """The values of a column of nothing but numbers with decimal points: the usual case, done in one go."""
    try:
        numbers = cells.astype(float)
    except ValueError:
        return None
    return None if "_" in "".join(cells) else numbers


def is_number(cell: str) -> bool:
    return math.isfinite(to_number(cell))


def evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark, if some cells can be read with only one of the two, and most of those agree."""
    votes = [mark for readings in map(_readings, cells) if len(readings) == 1 for mark in readings]
    return max(".,", key=votes.count) if votes else None


def is_ambiguous(cell: str) -> bool:
    return len(set(_readings(cell).values())) > 1


def _readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes sense of it."""
    text = _DECORATION.sub("", cell).translate(_LOOKALIKES).strip()
    divisor = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").rstrip()
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    return {
        mark: float(text.replace(group, "").replace(mark, ".")) / divisor
        for mark, group in (".,", ",.")
        if _SPELLINGS[mark].fullmatch(text)
    }


MISSING = {"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"}
# These may name a class, so they stand for a missing value only among numbers.
MISSING_NUMBER = MISSING | {"-", "--", "–", "—", ".", "none", "missing", "n.a.", "#div/0!", "#value!", "#num!", "#ref!"}
TRUTH = {"true": True, "false": False}
SUMMARY = re.compile(
    r"((grand |sub-?)?totals?|sum|mean|average|avg|median|std|stdev|min|max|count"
    r"|summe|gesamt|mittelwert|moyenne|somme|合计|总计|小计|平均值?)\s*[:：]?",
    re.IGNORECASE,
)
LABEL_NAME = re.compile(
    r"(class|label|target)(e?s|[ _]?(label|name|id))?|outcome|diagnosis|klasse|classe|clase|类别|标签|分类",
    re.IGNORECASE,
)
ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|no\.?|nr\.?)|#|index|idx|row ?(names?|num(ber)?)?|(sample|case|serial|code)[ _a-z]*number"
    r"|unnamed: 0.*|.*(编号|序号|学号))|.*[a-z](Id|ID)"
)
ROLE_SUFFIX = re.compile(r"(.*) \((feature|label)\)", re.DOTALL)

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_PLAIN_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def spreadsheet_safe(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet might run it as a formula. Numbers such as -1 are left alone."""
    could_run = text.startswith(_FORMULA_STARTS) or text[:1].isspace()
    would_lose_apostrophe = text.startswith("'") and _is_special(text)
    return "'" + text if (could_run and not _PLAIN_NUMBER.fullmatch(text)) or would_lose_apostrophe else text


def escape(text: str) -> str:
    """A cell that is safe in a spreadsheet and is read back as this very text, even if that is NA or 007."""
    return "'" + text if _is_special(text) else text


def unescape(cell: str) -> str:
    """The text in a cell. An apostrophe that `escape` would not have written, as in 'tis, is part of it."""
    return cell[1:] if cell.startswith("'") and _is_special(cell) else cell.strip()


def _is_special(text: str) -> bool:
    """Whether a spreadsheet or this package would take the text, less its apostrophes, for more than text."""
    bare = text.lstrip("'")
    return (
        bare.startswith((*_FORMULA_STARTS, "#", "%"))
        or bare != bare.strip()
        or bare.lower() in MISSING_NUMBER
        or bare.lower() in TRUTH
        or SUMMARY.fullmatch(bare) is not None
        or not math.isnan(to_number(bare))
    )
