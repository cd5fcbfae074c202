"""Our own sentences, and the part of the grammar that each game provides."""

import functools
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypedDict, TypeVar

from fildefer.core.game import State
from fildefer.french import glossary, numbers
from fildefer.french.facts import IT, Fact, Thing, Things, Told, World
from fildefer.french.lexicon import Lexicon, Word, key_of
from fildefer.french.marking import Marker

S = TypeVar("S", bound=State)
Event = Mapping[str, Any]
Picture = Mapping[str, Any]

_FIRST_NAME_MARK = 0xE000
_TERM = re.compile(r"([\ue000-\ue00f]|[^\W_]+’?(?:-\w+)*)([^\w\ue000-\ue00f]*)")
_ELISION = re.compile(r"\b([JjNnDdMmTt]|[Qq]u)e (?=[aeéèiou])")
_IRREGULAR_PASTS = {"take": "took", "build": "built", "buy": "bought", "pay": "paid", "choose": "chose"}
_IRREGULAR_PASTS |= {"put": "put", "split": "split", "get": "got", "give": "gave"}


class Wording(NamedTuple):
    """Some French and its English. `<prendre>` and `<take>` stand for a subject and its verb."""

    french: str
    english: str


class Voice(NamedTuple):
    """Who a sentence is about, and in what tense: "present", "future" (with « aller ») or "past"."""

    french: str = "je"
    english: str = "I"
    person: int = 1
    tense: str = "present"


class Turn(NamedTuple):
    """The moves of one decision, with what they did."""

    before: Any
    after: Any
    events: Sequence[Event]

    @property
    def seat(self) -> int:
        return int(self.before.to_move)


class Quantity(NamedTuple):
    """A number that the table shows, as a question and its answer. `shown` ends a key `french.shown.…`."""

    cue: str
    answer: Wording
    fact: Fact
    shown: str
    seat: int | None = None


class Countable(NamedTuple):
    """What players have more or fewer of: a noun's sense, and its plural."""

    sense: str
    french: str
    english: str


class GameFrench(Protocol[S]):
    """What `Game.load_french` gives: a game's words, sentences and facts."""

    @property
    def WORDS(self) -> Path: ...
    @property
    def COUNTABLES(self) -> Sequence[Countable]: ...
    @property
    def ASKED_EVENTS(self) -> Sequence[str]:
        """The types of event whose sentence a player is asked for."""

    def word_event(self, event: Event, state: S, voice: Voice) -> Sequence[Wording]:
        """The ways in which we say an event, the plainest first. `state` is the position before it."""

    def picture_event(self, event: Event, state: S) -> Picture:
        """What the game's `move-picture.js` draws."""

    def describe_turn(self, turn: Turn) -> Told: ...
    def list_holdings(self, state: S, seat: int) -> Things: ...
    def list_quantities(self, state: S, seat: int) -> Sequence[Quantity]:
        """Numbers to ask for, beyond what the players hold."""

    def imagine_turn(self, state: S, rng: random.Random) -> tuple[S, list[str]]:
        """Some turn like those open here, and a position in which it is legal."""

    def is_due(self, state: S, has_due_word: bool) -> bool:
        """Whether the player to move is asked for a sentence. Some games have too many moves for that."""


class Term(NamedTuple):
    """A word of one of our sentences, or a number, a name or a set phrase; and the punctuation after it."""

    text: str
    after: str
    word: Word | None = None
    key: str | None = None


class Part(TypedDict):
    """Some text, and the glossary's key if it is a word that is taught."""

    text: str
    word: str | None


@dataclass(frozen=True)
class Sentence:
    terms: tuple[Term, ...]
    english: str

    @property
    def text(self) -> str:
        return "".join(term.text + term.after for term in self.terms)

    @property
    def words(self) -> tuple[str, ...]:
        """The glossary's keys for its words."""
        return tuple(dict.fromkeys(term.key for term in self.terms if term.key))

    def to_data(self) -> list[Part]:
        parts: list[Part] = []
        for term in self.terms:
            for piece, key in ((term.text, term.key), (term.after, None)):
                if parts and not key and not parts[-1]["word"]:
                    parts[-1]["text"] += piece
                elif piece:
                    parts.append({"text": piece, "word": key})
        return parts


def mark_name(seat: int) -> str:
    """What stands for a player's name in a `Wording`, so that no name is ever taken for French."""
    return chr(_FIRST_NAME_MARK + seat)


load_lexicon = functools.cache(Lexicon)


class Grammar:
    """The French of one game, for some players."""

    def __init__(self, state: State, names: Sequence[str]) -> None:
        self.game = state._game
        self.part: GameFrench[Any] = self.game.load_french()
        self.lexicon = load_lexicon(self.part.WORDS)
        self.names = names

    def play(self, state: State, moves: Sequence[str]) -> Turn:
        """Raises `IllegalMove`."""
        events: list[Event] = []
        after = state
        for move in moves:
            before, after = after, after.play(move)
            events += self.game.events(before, self.game.spell(move), after)
        return Turn(state, after, events)

    def find_asked(self, turn: Turn) -> Event | None:
        """The event that a turn's sentence tells."""
        asked = (event for event in reversed(turn.events) if event["type"] in self.part.ASKED_EVENTS)
        return next((event for event in asked if event["seat"] is not None), None)

    def list_holdings(self, *states: State) -> list[list[Things]]:
        return [[self.part.list_holdings(state, seat) for seat in range(state.players)] for state in states]

    def make_marker(self, world: World) -> Marker:
        return Marker(world, self.lexicon, self.game.name, self.names)

    def make_turn_marker(self, turn: Turn, speaker: int) -> Marker:
        """For what a player says of their own turn or, in the past, of a rival's."""
        told, is_own = self.part.describe_turn(turn), speaker == turn.seat
        rivals = frozenset(range(turn.before.players)) - {speaker}
        others = {turn.seat} if not is_own else rivals if told.target is None else {told.target}
        holdings = self.list_holdings(turn.after, turn.before)
        topic = "move" if is_own else "past"
        world = World(told.facts, speaker, turn.seat, frozenset(others), told.things, told.scenery, holdings)
        goes_on = told.target is not None and turn.after.to_move == turn.seat
        return self.make_marker(replace(world, topic=topic, unable=told.unable, goes_on=goes_on))

    def say(self, wording: Wording, voice: Voice = Voice()) -> Sentence:  # noqa: B008
        """A wording with its verbs conjugated, its names filled in and its words looked up."""
        french = re.sub(
            r"(et |mais )?<(ne )?(\w+)>",
            lambda found: self._conjugate(voice, *found.groups("")),
            wording.french,
        )
        english = re.sub(r"<(\w+)>", lambda found: _conjugate_english(voice, found[1]), wording.english)
        return Sentence(self._cut(_capitalise(self._typeset(french))), self._fill_names(_capitalise(english)))

    def write(self, french: str) -> str:
        """Some French that is only shown, with its names filled in."""
        return self._fill_names(self._typeset(french))

    def _typeset(self, french: str) -> str:
        """With its elisions (« j’achète », « qu’Emma ») and its unbreakable spaces."""
        french = re.sub(" (?=[:»])|(?<=«) ", "\u00a0", re.sub(" (?=[!?])", "\u202f", french))
        for seat, name in enumerate(self.names):
            if "".join(key_of(name)).startswith(tuple("aeiou")):
                french = re.sub(rf"\b(d|[Qq]u)e (?={mark_name(seat)})", r"\1’", french)
        return _ELISION.sub(r"\1’", french)

    def _fill_names(self, text: str) -> str:
        return text.translate({_FIRST_NAME_MARK + seat: name for seat, name in enumerate(self.names)})

    def _conjugate(self, voice: Voice, joiner: str, ne: str, verb: str) -> str:
        conjugate = functools.partial(
            self.lexicon.conjugate, tense="present", person=voice.person, number="s"
        )
        if voice.tense == "past":
            verbs = f"{conjugate('avoir')} {self.lexicon.conjugate(verb, 'participle')}"
        else:
            verbs = f"{conjugate('aller')} {verb}" if voice.tense == "future" else conjugate(verb)
        is_repeated_name = joiner and not voice.french.isalpha()
        return f"{joiner}{'' if is_repeated_name else voice.french + ' '}{ne}{verbs}"

    def _cut(self, french: str) -> tuple[Term, ...]:
        pieces = _TERM.findall(french)
        terms: list[Term] = []
        while pieces:
            texts = ["".join(map("".join, pieces[:at])) + pieces[at][0] for at in range(min(3, len(pieces)))]
            text, word = self._look_up(texts, terms[-1].word if terms else None)
            *_, (_, after) = pieces[: texts.index(text) + 1]
            del pieces[: texts.index(text) + 1]
            is_taught = word and word.value != 1  # « Un » is mostly an article.
            key = glossary.find_key(word, self.lexicon, self.game.name) if word and is_taught else None
            terms.append(Term(self._fill_names(text), after, word, key))
        return tuple(terms)

    def _look_up(self, texts: list[str], previous: Word | None) -> tuple[str, Word | None]:
        """The longest of some texts that is a number or a word of the lexicon."""
        is_led = previous is not None and previous.kind in ("determiner", "number")
        kinds = ("noun",) * is_led + ("direction", "verb", "noun", "adjective", "determiner", "degree")
        for text in reversed(texts):
            if (value := numbers.spellings().get(tuple(re.split("[ -]", text.lower())))) is not None:
                gender = "f" if text.endswith("une") else "m" if text.endswith("un") else ""
                return text, Word(text, "number", "", gender=gender, value=value)
            words = [word for word in self.lexicon.words.get(key_of(text), ()) if word.text == text.lower()]
            if words := [word for word in words if word.kind in kinds]:
                gender = previous.gender if previous else ""
                return text, min(words, key=lambda word: (kinds.index(word.kind), word.gender != gender))
        return texts[0], None


def _conjugate_english(voice: Voice, verb: str) -> str:
    if voice.tense == "past":
        verb = _IRREGULAR_PASTS.get(verb, verb.removesuffix("e") + "ed")
    return f"{voice.english} {'am going to ' if voice.tense == 'future' else ''}{verb}"


def _capitalise(text: str) -> str:
    return re.sub(r"(?:^|[.!?] )\w", lambda found: found[0].upper(), text)


def count_in_words(count: float, french: str, english: str, gender: str = "m") -> Wording:
    """Such as « trois cases » and "3 squares", from the singulars."""
    half = " et demi" if count % 1 else ""
    return Wording(
        f"{numbers.spell(int(count), gender)} {french}{'s' * (count >= 2)}{half}",
        f"{count:g} {english if count == 1 else 'dice' if english == 'die' else english + 's'}",
    )


def count_left(cue: str, answer: Wording, thing: Thing, place: str, shown: str) -> list[Quantity]:
    """The question of how many things are in a place, if there are several."""
    fact = Fact("remain exist answer", [(IT,)], [(thing,)], {"at": [(Thing(place),)]})
    return [Quantity(cue, answer, fact, shown)] if thing.count > 1 else []


def fill(french: str, english: str, /, **parts: Wording) -> Wording:
    """A wording made of others."""
    return Wording(
        french.format(**{name: part.french for name, part in parts.items()}),
        english.format(**{name: part.english for name, part in parts.items()}),
    )
