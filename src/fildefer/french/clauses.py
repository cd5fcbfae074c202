"""The grammar of verbs and sentences: from phrases to clauses, in every way that they can be read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from fildefer.french.lexicon import Word
from fildefer.french.phrases import (
    PEOPLE,
    Clause,
    Details,
    Link,
    Phrase,
    PhraseParser,
    Phrases,
    Place,
    Ways,
    check_agreement,
    link,
    refer,
)
from fildefer.french.reading import COMMA, DOUBT, STOP, Remark

_FINITE = ("present", "future", "conditional", "imperfect")
_IT = Word("ça", "subject", "ça", frozenset({"it"}), number="s")
_INFINITIVE = ("infinitive",)
_WITH_ETRE = ("aller", "venir", "arriver", "partir", "rester", "entrer")
# The order of the pronouns before a verb: « me le », « le lui », « y en ».
_CLITIC_RANKS = {"self": 0, "speaker": 0, "hearer": 0, "third": 1, "indirect": 2, "there": 3, "some": 4}
_PLACING = frozenset({"put", "plant", "tie", "add", "begin"})
_BARE_OBJECTS = {"make": "strike", "have": "need"}  # « Faire grève », « avoir besoin ».
# The preposition before the infinitive that a verb asks for.
_BIDDING = {"persuade": "de", "tell": "de", "stop": "de", "urge": "à"}


class _Verb(NamedTuple):
    """A clause under way, with the small words that cannot be placed until it is complete."""

    clause: Clause
    clitics: tuple[Word, ...] = ()
    has_ne: bool = False
    fronted: Phrase | None = None
    """The noun before « que », which is the object."""
    has_pas: bool = False


class _Opening(NamedTuple):
    """What comes before a clause's subject."""

    joins: frozenset[str] = frozenset()
    details: Details = ()
    addressed: Word | None = None


def _is_reflexive(clitic: Word, subject: Phrases) -> bool:
    is_same = bool(subject) and subject[0].head.person == clitic.person < 3
    return is_same or "self" in clitic.senses


def _rank(clitic: Word) -> int:
    return max(_CLITIC_RANKS[sense] for sense in clitic.senses)


def _is_none(phrase: Phrase) -> bool:
    """Whether it is « aucun » or « rien », which need « ne » and refuse « pas »."""
    return phrase.counter is not None and phrase.counter.kind != "number"


def _find_link(clause: Clause, role: str) -> Link | None:
    return next((each for each in clause.details if isinstance(each, Link) and role in each.roles), None)


class Parser(PhraseParser):
    # A verb and its helpers

    def _read_verbs(self, place: Place, subject: Phrases, forms: tuple[str, ...]) -> Ways[Word]:
        """A verb in one of these forms, or else in another, with its mistake."""
        person = min((phrase.head.person for phrase in subject), default=3)
        number = "p" if len(subject) > 1 else subject[0].number if subject else ""
        is_finite = forms[0] in (*_FINITE, "subjunctive")
        found = self.take(place, "verb")[::-1]
        fitting = {
            word.lemma: (word, after)
            for word, after in found
            if word.tense in forms and not (is_finite and (word.person, word.number) != (person, number))
        }
        yield from fitting.values()
        if not fitting and forms != ("gerund",):
            for word, after in {word.lemma: (word, after) for word, after in found}.values():
                slip = Remark("verb" if forms[0] in _FINITE else forms[0], word.lemma, word)
                yield word._replace(text="", tense=forms[0]), Place(after.at, place.remarks).note(slip)

    def _read_clitics(self, place: Place) -> Ways[tuple[Word, ...]]:
        yield (), place
        for word, after in self.take(place, "clitic"):
            for others, end in self._read_clitics(after):
                yield (word, *others), end.note(DOUBT, others and _rank(others[0]) <= _rank(word))

    def _read_predicates(
        self, place: Place, subject: Phrases, forms: tuple[str, ...], fronted: Phrase | None = None
    ) -> Ways[Clause]:
        """A verb with its negation, its helpers and all that follows it."""
        for ne, start in self.maybe(place, "particle", "ne"):
            for early, begun in self.maybe(start, "particle", "not") if ne else [(None, start)]:
                if early and forms != _INFINITIVE:  # « Ne pas jouer », but « ne joue pas ».
                    begun = begun.note(Remark("negation", early.text))
                for clitics, before in self._read_clitics(begun):
                    for word, after in self._read_verbs(before, subject, forms):
                        is_ce = subject and subject[0].head.text == "ce"
                        after = after.note(DOUBT, is_ce and word.lemma != "être")
                        clause = Clause(word, word.senses, subject, tense=word.tense, is_negative=bool(early))
                        for verb, middle in self._read_negation(
                            _Verb(clause, clitics, bool(ne), fronted), after
                        ):
                            for whole, end in self._read_helped(verb, middle):
                                yield from self._complete(whole, end)

    def _read_negation(self, verb: _Verb, place: Place) -> Ways[_Verb]:
        for start in self.skip_adverbs(place):
            yield verb, start
            for word, after in self.take(start, "particle", "not", "nothing"):
                if "nothing" in word.senses:
                    nothing = Phrase(word, frozenset(), count=0, counter=word)
                    yield verb._replace(clause=replace(verb.clause, objects=(nothing,))), after
                elif verb.has_ne or word.text != "plus":
                    denied = verb._replace(
                        clause=replace(verb.clause, is_negative=True), has_pas=word.text == "pas"
                    )
                    yield from ((denied, end) for end in self.skip_adverbs(after))

    def _read_helped(self, verb: _Verb, place: Place) -> Ways[_Verb]:
        """The verb itself, or the one that it helps: « ai pris », « vais prendre », « décide de prendre »."""
        yield verb, place
        if self.reading.pause(place.at):
            return
        clause, acts = verb.clause, verb.clause.acts
        found: list[tuple[_Verb, Place]] = []
        if clause.verb.lemma in ("avoir", "être"):
            found += (self._compound(verb, *each) for each in self._read_verbs(place, (), ("participle",)))
        starts = [place] if acts & {"go", "wish", "can", "make"} else []
        if acts & {"come", "decide", "manage"}:
            starts += self.skip(place, "preposition", "to" if "manage" in acts else "of")
        tense = "future" if "go" in acts else "recent" if "come" in acts else clause.tense
        mood = "caused" if "make" in acts else min(acts & {"can", "wish"}, default=clause.mood)
        for clitics, middle in (each for start in starts for each in self._read_clitics(start)):
            for word, after in self._read_verbs(middle, (), _INFINITIVE):
                is_polite = tense == "conditional" and mood == "wish"
                helped = replace(clause, verb=word, acts=word.senses, mood=mood)
                subject = () if "require" in acts else clause.subject  # The « il » of « il faut » is nobody.
                helped = replace(helped, subject=subject, tense="present" if is_polite else tense)
                after = after.note(DOUBT, verb.clitics and mood != "caused")
                found.append((verb._replace(clause=helped, clitics=verb.clitics + clitics), after))
        for helped_verb, after in found:
            for end in self.skip_adverbs(after):
                yield from self._read_helped(helped_verb, end)

    def _compound(self, verb: _Verb, participle: Word, place: Place) -> tuple[_Verb, Place]:
        """The passé composé or the passive, with any mistake in its auxiliary or its agreement."""
        clause, subject = verb.clause, verb.clause.subject
        has_etre = clause.verb.lemma == "être"
        wants_etre = participle.lemma in _WITH_ETRE or any(_is_reflexive(w, subject) for w in verb.clitics)
        compound = replace(clause, verb=participle, acts=participle.senses)
        if has_etre and not wants_etre and subject and not subject[0].kinds & {"player", "team", "rival"}:
            compound = replace(compound, mood="passive")
        else:
            compound = replace(compound, tense="past" if clause.tense == "present" else clause.tense)
            slip = (
                DOUBT if participle.lemma == "passer" else Remark("auxiliary", participle.lemma, participle)
            )
            place = place.note(slip, has_etre != wants_etre)
        before = [refer(w) for w in verb.clitics if w.senses & PEOPLE and "indirect" not in w.senses]
        agreeing = subject if has_etre else [verb.fronted] if verb.fronted else before
        gender, number = (agreeing[0].gender, agreeing[0].number) if agreeing else ("m", "s")
        forms = self.reading.lexicon.forms["verb", participle.lemma]
        alike = (word for word in forms if (word.text, word.tense) == (participle.text, "participle"))
        slips = [check_agreement(word, participle, gender, number) for word in alike]
        return verb._replace(clause=compound), place.note(slips[0] if slips and all(slips) else None)

    # What follows a verb

    def _complete(self, verb: _Verb, place: Place) -> Ways[Clause]:
        """A verb with its complements, its pronouns put in their places, and its negation checked."""
        takes_object = not (verb.fronted or verb.clause.objects)
        for only, start in self.maybe(place, "particle", "que") if verb.has_ne else [(None, place)]:
            for clause, end in self._read_complements(verb.clause, start, takes_object):
                clause, end = self._place_clitics(verb._replace(clause=clause), end)
                has_none = any(map(_is_none, clause.subject + clause.objects))
                if has_none and clause.is_negative:  # « Sans aucune fiche » and « plus rien » deny only once.
                    clause, end = replace(clause, is_negative=False), end.note(Remark("pas"), verb.has_pas)
                # « Je gagne pas » is said, if not written.
                end = end.note(DOUBT, verb.has_ne != (clause.is_negative + has_none + bool(only)))
                if clause.is_negative and any(
                    each.count == 0 and not each.counter for each in clause.objects
                ):
                    clause = replace(clause, is_negative=False)  # « Pas de rivet » is zero rivets.
                if clause.mood == "passive":
                    clause = replace(clause, subject=(), objects=clause.subject)
                elif clause.mood == "caused" and (agent := _find_link(clause, "to")):  # « …un tour à Léo ».
                    others = tuple(detail for detail in clause.details if detail is not agent)
                    clause = replace(clause, subject=agent.phrases, details=others)
                elif clause.mood == "caused":  # « Je fais passer le fil ».
                    clause = replace(clause, subject=clause.objects or clause.subject, objects=())
                yield clause, end

    def _place_clitics(self, verb: _Verb, place: Place) -> tuple[Clause, Place]:
        clause = verb.clause
        for word in sorted(verb.clitics, key=lambda word: -word.person):
            if _is_reflexive(word, clause.subject):
                meanings = self.reading.lexicon.forms.get(("reflexive", clause.verb.lemma), [])
                clause = replace(clause, acts=frozenset().union(*(each.senses for each in meanings)))
            elif "there" in word.senses:
                place = place.note(DOUBT, not clause.acts & {"have", *_PLACING})
                clause = replace(clause, acts=frozenset({"exist"}) if "have" in clause.acts else clause.acts)
            elif "some" in word.senses:  # « J’en ai deux ».
                is_named = any(
                    each.head.kind == "noun" and "figure" not in each.kinds and each.head.lemma
                    for each in clause.objects
                )
                place = place.note(DOUBT, is_named or not clause.objects)
                kinds = self.recall_noun(place, word).senses
                counted = (replace(p, kinds=kinds) if "number" in p.kinds else p for p in clause.objects)
                clause = replace(clause, objects=tuple(counted))
            elif "indirect" in word.senses or (word.person < 3 and (clause.objects or verb.fronted)):
                clause = replace(clause, details=(*clause.details, link("to", refer(word))))
            else:
                place = place.note(DOUBT, clause.objects)
                clause = replace(clause, objects=(refer(word),))
        return clause, place

    def _read_complements(self, clause: Clause, place: Place, takes_object: bool) -> Ways[Clause]:
        yield clause, place
        pause = self.reading.pause(place.at)
        if pause == STOP:
            return
        for after in self.skip(place, "adverb") if clause.objects or clause.details else ():
            yield from self._read_complements(clause, after, takes_object)
        for objects, after in (
            self._read_objects(place, clause) if takes_object and not _find_link(clause, "of") else ()
        ):
            if objects[0].head.kind not in ("name", "hole", "stressed") or not (pause or clause.details):
                yield from self._read_complements(replace(clause, objects=objects), after, False)
        found = list(self._read_links(place, takes_de=not (clause.objects or clause.is_negative)))
        if "be" in clause.acts and clause.subject and not clause.objects:
            found += self.read_adjectives_after(clause.subject[0], place)
        for details, after in found:
            yield from self._read_complements(
                replace(clause, details=clause.details + details), after, takes_object
            )

    def _read_objects(self, place: Place, clause: Clause) -> Ways[Phrases]:
        is_negative = clause.is_negative
        yield from self.read_phrases(
            place.note(DOUBT, is_negative and self.skip(place, "determiner", "some"))
        )
        yield from (((phrase,), after) for phrase, after in self.read_comparisons(place))
        for after in self.skip(place, "preposition", "of") if is_negative else ():
            for phrase, end in self.read_phrase(after, is_inner=True):
                if phrase.count is None and not self.skip(after, "determiner"):
                    yield (replace(phrase, count=0),), end
        for word, after in self.take(place, "particle", "nothing"):
            yield (Phrase(word, frozenset(), count=0, counter=word),), after
        for noun, after in self.take(place, "noun"):
            bare = Phrase(noun, noun.senses, noun.gender, noun.number)
            is_idiom = any(_BARE_OBJECTS.get(act) in noun.senses for act in clause.acts)
            slip = after.note(Remark("article", noun.text, noun), not is_idiom)
            slip = slip.note(Remark("plural", noun.text, noun), is_idiom and noun.number == "p")
            yield from (((phrase,), end) for phrase, end in self.extend(bare, slip))

    def _read_links(self, place: Place, takes_de: bool = False) -> Ways[Details]:
        """A complement of the verb: « avec trois dés », « en e5 », « à gauche »."""
        yield from self.read_directions(place)
        for word, after in self.take(place, "preposition"):
            start = self.check_contraction(word, after)
            start = next(
                (end for w, end in self.take(start, "adverb") if w.text in ("seulement", "juste")), start
            )
            found = list(self.read_phrases(start))
            if word.text in ("en", "de", "sans", "comme") and self.skip(start, "noun"):
                found += (((phrase,), end) for phrase, end in self.read_phrase(start, is_inner=True))
            for phrases, middle in list(found):  # « Grâce au cinq et au six ».
                for joined in self.skip(middle, "conjunction", "and"):
                    for again, last in self.take(joined, "preposition"):
                        if word.text.split()[-1] == again.text:
                            others = self.read_phrases(self.check_contraction(again, last))
                            found += ((phrases + more, end) for more, end in others)
            for phrases, end in found:
                if word.text != "de" or takes_de or phrases[0].kinds & {"hole", "corner", "supply"}:
                    yield (Link(word.senses, phrases),), end

    # Sentences

    def _read_subjects(self, place: Place) -> Ways[Phrases]:
        for word, after in self.take(place, "subject"):
            yield (refer(word),), after
        for phrases, after in self.read_phrases(place):
            if len(phrases) == 1 and phrases[0].head.text in ("moi", "toi") and self.skip(after, "verb"):
                yield phrases, after.note(Remark("subject", phrases[0].head.text))
            elif len(phrases) > 1 or phrases[0].head.kind != "stressed":
                yield phrases, after
                if phrases[-1].kinds == {"number"} or self.reading.pause(after.at) == COMMA:
                    # « Deux plus trois, ça fait cinq », « mon coin, c’est g1 ».
                    is_sum = len(phrases) > 1 and phrases[-1].kinds == {"number"}  # It may be singular.
                    for word, end in self.take(after, "subject", "it") + [(_IT, after)] * is_sum:
                        yield (replace(refer(word), details=(link("of", *phrases),)),), end
        for start in self.skip(place, "particle", "it_is"):  # « C’est Léo qui… »
            for phrase, after in self.read_phrase(start):
                yield from (((phrase,), end) for end in self.skip(after, "particle", "qui"))

    def read_relatives(self, phrase: Phrase, place: Place) -> Ways[Clause]:
        if self.skip(place, "verb"):
            yield from self._read_predicates(place, (), ("gerund",))
        for after in self.skip(place, "particle", "qui"):
            for clause, end in self._read_predicates(after, (phrase,), _FINITE):
                yield replace(clause, subject=()), end
        for after in self.skip(place, "particle", "que"):
            for subject, start in self._read_subjects(after):
                for clause, end in self._read_predicates(start, subject, _FINITE, phrase):
                    yield replace(clause, objects=(phrase,)), end

    def read_clauses(self, place: Place, earlier: Sequence[Clause]) -> Ways[Clause]:
        """The next clause, with the words that join it to those before and any call to a player."""
        pause = self.reading.pause(place.at)
        for (joins, details, addressed), start in self._read_openings(place):
            # With no punctuation, a noun is the last verb's object before it is the next one's subject.
            is_apart = pause or joins or addressed or earlier[-1].objects
            found = list(self._read_subordinates(start, earlier[-1].tense if earlier else "present"))
            for subject, after in self._read_subjects(start):
                if is_apart or subject[0].head.kind == "subject":
                    found += self._read_predicates(after, subject, _FINITE)
            found += self._read_fronted(start)
            if earlier and (joins or pause != STOP):
                found += self._read_sequels(start, earlier, is_joined=bool(joins or pause))
            for clause, after in found:
                mood = clause.mood or "because" * ("because" in joins)
                clause = replace(clause, details=details + clause.details, mood=mood)
                for called, end in self._read_closings(after):
                    yield replace(clause, addressed=called or addressed), end

    def _read_fronted(self, place: Place) -> Ways[Clause]:
        """An object put first: « c’est ce coin que je choisis », « la fiche, je la mets en d4 »."""
        for start in self.skip(place, "particle", "it_is"):
            for phrase, after in self.read_phrase(start):
                found = self.read_relatives(phrase, after) if self.skip(after, "particle", "que") else ()
                yield from found
        for phrase, after in self.read_phrase(place) if self.skip(place, "determiner") else ():
            for word, start in self.take(after, "subject", "speaker"):
                for clause, end in self._read_predicates(start, (refer(word),), _FINITE):
                    if [each.head.kind for each in clause.objects] == ["clitic"]:
                        slip = check_agreement(
                            clause.objects[0].head, phrase.head, phrase.gender, phrase.number
                        )
                        yield replace(clause, objects=(phrase,)), end.note(slip)

    def _read_openings(self, place: Place, so_far: _Opening = _Opening()) -> Ways[_Opening]:  # noqa: B008
        yield so_far, place
        pause = self.reading.pause(place.at)
        idle = self.skip(place, "adverb") + self.skip(place, "exclamation")
        steps = [(so_far, after) for after in idle + self.skip(place, "stressed", "speaker", "hearer")]
        for word, after in self.take(place, "conjunction", "and", "so", "because", "lead"):
            if word.text != "et" or so_far == _Opening():
                steps.append((so_far._replace(joins=so_far.joins | word.senses), after))
        for word, after in self.take(place, "name"):
            is_addressing = self.skip(after, "subject", "hearer") or self.skip(after, "determiner", "hearer")
            is_greeted = "exclamation" in self.reading.edges[place.at - 1]
            if is_addressing or ((pause or is_greeted) and self.reading.pause(after.at)):
                steps.append((so_far._replace(addressed=word), after))
        for details, after in self._read_links(place) if pause or so_far.joins else ():
            steps.append((so_far._replace(details=so_far.details + details), after))
        for opening, after in steps:
            yield from self._read_openings(after, opening)

    def _read_closings(self, place: Place) -> Ways[Word | None]:
        yield None, place
        for start in (place, *self.skip(place, "conjunction", "and", "so", "because")):
            for word, after in self.take(start, "exclamation"):
                if self.reading.pause(place.at) or word.text not in ("à moi", "à toi"):
                    yield from self._read_closings(after)
        for word, after in self.take(place, "name"):
            is_called = self.reading.pause(place.at) or self.reading.find_typed(place.at - 1) == "grève"
            if is_called and self.reading.pause(after.at) == STOP:
                yield from ((word, end) for _, end in self._read_closings(after))

    def _read_subordinates(self, place: Place, tense: str) -> Ways[Clause]:
        """« Pour construire », « pour qu’il perde », « en payant », « sans acheter »."""
        for after in self.skip(place, "conjunction", "so_that"):
            for subject, start in self._read_subjects(after):
                for clause, end in self._read_predicates(start, subject, ("subjunctive",)):
                    yield replace(clause, tense=tense, mood="purpose"), end
        for word, after in self.take(place, "conjunction", "in_order", "by", "before", "after"):
            forms = ("gerund",) if "by" in word.senses else _INFINITIVE
            for clause, end in self._read_predicates(after, (), forms):
                end = end.note(DOUBT, "after" in word.senses and clause.verb.tense != "participle")
                yield replace(clause, tense=tense, mood="purpose" * ("in_order" in word.senses)), end
        for after in self.skip(place, "conjunction", "without"):
            for word, start in self._read_verbs(after, (), _INFINITIVE):
                denial = Clause(word, word.senses, tense=tense, is_negative=True)
                yield from self._complete(_Verb(denial, has_ne=True), start)

    def _read_sequels(self, place: Place, earlier: Sequence[Clause], is_joined: bool) -> Ways[Clause]:
        """A clause that borrows its subject, its helper or even its verb from an earlier one."""
        last = earlier[-1]
        wanted = {_BIDDING.get(act) for act in last.acts}
        if not is_joined:  # « Convaincre les ouvriers de faire grève ».
            told = _find_link(last, "to")
            subject = told.phrases if told else last.objects or last.subject
            for after in (end for word, end in self.take(place, "preposition") if word.text in wanted):
                for clause, end in self._read_predicates(after, subject, _INFINITIVE):
                    is_negative = clause.is_negative != bool(last.acts & {"stop", "prevent"})
                    yield replace(clause, tense=last.tense, is_negative=is_negative), end
        for after in self.skip(place, "preposition", "of") if "cost" in last.acts else ():
            yield from self._read_predicates(
                after, (), _INFINITIVE
            )  # « Ça coûte deux rivets de construire ».
        if not is_joined:
            return
        main = next((clause for clause in reversed(earlier) if clause.subject), None)
        if main:  # « Je prends les dés et gagne quatre rivets ».
            yield from self._read_predicates(place, main.subject, _FINITE)
        if last.verb.tense in ("infinitive", "participle"):
            for clause, end in self._read_predicates(place, last.subject, (last.verb.tense,)):
                is_agreed = clause.verb.gender == "f" or clause.verb.text.endswith("és")
                yield replace(clause, tense=last.tense, mood=last.mood), end.note(DOUBT, is_agreed)
        if main and not main.is_negative and (last.mood == "purpose" or _find_link(last, "price")):
            # « Je paie quatre rivets pour un dé, et deux rivets pour la barre ».
            for clause, end in self._read_complements(replace(main, objects=(), details=()), place, True):
                if clause.objects and (clause.details or self.skip(end, "conjunction", "in_order")):
                    yield clause, end

    def read_answers(self, place: Place) -> Ways[Clause]:
        """A phrase alone, which is enough after « Combien… ? »."""
        for phrase, after in self.read_phrase(place):
            yield Clause(phrase.head, frozenset({"answer"}), objects=(phrase,)), after

    def check_neighbours(self) -> Iterator[Remark]:
        """Mistakes that are sure whatever the rest says: a verb after « je », a noun after its article."""
        edges = self.reading.edges
        for at in range(len(edges) - 1):
            place, following = Place(at), set(edges[at + 1])
            is_plain = not at or not set(edges[at - 1]) & {
                "subject",
                "clitic",
                "particle",
                "determiner",
                "noun",
            }
            found: list[Place] = []
            if self.reading.find_typed(at) in ("je", "j'", "tu", "il", "ils") and "clitic" not in following:
                for word, after in self.take(place, "subject"):
                    found += (
                        end for _, end in self._read_verbs(after, (refer(word),), (*_FINITE, "subjunctive"))
                    )
            elif (
                following == {"noun"}
                and (is_plain or "determiner" not in edges[at])
                and "number" not in edges[at - 1]
            ):
                found += (end for _, end in self.read_nouns(place) if end.at == at + 2)
            slips = [[remark for remark in end.remarks if remark.is_mistake] for end in found]
            if slips and all(slips):
                yield slips[0][0]
