"""What a cell's text can mean: a number as people write it, a missing value, or text behind an apostrophe."""

import math
import re
from collections.abc import Iterable

MISSING = {"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"}
# These may name a class, so they stand for a missing value only among numbers.
MISSING_NUMBER = MISSING | {"-", "--", "–", "—", ".", "none", "missing", "n.a.", "#div/0!", "#value!", "#num!", "#ref!"}
SUMMARY = re.compile(
    r"(?i)((grand |sub-?)?totals?|sum|mean|average|avg|median|std|stdev|min|max|count"
    r"|summe|gesamt|mittelwert|moyenne|somme|合计|总计|小计|平均值?)\s*[:：]?"
)
LABEL_NAME = re.compile(
    r"(?i)(class|label|target)(e?s|[ _]?(label|name|id))?|outcome|diagnosis|klasse|classe|clase|类别|标签|分类"
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_CURRENCY_OR_GAP = re.compile(r"[$€£¥￥]|(?<=\d)[ '’\xa0\u202f\u2009](?=\d{3}(?!\d))")
_LOOKALIKES = str.maketrans("−－．％", "--.%")
_NUMBER = r"[+-]?(?=[{mark}]?\d)([1-9]\d?\d?([{thousands}]\d\d\d)+|\d*)([{mark}]\d*)?([eE][+-]?\d+)?"
_SPELLINGS = {mark: re.compile(_NUMBER.format(mark=mark, thousands=other)) for mark, other in (".,", ",.")}


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes sense of it: 1,5 has one reading and 1,234 has two."""
    text = _CURRENCY_OR_GAP.sub("", cell).translate(_LOOKALIKES).strip()
    divisor = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").rstrip()
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    return {
        mark: float(text.replace(thousands, "").replace(mark, ".")) / divisor
        for mark, thousands in (".,", ",.")
        if _SPELLINGS[mark].fullmatch(text)
    }


def to_number(cell: str, mark: str = ".") -> float:
    """The cell's value, or NaN. The decimal `mark` settles a cell that has two readings."""
    if "_" not in cell and (mark == "." or "." not in cell):  # float() would take 1_0 for ten
        try:
            return float(cell.replace(mark, "."))
        except ValueError:
            pass
    values = readings(cell)
    return values.get(mark, next(iter(values.values()), math.nan))


def is_number(cell: str) -> bool:
    return not math.isnan(to_number(cell))


def is_ambiguous(cell: str) -> bool:
    return len(set(readings(cell).values())) > 1


def evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of most of the cells that have only one reading, if there are any."""
    votes = [mark for values in map(readings, cells) if len(values) == 1 for mark in values]
    return max(".,", key=votes.count) if votes else None


def spreadsheet_safe(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet might run it as a formula. Numbers such as -1 are left alone."""
    is_plain_number = re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?", text)
    could_run = (text.startswith(_FORMULA_STARTS) or text[:1].isspace()) and not is_plain_number
    return escape(text) if could_run or text.startswith("'") else text


def escape(text: str) -> str:
    """`text`, behind an apostrophe if it could be taken for more than text. Saved files depend on this very rule."""
    bare = text.lstrip("'")
    is_keyword = bare.lower() in MISSING_NUMBER or bare.lower() in ("true", "false") or SUMMARY.fullmatch(bare)
    if is_keyword or is_number(bare) or bare != bare.strip() or bare.startswith((*_FORMULA_STARTS, "#", "%")):
        return "'" + text
    return text


def unescape(cell: str) -> str:
    """The text in a cell. An apostrophe that `escape` would not have written, as in 'tis, is part of it."""
    return cell[1:] if escape(cell[1:]) == cell else cell.strip()
