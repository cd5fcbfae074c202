"""The embedded fonts, and text made fit for them."""

import functools
import re
import unicodedata
from importlib.resources import files

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

SANS = "SourceSansPro-Regular"
BOLD = "SourceSansPro-Semibold"
ITALIC = "SourceSansPro-It"
BOLD_ITALIC = "SourceSansPro-SemiboldIt"
DISPLAY = "SourceSerifPro-Bold"
DISPLAY_ITALIC = "SourceSerifPro-It"

_PACKAGES = {
    "font_source_sans_pro": (SANS, BOLD, ITALIC, BOLD_ITALIC),
    "font_source_serif_pro": (DISPLAY, DISPLAY_ITALIC),
}


@functools.cache
def register() -> dict[str, frozenset[str]]:
    """Make the fonts known to ReportLab, and return the characters that each has."""
    repertoires = {}
    for package, names in _PACKAGES.items():
        for name in names:
            font = TTFont(name, str(files(package) / "files" / f"{name}.ttf"))
            pdfmetrics.registerFont(font)
            repertoires[name] = frozenset(chr(code) for code, glyph in font.face.charToGlyph.items() if glyph)
    pdfmetrics.registerFontFamily(SANS, SANS, BOLD, ITALIC, BOLD_ITALIC)
    return repertoires


def make_printable(text: str, font: str = SANS) -> str:
    """`text` in characters that the font has: an unknown accent is left off, any other gap shows as "…"."""
    known = register()[font]
    # The serif lacks the narrow no-break space, and ReportLab would break a line at it.
    text = unicodedata.normalize("NFC", text).replace("\u202f", "\u00a0")
    return re.sub("…+", "…", "".join(_find_stand_in(character, known) for character in text))


def _find_stand_in(character: str, known: frozenset[str]) -> str:
    category = unicodedata.category(character)
    if character.isspace() and character != "\u00a0":
        return " "
    if category in ("Cc", "Cf", "Mn", "Me"):
        return ""
    if character in known:
        return character
    bare = "".join(c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c))
    return bare if known.issuperset(bare) else "…"


def make_readable(name: str) -> str | None:
    """A user's name for something as it will print, or None if the font has none of its letters."""
    shown = make_printable(name).strip()
    return shown if any(character.isalnum() for character in shown) else None
