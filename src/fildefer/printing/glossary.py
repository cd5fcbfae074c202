"""The games' words in French and English.

The catalogue's keys are `glossary.<game>.<kind>.<word>`, and `glossary.kind.<kind>` names each kind.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from fildefer import text


@dataclass(frozen=True)
class Entry:
    """`kind` is "m", "f", "mf" (either gender), "mpl" (masculine plural), "verb" or "phrase"."""

    word: str
    kind: str
    french: str
    english: str


def entries(game: str) -> list[Entry]:
    """The game's own words and those that both games use, nouns first."""
    found = []
    for key in text.catalogue("fr"):
        match key.split("."):
            case ["glossary", topic, kind, word] if topic in (game, "both"):
                found.append(Entry(word, kind, text.say("fr", key), text.say("en", key)))
    return nouns_first(found)


def nouns_first(found: Iterable[Entry]) -> list[Entry]:
    """Nouns, then verbs, then phrases, each kind in its given order."""
    return sorted(found, key=lambda entry: (entry.kind == "phrase", entry.kind == "verb"))
