"""Checks what a clause says against the facts. What cannot be told either way is unknown, never false."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from fildefer.french.facts import IT, Fact, Thing, Things, World, make_player, name_player
from fildefer.french.lexicon import Word
from fildefer.french.parsing import Clause, Detail, Link, Phrase, Trait
from fildefer.french.reading import Remark

_DESCRIBING = frozenset({"be", "show", "worth", "measure", "have", "make"})
_IMPERSONAL = frozenset({"remain", "lack", "require", "exist"})
_MEASURES = ("size", "value", "label")
_AMOUNTS = frozenset({"rivet", "point", "number"})


class Truth(IntEnum):
    """Of several ways to understand some words, the highest counts."""

    UNRELATED = 0
    FALSE = 1
    UNKNOWN = 2
    TRUE = 3


class Mention(NamedTuple):
    """Some of the things of one kind, as a phrase named them."""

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


def _false(word: Word, code: str = "meaning", revise: Word | None = None) -> Finding:
    return Finding(Truth.FALSE, Remark(code, word.text, revise or word))


def _miscounted(phrase: Phrase, count: float) -> Finding:
    if phrase.counter is None or phrase.counter.kind != "number":
        return _false(phrase.counter or phrase.head)
    return _false(phrase.counter, "number", phrase.counter._replace(value=count))


def _best(findings: Iterable[Finding]) -> Finding:
    return max(findings, key=lambda finding: (finding.truth, finding.is_news), default=UNRELATED)


def _all(findings: Sequence[Finding]) -> Finding:
    if false := [finding for finding in findings if finding.truth == Truth.FALSE]:
        return false[0]
    if any(finding.truth != Truth.TRUE for finding in findings):
        return UNKNOWN
    return Finding(Truth.TRUE, None, tuple(each for finding in findings for each in finding.mentions))


def _count(things: Things) -> float:
    return sum(thing.count for thing in things)


def is_whole(mentions: Sequence[Mention]) -> bool:
    """Whether the answer leaves nothing half told, as one bar of two would."""
    for among in {mention.among for mention in mentions}:
        some = [mention for mention in mentions if mention.among == among]
        named = {thing for mention in some for thing in mention.things}
        if len(named) < len(among) or sum(mention.amount for mention in some) < _count(among):
            return False
    return True


class Judge:
    """Checks one clause, knowing what the answer has already mentioned and whom it addresses."""

    def __init__(
        self, world: World, mentions: Sequence[Mention], addressed: Word | None, nearby: frozenset[str]
    ) -> None:
        self._world = world
        self._mentions = mentions
        self._addressed = addressed
        self._nearby = nearby
        self._is_first_person = False

    def check(self, clause: Clause, has_news: bool) -> Finding:
        """Whether a clause is true. `has_news` is whether an earlier one has already told the move."""
        world = self._world
        self._is_first_person = bool(clause.subject) and clause.subject[0].head.person == 1
        finding = self._check_clause(clause, None)
        if clause.tense in ("conditional", "imperfect") or (clause.mood == "can" and clause.is_negative):
            return UNKNOWN
        # A reason, a plan or a memory may be about another move than this one.
        own_tense = "past" if world.topic == "past" else "present"
        is_loose = clause.mood in ("purpose", "because", "wish", "can") or (
            has_news and clause.tense != own_tense
        )
        if finding.truth == Truth.FALSE and is_loose and not finding.is_news:
            return UNKNOWN
        if (
            finding.truth == Truth.TRUE
            and finding.is_news
            and clause.tense != own_tense
            and world.topic != "move"
        ):
            if world.topic == "past" and clause.tense != "recent":
                is_about_actor = (
                    not clause.subject
                    or self._select(clause.subject[0], (make_player(world.actor),)).truth == Truth.TRUE
                )
                return _false(clause.verb, "tense") if is_about_actor else finding._replace(is_news=False)
            return finding if world.topic == "numbers" else UNKNOWN
        return finding

    def _check_clause(self, clause: Clause, subject: Things | None) -> Finding:
        """`subject` is given for a clause that follows « qui »."""
        if any(phrase.degree for phrase in clause.objects):
            finding = self._compare(clause) if subject is None else UNKNOWN
        else:
            findings = [self._check_objects(clause, subject), self._describe(clause, subject)]
            finding = _best(findings)
        if not clause.is_negative or finding.truth in (Truth.UNKNOWN, Truth.UNRELATED):
            return finding
        if finding.truth == Truth.TRUE:
            return Finding(Truth.FALSE, Remark("denial", clause.verb.lemma), is_news=finding.is_news)
        is_fact = finding.remark and finding.remark.code in ("number", "meaning")
        is_nothing = finding.is_news and not clause.objects and not clause.details
        return Finding(Truth.TRUE, is_news=is_nothing and self._world.topic == "move") if is_fact else finding

    # What happens

    def _list_facts(self, clause: Clause) -> Iterator[Fact]:
        nearby = self._nearby.union([""], *(each.roles for each in clause.details if isinstance(each, Link)))
        for fact in self._world.facts:
            if clause.acts.intersection(fact.acts.split()) and fact.beside in nearby:
                yield fact
        for holdings in self._world.holdings if clause.acts & {"have", "remain"} else ():
            for seat, things in enumerate(holdings):
                player = name_player(seat)
                if "have" in clause.acts:
                    yield Fact("have", player, [things], is_news=False)
                else:
                    yield Fact("remain", [(IT,)], [things], {"to": player}, is_news=False)

    def _check_objects(self, clause: Clause, subject: Things | None) -> Finding:
        facts = list(self._list_facts(clause))
        findings = []
        for phrase in clause.objects or (None,):
            found = [self._check_fact(clause, subject, phrase, fact) for fact in facts]
            # « Rien » must hold of the move itself, not only of something else that did not happen.
            news = [each for each in found if each.is_news and each.truth]
            findings.append(_best(news if news and phrase and not phrase.kinds else found))
        if not any(finding.truth for finding in findings):
            return UNRELATED
        whole = _all(findings)
        counted = [
            each
            for each in whole.mentions
            if each.phrase in clause.objects and each.phrase.count and not each.phrase.is_aside
        ]
        if any(
            sum(other.amount for other in counted if other.among == each.among) > _count(each.among)
            for each in counted
        ):
            return UNKNOWN
        return (
            whole
            if whole.truth == Truth.FALSE
            else whole._replace(is_news=any(each.is_news for each in findings))
        )

    def _check_fact(
        self, clause: Clause, subject: Things | None, phrase: Phrase | None, fact: Fact
    ) -> Finding:
        who = self._check_subject(clause, subject, fact.who)
        if not who.truth:
            return UNRELATED
        if phrase:
            ways = [(self._select(phrase, way, len(clause.objects) == 1), way) for way in fact.what if way]
        elif fact.what and all(way and not _count(way) for way in fact.what):
            ways = [(_false(clause.verb), ())] if "build" in clause.acts or fact.is_news else []
        else:
            ways = [(TRUE, ())] * (not fact.what or () in fact.what)
        findings = []
        for what, way in ways:
            if what.truth == Truth.TRUE:
                things = what.mentions[-1].things if what.mentions else ()
                if not fact.is_news and what.mentions and what.mentions[-1].amount == _count(things):
                    what = what._replace(mentions=(what.mentions[-1]._replace(among=things),))
                what = _all([what, *(self._check_role(detail, fact, things) for detail in clause.details)])
            elif what.truth == Truth.FALSE and phrase and (not _count(way) and not fact.is_news):
                what = _false(clause.verb if clause.verb.kind == "verb" else phrase.head)
            findings.append(what)
        rest = _best(findings)
        if who.truth == Truth.FALSE and rest.truth != Truth.TRUE:
            return UNRELATED
        if who.truth == Truth.FALSE and who.remark and who.remark.code == "meaning":
            return who._replace(
                is_news=fact.is_news and clause.tense != "past" and self._world.topic != "past"
            )
        return _all([who, rest])._replace(is_news=fact.is_news) if rest.truth else UNRELATED

    def _check_subject(self, clause: Clause, subject: Things | None, ways: Sequence[Things]) -> Finding:
        if subject is not None:
            return TRUE if any(set(subject) <= set(way) for way in ways) else UNRELATED
        if not clause.subject:
            is_actor = any(thing.traits.get("seat") == self._world.actor for way in ways for thing in way)
            return TRUE if is_actor or "answer" in clause.acts else UNRELATED
        if clause.acts & _IMPERSONAL and clause.subject[0].head.text == "il":
            return TRUE if (IT,) in ways else UNRELATED
        return _best(self._select_all(clause.subject, way) for way in ways)

    def _check_role(self, detail: Detail, fact: Fact, things: Things) -> Finding:
        """A complement, against the fact or else against the verb's object."""
        if isinstance(detail, Link):
            ways = [way for role in detail.roles for way in fact.roles.get(role, ())]
            ways += [
                (place,)
                for way in fact.roles.get("at", ())
                for place in _list_places(way[0])
                if "at" in detail.roles
            ]
            is_alone = len(detail.phrases) == 1
            found = [_best(self._select(phrase, way, is_alone) for way in ways) for phrase in detail.phrases]
            if any(finding.truth for finding in found):
                return _all(found)
        elif isinstance(detail, Trait) and (places := fact.roles.get("way") or fact.roles.get("at")):
            return _best(self._test(detail, way[0]) for way in places)
        return _all([self._test(detail, thing) for thing in things]) if things else UNKNOWN

    # What things are like

    def _describe(self, clause: Clause, subject: Things | None) -> Finding:
        """« Elle vaut un point », « qui indiquent quatre », « c’est une barre », « il y a trois dés »."""
        world = self._world
        is_presenting = "be" in clause.acts and bool(clause.subject) and "it" in clause.subject[0].kinds
        if ("exist" in clause.acts or is_presenting) and clause.objects:
            shown = [*world.things, *world.scenery]
            found = _all([_best(self._select(phrase, way) for way in shown) for phrase in clause.objects])
            mentions = tuple(each._replace(among=each.things) for each in found.mentions)
            is_true = found.truth == Truth.TRUE and not clause.details
            return found._replace(mentions=mentions) if is_true else UNKNOWN if world.things else UNRELATED
        if not clause.acts & _DESCRIBING or not (clause.objects or clause.details):
            return UNRELATED
        role = "value" if clause.acts & {"show", "worth"} else "size" if "measure" in clause.acts else "of"
        details = [*clause.details, *([Link(frozenset({role}), clause.objects)] if clause.objects else [])]
        if subject is not None:
            return _all([self._test_together(detail, subject) for detail in details])
        for ways in (world.things, world.scenery) if clause.subject else ():
            findings = []
            for way in ways:
                who = self._select_all(clause.subject, way)
                things = tuple(thing for mention in who.mentions for thing in mention.things)
                if things:
                    rest = _all([self._test_together(detail, things) for detail in details])
                    if who.truth == Truth.TRUE or rest.truth == Truth.TRUE:
                        findings.append(
                            _all([who, rest])._replace(is_news=ways is world.things and world.topic == "move")
                        )
            if findings:
                return _best(findings)
        return UNRELATED

    def _test_together(self, detail: Detail, things: Things) -> Finding:
        """A detail that holds of each of some things or, for points, of their sum."""
        each = _all([self._test(detail, thing) for thing in things])
        if each.truth == Truth.TRUE or len(things) < 2 or not isinstance(detail, Link):
            return each
        parts = tuple(part for thing in things for part in thing.parts for _ in range(int(thing.count)))
        if len(detail.phrases) > 1:  # « Deux barres de deux et trois cases ».
            singles = [Link(detail.roles, (phrase,)) for phrase in detail.phrases]
            if len(singles) != len(things) or len(things) > 4:
                return UNKNOWN
            return _best(
                _all(list(map(self._test, singles, order))) for order in itertools.permutations(things)
            )
        if "point" in detail.phrases[0].kinds:
            return self._select(detail.phrases[0], parts)._replace(mentions=())
        return each

    def _test(self, detail: Detail, thing: Thing) -> Finding:
        """Whether a detail holds of one thing."""
        if isinstance(detail, Clause):
            found = self._check_clause(detail, (thing,))
            return found if found.truth else UNKNOWN
        if isinstance(detail, Trait):
            if detail.name == "seat":
                return TRUE if str(thing.traits.get("seat")) in detail.word.senses else _false(detail.word)
            holders = (each for each in (thing, *_list_places(thing)) if detail.name in each.traits)
            if (holder := next(holders, None)) is None:
                return UNKNOWN
            actual = holder.traits[detail.name]
            if detail.value == actual or (isinstance(actual, set) and detail.value in actual):
                return TRUE
            if detail.word.kind == "number":
                return _false(
                    detail.word,
                    "number",
                    detail.word._replace(value=actual if isinstance(actual, int) else 0),
                )
            return _false(detail.word)
        if len(detail.phrases) > 1:
            return UNKNOWN
        phrase = detail.phrases[0]
        findings: list[Finding] = []
        if "at" in detail.roles:
            findings += (self._select(phrase, (place,)) for place in _list_places(thing))
        if detail.roles & {"of", "with", "value", "size", "for"}:
            findings += (self._test_measure(phrase, detail.roles, thing), self._select(phrase, thing.parts))
        found = _best(findings)
        return found._replace(mentions=()) if found.truth else UNKNOWN

    def _test_measure(self, phrase: Phrase, roles: frozenset[str], thing: Thing) -> Finding:
        """« De trois », « de taille trois », « des cinq », « de couleur blanche »."""
        if "colour" in phrase.kinds and phrase.details:
            return _all([self._test(detail, thing) for detail in phrase.details])
        number: Word | None = None
        names = [name for name in _MEASURES if name in phrase.kinds]
        if "number" in phrase.kinds:
            number, names = (
                phrase.counter,
                [name for name in ("size", "value") if roles & {name, "of", "with"}],
            )
        elif (
            len(phrase.details) == 1
            and isinstance(label := phrase.details[0], Trait)
            and label.word.kind == "number"
        ):
            number, names = label.word, names or ["value"] * ("figure" in phrase.kinds and "value" in roles)
        elif len(phrase.details) == 1 and isinstance(label, Link) and "number" in label.phrases[0].kinds:
            number = label.phrases[0].counter
        if number is None:
            return UNRELATED
        return _best(
            self._test(Trait(name, number.value, number), thing) for name in names if name in thing.traits
        )

    # What phrases name

    def _select_all(self, phrases: Sequence[Phrase], things: Things) -> Finding:
        findings = [self._select(phrase, things, len(phrases) == 1) for phrase in phrases]
        return (
            findings[0]
            if len(findings) == 1
            else _all(findings)
            if all(each.truth for each in findings)
            else UNRELATED
        )

    def _select(self, phrase: Phrase, things: Things, is_alone: bool = True) -> Finding:
        """Whether a phrase is a true way to name some of these things, and which."""
        if phrase.head.kind not in ("noun", "number", "hole", "particle") and "player" in phrase.kinds:
            return self._select_by_pronoun(phrase, things)
        is_nothing = phrase.head.kind == "particle"
        among = things if is_nothing else tuple(thing for thing in things if thing.senses & phrase.kinds)
        if not among:
            return UNRELATED
        if not _count(among):
            return TRUE if phrase.count == 0 else _miscounted(phrase, 0)
        kept = among
        for detail in phrase.details:
            findings = [self._test(detail, thing) for thing in kept]
            if all(each.truth != Truth.TRUE for each in findings) or any(
                each.truth == Truth.UNKNOWN for each in findings
            ):
                together = (
                    self._check_clause(detail, kept)
                    if isinstance(detail, Clause)
                    else self._test_together(detail, kept)
                )
                if (
                    together.truth == Truth.FALSE
                    and all(each.truth == Truth.FALSE for each in findings)
                    and phrase.count == 0
                ):
                    return UNKNOWN
                if together.truth != Truth.TRUE:
                    is_false = together.truth == Truth.FALSE and (
                        all(each.truth == Truth.FALSE for each in findings)
                        or len(getattr(detail, "phrases", "")) > 1
                    )
                    return together if is_false else UNKNOWN
            else:
                kept = tuple(
                    thing for thing, each in zip(kept, findings, strict=True) if each.truth == Truth.TRUE
                )
        finding = self._check_count(phrase, kept, among, is_alone)
        return (
            UNKNOWN if finding.truth == Truth.TRUE and any(thing.is_arguable for thing in kept) else finding
        )

    def _check_count(self, phrase: Phrase, kept: Things, among: Things, is_alone: bool) -> Finding:
        there = _count(kept)
        count = phrase.count if phrase.count is not None else 1 if phrase.number == "s" else there
        if phrase.count is None and phrase.number == "p" and there == 1 and "plural" not in kept[0].traits:
            return UNKNOWN
        is_part = 0 < count < there and (not is_alone or (count == 1 and not phrase.kinds & _AMOUNTS))
        if count != there and not is_part:
            return _miscounted(phrase, there) if phrase.count is not None else UNKNOWN
        return Finding(Truth.TRUE, None, (Mention(phrase, kept, among, count),))

    def _select_by_pronoun(self, phrase: Phrase, things: Things) -> Finding:
        word = phrase.head
        findings = []
        present = {thing.traits["seat"] for thing in things if "seat" in thing.traits}
        if present and ("third" not in word.senses or phrase.number == "s"):
            seats = self._find_seats(word)
            findings.append(TRUE if present & seats else _false(word) if seats else UNKNOWN)
        for mention in self._mentions if "third" in word.senses and word.kind != "determiner" else ():
            if kept := tuple(thing for thing in things if thing in mention.things):
                noun, mentions = mention.phrase, (mention._replace(things=kept, phrase=mention.phrase),)
                if word.gender and noun.gender and word.gender != noun.gender:
                    code = "masculine" if noun.gender == "m" else "feminine"
                    findings.append(Finding(Truth.FALSE, Remark(code, noun.head.lemma, noun.head), mentions))
                elif noun.number != phrase.number:
                    findings.append(UNKNOWN)
                else:
                    findings.append(Finding(Truth.TRUE, None, mentions))
        if "third" in word.senses and word.kind == "subject" and phrase.number == "s":
            findings += [TRUE] * any(thing.traits.get("gender") == word.gender for thing in things)
        return _best(findings)

    def _find_seats(self, word: Word) -> frozenset[int]:
        world = self._world
        if word.kind == "name":
            return frozenset(map(int, word.senses))
        if "hearer" in word.senses:
            return self._find_seats(self._addressed) if self._addressed else world.others
        if "third" in word.senses:
            is_own = word.kind == "determiner" and not self._is_first_person
            return world.others | {world.actor} if is_own else world.others
        return frozenset({world.speaker})

    # Who has more

    def _compare(self, clause: Clause) -> Finding:
        world, phrase = self._world, clause.objects[0]
        degree = phrase.degree
        if (
            "have" not in clause.acts
            or len(clause.subject) not in (1, 2)
            or clause.details
            or not degree
            or not degree.senses
        ):
            return UNKNOWN
        named = [
            self._find_seats(each.head)
            if each.head.kind != "noun"
            else world.others
            if "rival" in each.kinds
            else frozenset()
            for each in (*clause.subject, *([phrase.than] if phrase.than else []))
        ]
        pair = world.others | {world.speaker}
        if "we" in clause.subject[0].head.senses and "equal" in degree.senses and not phrase.than:
            named.append(world.others)
        if any(len(seats) != 1 for seats in named) or len(named) > 2:
            return UNKNOWN
        seat = min(named[0])
        findings = []
        for holdings in world.holdings:
            everyone = frozenset(range(len(holdings)))
            counts = [self._count_held(phrase, things) for things in holdings]
            if None in counts:
                return UNKNOWN
            is_superlative = bool(degree.senses & {"most", "fewest"})
            if len(named) == 1 and not is_superlative and world.topic != "compare":
                return UNKNOWN
            rivals = named[1] if len(named) == 2 else pair if world.topic == "compare" else everyone
            leads = [(counts[seat] or 0) - (counts[other] or 0) for other in rivals - {seat}]
            sign = 1 if degree.senses & {"more", "most"} else 0 if "equal" in degree.senses else -1
            is_asked = (
                world.topic == "compare"
                and rivals | {seat} == pair
                and bool(phrase.kinds & world.asked)
                and not phrase.details
            )
            if is_superlative and 0 in leads and all(lead * sign >= 0 for lead in leads):
                findings.append(UNKNOWN)
            elif not leads or any((lead > 0) - (lead < 0) != sign for lead in leads):
                findings.append(_false(degree)._replace(is_news=is_asked))
            elif phrase.count and phrase.count != abs(leads[0]):
                findings.append(_miscounted(phrase, abs(leads[0]))._replace(is_news=is_asked))
            else:
                findings.append(Finding(Truth.TRUE, is_news=is_asked))
        return _best(findings)

    def _count_held(self, phrase: Phrase, things: Things) -> float | None:
        kinds = (
            self._world.asked if phrase.head.lemma == (phrase.degree and phrase.degree.text) else phrase.kinds
        )
        among = [thing for thing in things if thing.senses & kinds]
        tests = [_all([self._test(detail, thing) for detail in phrase.details]).truth for thing in among]
        if not among or Truth.UNKNOWN in tests:
            return None
        return sum(thing.count for thing, truth in zip(among, tests, strict=True) if truth == Truth.TRUE)


def _list_places(thing: Thing) -> Iterator[Thing]:
    """Where a thing is: its hole, and then the board."""
    while thing.place:
        thing = thing.place
        yield thing
