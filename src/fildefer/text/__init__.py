"""The French and English catalogues: one JSON file a topic, here and in each game's `text/`.

An entry is a sentence with `{name}` placeholders, or `{"one": ..., "other": ...}`, chosen by `count`.
"""

import functools
import json
import locale
import os
import re
from pathlib import Path
from typing import Any, Protocol

LANGUAGES = ("en", "fr")
_PACKAGE = Path(__file__).parents[1]
_NOT_FOR_BROWSERS = ("cli", "print", "balance")
_WISH = re.compile(r"(?:^|,)\s*(en|fr)\b[\w-]*(?:\s*;\s*q=([01](?:\.\d+)?))?")

Catalogue = dict[str, str | dict[str, str]]


class Explicable(Protocol):
    """A refusal, as `errors.py` makes them."""

    code: str
    params: dict[str, Any]
    place: dict[str, str | int]


def list_topics(lang: str) -> list[Path]:
    return sorted([*_PACKAGE.glob(f"text/{lang}/*.json"), *_PACKAGE.glob(f"*/text/{lang}/*.json")])


def _read(lang: str, leave_out: tuple[str, ...] = ()) -> Catalogue:
    entries: Catalogue = {}
    for topic in list_topics(lang):
        if not topic.name.startswith(leave_out):
            entries |= json.loads(topic.read_bytes())
    return entries


@functools.cache
def catalogue(lang: str) -> Catalogue:
    return _read(lang)


def browser_catalogue(lang: str) -> Catalogue:
    return _read(lang, _NOT_FOR_BROWSERS)


def say(lang: str, key: str, /, **params: Any) -> str:
    entry = catalogue(lang)[key]
    if isinstance(entry, dict):
        entry = entry.get(_plural_form(lang, params["count"]), entry["other"])
    return re.sub(r"\{(\w+)\}", lambda name: _in_words(lang, params.get(name[1], name[0])), entry)


def explain(refusal: Explicable, lang: str) -> str:
    """One sentence that gives the place and the cause."""
    key = f"error.{refusal.code}"
    cause = say(lang, key, **refusal.params) if key in catalogue(lang) else refusal.code
    # Numbers of lines and moves take no thousands separator.
    place = {name: str(value) for name, value in refusal.place.items()}
    parts = [
        say(lang, f"place.{part}", **place) for part in ("file", "line", "move", "field") if part in place
    ]
    return say(lang, "place.cause", place=", ".join(parts), cause=cause) if parts else cause


def number(lang: str, value: float) -> str:
    """With up to three decimals. English needs no Babel, so an exception's message imports nothing."""
    if lang == "en":
        return f"{value:,.3f}".rstrip("0").rstrip(".")
    from babel.numbers import format_decimal  # Slow to import, and a server starts without it.

    return format_decimal(value, locale=lang)


def pick_language(accept_language: str | None = None) -> str:
    """The first of our languages in an Accept-Language header or, with None, in the user's locale."""
    if accept_language is None:
        settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"))
        setting = next(filter(None, settings), None) or _system_locale()
        return "fr" if setting.lower().startswith("fr") else "en"
    wishes = _WISH.findall(accept_language[:500].lower())
    return str(max(wishes, key=lambda wish: float(wish[1] or 1), default=("en",))[0])


def _system_locale() -> str:
    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        return ""


def _plural_form(lang: str, count: float) -> str:
    if lang == "en":
        return "one" if abs(count) == 1 else "other"
    from babel import Locale

    return Locale(lang).plural_form(count)


def _in_words(lang: str, value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(_in_words(lang, item) for item in value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        # Babel cannot format a number of any size, and a refusal may quote one.
        return number(lang, value) if abs(value) < 10**15 else _cut_short(repr(value))
    return str(value)


def _cut_short(digits: str) -> str:
    return digits if len(digits) <= 40 else digits[:40] + "…"
