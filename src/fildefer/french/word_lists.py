"""A teacher's own words: what each side of an item accepts, and how an item is asked and marked."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import islice, product
from random import Random
from typing import Literal, Self, TypedDict
from urllib.parse import quote, unquote

from fildefer.core.fields import Field
from fildefer.french import numbers

MAX_ITEMS = 500
MAX_SIDE = 120
MAX_NAME = 60
_MOST_FORMS = 32
_MOST_LETTER_TILES = 14
_NEARLY = 2 / 3
_KEY = "item."

# The side of an item that the pupil gives.
Side = Literal["french", "meaning"]
ItemMistake = Literal["article", "no_article", "spelling", "other_item", "off_list"]

_GENDERS = {"le": "m", "un": "m", "du": "m", "la": "f", "une": "f", "les": "p", "des": "p", "l'": ""}
_ARTICLE = re.compile(r"(?:les?|(?:de )?la|une?|des|du) (?=.)|(?:de )?l'")
_ENGLISH_LEAD = re.compile(r"(?:the|an?|to|some) (?=.)")
# What English leaves out when it contracts: the " a" of "I am", and the like.
_CONTRACTED = re.compile(
    r" a(?=m\b|re\b)| i(?=s\b)|(?<=can) ?no(?=t\b)| ha(?=ve\b|s got)| wi(?=ll\b)| woul(?=d\b(?! not))"
    r"|(?<= n)o(?=t\b)"
)
_FIGURE = re.compile(r"(?<![\d.,:/])\b\d{1,3}\b(?![.,:/]\d)")
_ENDING = "e|s|es|x|ne|le|te|se|ve|euse|t?rice|ive|[eiè]?ère|enne|aux"
# "content/e", "heureux, -euse" and "sportif (-ve)" all mean what "content(e)" does.
_LOOSE_ENDING = re.compile(rf"(?<=\w\w\w)(?:(?: ?[/,] ?-|[/·])({_ENDING})(?![\w'’])| ?\(-({_ENDING})\))")
# What an ending replaces.
_STEM = re.compile(
    r"(?:x|(?<=eu)r)\+(?=se)|eu[rx]\+(?=euse)|teur\+(?=trice)|eur\+(?=rice)|if\+(?=ive)|f\+(?=ve)"
    r"|ier\+(?=ière)|er\+(?=ère)|en\+(?=enne)|al\+(?=aux)|\+"
)
_UNSTORABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


@dataclass(frozen=True)
class Item:
    french: str
    meaning: str

    @cached_property
    def key(self) -> str:
        """It holds both sides, so that evidence still reads once the list is edited or gone."""
        return f"{_KEY}{quote(self.french, safe='')}={quote(self.meaning, safe='')}"

    def get_forms(self, side: Side) -> tuple[str, ...]:
        return list_forms(getattr(self, side), side)


class WordListData(TypedDict):
    """Each item is its French and its meaning. `changed_at` is in milliseconds since 1970."""

    id: str
    name: str
    items: list[list[str]]
    changed_at: int


@dataclass(frozen=True)
class WordList:
    id: str
    name: str
    items: tuple[Item, ...]
    changed_at: int = 0

    @classmethod
    def from_field(cls, field: Field) -> Self:
        rows = field["items"].items(1, MAX_ITEMS)
        items = tuple(_check_item(row) for row in rows)
        changed_at = field.get("changed_at", 0).integer(0, 10**14)
        return cls(field["id"].text(64), field["name"].text(MAX_NAME), items, changed_at)

    def to_data(self, has_items: bool = True) -> WordListData:
        items = [[item.french, item.meaning] for item in self.items if has_items]
        return {"id": self.id, "name": self.name, "items": items, "changed_at": self.changed_at}

    @cached_property
    def by_key(self) -> dict[str, Item]:
        return {item.key: item for item in self.items}


def _check_item(row: Field) -> Item:
    match row.value:
        case [str(french), str(meaning)] if item := _make_item(french, meaning):
            return item
    raise row.refuse("bad_list_item", limit=MAX_SIDE)


@lru_cache(maxsize=4 * MAX_ITEMS)
def _make_item(french: str, meaning: str) -> Item | None:
    """Cached, since the site reads a table's list again at every request."""
    is_sound = all(
        len(side) <= MAX_SIDE and has_words(side) and not _UNSTORABLE.search(side)
        for side in (french, meaning)
    )
    return Item(french, meaning) if is_sound else None


def read_key(key: str) -> Item | None:
    """The item that has this key, if it is an item's."""
    french, equals, meaning = key.removeprefix(_KEY).partition("=")
    item = _make_item(unquote(french), unquote(meaning)) if key.startswith(_KEY) and equals else None
    return item if item and item.key == key else None


def has_words(side: str) -> bool:
    """Whether anything is left to give, once its brackets are dropped."""
    return bool(_BRACKETS.sub("", side).strip(" /;,"))


@lru_cache(maxsize=8192)
def list_forms(written: str, side: Side) -> tuple[str, ...]:
    """All that one side of an item accepts. The first is the plainest."""
    text = _LOOSE_ENDING.sub(lambda found: f"({found[1] or found[2]})", written)
    # A comma joins the parts of a French phrase, unless an article follows a noun with its own.
    has_commas = side == "meaning" and not re.search("[?!.]", text)
    has_commas |= all(_ARTICLE.match(_spell(part)) for part in text.split(","))
    parts = re.split(rf"(?: /|/ |;{'|,' * has_commas})(?![^(]*\))", text)
    forms = (form for part in parts for each in _split_slashes(part.strip()) for form in _open_brackets(each))
    plain = list(islice(filter(None, forms), _MOST_FORMS))
    # Figures may be given in words, but not the other way round, or « douze » would never need spelling.
    spelt = (_spell_figures(form, gender) for form in plain for gender in "mf" if side == "french")
    return tuple(dict.fromkeys([*plain, *spelt, written]))


def _spell_figures(french: str, gender: str) -> str:
    return _FIGURE.sub(lambda found: numbers.spell(int(found[0]), gender), french)


def _split_slashes(text: str) -> Iterable[str]:
    """A slash with no spaces is between phrases in "un chien/une chienne", and words in "il/elle est"."""
    parts = re.split(r"/(?![^(]*\))", text)
    if len(parts) == 1 or re.search(r"\d/\d|/\w\b(?!['’])", text):
        return [text]
    lengths = [len(_BRACKETS.sub("", part).replace("’", "' ").replace("'", "' ").split()) for part in parts]
    if max(lengths) == 1 or (min(lengths) > 1 and (len(set(lengths)) == 1 or _begin_alike(parts))):
        return parts
    return map(" ".join, product(*(word.split("/") for word in text.split())))


def _begin_alike(parts: list[str]) -> bool:
    return all(_ARTICLE.match(_spell(part)) or _ENGLISH_LEAD.match(_spell(part)) for part in parts)


def _open_brackets(text: str) -> Iterator[str]:
    """The text without and with each part in brackets."""
    pieces = _BRACKETS.split(text)
    options: list[list[str]] = []
    for index, piece in enumerate(pieces):
        is_ending = index % 2 and pieces[index - 1][-1:].isalpha()
        options.append(["", *("+" * is_ending + part for part in piece.split("/"))] if index % 2 else [piece])
    for chosen in islice(product(*options), _MOST_FORMS):
        joined = "".join(chosen)
        yield " ".join((joined if "+" in text else _STEM.sub("", joined)).split())


def _spell(text: str) -> str:
    """Its words in lower case, with one kind of apostrophe and no other punctuation."""
    plain = unicodedata.normalize("NFKC", re.sub("[’‘ʼ´`]", "'", text)).casefold()
    words = re.findall(r"\w+'?", plain.replace("œ", "oe").replace("æ", "ae"))
    return " ".join(words).replace("' ", "'") or plain.strip()


def _level(text: str, side: Side) -> str:
    """As `_spell`. A meaning also loses its "the" or "to", is contracted, and has its figures in words."""
    if side == "french":
        return _spell(text)
    words = _spell(re.sub(r"\b[0-9]{1,2}\b", lambda found: numbers.spell_in_english(int(found[0])), text))
    lead = _ENGLISH_LEAD.match(words)
    return _CONTRACTED.sub("", words[lead.end() if lead else 0 :].replace("will not", "won't"))


@lru_cache(maxsize=16384)
def _compare(text: str, side: Side, has_accents: bool = False) -> str:
    """What is left of `_level` once spacing is forgiven too."""
    letters = re.sub("[ ']", "", _level(text, side))
    return letters if has_accents else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", letters))


def _split_article(text: str) -> tuple[str, str]:
    words = _spell(text)
    found = _ARTICLE.match(words)
    return (
        (found[0].strip().removeprefix("de "), _compare(words[found.end() :], "french"))
        if found
        else ("", _compare(words, "french"))
    )


@dataclass(frozen=True)
class ItemQuestion:
    """The pupil is shown or hears one side of `item`, and gives `side`."""

    words: WordList
    item: Item
    side: Side

    @property
    def cue(self) -> str:
        return self.item.meaning if self.side == "french" else self.item.french

    @property
    def model(self) -> str:
        return self.item.french if self.side == "french" else self.item.meaning

    @cached_property
    def accepted(self) -> list[str]:
        """The item's own forms, then those of any item with the same cue: a bike is « un vélo » too."""
        other: Side = "meaning" if self.side == "french" else "french"
        cues = _compare_forms(self.item, other, other == "french")
        alike = (each for each in self.words.items if cues & _compare_forms(each, other, other == "french"))
        return [form for each in (self.item, *alike) for form in each.get_forms(self.side)]

    def list_choices(self, seed: int, is_heard: bool = False) -> list[str]:
        """The model and up to three wrong answers. A short list may have none."""
        random = Random(seed)
        choices = [self.model]
        taken = {_compare(form, self.side) for form in self.accepted}
        for other in random.sample(self.words.items, len(self.words.items)):
            forms = _compare_forms(other, self.side)
            is_rival = is_heard and _transcribe(other) == _transcribe(self.item)
            if not (is_rival or forms & taken or any(map(self._is_right, other.get_forms(self.side)))):
                choices.append(getattr(other, self.side))
                taken |= forms
            if len(choices) == 4:
                break
        return random.sample(choices, len(choices))

    def list_tiles(self, seed: int) -> tuple[list[str], str]:
        """Shuffled tiles with some wrong ones, and what goes between them. One word is built from letters."""
        random = Random(seed)
        plain = self.accepted[0]
        wrong = " ".join(
            list_forms(each, self.side)[0] for each in self.list_choices(seed) if each != self.model
        )
        if " " not in plain and len(plain) <= _MOST_LETTER_TILES:
            tiles, spare, gap = list(plain), [each for each in f"{wrong}es" if each.isalpha()], ""
        else:
            other = {"le": "la", "la": "le", "un": "une", "une": "un"}.get(plain.split()[0], "")
            tiles, spare, gap = plain.split(), [other, *reversed(wrong.split())], " "
        tiles += [each for each in dict.fromkeys(spare) if each and each not in tiles][:2]
        return random.sample(tiles, len(tiles)), gap

    def find_mistake(self, given: str) -> ItemMistake | None:
        """None if right. A wrong accent is forgiven, unless it makes another item: « ou » for « où »."""
        exact = _compare(given, self.side, True)
        if any(exact == _compare(form, self.side, True) for form in self.accepted):
            return None
        if any(exact in _compare_forms(each, self.side, True) for each in self.words.items):
            return "other_item"
        if self._is_right(given):
            return None
        article, noun = _split_article(given)
        if self.side == "french" and any(noun == _split_article(form)[1] for form in self.accepted):
            return "article" if article else "no_article"
        return (
            "spelling" if any(_is_misspelt(given, form, self.side) for form in self.accepted) else "off_list"
        )

    def find_accents(self, given: str) -> str | None:
        """The form that a right answer stands for, if its accents differ."""
        forms = [form for form in self.accepted if _compare(form, self.side) == _compare(given, self.side)]
        is_exact = any(_compare(form, self.side, True) == _compare(given, self.side, True) for form in forms)
        return forms[0] if forms and not is_exact else None

    def _is_right(self, given: str) -> bool:
        if any(_compare(given, self.side) == _compare(form, self.side) for form in self.accepted):
            return True
        if self.side == "meaning" or _ENGLISH_LEAD.match(_spell(self.item.meaning)):
            return False
        # "Cat" does not say whether « le » or « un » is wanted.
        article, noun = _split_article(given)
        begins_with_vowel = noun[:1] in tuple("aeiouyh")
        if not article or (begins_with_vowel and article in ("le", "la", "du")):
            return False
        return any(
            noun == own_noun and own and _are_interchangeable(article, own, begins_with_vowel)
            for own, own_noun in map(_split_article, self.accepted)
        )


def _is_misspelt(given: str, form: str, side: Side) -> bool:
    """Whether it has the form's words, each nearly right."""
    words, own = _level(given, side).split(), _level(form, side).split()
    return len(words) == len(own) and all(
        SequenceMatcher(None, *pair).ratio() >= _NEARLY for pair in zip(words, own, strict=True)
    )


def _are_interchangeable(article: str, own: str, begins_with_vowel: bool) -> bool:
    """« L’ » hides the gender, so either singular article is taken for it."""
    if "l'" in (article, own):
        return begins_with_vowel and "p" not in (_GENDERS[article], _GENDERS[own])
    return _GENDERS[article] == _GENDERS[own]


def _compare_forms(item: Item, side: Side, has_accents: bool = False) -> set[str]:
    return {_compare(form, side, has_accents) for form in item.get_forms(side)}


def _transcribe(item: Item) -> str:
    """Roughly how an item sounds, so that « vert » and « le verre » are never told apart by ear."""
    sounds = _split_article(item.get_forms("french")[0])[1]
    for spelt, said in (("h", ""), ("e?au", "o"), ("[ae]i", "e"), ("e(?=[nm])", "a"), ("m(?=[pb])", "n")):
        sounds = re.sub(spelt, said, sounds)
    return re.sub(r"(.)\1", r"\1", re.sub("(?<=.)(?:[estxdpgz]|(?<=...)er)+$", "", sounds))
