"""Fonts for the user's own text, such as Chinese column names."""

import warnings
from functools import cache
from pathlib import Path

from matplotlib import font_manager

from .theme import FONT

_PREFERRED = ("notosanscjk-regular", "msyh", "pingfang", "hiragino", "simhei", "wqy", "sans")
_PLACEHOLDERS = "Last Resort High-Efficiency"  # ships with matplotlib, and draws a box for any character


def families_for(text: str) -> list[str]:
    default = font_manager.findfont(FONT)
    missing = "" if text.isascii() else "".join(sorted({c for c in text if c.isprintable() and not _has(default, c)}))
    return [FONT, _family_with(missing)] if missing else [FONT]


def _has(path: str, characters: str) -> bool:
    try:
        font = font_manager.get_font(path)
    except (OSError, RuntimeError):  # some installed fonts are bitmaps or broken
        return False
    return all(font.get_char_index(ord(character)) for character in characters)


@cache
def _family_with(characters: str) -> str:
    for path in _installed():
        if _has(path, characters):
            family = font_manager.get_font(path).family_name
            if family not in font_manager.get_font_names():  # installed after matplotlib made its list
                font_manager.fontManager.addfont(path)
            return family
    _say_that_a_font_is_missing()
    return _PLACEHOLDERS


@cache
def _installed() -> list[str]:
    def rank(path: str) -> tuple[int, str]:
        name = Path(path).name.lower()
        return next((k for k, hint in enumerate(_PREFERRED) if hint in name), len(_PREFERRED)), name

    return sorted((path for path in font_manager.findSystemFonts() if "lastresort" not in path.lower()), key=rank)


@cache
def _say_that_a_font_is_missing() -> None:
    warnings.warn(
        "No installed font has all the characters in your names, so saved pictures show boxes for some; the explorer "
        "and HTML use the browser's fonts. For Chinese, install Noto Sans CJK (Debian: apt install fonts-noto-cjk).",
        stacklevel=1,
    )
