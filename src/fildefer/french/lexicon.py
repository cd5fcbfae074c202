"""The words that the grammar knows, in all their forms, from `words.toml` here and in each game."""

import functools
import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from fildefer.french import numbers

PERSONS = tuple((person, number) for number in "sp" for person in (1, 2, 3))
ELIDED = {"j'": "je", "n'": "ne", "d'": "de", "qu'": "que", "m'": "me", "t'": "te", "s'": "se", "c'": "ce"}
_COMMON = Path(__file__).with_name("words.toml")
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘‛ʼʹ′`´＇", "'"))
_UNDECOMPOSED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae", "ß": "ss"})
_WORD = re.compile(r"\d+[.,]5\b|[^\W_]+'?|[+=<>]")
_VERB_ENDING = re.compile(r"(e|es|ent|s|t|u|i|er|ir|re|is|it|ons|ez)$")
_SOUNDS = (
    *(("ph", "f"), ("[cs]h", "S"), ("c(?=[eiy])", "s"), ("qu?|c", "k"), ("g(?=[eiy])", "j"), ("h", "")),
    *(("e?au", "o"), ("[ae]?i[nm](?![aeiou])", "I"), ("[ae][nm](?![aeiou])", "A"), ("[ae]i", "e")),
    *(("y", "i"), ("z", "s"), (r"(\w)\1", r"\1"), (r"(?m)(?<=\w\w)[estxd]+$", "")),
)


class Word(NamedTuple):
    """One form of a word. `gender` is "m" or "f" and `number` "s" or "p", or empty for either."""

    text: str
    kind: str
    lemma: str
    senses: frozenset[str] = frozenset()
    gender: str = ""
    number: str = ""
    person: int = 3
    tense: str = ""
    value: float = 0


def tidy(text: str) -> str:
    """In lower case, with one kind of apostrophe and of space, and without invisible characters."""
    plain = unicodedata.normalize("NFKC", text.translate(_APOSTROPHES)).lower()
    return re.sub(
        r"[^\S\n]+'(?= ?\w)(?<=\b[cdjlmnst] ')", "'", re.sub("[\u00ad\u200b-\u200f\u2060\ufeff]", "", plain)
    )


def fold(text: str) -> str:
    """What is left of a text once case, accents and the kind of apostrophe are forgiven."""
    if text.isascii():
        return text.lower().replace("`", "'")
    letters = unicodedata.normalize("NFD", tidy(text).translate(_UNDECOMPOSED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def find_words(text: str) -> Iterator[re.Match[str]]:
    """The words of a tidy text. A hyphen parts them, and an elided one keeps its apostrophe."""
    return _WORD.finditer(text)


def key_of(text: str) -> tuple[str, ...]:
    """How a word or a set phrase is looked up."""
    folded = fold(text)
    return (folded,) if folded.isalpha() else tuple(ELIDED.get(word, word) for word in _WORD.findall(folded))


class Lexicon:
    """The common words and those of one game."""

    def __init__(self, own: Path) -> None:
        common, game = (tomllib.loads(path.read_text("utf-8")) for path in (_COMMON, own))
        self._irregular: dict[str, str] = common.pop("irregular")
        lists = common.pop("lists")
        self.foreign = frozenset(lists["foreign"].split())
        self.unread = frozenset(fold(lists["unread"]).split())
        self.homophones = [group.split() for group in lists["homophones"].split(",")]
        senses: dict[tuple[str, str], set[str]] = defaultdict(set)
        for kind, by_sense in (*common.items(), *game.items()):
            for sense, entries in by_sense.items():
                for entry in entries.split(","):
                    senses[kind, entry.strip()].update(sense.split())
        self.words: dict[tuple[str, ...], list[Word]] = defaultdict(list)
        self.forms: dict[tuple[str, str], list[Word]] = defaultdict(list)
        for (kind, entry), meant in senses.items():
            for word in self._inflect(kind, entry, frozenset(meant)):
                self.words[key_of(word.text)].append(word)
                self.forms[kind, word.lemma].append(word)

    def _inflect(self, kind: str, entry: str, senses: frozenset[str]) -> Iterator[Word]:
        text, _, marks = entry.partition(":")
        gender, number = (next((mark for mark in marks if mark in pair), "") for pair in ("mf", "sp"))
        word = Word(text, kind, text, senses, gender, number, int(re.sub(r"\D", "", marks) or 3))
        if kind == "verb":
            verb, space, rest = text.partition(" ")  # « Laisser tomber » is one verb.
            forms = _conjugate(word._replace(text=verb), self._irregular)
            yield from (form._replace(text=form.text + space + rest) for form in forms)
        elif kind == "noun" and not number and _plural(text) != text:
            yield from (word._replace(number="s"), word._replace(text=_plural(text), number="p"))
        elif kind == "adjective" and marks != "=":
            yield from _decline(word)
        else:
            yield word

    def conjugate(self, verb: str, tense: str, person: int = 3, number: str = "") -> str:
        """One form of a verb."""
        forms = self.forms["verb", verb]
        return next(w.text for w in forms if (w.tense, w.person) == (tense, person) and number in w.number)

    def find_near(self, typed: str) -> list[str]:
        """The known words of which this may be a misspelling: one slip of a key away, or alike in sound."""
        word = fold(typed)
        # A slip in the first letter is rare, and often makes another word.
        cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)] if len(word) > 2 else []
        slips = [start + rest for start, end in cuts for rest in (end[1::-1] + end[2:], end[1:])]
        slips += [start + key + end[at:] for start, end in cuts for key in ascii_lowercase for at in (0, 1)]
        alike = self._by_sound.get(_sound(word), [])
        near = dict.fromkeys([word, *(each for each in slips if each in alike), *slips, *alike])
        return list(dict.fromkeys(text for each in near for text in self._spellings.get(each, ())))

    def find_verb(self, typed: str) -> str | None:
        """The verb whose stem this has, with an ending that it does not take: « prendu », « faisent »."""
        return self._by_stem.get(_VERB_ENDING.sub("", fold(typed)))

    @functools.cached_property
    def _spellings(self) -> dict[str, list[str]]:
        """Every single word, those of set phrases and numbers included, by its letters."""
        texts = [word.text for words in self.words.values() for word in words]
        texts += (numbers.spell(value) for value in (*range(21), 30, 40, 50, 60, 100))
        found = defaultdict(list)
        for text in dict.fromkeys(re.findall(r"\w+", " ".join(texts))):
            found[fold(text)].append(text)
        return found

    @functools.cached_property
    def _by_sound(self) -> dict[str, list[str]]:
        spelt = list(self._spellings)
        found = defaultdict(list)
        for word, sound in zip(spelt, _sound("\n".join(spelt)).split("\n"), strict=True):
            found[sound].append(word)
        return found

    @functools.cached_property
    def _by_stem(self) -> dict[str, str]:
        verbs = (word for (kind, _), forms in self.forms.items() if kind == "verb" for word in forms)
        stems = {
            _VERB_ENDING.sub("", fold(verb.text)): verb.lemma
            for verb in verbs
            if verb.tense in ("present", "infinitive")
        }
        return {stem: verb for stem, verb in stems.items() if len(stem) > 2}


def _sound(text: str) -> str:
    for letters, sound in _SOUNDS:
        text = re.sub(letters, sound, text)
    return text


def _plural(word: str) -> str:
    if word.endswith("al"):
        return word[:-1] + "ux"
    return word if word[-1] in "sx" else word + ("x" if word.endswith(("eau", "jeu", "lieu")) else "s")


def _decline(word: Word) -> Iterator[Word]:
    """An adjective's or a participle's forms. An irregular feminine is given after a slash."""
    masculine, _, feminine = word.text.partition("/")
    feminine = feminine or masculine.removesuffix("e") + "e"
    lemma = word.lemma.partition("/")[0]
    for gender, text in (("", masculine),) if feminine == masculine else (("m", masculine), ("f", feminine)):
        yield word._replace(text=text, lemma=lemma, gender=gender, number="s")
        yield word._replace(text=_plural(text), lemma=lemma, gender=gender, number="p")


def _principal_parts(verb: str, irregular: dict[str, str]) -> list[str]:
    """The six persons of the present, the participle and the future's stem; then any odd subjunctive."""
    if ending := max((each for each in irregular if verb.endswith(each)), key=len, default=""):
        return [verb.removesuffix(ending) + part for part in irregular[ending].split()]
    stem = verb[:-2]
    if verb.endswith("ir"):
        return [stem + end for end in ("is", "is", "it", "issons", "issez", "issent", "i", "ir")]
    if verb.endswith("re"):
        return [stem + end for end in ("s", "s", "", "ons", "ez", "ent", "u", "r")]
    stressed = re.sub(r"é(?=[^aeéiou]+$)|e(?=[nstv]$)", "è", re.sub("y$", "i", stem))
    soft = re.sub("c$", "ç", re.sub("g$", "ge", stem))
    future = (stem if "é" in stem[-3:] else stressed) + "er"
    singular = [stressed + end for end in ("e", "es", "e")]
    return [*singular, soft + "ons", stem + "ez", stressed + "ent", stem + "é", future]


def _conjugate(verb: Word, irregular: dict[str, str]) -> Iterator[Word]:
    parts = _principal_parts(verb.text, irregular)
    stem, plain = parts[3].removesuffix("ons"), parts[4].removesuffix("ez")
    if verb.text in ("être", "faire", "dire"):
        stem = plain = "ét" if verb.text == "être" else stem
    strong = parts[5].removesuffix("ent")
    imperfect = [stem + "ais", stem + "ais", stem + "ait", plain + "ions", plain + "iez", stem + "aient"]
    tenses = [
        ("present", parts[:6]),
        ("future", [parts[7] + end for end in ("ai", "as", "a", "ons", "ez", "ont")]),
        ("conditional", [parts[7] + end for end in ("ais", "ais", "ait", "ions", "iez", "aient")]),
        ("imperfect", imperfect),
        ("subjunctive", parts[8:] or [strong + "e", strong + "es", strong + "e", *imperfect[3:5], parts[5]]),
    ]
    if verb.text.endswith("ayer"):  # « Je paie » and « je paye » are both right.
        tenses += [
            (tense, [re.sub("ai(?=e)", "ay", form, count=1) for form in forms]) for tense, forms in tenses[:2]
        ]
    for tense, forms in tenses:
        for text, (person, number) in zip(forms, PERSONS, strict=True):
            yield Word(text, "verb", verb.lemma, verb.senses, "", number, person, tense)
    yield verb._replace(tense="infinitive")
    yield verb._replace(text="ayant" if verb.text == "avoir" else stem + "ant", tense="gerund")
    yield from _decline(verb._replace(text=parts[6], tense="participle"))
