"""Checks what a clause says against the facts. What cannot be told either way is unknown, never false."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fildefer.french.facts import IT, Fact, Things, make_player, name_player
from fildefer.french.lexicon import Word
from fildefer.french.naming import TRUE, UNKNOWN, UNRELATED, Finding, Namer, Truth, all_of, best_of, refute
from fildefer.french.phrases import Clause, Detail, Link, Phrase, Trait
from fildefer.french.reading import Remark

_DESCRIBING = frozenset({"be", "show", "worth", "measure", "have", "make"})
_IMPERSONAL = frozenset({"remain", "lack", "require", "exist"})
_LOOSE_MOODS = ("purpose", "because", "wish", "can")
_EARNINGS = {"build": "bar", "link": "peg", "score": "point", "gain": "point"}
_SIGNS = {"more": 1, "most": 1, "equal": 0, "fewer": -1, "fewest": -1}


class Judge(Namer):
    def check(self, clause: Clause, has_news: bool) -> Finding:
        """Whether a clause is true. `has_news` is whether an earlier one has already told the move."""
        topic = self.world.topic
        if aside := self._check_aside(clause, has_news):
            return aside
        clause = self._paraphrase(clause)
        finding = self.check_clause(clause, None)
        is_timely = clause.tense in (("past", "recent") if topic == "past" else ("present",))
        # A reason, a plan or a memory may be about another move than this one.
        is_later = has_news and (self.world.goes_on or not is_timely)
        is_loose = is_later or clause.mood in _LOOSE_MOODS or clause.verb.lemma == "vouloir"
        if finding.truth == Truth.FALSE and is_loose and not finding.is_news:
            return UNKNOWN
        if finding.truth != Truth.TRUE or not finding.is_news or is_timely or topic in ("move", "numbers"):
            return finding
        if topic != "past":
            return UNKNOWN
        is_of_actor = self._check_subject(clause, None, name_player(self.world.actor)).truth == Truth.TRUE
        slip = Finding(Truth.FALSE, Remark("tense", clause.verb.lemma, clause.verb))
        return slip if is_of_actor and not has_news else finding._replace(is_news=False)

    def _paraphrase(self, clause: Clause) -> Clause:
        """« Pour avoir » is to gain; and, of what a player holds, « a construit » is to have."""
        if clause.mood == "purpose" and "have" in clause.acts:
            return replace(clause, acts=clause.acts | {"gain"})
        earned = {_EARNINGS.get(act) for act in clause.acts} & self.world.asked
        is_held = earned and clause.tense == "past"
        return replace(clause, acts=frozenset({"have"}), tense="present") if is_held else clause

    def _check_aside(self, clause: Clause, has_news: bool) -> Finding | None:
        """What tells no move: a plan, an excuse, a sum. None for a plain statement."""
        is_own = self._check_subject(clause, None, name_player(self.world.actor)).truth == Truth.TRUE
        now = tuple(each for each in clause.details if not (isinstance(each, Trait) and each.name == "later"))
        if now != clause.details:
            found = self.check(replace(clause, details=now, mood=""), False)
            if not is_own:  # « Tu ne joues pas au prochain tour ».
                is_lost_turn = clause.acts & {"work", "play", "pass", "skip", "make", "be"}
                return found if found.truth == Truth.TRUE and is_lost_turn else UNKNOWN
            is_plan = clause.mood in _LOOSE_MOODS or clause.tense == "future" or "keep" in clause.acts
            makes_sense = found.truth == Truth.TRUE or (found.remark and found.remark.is_falsehood)
            return TRUE if is_plan and makes_sense else UNKNOWN
        is_idle = "make" in clause.acts and any(each.head.kind == "particle" for each in clause.objects)
        if is_idle and not is_own:  # « Ils ne font rien ».
            return UNKNOWN
        is_barred = clause.mood == "can" and clause.is_negative
        if (is_barred and not is_own) or (clause.tense == "imperfect" and "have" in clause.acts):
            return TRUE if self.check_clause(clause, None).truth == Truth.TRUE else UNKNOWN
        if is_barred:
            is_unable = clause.acts & self.world.unable and not clause.details
            return TRUE if is_unable and all(each.kinds <= {"bar"} for each in clause.objects) else UNKNOWN
        if clause.tense == "imperfect" or (clause.tense == "conditional" and "wish" not in clause.acts):
            return UNKNOWN
        if "have" in clause.acts and is_own and len(clause.objects) == 1:
            degree = clause.objects[0].degree
            if degree and "enough" in degree.senses:  # Only the player knows what would be enough.
                return TRUE if clause.objects[0].kinds & {"rivet", "die", "string"} else UNKNOWN
        match clause.subject:
            case (Phrase(head=Word(lemma="choix"), details=(Link(phrases=who),)),) if "be" in clause.acts:
                return self.check(replace(clause, subject=who, acts=frozenset({"take"})), has_news)
            case (Phrase(details=(Link(phrases=named),)) as it,) if "it" in it.kinds:
                return self.check(replace(clause, subject=named), has_news)
            case (_, _, *_) if all(each.kinds <= {"number", "point"} for each in clause.subject):
                return self._check_sum(clause)
        return None

    def _check_sum(self, clause: Clause) -> Finding:
        """« Deux plus trois font cinq (points) »."""
        if len(clause.objects) != 1 or clause.is_negative or not clause.acts & {"make", "equal", "give"}:
            return UNKNOWN
        result, total = clause.objects[0], sum(each.count or 0 for each in clause.subject)
        if result.count != total or not result.counter:
            return refute(result.counter, total) if result.counter else UNKNOWN
        if result.kinds == {"number"}:
            return TRUE
        return self._check_objects(replace(clause, acts=frozenset({"make"})), (IT,))

    def check_clause(self, clause: Clause, subject: Things | None) -> Finding:
        if any(phrase.degree for phrase in clause.objects) and "have" in clause.acts:
            finding = self._compare(clause) if subject is None else UNKNOWN
        elif any(phrase.degree for phrase in clause.objects):
            finding = UNRELATED
        else:
            finding = best_of(
                [self._check_objects(clause, subject), self._check_description(clause, subject)]
            )
        if not clause.is_negative or finding.truth in (Truth.UNKNOWN, Truth.UNRELATED):
            return finding
        if "have" in clause.acts and any("die" in phrase.kinds for phrase in clause.objects):
            return TRUE if finding.truth == Truth.FALSE else UNKNOWN  # The dice on the table are nobody's.
        if finding.truth == Truth.TRUE:
            return Finding(Truth.FALSE, Remark("denial", clause.verb.lemma), is_news=finding.is_news)
        if finding.remark and not finding.remark.is_falsehood:
            return finding
        is_plain = not clause.objects and not clause.details and self.world.topic == "move"
        return Finding(Truth.TRUE, is_news=finding.is_news and (is_plain or self.world.topic == "compare"))

    # What happens

    def _list_facts(self, clause: Clause) -> Iterator[Fact]:
        said = (
            each.roles if isinstance(each, Link) else {getattr(each, "name", "")} for each in clause.details
        )
        nearby = self.nearby.union([""], *said)
        for fact in self.world.facts:
            if not clause.acts.isdisjoint(fact.acts.split()) and fact.beside in nearby:
                yield fact
        for seat, things in (each for holdings in self.world.holdings for each in enumerate(holdings)):
            if "have" in clause.acts:
                yield Fact("have", name_player(seat), [things], is_news=False)
            elif "remain" in clause.acts:
                yield Fact("remain", [(IT,)], [things], {"to": name_player(seat)}, is_news=False)

    def _check_objects(self, clause: Clause, subject: Things | None) -> Finding:
        facts, findings = list(self._list_facts(clause)), []
        for phrase in clause.objects or (None,):
            found = [self._check_fact(clause, subject, phrase, fact) for fact in facts]
            # « Rien » must hold of the move itself, not only of something else that did not happen.
            news = [each for each in found if each.is_news and each.truth and phrase and not phrase.kinds]
            findings.append(best_of(news or found))
        whole = all_of(findings)
        if whole.truth != Truth.TRUE:
            return whole if any(finding.truth for finding in findings) else UNRELATED
        own = [each for each in whole.mentions if each.phrase in clause.objects]
        counted = [each for each in own if each.phrase.count and not each.phrase.is_aside]
        for among in {each.among for each in counted}:
            if sum(each.amount for each in counted if each.among == among) > sum(t.count for t in among):
                return UNKNOWN
        return whole._replace(is_news=any(finding.is_news for finding in findings))

    def _check_fact(
        self, clause: Clause, subject: Things | None, phrase: Phrase | None, fact: Fact
    ) -> Finding:
        who = self._check_subject(clause, subject, fact.who)
        if not who.truth:
            return UNRELATED
        rest = best_of(self._check_way(clause, phrase, fact, way) for way in fact.what or [()])
        if who.truth == Truth.FALSE:  # Of someone else, we know only that they did not make this very move.
            is_now = clause.tense != "past" and self.world.topic != "past"
            return who._replace(is_news=is_now) if rest.truth == Truth.TRUE and fact.is_news else UNRELATED
        if who.truth == Truth.UNKNOWN and rest.truth:  # « Chaque dé me donne un rivet ».
            return UNKNOWN
        return all_of([who, rest])._replace(is_news=fact.is_news) if rest.truth else UNRELATED

    def _check_way(self, clause: Clause, phrase: Phrase | None, fact: Fact, way: Things) -> Finding:
        """A verb's object and complements, against one way to tell a fact."""
        is_void = bool(way) and not any(thing.count for thing in way)
        if phrase:
            what = self.select(phrase, way, len(clause.objects) == 1)
        elif is_void and (fact.is_news or "build" in clause.acts):
            what = refute(clause.verb)
        else:
            what = UNRELATED if way else TRUE
        if what.truth == Truth.FALSE and is_void:
            return what if fact.is_news else refute(clause.verb)
        if what.truth not in (Truth.TRUE, Truth.FALSE):
            return what
        things = what.mentions[-1].things if what.mentions else way
        roles = [self._check_role(detail, fact, things) for detail in clause.details]
        if what.truth == Truth.FALSE:  # What we do not follow may change the count: « deux dés sur trois ».
            return UNRELATED if UNKNOWN in roles else what
        if len(things) < len(way) and any(each.remark and each.remark.code == "number" for each in roles):
            return UNKNOWN  # A part has its own share: « le trois pour trois rivets ».
        if not fact.is_news and what.mentions:
            what = what._replace(mentions=(what.mentions[-1]._replace(among=things),))
        return all_of([what, *roles])

    def _check_subject(self, clause: Clause, subject: Things | None, ways: Sequence[Things]) -> Finding:
        if subject is not None:
            is_so = any(set(subject) <= set(way) for way in ways)
        elif not clause.subject:
            is_so = "answer" in clause.acts or (make_player(self.world.actor),) in ways
        elif clause.acts & _IMPERSONAL and clause.subject[0].head.text == "il":
            is_so = (IT,) in ways
        else:
            return best_of(self.select_all(clause.subject, way) for way in ways)
        return TRUE if is_so else UNRELATED

    def _check_role(self, detail: Detail, fact: Fact, things: Things) -> Finding:
        """A complement, against the fact or else against the verb's object."""
        if isinstance(detail, Link):
            ways = [way for role in detail.roles for way in fact.roles.get(role, ())]
            if "at" in detail.roles:
                ways += [(place,) for way in fact.roles.get("at", ()) for place in way[0].list_places()]
            is_alone = len(detail.phrases) == 1
            found = [best_of(self.select(phrase, way, is_alone) for way in ways) for phrase in detail.phrases]
            if any(finding.truth for finding in found):
                return all_of(found)
        elif isinstance(detail, Trait) and (places := fact.roles.get("way") or fact.roles.get("at")):
            found = [self.test(detail, way[0]) for way in places]
            if UNKNOWN not in found:
                return best_of(found)
        return all_of([self.test(detail, thing) for thing in things]) if things else UNKNOWN

    # What things are like

    def _check_description(self, clause: Clause, subject: Things | None) -> Finding:
        """« Elle vaut un point », « qui indiquent quatre », « c’est une barre », « il y a trois dés »."""
        world = self.world
        is_presenting = "be" in clause.acts and clause.subject and "it" in clause.subject[0].kinds
        if ("exist" in clause.acts or is_presenting) and clause.objects:
            shown = [*world.things, *world.scenery]
            found = all_of([best_of(self.select(phrase, way) for way in shown) for phrase in clause.objects])
            if found.truth == Truth.TRUE and not clause.details:
                return found._replace(
                    mentions=tuple(each._replace(among=each.things) for each in found.mentions)
                )
            return UNKNOWN if world.things else UNRELATED
        role = "value" if clause.acts & {"show", "worth"} else "size" if "measure" in clause.acts else "of"
        details = clause.details + (Link(frozenset({role, "total"}), clause.objects),) * bool(clause.objects)
        if not clause.acts & _DESCRIBING or not (clause.objects or (details and "be" in clause.acts)):
            return UNRELATED
        if "be" in clause.acts and any("square" in phrase.kinds for phrase in clause.objects):
            return UNKNOWN  # « La barre est quatre cases ».
        if subject is not None:
            return all_of([self.test_together(detail, subject) for detail in details])
        for ways in (world.things, world.scenery) if clause.subject else ():
            findings = []
            for who in (self.select_all(clause.subject, way) for way in ways):
                if things := tuple(thing for mention in who.mentions for thing in mention.things):
                    # « La première a trois cases » may mean either of two bars.
                    is_one = [each.amount for each in who.mentions] == [1]
                    groups = [(thing,) for thing in things] if is_one else [things]
                    rest = best_of(
                        all_of([self.test_together(each, some) for each in details]) for some in groups
                    )
                    findings += [all_of([who, rest])] * (Truth.TRUE in (who.truth, rest.truth))
            if findings:
                return best_of(findings)._replace(is_news=ways is world.things and world.topic == "move")
        return UNRELATED

    # Who has more

    def _compare(self, clause: Clause) -> Finding:
        world, phrase = self.world, clause.objects[0]
        sense = min(phrase.degree.senses, default="") if phrase.degree else ""
        sides = [self.find_seats(each.head) for each in (*clause.subject, phrase.than) if each]
        if len(sides) == 1 and world.topic == "compare":  # The question says with whom.
            sides.append((world.others | {world.speaker}) - sides[0])
        elif len(sides) == 1 and sense in ("most", "fewest"):
            sides.append(frozenset(range(len(world.holdings[0]))) - sides[0])
        if len(sides) != 2 or len(sides[0]) != 1 or not sides[1] or clause.details or not clause.subject:
            return UNKNOWN
        is_both = len(clause.subject) > 1 or "we" in clause.subject[0].head.senses
        if sense not in _SIGNS or (is_both and sense != "equal"):
            return UNKNOWN
        is_asked = world.topic == "compare" and phrase.kinds & world.asked and not phrase.details
        finding = best_of(
            self._weigh(phrase, sense, sides[0], sides[1], holdings) for holdings in world.holdings
        )
        return finding._replace(
            is_news=bool(is_asked) and sides[0] | sides[1] == world.others | {world.speaker}
        )

    def _weigh(
        self,
        phrase: Phrase,
        sense: str,
        own: frozenset[int],
        rivals: frozenset[int],
        holdings: Sequence[Things],
    ) -> Finding:
        counts = []
        for seat in (*own, *rivals):
            among = [thing for thing in holdings[seat] if thing.senses & phrase.kinds]
            truths = [
                all_of([self.test(detail, thing) for detail in phrase.details]).truth for thing in among
            ]
            if not among or Truth.UNKNOWN in truths:
                return UNKNOWN
            counts.append(sum(t.count for t, truth in zip(among, truths, strict=True) if truth == Truth.TRUE))
        leads = [counts[0] - count for count in counts[1:]]
        signs = {(lead > 0) - (lead < 0) for lead in leads}
        if signs != {_SIGNS[sense]}:
            is_tied = sense in ("most", "fewest") and signs <= {0, _SIGNS[sense]}
            is_vague = len(leads) > 1 and sense not in ("most", "fewest")
            return UNKNOWN if is_tied or is_vague else refute(phrase.degree or phrase.head)
        if phrase.counter and phrase.count != abs(leads[0]):
            return refute(phrase.counter, abs(leads[0]))
        return TRUE
