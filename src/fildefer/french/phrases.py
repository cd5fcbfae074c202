"""The grammar of nouns: from words to phrases, in every way that they can be read.

A wrong gender, agreement or verb form does not stop a parse. It is noted, so that it can be named.
"""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from fildefer.french.lexicon import Word
from fildefer.french.reading import DOUBT, STOP, Reading, Remark

PEOPLE = frozenset({"speaker", "hearer", "third", "we"})
_UNITS = ("square", "point", "rivet", "centimetre")
_MOST_STEPS = 40_000
_SPACES = ("corner", "centre", "board", "tower", "peg")


class TooManyReadings(Exception):
    """An answer can be read in too many ways to try them all."""


class Trait(NamedTuple):
    """What an adjective or its like says: « rouge », « numéro trois », « en bas »."""

    name: str
    value: object
    word: Word


class Link(NamedTuple):
    """A preposition, as the roles that it may give, and what follows it."""

    roles: frozenset[str]
    phrases: "Phrases"


@dataclass(frozen=True)
class Phrase:
    """A noun with all that goes with it, or a pronoun, a name or a bare number."""

    head: Word
    kinds: frozenset[str]
    gender: str = ""
    number: str = "s"
    count: float | None = None
    counter: Word | None = None
    """The word that gives the count: a number, « aucun » or « rien »."""
    details: "Details" = ()
    degree: Word | None = None
    than: "Phrase | None" = None
    is_aside: bool = False
    """Whether it only spells out the phrase before: « deux barres : une de trois cases… »."""


@dataclass(frozen=True)
class Clause:
    """One verb's claim. With no subject, it is about the player whose move it is."""

    verb: Word
    acts: frozenset[str]
    subject: "Phrases" = ()
    objects: "Phrases" = ()
    details: "Details" = ()
    tense: str = "present"
    mood: str = ""
    """Empty for a plain statement; or "purpose", "because", "wish", "can", "caused" or "passive"."""
    is_negative: bool = False
    addressed: Word | None = None


class Place(NamedTuple):
    """How far a parse has got, and what it has noticed on the way."""

    at: int
    remarks: tuple[Remark, ...] = ()

    def note(self, remark: Remark | None, is_so: object = True) -> "Place":
        return Place(self.at, (*self.remarks, remark)) if remark and is_so else self


T = TypeVar("T")
Ways = Iterator[tuple[T, Place]]
Phrases = tuple[Phrase, ...]
Detail = Trait | Link | Clause
Details = tuple[Detail, ...]


def refer(word: Word) -> Phrase:
    """The phrase that a pronoun, a possessive or a name stands for."""
    kinds = frozenset({"player"}) if word.kind == "name" or word.senses & PEOPLE else word.senses
    return Phrase(word, kinds, word.gender, word.number or "s")


def link(role: str, *phrases: Phrase) -> Link:
    return Link(frozenset({role}), phrases)


def check_agreement(word: Word, noun: Word, gender: str, number: str) -> Remark | None:
    """The mistake, if a word that goes with a noun has another gender or number."""
    is_other_gender = word.gender and gender and word.gender != gender
    if not is_other_gender and not (word.number and number and word.number != number):
        return None
    if word.kind in ("adjective", "verb"):
        return Remark("agreement", word.text, word)
    if is_other_gender:
        return Remark("masculine" if gender == "m" else "feminine", noun.lemma, noun)
    return Remark("plural", noun.text, noun)


def _list_traits(word: Word, is_before: bool = False) -> Details:
    senses = word.senses - {"before", "either"}
    if "idle" in senses or (is_before and "lone" in senses):  # « Un seul rivet » says nothing of the rivet.
        return ()
    pairs = (sense.partition("=") for sense in sorted(senses) or [""])
    return tuple(Trait(name, value or True, word) for name, _, value in pairs)


def _join(head: Word, leading: Sequence[Word], place: Place) -> tuple[Phrase, Place]:
    """A noun and the words before it, checked for agreement."""
    words = [w._replace(number="sp"[w.value >= 2]) if w.kind == "number" else w for w in leading]
    gender = head.gender or next((word.gender for word in words if word.gender), "")
    number = head.number or next((word.number for word in words if word.number), "")
    details: Details = (Trait("value", head.value, head),) if head.kind == "number" else ()
    for word, following in zip(words, [*words, head][1:], strict=True):
        is_before_vowel = following.text[0] in "aeéiou" and following.kind != "number"
        is_unfit = word.text in (("ma", "ta", "sa", "ce") if is_before_vowel else ("cet",))
        is_softened = is_before_vowel and word.text in ("mon", "ton", "son")
        place = place.note(Remark("vowel", f"{word.text} {following.text}", head), is_unfit)
        place = place.note(check_agreement(word, head, "" if is_softened else gender, number))
        if word.kind == "determiner" and word.senses & PEOPLE:
            details += (link("of", refer(word._replace(number="s"))),)
        elif word.kind in ("adjective", "whole") or (word.kind == "determiner" and not word.senses):
            details += _list_traits(word, is_before=True)
    is_partitive = len(leading) > 1 and "some" in leading[0].senses and leading[1].kind == "number"
    place = place.note(DOUBT, is_partitive)  # « Des quatre rivets ».
    counter = next((word for word in leading if word.kind == "number" or "none" in word.senses), None)
    count = counter.value if counter else None
    return Phrase(head, head.senses, gender, number, count, counter, details), place


class PhraseParser(ABC):
    """Each method yields every way to read one part of a sentence from a place, with the place after it."""

    def __init__(self, reading: Reading, known_nouns: frozenset[str] = frozenset()) -> None:
        self.reading = reading
        self._known_nouns = known_nouns
        self._steps = 0

    def take(self, place: Place, kind: str, *senses: str) -> list[tuple[Word, Place]]:
        """The next word, if it is of this kind and has one of any senses given."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooManyReadings
        edges = self.reading.edges[place.at].get(kind, ())
        return [
            (word, Place(end, place.remarks + remarks))
            for word, end, remarks in edges
            if not senses or not word.senses.isdisjoint(senses)
        ]

    def skip(self, place: Place, kind: str, *senses: str) -> list[Place]:
        return [after for _, after in self.take(place, kind, *senses)]

    def maybe(self, place: Place, kind: str, *senses: str) -> list[tuple[Word | None, Place]]:
        return [(None, place), *self.take(place, kind, *senses)]

    def skip_adverbs(self, place: Place) -> Iterator[Place]:
        yield place
        for after in self.skip(place, "adverb"):
            yield from self.skip_adverbs(after)

    @abstractmethod
    def read_relatives(self, phrase: Phrase, place: Place) -> Ways[Clause]:
        """A clause that describes a noun: « qui indiquent quatre »."""

    def read_nouns(self, place: Place, may_be_bare: bool = False) -> Ways[Phrase]:
        """A noun with what comes before it. It may be a figure (« trois cinq »), or be left out."""
        for leading, start in self._read_determiners(place):
            for adjectives, before in self._read_adjectives_before(start):
                for head, after in self._read_heads(before, leading, bool(adjectives)):
                    if leading or may_be_bare:
                        yield _join(head, leading + adjectives, after)

    def _read_determiners(self, place: Place) -> Ways[tuple[Word, ...]]:
        """« Tous les », « les trois », « un »."""
        for whole, start in self.maybe(place, "whole"):
            for article, middle in (
                self.take(start, "determiner") if whole else self.maybe(start, "determiner")
            ):
                for counter, after in self.maybe(middle, "number"):
                    if not (article and counter and counter.value == 1):
                        yield tuple(word for word in (whole, article, counter) if word), after

    def _read_adjectives_before(self, place: Place) -> Ways[tuple[Word, ...]]:
        yield (), place
        starts = (place, *self.skip(place, "particle", "very"))
        for word, after in (each for start in starts for each in self.take(start, "adjective")):
            after = after.note(Remark("order", word.text, word), not word.senses & {"before", "either"})
            yield from (((word, *others), end) for others, end in self._read_adjectives_before(after))

    def _read_heads(self, place: Place, leading: Sequence[Word], has_adjective: bool) -> Ways[Word]:
        nouns = self.take(place, "noun")
        for word, after in self.take(place, "number"):
            if 1 <= word.value <= 9 and word.gender != "f" and all(each.value <= 12 for each in leading):
                nouns.append((word._replace(senses=frozenset({"figure"}), gender="m"), after))
        if leading and self.reading.pause(place.at):
            nouns = []
        yield from nouns
        if leading and all(word.text == "dé" for word, _ in nouns):  # « De » may be « dé », or itself.
            yield from self._read_left_out(place, leading, has_adjective)

    def _read_left_out(self, place: Place, leading: Sequence[Word], has_adjective: bool) -> Ways[Word]:
        """« Une autre », « une de trois cases », « la rouge »: the noun is one that came earlier."""
        last, noun = leading[-1], self.recall_noun(place, leading[-1])
        traits = {
            sense.partition("=")[0] for word, _ in self.take(place, "adjective") for sense in word.senses
        }
        if "colour" in traits:
            noun = noun._replace(senses=noun.senses | {"peg"})
        # Not « la de trois cases », « au haut », or the figure in « les trois de Léo ».
        is_one = (
            len(leading) == 1 and last.kind == "number" and last.gender and self.skip(place, "preposition")
        )
        if noun.senses and (has_adjective or is_one or (traits and not traits & {"height", "side"})):
            yield noun, place

    def recall_noun(self, place: Place, word: Word) -> Word:
        """What a word may stand for: any earlier noun of its gender, or that of the question."""
        earlier = (edge.word for edges in self.reading.edges[: place.at] for edge in edges.get("noun", ()))
        senses = self._known_nouns.union(*(noun.senses for noun in earlier if word.gender in noun.gender))
        pairs = itertools.pairwise(self.reading.edges[: max(place.at - 1, 0)])
        if word.gender != "f" and any(
            a.keys() & {"number", "determiner"} and "number" in b for a, b in pairs
        ):
            senses |= {"figure"}  # « Deux cinq, et un autre ».
        return Word(word.text, "noun", "", senses, word.gender)

    def read_phrase(self, place: Place, is_inner: bool = False) -> Ways[Phrase]:
        """A noun phrase. An inner one, which follows « de », leaves places to the phrase around it."""
        for word, after in self.take(place, "name") + self.take(place, "stressed"):
            yield refer(word), after
        for word, after in self.take(place, "hole"):
            yield Phrase(word, frozenset({"hole"}), details=(Trait("hole", word.text, word),)), after
        for word, after in self.take(place, "number"):
            for half, end in self.maybe(after, "particle", "half"):
                count = word.value + 0.5 * bool(half)
                number = Phrase(word, frozenset({"number"}), word.gender, "sp"[count >= 2], count, word)
                # « Une » alone needs a noun to stand for.
                end = end.note(DOUBT, word.text == "une" and not self.recall_noun(place, word).senses)
                yield number, end
                for more, last in self.take(end, "particle", "more"):  # « J’en prends un de plus ».
                    yield replace(number, details=(Trait("extra", True, more),)), last
            for start in self.skip(after, "preposition", "of"):  # « Sept de mes rivets ».
                for whole, end in self.read_nouns(start) if self.skip(start, "determiner", "speaker") else ():
                    if whole.number == "p" and whole.count is None:
                        yield replace(whole, count=word.value, counter=word), end
        for word, after in self.take(place, "that_one"):
            noun = self.recall_noun(place, word)
            found = self.extend(Phrase(noun, noun.senses, word.gender, word.number), after, is_inner)
            yield from ((phrase, end) for phrase, end in found if phrase.details)
        for start in (place, *itertools.starmap(self.check_contraction, self.take(place, "amount"))):
            for phrase, after in self.read_nouns(start, may_be_bare=is_inner):
                yield from self.extend(phrase, after, is_inner)

    def extend(self, phrase: Phrase, place: Place, is_inner: bool = False) -> Ways[Phrase]:
        """A phrase with any number of the details that may follow its noun."""
        if phrase.details or phrase.head.lemma:
            yield phrase, place
        if self.reading.pause(place.at) == STOP:
            return
        for after in self.skip(place, "particle", "half") if phrase.count else ():
            yield replace(phrase, count=(phrase.count or 0) + 0.5), after
        for details, after in self._read_details(phrase, place, is_inner):
            yield from self.extend(replace(phrase, details=phrase.details + details), after, is_inner)

    def _read_details(self, phrase: Phrase, place: Place, is_inner: bool) -> Ways[Details]:
        yield from self.read_adjectives_after(phrase, place)
        is_described = any(isinstance(detail, Clause) for detail in phrase.details)
        for start in (place, *self.skip(place, "conjunction", "and") * is_described):
            yield from (((clause,), after) for clause, after in self.read_relatives(phrase, start))
        yield from (((trait,), after) for trait, after in self._read_labels(phrase, place))
        for word, after in self.take(place, "preposition"):
            if "of" in word.senses or (word.text == "à" and self.skip(after, "number")):
                yield from self._read_belongings(self.check_contraction(word, after))
            if "at" in word.senses and not is_inner:
                found = self.read_phrase(self.check_contraction(word, after))
                yield from (((link("at", at),), end) for at, end in found if at.kinds & {"hole", "corner"})
        if not is_inner:
            yield from self.read_directions(place)
            for word, after in self.take(place, "particle", "each"):
                yield (), after.note(check_agreement(word, phrase.head, phrase.gender, ""))

    def read_adjectives_after(self, phrase: Phrase, place: Place) -> Ways[Details]:
        for word, after in self.take(place, "adjective"):
            after = after.note(check_agreement(word, phrase.head, phrase.gender, phrase.number))
            is_far = any(
                "at" in each.roles
                if isinstance(each, Link)
                else isinstance(each, Trait) and each.word.kind == "direction"
                for each in phrase.details
            )
            yield _list_traits(word), after.note(DOUBT, is_far or "before" in word.senses)

    def _read_labels(self, phrase: Phrase, place: Place) -> Ways[Trait]:
        """What follows a noun as it is: « la case e5 », « le dé six », « un rivet de plus »."""
        if self.reading.pause(place.at):
            return
        for word, after in self.take(place, "particle", "more"):
            yield Trait("extra", True, word), after
        for word, after in self.take(place, "hole"):
            is_far = phrase.details and not phrase.kinds & {"hole", "corner"}
            yield Trait("hole", word.text, word), after.note(DOUBT, is_far)
        for word, after in self.take(place, "name") if phrase.kinds & {"player", "rival"} else ():
            yield Trait("seat", set(map(int, word.senses)), word), after
        for noun, start in self.maybe(place, "noun", "label") if phrase.head.kind == "noun" else ():
            for word, after in self.take(start, "number"):
                if (
                    noun or phrase.count is None or "pair" in phrase.kinds or word.text.isdigit()
                ) and word.gender != "f":
                    named = noun or phrase.head
                    is_plural = named.number == "p" and named.senses & {
                        "label",
                        "size",
                        "value",
                        "pair",
                        *_UNITS,
                    }
                    yield Trait("label", word.value, word), after.note(DOUBT, is_plural)

    def _read_belongings(self, place: Place) -> Ways[Details]:
        """What follows « de »: « de trois cases », « de Léo », « de deux et (de) trois cases »."""
        for first, after in self.read_phrase(place, is_inner=True):
            yield (link("of", first),), after
            for joined in self.skip(after, "conjunction", "and") if first.count else ():
                for again, start in self.maybe(joined, "preposition", "of"):
                    for second, end in self.read_phrase(start, is_inner=True):
                        if second.count and (again or "number" in first.kinds or first.kinds == second.kinds):
                            yield (link("of", first, second),), end

    def read_directions(self, place: Place) -> Ways[Details]:
        for start in (place, *self.skip(place, "conjunction", "and")):
            for word, after in self.take(start, "direction"):
                yield _list_traits(word), after
                for inner in self.skip(after, "preposition", "of"):
                    for other, end in self.read_phrase(inner, is_inner=True):
                        # « À gauche de la fiche rouge » need not be on the left of the board.
                        is_plain = other.kinds & {"board", "tower"}
                        yield _list_traits(word) if is_plain else (), end.note(DOUBT, not is_plain)

    def check_contraction(self, preposition: Word, place: Place) -> Place:
        """Notes « de le », « à les », « en le coin », and « des » before a measure: « des trois cases »."""
        last, article = preposition.text.replace("'", " ").split()[-1], self.reading.find_typed(place.at)
        is_apart = last in ("de", "à") and article in ("le", "les") and not self.skip(place, "name")
        counts = (end for after in self.skip(place, "determiner") for end in self.skip(after, "number"))
        is_measure = article == "des" and any(self.skip(end, "noun", *_UNITS) for end in counts)
        is_doubled = last == "de" and article in ("du", "des") and not self.reading.is_contracted(place.at)
        is_odd = is_doubled or (
            last == "en" and (self.skip(place, "determiner") or self.skip(place, "noun", *_SPACES))
        )
        return place.note(Remark("contraction", f"{last} {article}"), is_apart).note(
            DOUBT, is_measure or is_odd
        )

    def read_phrases(self, place: Place) -> Ways[Phrases]:
        """One phrase, or a list of them."""
        for first, after in self.read_phrase(place):
            yield (first,), after
            if (pause := self.reading.pause(after.at)) == STOP:
                continue
            for joined in self.skip(after, "conjunction", "and", "plus"):
                for start in self.skip_adverbs(joined):
                    yield from (((first, *others), end) for others, end in self.read_phrases(start))
            for start in self.skip(after, "particle", "including") or [after] * pause:
                for others, end in self.read_phrases(start):
                    if (
                        "name" not in (first.head.kind, others[0].head.kind)
                        and "number" not in others[0].kinds
                    ):
                        yield (first, *(replace(each, is_aside=first.number == "p") for each in others)), end

    def read_comparisons(self, place: Place) -> Ways[Phrase]:
        """« Plus de rivets que Léo », « deux rivets de moins », and « (en avoir) autant »."""
        for phrase, after in self._read_degrees(place):
            yield phrase, after
            is_superlative = phrase.degree and phrase.degree.senses & {"most", "fewest"}
            for start in self.skip(after.note(DOUBT, is_superlative), "particle", "que"):
                yield from ((replace(phrase, than=other), end) for other, end in self.read_phrase(start))
                for word, end in self.take(start, "subject"):
                    if word.text in ("je", "tu", "il"):
                        yield replace(phrase, than=refer(word)), end.note(Remark("stressed", word.text))
            for word, start in self.take(after, "preposition", "of", "like"):
                for other, end in self.read_phrase(start):
                    if "player" in other.kinds:
                        yield replace(phrase, than=other), end.note(Remark("than", word.text))

    def _read_degrees(self, place: Place) -> Ways[Phrase]:
        for degree, after in self.take(place, "degree"):
            noun = self.recall_noun(place, degree)
            yield Phrase(noun, self._known_nouns or noun.senses, degree=degree), after
            slip = after.note(Remark("quantity", degree.text, degree))
            for start in (
                slip,
                *self.skip(after, "preposition", "of"),
                *self.skip(slip, "determiner", "some"),
            ):
                for noun, middle in self.take(start, "noun"):
                    phrase = Phrase(noun, noun.senses, noun.gender, "p", degree=degree)
                    middle = middle.note(Remark("plural", noun.text, noun), noun.number == "s")
                    for details, end in [((), middle), *self.read_adjectives_after(phrase, middle)]:
                        yield replace(phrase, details=details), end
        for phrase, after in (
            [*self.read_nouns(place), *self.read_phrase(place)] if self.skip(place, "number") else ()
        ):
            for degree, end in self.take(after, "particle", "more", "fewer") if not phrase.details else ():
                yield replace(phrase, degree=degree), end
