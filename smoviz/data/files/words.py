"""Text that means something to a reader of tables, and the apostrophe that makes it plain text again."""

import math
import re

from .numerals import to_number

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
