"""Marks an answer: right only if every word is accounted for, and wrong only for a mistake with a name."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fildefer import text
from fildefer.french import Verdict, glossary
from fildefer.french.claims import Judge
from fildefer.french.clauses import Parser
from fildefer.french.facts import World
from fildefer.french.lexicon import Lexicon, fold, key_of
from fildefer.french.naming import Mention, Truth, is_whole
from fildefer.french.phrases import Clause, Place, TooManyReadings
from fildefer.french.reading import DOUBT, Reading, Remark, Token, tokenise

MAX_ANSWER = 300
_BEAM = 4
_MOST_RESPELLINGS = 12
_LONGEST_QUOTATION = 30


@dataclass(frozen=True)
class Marked:
    """What we make of an answer."""

    verdict: Verdict
    code: str = ""
    """Ends the catalogue key `french.reason.…`. A right answer has one only for its missing accents."""
    quoted: str = ""
    missed: tuple[str, ...] = ()
    """The glossary's key for the one word at fault, if it is taught."""

    @property
    def reason(self) -> str:
        """Why it is wrong, in English. Empty otherwise."""
        return self.explain("en") if self.verdict == "wrong" else ""

    def explain(self, lang: str) -> str:
        """What the pupil is told: the mistake, or the accents left out of a right answer."""
        return text.say(lang, f"french.reason.{self.code}", word=self.quoted) if self.code else ""


UNSURE = Marked("unsure")


class _Account(NamedTuple):
    """One way to understand an answer, up to some place."""

    remarks: tuple[Remark, ...] = ()
    clauses: tuple[Clause, ...] = ()
    mentions: tuple[Mention, ...] = ()
    has_news: bool = False

    @property
    def mistakes(self) -> list[Remark]:
        return [remark for remark in self.remarks if remark.is_mistake]

    @property
    def rank(self) -> tuple[int, bool, bool, int]:
        """The kindest comes first."""
        return len(self.mistakes), DOUBT in self.remarks, not self.has_news, len(self.remarks)


class Marker:
    """Marks answers to one question."""

    def __init__(self, world: World, lexicon: Lexicon, game: str, names: Sequence[str]) -> None:
        self.world, self.lexicon, self.game, self.names = world, lexicon, game, names

    def mark(self, answer: str) -> Marked:
        """Judge what an answer says, and whether its grammar holds."""
        tokens = tokenise(answer) if len(answer) <= MAX_ANSWER else []
        try:
            remarks = self._examine(tokens) if tokens else [DOUBT]
        except TooManyReadings:
            return UNSURE
        if mistake := next((each for each in remarks if each.is_mistake), None):
            key = mistake.word and glossary.find_key(mistake.word, self.lexicon, self.game)
            quoted = mistake.quoted.replace("'", "’")[:_LONGEST_QUOTATION]
            return Marked("wrong", mistake.code, quoted, (key,) if key else ())
        if DOUBT in remarks:
            return UNSURE
        accents = ", ".join(dict.fromkeys(remark.quoted.replace("'", "’") for remark in remarks))
        return Marked("right", "accent" if accents else "", accents)

    def _examine(self, tokens: list[Token]) -> list[Remark]:
        reading = Reading(tokens, self.lexicon, self.names)
        elisions = list(reading.check_elisions())
        if any(remark != DOUBT for remark in elisions):
            return elisions
        remarks = self._understand(reading)
        if remarks is None:
            slips = itertools.chain(self._respell(tokens, reading), Parser(reading).check_neighbours())
            remarks = [next(slips, None) or reading.check_language() or DOUBT]
        if self.world.topic == "numbers" and DOUBT not in remarks:
            named = {word for name in self.names for word in key_of(name)}
            figures = (word for word, _ in tokens if word[0].isdigit() and word not in named)
            remarks += (Remark("figures", word) for word in figures)
            remarks += [DOUBT] * all("number" not in edges for edges in reading.edges)  # « J’ai des rivets ».
        return remarks + elisions

    def _understand(self, reading: Reading) -> list[Remark] | None:
        """What stands against the kindest way to read the whole answer. None if no way convinces."""
        parser = Parser(reading, self.world.asked)
        reached: dict[int, list[_Account]] = defaultdict(list, {0: [_Account()]})
        for at in range(len(reading.tokens)):
            for account in sorted(reached[at], key=lambda each: each.rank)[:_BEAM]:
                found = list(parser.read_clauses(Place(at), account.clauses))
                if at == 0 and self.world.topic == "numbers":
                    found += parser.read_answers(Place(0))
                for clause, end in found:
                    reached[end.at].append(self._extend(account, clause, end, reading))
        accounts = sorted(reached[len(reading.tokens)], key=lambda each: each.rank)
        if accounts and not accounts[0].mistakes:
            whole = (
                each for each in accounts if each.rank[:3] == (0, False, False) and is_whole(each.mentions)
            )
            return next((list(each.remarks) for each in whole), [DOUBT])
        for account in accounts:
            # A slip of grammar in a sentence that makes no sense to us may be our own misreading.
            if DOUBT not in account.remarks or all(each.is_falsehood for each in account.mistakes):
                return account.mistakes
        return None

    def _extend(self, account: _Account, clause: Clause, end: Place, reading: Reading) -> _Account:
        clauses = (*account.clauses, clause)
        addressed = next((each.addressed for each in reversed(clauses) if each.addressed), None)
        is_first_person = bool(clause.subject) and clause.subject[0].head.person == 1
        nearby = _find_nearby_acts(account, reading, end.at)
        judge = Judge(self.world, account.mentions, addressed, nearby, is_first_person)
        finding = judge.check(clause, account.has_news)
        untrue = () if finding.truth == Truth.TRUE else (finding.remark or DOUBT,)
        is_news = finding.truth == Truth.TRUE and finding.is_news
        remarks = account.remarks + end.remarks + untrue
        return _Account(remarks, clauses, account.mentions + finding.mentions, account.has_news or is_news)

    def _respell(self, tokens: list[Token], reading: Reading) -> Iterator[Remark]:
        """A misspelling is a word that one slip parts from a word that would make the answer true."""
        unknown = reading.find_unknown()
        if len(unknown) > 2 or any(fold(tokens[at].text) in self.lexicon.unread for at in unknown):
            return
        if unknown:
            guesses = itertools.product(*(self._guess(at, tokens[at].text) for at in unknown))
            trials = [list(trial) for trial in itertools.islice(guesses, _MOST_RESPELLINGS)]
        else:
            alike = (
                (at, group)
                for at, token in enumerate(tokens)
                for group in self.lexicon.homophones
                if token.text in group
            )
            trials = [
                [(at, other, "spelling")]
                for at, group in alike
                for other in group
                if other != tokens[at].text
            ]
        for trial in trials[:_MOST_RESPELLINGS]:
            mended = list(tokens)
            for at, word, _ in trial:
                mended[at] = Token(word, tokens[at].pause)
            again = Reading(mended, self.lexicon, self.names)
            remarks = self._understand(again)
            if remarks is not None and not any(each == DOUBT or each.is_falsehood for each in remarks):
                at, word, code = trial[0]
                places = range(again.typed.index(at), -1, -1)  # It may end a set phrase.
                words = (edge.word for place in places for edge in again.list_edges(place))
                meant = next((each for each in words if word in each.text.split()), None)
                yield Remark(code, word if code == "verb" else tokens[at].text, meant)

    def _guess(self, at: int, typed: str) -> list[tuple[int, str, str]]:
        verb = self.lexicon.find_verb(typed)
        near = [(at, word, "spelling") for word in self.lexicon.find_near(typed)]
        lemmas = {_find_lemma(self.lexicon, word): (at, word, code) for at, word, code in reversed(near)}
        guesses = list(reversed(lemmas.values()))
        is_slip = bool(near) and (fold(near[0][1]) == fold(typed) or f"{typed}e" == verb)
        return [(at, verb, "verb"), *guesses] if verb and not is_slip else guesses


def _find_lemma(lexicon: Lexicon, text: str) -> frozenset[str]:
    return frozenset(word.lemma or word.text for word in lexicon.words.get(key_of(text), ())) or frozenset(
        {text}
    )


def _find_nearby_acts(account: _Account, reading: Reading, at: int) -> frozenset[str]:
    """The acts of the clause before or, unless it is a payment, those of a purpose that follows instead."""
    acts = account.clauses[-1].acts if account.clauses else frozenset()
    if reading.find_typed(at) not in ("pour", "afin"):
        return acts
    verbs = (edge.word for edges in reading.edges[at : at + 3] for edge in edges.get("verb", ()))
    return (acts & {"pay"}).union(*(verb.senses for verb in verbs))
