"""Finds which things a phrase names, and whether its adjectives and its count are true of them."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from fildefer.french.facts import Thing, Things, World
from fildefer.french.lexicon import Word
from fildefer.french.phrases import Clause, Detail, Link, Phrase, Trait
from fildefer.french.reading import Remark

_MEASURES = ("size", "value", "label")
_AMOUNTS = frozenset({"rivet", "point", "number", "square"})
_MOST_LISTED = 4


class Truth(IntEnum):
    """Of several ways to understand some words, the highest counts."""

    UNRELATED = 0
    FALSE = 1
    UNKNOWN = 2
    TRUE = 3


class Mention(NamedTuple):
    """The things that a phrase named, `among` those of their kind, and how many it said."""

    phrase: Phrase
    things: Things
    among: Things
    amount: float


class Finding(NamedTuple):
    truth: Truth
    remark: Remark | None = None
    mentions: tuple[Mention, ...] = ()
    is_news: bool = False


UNRELATED, UNKNOWN, TRUE = Finding(Truth.UNRELATED), Finding(Truth.UNKNOWN), Finding(Truth.TRUE)


def refute(word: Word, number: object = None) -> Finding:
    """That a word is untrue. For a number, the word to revise is the right number."""
    if word.kind == "number" and isinstance(number, int | float):
        return Finding(Truth.FALSE, Remark("number", word.text, word._replace(value=number)))
    return Finding(Truth.FALSE, Remark("meaning", word.text or word.lemma, word))


def best_of(findings: Iterable[Finding]) -> Finding:
    return max(findings, key=lambda finding: (finding.truth, finding.is_news), default=UNRELATED)


def all_of(findings: Sequence[Finding]) -> Finding:
    if false := [finding for finding in findings if finding.truth == Truth.FALSE]:
        return false[0]
    if any(finding.truth != Truth.TRUE for finding in findings):
        return UNKNOWN
    return Finding(Truth.TRUE, None, tuple(each for finding in findings for each in finding.mentions))


def _count(things: Iterable[Thing]) -> float:
    return sum(thing.count for thing in things)


def is_whole(mentions: Sequence[Mention]) -> bool:
    """Whether an answer leaves nothing half told, as one bar of two would."""
    for among in {mention.among for mention in mentions}:
        some = [mention for mention in mentions if mention.among == among]
        named = {thing for mention in some for thing in mention.things}
        if len(named) < len(among) or sum(mention.amount for mention in some) < _count(among):
            return False
    return True


@dataclass
class Namer(ABC):
    """What one clause is read in the light of."""

    world: World
    mentions: Sequence[Mention]
    """Those of the clauses before it."""
    addressed: Word | None
    nearby: frozenset[str]
    """The acts of its neighbour."""
    is_first_person: bool

    @abstractmethod
    def check_clause(self, clause: Clause, subject: Things | None) -> Finding:
        """`subject` is given for a clause that follows « qui »."""

    def select_all(self, phrases: Sequence[Phrase], things: Things) -> Finding:
        findings = [self.select(phrase, things, len(phrases) == 1) for phrase in phrases]
        return all_of(findings) if all(finding.truth for finding in findings) else UNRELATED

    def select(self, phrase: Phrase, things: Things, is_alone: bool = True) -> Finding:
        """Whether a phrase is a true way to name some of these things, and which."""
        if phrase.head.kind != "noun" and "player" in phrase.kinds:
            return self._select_by_pronoun(phrase, things)
        is_nothing = phrase.head.kind == "particle"
        kept = among = tuple(thing for thing in things if thing.senses & phrase.kinds or is_nothing)
        if not among:
            return UNRELATED
        if not _count(among):
            return TRUE if phrase.count == 0 else refute(phrase.counter or phrase.head, 0)
        for detail in phrase.details:
            truths = [self.test(detail, thing).truth for thing in kept]
            if Truth.TRUE in truths and Truth.UNKNOWN not in truths:
                if Truth.FALSE in truths and phrase.count == _count(kept):
                    return self.test_together(detail, kept)  # « Deux barres horizontales », where one is.
                kept = tuple(itertools.compress(kept, (truth == Truth.TRUE for truth in truths)))
            elif (together := self.test_together(detail, kept)).truth != Truth.TRUE:
                is_listed = isinstance(detail, Link) and len(detail.phrases) > 1
                is_clear = (is_listed or Truth.UNKNOWN not in truths) and phrase.count != 0
                return together if is_clear else UNKNOWN
        there = _count(kept)
        count = phrase.count if phrase.count is not None else 1 if phrase.number == "s" else there
        is_part = 0 < count < there and (not is_alone or (count == 1 and not phrase.kinds & _AMOUNTS))
        if count != there and (not is_part or phrase.kinds == {"number"}):
            is_open = count == 0 and all(thing.is_arguable for thing in kept)  # Is the pool « un groupe »?
            return (
                UNKNOWN if phrase.count is None or is_open else refute(phrase.counter or phrase.head, there)
            )
        is_too_few = phrase.count is None and phrase.number == "p" and there == 1 and is_alone
        if any(thing.is_arguable for thing in kept) or (is_too_few and "plural" not in kept[0].traits):
            return UNKNOWN
        return Finding(Truth.TRUE, None, (Mention(phrase, kept, among, count),))

    def _select_by_pronoun(self, phrase: Phrase, things: Things) -> Finding:
        word, findings = phrase.head, []
        present = {thing.traits["seat"] for thing in things if "seat" in thing.traits}
        if present and ("third" not in word.senses or phrase.number == "s"):
            findings.append(TRUE if present & self.find_seats(word) else refute(word))
        if "third" not in word.senses or word.kind == "determiner":
            return best_of(findings)
        findings += [TRUE for thing in things if thing.traits.get("gender") == word.gender]
        for mention in self.mentions:
            noun, kept = mention.phrase, tuple(thing for thing in things if thing in mention.things)
            mentions = (mention._replace(things=kept),)
            if kept and word.gender and noun.gender not in ("", word.gender):
                slip = Remark("masculine" if noun.gender == "m" else "feminine", noun.head.lemma, noun.head)
                findings.append(Finding(Truth.FALSE, slip, mentions) if noun.head.lemma else UNKNOWN)
            elif kept:
                findings.append(
                    Finding(Truth.TRUE, None, mentions) if noun.number == phrase.number else UNKNOWN
                )
        return best_of(findings)

    def find_seats(self, word: Word) -> frozenset[int]:
        """The players whom a name, a pronoun, a possessive or « adversaire » may mean."""
        world = self.world
        if word.kind == "name":
            return frozenset(map(int, word.senses))
        if "hearer" in word.senses and self.addressed:
            return self.find_seats(self.addressed)
        if "third" in word.senses and word.kind == "determiner" and not self.is_first_person:
            return world.others | {world.actor}
        if (
            word.kind == "stressed"
            and "third" in word.senses
            and word.number == "p"
            and len(world.others) < 2
        ):
            return frozenset()
        if word.senses & {"hearer", "third", "rival"}:
            return world.others
        return frozenset({world.speaker} if word.senses & {"speaker", "we"} else ())

    def test_together(self, detail: Detail, things: Things) -> Finding:
        """Whether a detail holds of each of some things or, if it is a list or a sum, of them all."""
        if isinstance(detail, Clause):
            if detail.subject:  # « Les fiches que je relie ».
                return TRUE if self.check_clause(detail, None).truth == Truth.TRUE else UNKNOWN
            found = self.check_clause(detail, things)
            return found if found.truth else UNKNOWN
        each = all_of([self.test(detail, thing) for thing in things])
        if each.truth == Truth.TRUE or _count(things) < 2 or isinstance(detail, Trait):
            return each
        if len(detail.phrases) == len(things) <= _MOST_LISTED and len(things) > 1:
            singles = [
                Link(detail.roles, (phrase,)) for phrase in detail.phrases
            ]  # « De deux et trois cases ».
            orders = itertools.permutations(things)
            return best_of(all_of(list(map(self.test, singles, order))) for order in orders)
        if len(detail.phrases) == 1 and ("point" in detail.phrases[0].kinds or "total" in detail.roles):
            parts = tuple(part for thing in things for part in thing.parts for _ in range(int(thing.count)))
            return best_of([each, self.select(detail.phrases[0], parts)._replace(mentions=())])
        return each

    def test(self, detail: Detail, thing: Thing) -> Finding:
        """Whether a detail holds of one thing."""
        if isinstance(detail, Clause):
            return self.test_together(detail, (thing,))
        if isinstance(detail, Trait):
            holder = next(
                (each for each in (thing, *thing.list_places()) if detail.name in each.traits), None
            )
            if holder is None:
                return UNKNOWN
            actual = holder.traits[detail.name]
            said, real = (each if isinstance(each, set) else {each} for each in (detail.value, actual))
            return TRUE if said & real else refute(detail.word, actual)
        phrase, *others = detail.phrases
        findings: list[Finding] = []
        if "at" in detail.roles:
            findings += (self.select(phrase, (place,)) for place in thing.list_places())
        if phrase.count is None and phrase.kinds & {"square", "point"} and not phrase.details:
            return UNKNOWN  # « Une barre de cases ».
        is_price = "price" in detail.roles and "rivet" in phrase.kinds
        is_means = "using" in detail.roles and not phrase.kinds & {"player", "tower"}
        if is_price or is_means or detail.roles & {"of", "value", "size"}:
            findings += (self._test_measure(phrase, detail.roles, thing), self.select(phrase, thing.parts))
        found = best_of(findings)
        is_clear = (
            found.truth and not others and all(each.amount == _count(each.things) for each in found.mentions)
        )
        return found._replace(mentions=()) if is_clear else UNKNOWN

    def _test_measure(self, phrase: Phrase, roles: frozenset[str], thing: Thing) -> Finding:
        """« De trois », « de taille trois », « indique un cinq », « de couleur blanche »."""
        names = [name for name in _MEASURES if name in phrase.kinds]
        match phrase.details:
            case (_, *_) if "colour" in phrase.kinds:
                return all_of([self.test(detail, thing) for detail in phrase.details])
            case () if "number" in phrase.kinds and phrase.counter:
                number = phrase.counter
                names = [name for name in ("size", "value") if roles & {name, "of", "using"}]
            case (Trait(word=number),) if number.kind == "number":
                names += ["value"] * ("figure" in phrase.kinds and "figure" in thing.senses)
            case (Link(phrases=(Phrase(head=number, details=()),)),) if number.kind == "number":
                pass
            case _:
                return UNRELATED
        traits = (Trait(name, number.value, number) for name in names if name in thing.traits)
        return best_of(self.test(trait, thing) for trait in traits)
