"""What stands under the panels, as plain text; and its HTML. export/typesetting.py sets it in a picture."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape


class Bold(str):
    """A sentence, or the name before one, in bold type."""


class Prompt(str):
    """A sentence that asks the reader to point or click, which a picture leaves out."""


@dataclass(frozen=True)
class Caption:
    numbers: Mapping[str, str] = field(default_factory=dict)  # by name
    table: Sequence[Sequence[str]] = ()  # the first row holds the headings
    formulas: Sequence[str] = ()  # in LaTeX
    sentences: Sequence[str] = ()
    source: str = ""  # the Python that did this phase's work


NOT_MATHJAX = "tex2jax_ignore mathjax_ignore"  # these classes keep Jupyter from reading a $ as mathematics


def caption_html(caption: Caption) -> str:
    parts = []
    if caption.numbers:
        spans = (f'<span data-name="{name}">{name} = {escape(text)}</span>' for name, text in caption.numbers.items())
        parts.append(f'<div class="smoviz-numbers">{"".join(spans)}</div>')
    if caption.table:
        parts.append(table_html(caption.table))
    if caption.formulas:
        parts.append(f'<div class="smoviz-formula">{"".join(map(_mathml, caption.formulas))}</div>')
    if caption.sentences:
        parts.append(f'<p class="smoviz-words">{unbroken(sentences_html(caption.sentences))}</p>')
    return "".join(parts)


def sentences_html(sentences: Iterable[str], between: str = " ") -> str:
    parts = []
    for sentence in sentences:
        text = escape(sentence, quote=False)
        parts.append(f"<b>{text}</b>" if isinstance(sentence, Bold) else text)
    return between.join(parts)


def unbroken(text: str) -> str:
    """So that no line ends in the middle of a formula."""
    return re.sub(" ([=≥≤→/]) ", "\xa0\\1\xa0", text)


def table_html(rows: Sequence[Sequence[str]]) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row(cells, "td") for cells in rows[1:])
    return f"<table><thead>{row(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"


@lru_cache(maxsize=32)
def source_html(source: str) -> str:
    if not source:
        return ""
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    return f"<pre>{highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))}</pre>"


def _mathml(latex: str) -> str:
    """Browsers typeset MathML themselves, so a page needs no script or font for it."""
    from latex2mathml.converter import convert

    # They don't break a line of it, so each equals sign starts a piece of its own.
    first, *rest = latex.split(" = ")
    pieces = "".join(convert(piece, display="block") for piece in [first, *(f"= {side}" for side in rest)])
    return f"<span>{pieces}</span>".replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")
