"""The grammar: from words to clauses, in every way that they can be read.

A wrong gender, agreement or verb form does not stop a parse. It is noted, so that it can be named.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from fildefer.french.lexicon import Word
from fildefer.french.reading import DOUBT, STOP, Reading, Remark

MOST_STEPS = 40_000
_FINITE = ("present", "future", "conditional", "imperfect")
_MEASURES = frozenset({"size", "value", "label"})
_BARE_NOUNS = frozenset({"strike", "need"})  # « Faire grève », « avoir besoin ».
_WITH_ETRE = ("aller", "venir", "arriver", "partir", "rester")
_PEOPLE = frozenset({"speaker", "hearer", "third", "we"})


class TooLong(Exception):
    """An answer can be read in too many ways to try them all."""


class Trait(NamedTuple):
    """What an adjective or its like says: « rouge », « de taille trois », « en bas »."""

    name: str
    value: object
    word: Word


class Link(NamedTuple):
    """A preposition, with the roles that it may give, and what follows it."""

    roles: frozenset[str]
    phrases: "tuple[Phrase, ...]"


@dataclass(frozen=True)
class Phrase:
    """A noun with all that goes with it, or a pronoun, a name or a bare number."""

    head: Word
    kinds: frozenset[str]
    gender: str = ""
    number: str = "s"
    count: float | None = None
    counter: Word | None = None
    degree: Word | None = None
    details: "tuple[Detail, ...]" = ()
    than: "Phrase | None" = None
    is_aside: bool = False
    """Whether it only spells out the phrase before: « deux barres : une de trois cases… »."""


@dataclass(frozen=True)
class Clause:
    """One verb's claim. With no subject, it is about the player whose move it is."""

    verb: Word
    acts: frozenset[str]
    subject: tuple[Phrase, ...] = ()
    objects: tuple[Phrase, ...] = ()
    details: "tuple[Detail, ...]" = ()
    tense: str = "present"
    mood: str = ""
    """Empty for a plain statement; or "purpose", "because", "wish", "can" or "passive"."""
    is_negative: bool = False
    addressed: Word | None = None


Detail = Trait | Link | Clause


class Place(NamedTuple):
    """How far a parse has got, and what it has noticed on the way."""

    at: int
    remarks: tuple[Remark, ...] = ()

    def note(self, *remarks: Remark) -> "Place":
        return Place(self.at, self.remarks + remarks) if remarks else self


def refer(word: Word) -> Phrase:
    """The phrase that a pronoun, a possessive or a name stands for."""
    kinds = frozenset({"player"}) if word.kind == "name" or word.senses & _PEOPLE else word.senses
    return Phrase(word, kinds, word.gender, word.number or "s")


def _link(role: str, *phrases: Phrase) -> Link:
    return Link(frozenset({role}), phrases)


def _trait(word: Word, is_before: bool = False) -> tuple[Trait, ...]:
    senses = word.senses - {"before", "either"}
    if "idle" in senses or (is_before and "lone" in senses):  # « Un seul rivet » says nothing of the rivet.
        return ()
    pairs = (sense.partition("=") for sense in sorted(senses) or [""])
    return tuple(Trait(name, value or True, word) for name, _, value in pairs)


def _agree(word: Word, noun: Word, gender: str, number: str) -> tuple[Remark, ...]:
    """The mistake, if a word that goes with a noun has another gender or number."""
    if word.gender and gender and word.gender != gender:
        if word.kind in ("adjective", "verb"):
            return (Remark("agreement", word.text, word),)
        return (Remark("masculine" if gender == "m" else "feminine", noun.lemma, noun),)
    if word.number and number and word.number != number:
        is_adjective = word.kind in ("adjective", "verb")
        return (Remark("agreement", word.text, word) if is_adjective else Remark("plural", noun.text, noun),)
    return ()


class Parser:
    """Each method yields every way to read one part of a sentence from a place, with the place after it."""

    def __init__(self, reading: Reading, known_nouns: frozenset[str] = frozenset()) -> None:
        self.reading = reading
        self._known_nouns = known_nouns
        self._steps = 0

    def take(self, place: Place, kind: str, sense: str | None = None) -> Iterator[tuple[Word, Place]]:
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise TooLong
        for word, end, remarks in self.reading.edges[place.at]:
            if word.kind == kind and (sense is None or sense in word.senses):
                yield word, Place(end, place.remarks + remarks)

    def skip(self, place: Place, kind: str, sense: str | None = None) -> list[Place]:
        return [after for _, after in self.take(place, kind, sense)]

    def maybe(self, place: Place, kind: str, sense: str | None = None) -> list[tuple[Word | None, Place]]:
        return [(None, place), *self.take(place, kind, sense)]

    def _skip_adverbs(self, place: Place) -> Iterator[Place]:
        yield place
        for after in self.skip(place, "adverb"):
            yield from self._skip_adverbs(after)

    # Nouns

    def nouns(self, place: Place, may_be_bare: bool = False) -> Iterator[tuple[Phrase, Place]]:
        """A noun with what comes before it. It may be a figure (« trois cinq »), or be left out."""
        for whole, start in self.maybe(place, "whole"):
            for article, middle in self.maybe(start, "determiner"):
                for counter, counted in self.maybe(middle, "number"):
                    if counter and article and counter.value == 1 and counter.lemma == "" and counter.gender:
                        continue
                    for adjectives, before in self._adjectives_before(counted):
                        leading = [word for word in (whole, article, counter) if word]
                        if whole and not article:
                            continue
                        for head, after in self._heads(before, leading, adjectives):
                            if leading or may_be_bare or head.senses & _BARE_NOUNS:
                                yield self._join(head, leading, adjectives, after)

    def _adjectives_before(self, place: Place) -> Iterator[tuple[tuple[Word, ...], Place]]:
        yield (), place
        for word, after in self.take(place, "adjective"):
            order = () if word.senses & {"before", "either"} else (Remark("order", word.text, word),)
            for others, end in self._adjectives_before(after.note(*order)):
                yield (word, *others), end

    def _heads(
        self, place: Place, leading: list[Word], adjectives: tuple[Word, ...]
    ) -> Iterator[tuple[Word, Place]]:
        if leading and self.reading.pause(place.at):
            nouns = []
        else:
            nouns = list(self.take(place, "noun"))
            for word, after in self.take(place, "number"):
                if 1 <= word.value <= 9 and word.gender != "f" and all(each.value <= 12 for each in leading):
                    nouns.append(
                        (word._replace(senses=frozenset({"figure"}), gender="m", lemma=word.text), after)
                    )
        yield from nouns
        # « Une autre », « une de trois cases », « la rouge »: the noun is one that came earlier.
        is_marked = adjectives or self.skip(place, "adjective") or self.skip(place, "preposition", "of")
        if leading and not nouns and is_marked and not any(r.code == "order" for r in place.remarks):
            yield self._recall_noun(place, leading[-1]), place

    def _recall_noun(self, place: Place, word: Word) -> Word:
        earlier = (edge.word for edges in self.reading.edges[: place.at] for edge in edges)
        nouns = (noun for noun in earlier if noun.kind == "noun" and word.gender in ("", noun.gender))
        senses = self._known_nouns.union(*(noun.senses for noun in nouns))
        return Word(word.text, "noun", word.text, senses, word.gender)

    def _join(
        self, head: Word, leading: list[Word], adjectives: tuple[Word, ...], place: Place
    ) -> tuple[Phrase, Place]:
        """A noun and the words before it, checked for agreement."""
        counter = next((word for word in leading if word.kind == "number"), None)
        words = [w._replace(number="p" if w.value >= 2 else "s") if w is counter else w for w in leading]
        gender = head.gender or next((word.gender for word in words if word.gender), "")
        number = head.number or next((word.number for word in words if word.number), "")
        details: list[Detail] = [Trait("value", head.value, head)] if head.kind == "number" else []
        for word, following in zip([*words, *adjectives], [*words, *adjectives, head][1:], strict=True):
            is_before_vowel = following.text[0] in "aeéiou" and following.kind != "number"
            if word.text in ("mon", "ton", "son") and is_before_vowel:
                word = word._replace(gender="")
            elif word.text in (("ma", "ta", "sa", "ce") if is_before_vowel else ("cet",)):
                place = place.note(Remark("vowel", f"{word.text} {following.text}", head))
            place = place.note(*_agree(word, head, gender, number)[:1])
            if word.kind == "determiner" and word.senses & _PEOPLE:
                details.append(_link("of", refer(word._replace(number="s"))))
            elif word.kind in ("adjective", "whole") or (word.kind == "determiner" and not word.senses):
                details += _trait(word, is_before=True)
        count = counter.value if counter else 0 if any("none" in word.senses for word in words) else None
        counter = counter or next((word for word in words if "none" in word.senses), None)
        return Phrase(head, head.senses, gender, number, count, counter, None, tuple(details)), place

    def phrase(self, place: Place, is_inner: bool = False) -> Iterator[tuple[Phrase, Place]]:
        """A noun phrase. An inner one, which follows « de », leaves places to the phrase around it."""
        for kind in ("name", "stressed"):
            yield from ((refer(word), after) for word, after in self.take(place, kind))
        for word, after in self.take(place, "hole"):
            yield Phrase(word, frozenset({"hole"}), details=(Trait("hole", word.text, word),)), after
        for word, after in self.take(place, "number"):
            if word.gender != "f" or word.value > 1:
                for half, end in self.maybe(after, "particle", "half"):
                    yield (
                        Phrase(
                            word, frozenset({"number"}), count=word.value + 0.5 * bool(half), counter=word
                        ),
                        end,
                    )
        for word, after in self.take(place, "that_one"):
            noun = self._recall_noun(place, word)
            found = self._extend(Phrase(noun, noun.senses, word.gender, word.number), after, is_inner)
            yield from ((phrase, end) for phrase, end in found if phrase.details)
        for start in (place, *self.skip(place, "amount")):
            for phrase, after in self.nouns(start, may_be_bare=is_inner):
                yield from self._extend(phrase, after, is_inner)

    def _extend(self, phrase: Phrase, place: Place, is_inner: bool) -> Iterator[tuple[Phrase, Place]]:
        """A phrase with any number of the details that may follow its noun."""
        yield phrase, place
        if self.reading.pause(place.at) == STOP:
            return
        for after in self.skip(place, "particle", "half") if phrase.count else ():
            yield replace(phrase, count=(phrase.count or 0) + 0.5), after
        for details, after in self._details(phrase, place, is_inner):
            yield from self._extend(replace(phrase, details=phrase.details + details), after, is_inner)

    def _details(
        self, phrase: Phrase, place: Place, is_inner: bool
    ) -> Iterator[tuple[tuple[Detail, ...], Place]]:
        yield from self._adjectives_after(phrase, place)
        if not self.reading.pause(place.at):
            yield from self._labels(phrase, place)
        for after in self.skip(place, "particle", "each"):
            yield (), after
        for word, after in self.take(place, "particle", "more"):
            yield (Trait("extra", True, word),), after
        for word, after in self.take(place, "preposition"):
            if "of" in word.senses or (word.text == "à" and self.skip(after, "number")):
                yield from self._belongings(self._check_contraction(word, after))
            if "at" in word.senses and not is_inner:
                for where, end in self.phrase(self._check_contraction(word, after)):
                    if where.kinds & {"hole", "corner"}:
                        yield (_link("at", where),), end
        if not is_inner:
            yield from self._directions(place)
        for after in self.skip(place, "particle", "qui"):
            for clause, end in self._predicate(after, (phrase,), _FINITE):
                yield (replace(clause, subject=()),), end
        for clause, end in self._predicate(place, (), ("gerund",)):
            yield (clause,), end
        for after in self.skip(place, "particle", "que"):
            for subject, start in self._subjects(after):
                for clause, end in self._predicate(start, subject, _FINITE, phrase):
                    yield (clause,), end

    def _adjectives_after(self, phrase: Phrase, place: Place) -> Iterator[tuple[tuple[Detail, ...], Place]]:
        readings = list(self.take(place, "adjective"))
        for word, after in readings:
            remarks = _agree(word, phrase.head, phrase.gender, phrase.number)
            yield _trait(word), after.note(*remarks, *([DOUBT] if "before" in word.senses else []))

    def _labels(self, phrase: Phrase, place: Place) -> Iterator[tuple[tuple[Detail, ...], Place]]:
        """What names a thing with no preposition: « la case e5 », « le dé six », « la barre numéro 3 »."""
        for word, after in self.take(place, "hole"):
            yield (Trait("hole", word.text, word),), after
        for word, after in self.take(place, "name") if phrase.kinds & {"player", "rival"} else ():
            yield (Trait("seat", word.senses, word),), after
        for noun, start in self.maybe(place, "noun", "label") if phrase.head.kind == "noun" else ():
            for word, after in self.take(start, "number"):
                if (noun or phrase.count is None or word.text.isdigit()) and word.gender != "f":
                    yield (Trait("label", word.value, word),), after

    def _belongings(self, place: Place) -> Iterator[tuple[tuple[Detail, ...], Place]]:
        """What follows « de »: « de trois cases », « de Léo », « de deux et (de) trois cases »."""
        for first, after in self.phrase(place, is_inner=True):
            if first.head.kind != "number" or first.count is not None or self.reading.is_contracted(place.at):
                yield (_link("of", first),), after
            if first.kinds & {"number", "hole"} or first.count:
                for joined in self.skip(after, "conjunction", "and"):
                    for again, start in self.maybe(joined, "preposition", "of"):
                        for second, end in self.phrase(start, is_inner=True):
                            if second.count and (
                                again or "number" in first.kinds or first.kinds == second.kinds
                            ):
                                yield (_link("of", first, second),), end

    def _directions(self, place: Place) -> Iterator[tuple[tuple[Detail, ...], Place]]:
        for start in (place, *self.skip(place, "conjunction", "and")):
            for word, after in self.take(start, "direction"):
                yield _trait(word), after
                for inner in self.skip(after, "preposition", "of"):
                    for other, end in self.phrase(inner, is_inner=True):
                        # « À gauche de la fiche rouge » is not the left of the board.
                        yield (
                            (_trait(word), end) if other.kinds & {"board", "tower"} else ((), end.note(DOUBT))
                        )

    def _check_contraction(self, preposition: Word, place: Place) -> Place:
        article = self.reading.tokens[place.at].text if place.at < len(self.reading.tokens) else ""
        last = preposition.text.replace("'", " ").split()[-1]
        if last in ("de", "à") and article in ("le", "les") and not self.reading.is_contracted(place.at):
            return place.note(*[Remark("contraction", f"{last} {article}")] * (not self.skip(place, "name")))
        return place

    def phrases(self, place: Place) -> Iterator[tuple[tuple[Phrase, ...], Place]]:
        """One phrase, or a list of them."""
        for first, after in self.phrase(place):
            yield (first,), after
            pause = self.reading.pause(after.at)
            if pause == STOP:
                continue
            for joined in self.skip(after, "conjunction", "and"):
                for start in self._skip_adverbs(joined):
                    yield from (((first, *others), end) for others, end in self.phrases(start))
            for start in self.skip(after, "particle", "including") or [after] * pause:
                for others, end in self.phrases(start):
                    is_aside = first.number == "p" and not first.details
                    if others[0].head.kind != "name" and "number" not in others[0].kinds:
                        yield (first, *(replace(other, is_aside=is_aside) for other in others)), end

    def _objects(self, place: Place, is_negative: bool) -> Iterator[tuple[tuple[Phrase, ...], Place]]:
        yield from self.phrases(place)
        for after in self.skip(place, "preposition", "of") if is_negative else ():
            for phrase, end in self.phrase(after, is_inner=True):
                if phrase.count is None and not self.reading.is_contracted(after.at):
                    yield (replace(phrase, count=0),), end
        for word, after in self.take(place, "particle", "nothing"):
            yield (Phrase(word, frozenset(), count=0, counter=word),), after
        for noun, after in self.take(place, "noun"):
            bare = Phrase(noun, noun.senses, noun.gender, noun.number)
            if not noun.senses & _BARE_NOUNS:
                for phrase, end in self._extend(bare, after.note(Remark("article", noun.text, noun)), False):
                    yield (phrase,), end
        for phrase, after in self._comparisons(place):
            yield (phrase,), after
            for start in self.skip(after, "particle", "que"):
                yield from (((replace(phrase, than=other),), end) for other, end in self.phrase(start))
                for word, end in self.take(start, "subject"):
                    if word.text in ("je", "tu", "il"):
                        yield (replace(phrase, than=refer(word)),), end.note(Remark("stressed", word.text))
            for word, start in [
                *self.take(after, "preposition", "of"),
                *self.take(after, "preposition", "as"),
            ]:
                for other, end in self.phrase(start):
                    if "player" in other.kinds:
                        yield (replace(phrase, than=other),), end.note(Remark("than", word.text))

    def _comparisons(self, place: Place) -> Iterator[tuple[Phrase, Place]]:
        """« Plus de rivets », « deux rivets de moins », and « (en avoir) autant »."""
        for degree, after in self.take(place, "degree"):
            noun = self._recall_noun(place, degree)
            yield Phrase(noun, noun.senses, degree=degree), after
            slip = Remark("quantity", degree.text, degree)
            starts = [after.note(slip), *self.skip(after, "preposition", "of")]
            starts += [start.note(slip) for start in self.skip(after, "determiner", "some")]
            for start in starts:
                for noun, middle in self.take(start, "noun"):
                    plural = [Remark("plural", noun.text, noun)] * (noun.number == "s")
                    phrase = Phrase(noun, noun.senses, noun.gender, "p", degree=degree)
                    for details, end in [((), middle), *self._adjectives_after(phrase, middle)]:
                        yield replace(phrase, details=details), end.note(*plural)
        for phrase, after in self.nouns(place):
            for degree, end in self.take(after, "particle") if phrase.count else ():
                if degree.senses & {"more", "fewer"}:
                    yield replace(phrase, degree=degree), end

    # Verbs

    def _subjects(self, place: Place) -> Iterator[tuple[tuple[Phrase, ...], Place]]:
        yield from (((refer(word),), after) for word, after in self.take(place, "subject"))
        for phrases, after in self.phrases(place):
            if len(phrases) > 1 or phrases[0].head.kind != "stressed":
                yield phrases, after
        for start in self.skip(place, "subject", "it"):  # « C’est Léo qui… »
            for verb, middle in self.take(start, "verb", "be"):
                for phrase, after in self.phrase(middle) if verb.text == "est" else ():
                    yield from (((phrase,), end) for end in self.skip(after, "particle", "qui"))

    def verbs(
        self, place: Place, subject: tuple[Phrase, ...], forms: tuple[str, ...]
    ) -> Iterator[tuple[Word, Place]]:
        """A verb in one of these forms, or else in another, with its mistake."""
        person = min((phrase.head.person for phrase in subject), default=3)
        number = "p" if len(subject) > 1 else subject[0].number if subject else ""
        number = "" if subject and subject[0].head.text == "ce" else number
        found = list(self.take(place, "verb"))
        is_finite = forms[0] in (*_FINITE, "subjunctive")
        fitting = [
            (word, after)
            for word, after in found
            if word.tense in forms
            and not (is_finite and (word.person != person or number not in word.number))
        ]
        yield from {word.lemma: (word, after) for word, after in reversed(fitting)}.values()
        if not fitting and forms != ("gerund",):
            for word, after in {word.lemma: (word, after) for word, after in reversed(found)}.values():
                remark = Remark("verb" if is_finite else forms[0], word.lemma, word)
                yield (
                    word._replace(tense=forms[0], gender="", number=""),
                    Place(after.at, (*place.remarks, remark)),
                )

    def _clitics(self, place: Place) -> Iterator[tuple[tuple[Word, ...], Place]]:
        yield (), place
        for word, after in self.take(place, "clitic"):
            yield from (((word, *others), end) for others, end in self._clitics(after))

    def _predicate(
        self, place: Place, subject: tuple[Phrase, ...], forms: tuple[str, ...], fronted: Phrase | None = None
    ) -> Iterator[tuple[Clause, Place]]:
        """A verb with its negation, its helpers and what follows. `fronted` is the noun before « que »."""
        for ne, start in self.maybe(place, "particle", "ne"):
            for early, begun in (
                self.maybe(start, "particle", "not") if ne and "infinitive" in forms else [(None, start)]
            ):
                for clitics, before in self._clitics(begun):
                    for verb, after in self.verbs(before, subject, forms):
                        for middle in self._skip_adverbs(after):
                            for late, rest in self.maybe(middle, "particle"):
                                if (late and not late.senses & {"not", "nothing"}) or (
                                    late and not ne and late.text == "plus"
                                ):
                                    continue
                                clause = Clause(
                                    verb,
                                    verb.senses,
                                    subject,
                                    tense=verb.tense,
                                    is_negative=bool(early or late),
                                )
                                if late and "nothing" in late.senses:
                                    clause = replace(
                                        clause, objects=(Phrase(late, frozenset(), count=0, counter=late),)
                                    )
                                for whole, all_clitics, end in self._helpers(clause, clitics, rest, fronted):
                                    yield from self._complete(whole, all_clitics, end, bool(ne), fronted)

    def _helpers(
        self, clause: Clause, clitics: tuple[Word, ...], place: Place, fronted: Phrase | None
    ) -> Iterator[tuple[Clause, tuple[Word, ...], Place]]:
        """The verb itself, or the one that it helps: « ai pris », « vais prendre », « décide de prendre »."""
        yield clause, clitics, place
        helper, acts = clause.verb, clause.acts
        for start in self._skip_adverbs(place) if clause.is_negative else [place]:
            if self.reading.pause(start.at):
                continue
            if helper.lemma in ("avoir", "être"):
                for verb, after in self.verbs(start, (), ("participle",)):
                    compound, remarks = self._compound(clause, verb, clitics, fronted)
                    for end in self._skip_adverbs(after.note(*remarks)):
                        yield from self._helpers(compound, clitics, end, fronted)
            starts = [start] if acts & {"go", "wish", "can", "make"} else []
            if acts & {"come", "decide", "manage"}:
                starts += self.skip(start, "preposition", "to" if "manage" in acts else "of")
            for before in starts:
                for others, middle in self._clitics(before):
                    for verb, after in self.verbs(middle, (), ("infinitive",)):
                        tense = "future" if "go" in acts else "recent" if "come" in acts else clause.tense
                        mood = next((each for each in ("can", "wish") if each in acts), clause.mood)
                        tense = "present" if tense == "conditional" and mood else tense
                        helped = replace(clause, verb=verb, acts=verb.senses, tense=tense, mood=mood)
                        if "make" in acts:
                            helped = replace(helped, mood="caused")
                        for end in self._skip_adverbs(
                            after.note(*[DOUBT] * bool(clitics and "make" not in acts))
                        ):
                            yield from self._helpers(helped, clitics + others, end, fronted)

    def _compound(
        self, clause: Clause, verb: Word, clitics: tuple[Word, ...], fronted: Phrase | None
    ) -> tuple[Clause, tuple[Remark, ...]]:
        """The passé composé or the passive, and any mistake in its auxiliary or its agreement."""
        has_etre, subject = clause.verb.lemma == "être", clause.subject
        wants_etre = verb.lemma in _WITH_ETRE or any(_is_reflexive(word, subject) for word in clitics)
        tense = "past" if clause.tense == "present" else clause.tense
        compound = replace(clause, verb=verb, acts=verb.senses, tense=tense)
        is_person = not subject or "player" in subject[0].kinds
        if has_etre and not wants_etre and not is_person:
            compound = replace(compound, tense=clause.tense, mood="passive")
        elif has_etre != wants_etre:
            return compound, (DOUBT if verb.lemma == "passer" else Remark("auxiliary", verb.lemma, verb),)
        before = [refer(word) for word in clitics if word.senses & _PEOPLE and "indirect" not in word.senses]
        agreeing = subject[:1] if has_etre else [fronted] if fronted else before
        forms = [word for word in self.reading.lexicon.forms["verb", verb.lemma] if word.text == verb.text]
        gender, number = (agreeing[0].gender, agreeing[0].number) if agreeing else ("m", "s")
        slips = [_agree(word, verb, gender, number) for word in forms if word.tense == "participle"]
        return compound, min(slips, key=len, default=())

    def _complete(
        self, clause: Clause, clitics: tuple[Word, ...], place: Place, has_ne: bool, fronted: Phrase | None
    ) -> Iterator[tuple[Clause, Place]]:
        """A verb with its complements, its pronouns put in their places, and its negation checked."""
        for only, start in self.maybe(place, "particle", "que") if has_ne else [(None, place)]:
            for whole, end in self._complements(
                clause, start, can_take_object=not (fronted or clause.objects)
            ):
                objects, details, acts, subject = whole.objects, whole.details, whole.acts, whole.subject
                for word in sorted(clitics, key=lambda word: word.person, reverse=True):
                    if _is_reflexive(word, subject):
                        meanings = self.reading.lexicon.forms.get(("reflexive", whole.verb.lemma), [])
                        acts = frozenset().union(*(meaning.senses for meaning in meanings))
                    elif "there" in word.senses:
                        acts = frozenset({"exist"}) if whole.verb.lemma == "avoir" else acts
                    elif "some" in word.senses:
                        end = end.note(*[DOUBT] * (not objects))
                    elif "indirect" in word.senses or (word.person < 3 and (objects or fronted)):
                        details += (_link("to", refer(word)),)
                    else:
                        end = end.note(*[DOUBT] * bool(objects))
                        objects = (refer(word),)
                is_none = any(
                    each.count == 0 and (each.counter is None or each.counter.kind != "number")
                    for each in objects
                )
                has_none = is_none or any(each.counter and "none" in each.counter.senses for each in subject)
                is_double = whole.is_negative and any(
                    each.counter and "none" in each.counter.senses for each in objects
                )
                if (
                    has_ne != bool(whole.is_negative or has_none or only) and whole.mood != "without"
                ) or is_double:
                    end = end.note(DOUBT)  # « Je gagne pas » is said, if not written.
                if whole.mood == "caused":  # « Je fais perdre un tour à Léo », « je fais passer le fil ».
                    agent = next((d for d in details if isinstance(d, Link) and "to" in d.roles), None)
                    details = tuple(detail for detail in details if detail is not agent)
                    subject, objects = (agent.phrases, objects) if agent else (objects or subject, ())
                elif whole.mood == "passive":
                    subject, objects = (), subject
                is_negative = whole.is_negative and not is_none
                yield (
                    replace(
                        whole,
                        acts=acts,
                        subject=subject,
                        objects=objects,
                        details=details,
                        is_negative=is_negative,
                    ),
                    end,
                )

    def _complements(
        self, clause: Clause, place: Place, can_take_object: bool
    ) -> Iterator[tuple[Clause, Place]]:
        yield clause, place
        if self.reading.pause(place.at) == STOP:
            return
        for after in (
            self.skip(place, "adverb") if clause.objects or clause.details or clause.is_negative else ()
        ):
            yield from self._complements(clause, after, can_take_object)
        for objects, after in self._objects(place, clause.is_negative) if can_take_object else ():
            is_called = objects[0].head.kind == "name" and self.reading.pause(place.at)
            if not is_called and not (
                clause.details and objects[0].head.kind in ("name", "hole", "stressed")
            ):
                yield from self._complements(replace(clause, objects=objects), after, False)
        found = list(self.links(place, takes_de=not (clause.objects or clause.is_negative)))
        if "be" in clause.acts and clause.subject and not clause.objects:
            found += self._adjectives_after(clause.subject[0], place)
        for details, after in found:
            yield from self._complements(
                replace(clause, details=clause.details + details), after, can_take_object
            )

    def links(self, place: Place, takes_de: bool = False) -> Iterator[tuple[tuple[Detail, ...], Place]]:
        """A complement of the verb: « avec trois dés », « en e5 », « à gauche »."""
        yield from self._directions(place)
        for word, after in self.take(place, "preposition"):
            start = self._check_contraction(word, after)
            found = list(self.phrases(start))
            if word.text in ("en", "de", "sans", "comme"):
                found += [
                    ((phrase,), end)
                    for phrase, end in self.phrase(start, is_inner=True)
                    if phrase.count is None and self.skip(start, "noun")
                ]
            for phrases, end in found:
                if word.text != "de" or takes_de or phrases[0].kinds & {"hole", "corner", "supply"}:
                    # A hole is « en e5 », but a noun with an article is never « en le coin ».
                    is_odd = word.text == "en" and self.skip(start, "determiner")
                    yield (Link(word.senses, phrases),), end.note(*[DOUBT] * bool(is_odd))

    # Sentences

    def clauses(self, place: Place, previous: Clause | None) -> Iterator[tuple[Clause, Place]]:
        """The next clause, with the words that join it to the one before and any call to a player."""
        for joins, details, addressed, start in self._openings(place):
            is_parted = bool(self.reading.pause(place.at) or addressed)
            for clause, after in self._clause(start, previous, joins, is_parted):
                mood = "because" if "because" in joins and not clause.mood else clause.mood
                clause = replace(clause, details=details + clause.details, addressed=addressed, mood=mood)
                for called, end in self._closings(after):
                    yield (replace(clause, addressed=called) if called else clause), end

    def _openings(
        self, place: Place
    ) -> Iterator[tuple[frozenset[str], tuple[Detail, ...], Word | None, Place]]:
        yield frozenset(), (), None, place
        steps: list[tuple[frozenset[str], tuple[Detail, ...], Word | None, Place]] = []
        for word, after in self.take(place, "conjunction"):
            if word.senses & {"and", "so", "because"}:
                steps.append((word.senses, (), None, after))
        idle = self.skip(place, "adverb") + self.skip(place, "exclamation")
        idle += [after for word, after in self.take(place, "stressed") if word.person < 3]
        steps += [(frozenset(), (), None, after) for after in idle]
        for word, after in self.take(place, "name"):
            is_addressing = any("hearer" in edge.word.senses for edge in self.reading.edges[after.at])
            if is_addressing or (self.reading.pause(place.at) and self.reading.pause(after.at)):
                steps.append((frozenset(), (), word, after))
        if self.reading.pause(place.at) or any(
            "and" in e.word.senses or "so" in e.word.senses for e in self.reading.edges[place.at - 1]
        ):
            steps += [(frozenset(), details, None, after) for details, after in self.links(place)]
        for joins, details, called, after in steps:
            for more_joins, more, later, end in self._openings(after):
                yield joins | more_joins, details + more, called or later, end

    def _closings(self, place: Place) -> Iterator[tuple[Word | None, Place]]:
        yield None, place
        for start in (place, *self.skip(place, "conjunction")):
            for after in self.skip(start, "exclamation"):
                yield from self._closings(after)
        for word, after in self.take(place, "name"):
            is_called = self.reading.pause(place.at) or self.reading.tokens[place.at - 1].text in (
                "grève",
                "désolé",
                "désolée",
            )
            if is_called and self.reading.pause(after.at) == STOP:
                yield from ((word, end) for _, end in self._closings(after))

    def _clause(
        self, place: Place, previous: Clause | None, joins: frozenset[str], is_parted: bool
    ) -> Iterator[tuple[Clause, Place]]:
        for subject, after in self._subjects(place):
            # With no punctuation, a noun is more likely the last verb's object than the next one's subject.
            if (
                is_parted
                or joins
                or subject[0].head.kind == "subject"
                or (previous and (previous.objects or previous.details))
            ):
                yield from self._predicate(after, subject, _FINITE)
        tense = previous.tense if previous else "present"
        for word, after in self.take(place, "conjunction"):
            found: list[tuple[Clause, Place]] = []
            if "so_that" in word.senses:
                found += (
                    each
                    for subject, start in self._subjects(after)
                    for each in self._predicate(start, subject, ("subjunctive",))
                )
            elif "by" in word.senses:
                yield from (
                    (replace(clause, tense=tense), end)
                    for clause, end in self._predicate(after, (), ("gerund",))
                )
            elif "in_order" in word.senses:
                found += self._predicate(after, (), ("infinitive",))
            elif "without" in word.senses:
                for verb, start in self.verbs(after, (), ("infinitive",)):
                    denial = Clause(verb, verb.senses, tense=tense, mood="without", is_negative=True)
                    yield from self._complete(denial, (), start, False, None)
            yield from ((replace(clause, tense=tense, mood="purpose"), end) for clause, end in found)
        if previous is None:
            return
        if previous.acts & {"persuade", "stop"} and not joins:  # « Convaincre les ouvriers de faire grève ».
            told = next(
                (d.phrases for d in previous.details if isinstance(d, Link) and "to" in d.roles),
                previous.objects,
            )
            for after in self.skip(place, "preposition", "of") + self.skip(place, "preposition", "to"):
                for clause, end in self._predicate(after, told or previous.subject, ("infinitive",)):
                    yield (
                        replace(
                            clause, tense=tense, is_negative=clause.is_negative != ("stop" in previous.acts)
                        ),
                        end,
                    )
        if joins or (is_parted and self.reading.pause(place.at) != STOP):  # « Je prends les dés et gagne… »
            form = previous.verb.tense
            subject = previous.subject
            ways = {_FINITE} if subject else set()
            for forms in ways | ({(form,)} if form in ("infinitive", "participle") else set()):
                for clause, end in self._predicate(place, subject, forms):
                    yield (
                        (clause if forms == _FINITE else replace(clause, tense=tense, mood=previous.mood)),
                        end,
                    )

    def answers(self, place: Place) -> Iterator[tuple[Clause, Place]]:
        """A phrase alone, which is enough after « Combien… ? »."""
        for phrase, after in self.phrase(place):
            yield Clause(phrase.head, frozenset({"answer"}), objects=(phrase,)), after

    def check_neighbours(self) -> Iterator[Remark]:
        """Mistakes that are sure whatever the rest says: a verb after « je », a noun after its article."""
        edges = self.reading.edges
        for at, (text, _) in enumerate(self.reading.tokens):
            kinds = {edge.word.kind for edge in edges[at + 1]}
            found: list[Place] = []
            if text in ("je", "j'", "tu", "il", "ils") and kinds and kinds <= {"verb", "reflexive", "noun"}:
                for word, after in self.take(Place(at), "subject"):
                    found += (end for _, end in self.verbs(after, (refer(word),), (*_FINITE, "subjunctive")))
            elif kinds == {"noun"} and not (
                at
                and any(
                    e.word.kind in ("subject", "clitic", "particle", "determiner", "number", "noun")
                    for e in edges[at - 1]
                )
            ):
                found += (end for _, end in self.nouns(Place(at)) if end.at == at + 2)
            slips = [[r for r in end.remarks if r.code not in ("accent", "doubt")] for end in found]
            if slips and all(slips):
                yield slips[0][0]


def _is_reflexive(clitic: Word, subject: tuple[Phrase, ...]) -> bool:
    return "self" in clitic.senses or (
        clitic.person < 3 and bool(subject) and subject[0].head.person == clitic.person
    )
