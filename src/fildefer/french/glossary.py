"""The words that are taught. Their keys, such as `glossary.tour.m.rivet`, are stored in pupils' evidence."""

import functools
from typing import NamedTuple

from fildefer import text
from fildefer.french import numbers
from fildefer.french.lexicon import Lexicon, Word, key_of

_WORD_KINDS = {"verb": ("verb",), "phrase": ("verb", "direction", "preposition", "degree")}


class Entry(NamedTuple):
    """`kind` is "m", "f", "mf" (either gender), "mpl" (masculine plural), "verb", "phrase" or "number"."""

    key: str
    kind: str
    french: str
    english: str


def entry(key: str) -> Entry | None:
    """The word with this key, if there is one."""
    root, *rest = key.split(".")
    if root not in ("glossary", "word") or key not in text.catalogue("fr") or rest[0] == "kind":
        return None
    return Entry(key, rest[-2], text.say("fr", key), text.say("en", key))


def entries(game: str) -> list[Entry]:
    """A game's own words and those of every game."""
    return sort_by_kind(_list_entries(f"glossary.{game}.", "glossary.both."))


def sort_by_kind(found: list[Entry]) -> list[Entry]:
    """Nouns, then verbs, then phrases, each kind in its given order."""
    return sorted(found, key=lambda each: (each.kind == "phrase", each.kind == "verb"))


def find_key(word: Word, lexicon: Lexicon, game: str) -> str | None:
    """The key under which a word is taught. A number goes by its largest part: 23 by « vingt »."""
    if word.kind == "number":
        return f"word.number.{max(numbers.split(int(word.value)))}" if word.value <= numbers.LARGEST else None
    return _index_keys(lexicon, game).get(_identify(word))


def _list_entries(*prefixes: str) -> list[Entry]:
    return [found for key in text.catalogue("fr") if key.startswith(prefixes) and (found := entry(key))]


def _identify(word: Word) -> tuple[str, str, str]:
    return word.kind, word.lemma, word.gender if word.kind == "noun" else ""


@functools.cache
def _index_keys(lexicon: Lexicon, game: str) -> dict[tuple[str, str, str], str]:
    """A word goes to the first entry that has it, so « une barre horizontale » teaches only its adjective."""
    keys: dict[tuple[str, str, str], str] = {}
    taught = [*entries(game), *_list_entries("word.")]
    for each in sorted(taught, key=lambda each: each.kind == "phrase"):
        kinds = _WORD_KINDS.get(each.kind, ("noun", "adjective"))
        for part in (*each.french.split(", "), *each.french.split()):
            for word in lexicon.words.get(key_of(part), ()):
                is_namesake = word.kind == "noun" and (
                    word.gender not in each.kind or word.text != part.strip(",")
                )
                if word.kind in kinds and not is_namesake and word.lemma not in ("de", "à"):
                    keys.setdefault(_identify(word), each.key)
    return keys
