"""What can be asked about a position: the move, what a rival just did, who has more, and its numbers."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from fildefer.core.game import State
from fildefer.french import Topic
from fildefer.french.facts import IT, Fact, Thing, Things, World, make_amount, name_player
from fildefer.french.marking import Marker
from fildefer.french.numbers import confused_with
from fildefer.french.sentences import (
    Grammar,
    Picture,
    Quantity,
    Sentence,
    Turn,
    Voice,
    Wording,
    count_in_words,
    fill,
    mark_name,
)

_OPTIONS = 3
_IMAGINED_TURNS = 12
_DEGREES = {1: Wording("plus", "more"), 0: Wording("autant", "as many"), -1: Wording("moins", "fewer")}


@dataclass(frozen=True)
class Moment:
    """A pupil at a table. `states[i]` is the position before `moves[i]`, and the last is the present one."""

    states: Sequence[State]
    moves: Sequence[str]
    seat: int
    names: Sequence[str]
    turn: Sequence[str] = ()
    """The moves that the pupil is about to play."""


class Figure(TypedDict):
    """A number to show beside a question. Until it is shown, `label` ends a key `french.shown.…`."""

    label: str
    value: float
    seat: int | None


class Option(NamedTuple):
    """Something to tap at the Listen step: a picture with its English, or a text alone."""

    text: str
    picture: Picture | None = None


class Heard(NamedTuple):
    """A sentence to listen to, and what it may mean. The first option is the right one."""

    sentence: Sentence
    options: Sequence[Option]


@dataclass(frozen=True)
class Subject:
    """What one question is about, at any step. `instruction` ends a key `french.ask.…`."""

    models: Sequence[Sentence]
    marker: Marker
    instruction: str
    listen: Callable[[], Heard | None]
    name: str = ""
    cue: str = ""
    figures: Sequence[Figure] = ()
    picture: Picture | None = None


def choose_subject(topic: Topic, moment: Moment, grammar: Grammar, rng: random.Random) -> Subject | None:
    """None if the position gives this topic nothing to ask."""
    ask = {"move": _ask_move, "past": _ask_past, "compare": _ask_comparison, "numbers": _ask_number}[topic]
    return ask(moment, grammar, rng)


def _ask_move(moment: Moment, grammar: Grammar, rng: random.Random) -> Subject | None:
    turn = grammar.play(moment.states[-1], moment.turn)
    voice = Voice(tense=rng.choice(["present"] * 3 + ["future"]))
    return _ask_turn(turn, moment.seat, voice, "move", "", grammar, rng)


def _ask_past(moment: Moment, grammar: Grammar, rng: random.Random) -> Subject | None:
    """Nobody's gender is known, so « il » is a player's camp and « elle » their team."""
    turn = _find_rivals_turn(moment, grammar)
    if turn is None:
        return None
    name = mark_name(turn.seat)
    voice, instruction, cue = rng.choice(
        [
            (Voice("tu", "you", 2, "past"), "past.tu", f"{name} demande : « Qu’est-ce que j’ai fait ? »"),
            (Voice(name, name, 3, "past"), "past.name", f"Qu’est-ce que {name} a fait ?"),
            (Voice("il", "it", 3, "past"), "past.il", f"Qu’a fait le camp de {name} ?"),
            (Voice("elle", "it", 3, "past"), "past.elle", f"Qu’a fait l’équipe de {name} ?"),
        ]
    )
    return _ask_turn(turn, moment.seat, voice, instruction, cue, grammar, rng)


def _find_rivals_turn(moment: Moment, grammar: Grammar) -> Turn | None:
    for ply in reversed(range(len(moment.moves))):
        state = moment.states[ply]
        if state.to_move not in (None, moment.seat) and grammar.find_asked(
            turn := grammar.play(state, [moment.moves[ply]])
        ):
            return turn
    return None


def _ask_turn(
    turn: Turn, speaker: int, voice: Voice, instruction: str, cue: str, grammar: Grammar, rng: random.Random
) -> Subject | None:
    event = grammar.find_asked(turn)
    if event is None:
        return None
    part = grammar.part

    def say(some: Turn) -> list[Sentence]:
        told = {**(grammar.find_asked(some) or {}), "speaker": speaker}
        return [grammar.say(wording, voice) for wording in part.word_event(told, some.before, voice)]

    def draw(some: Turn) -> Picture:
        return part.picture_event(grammar.find_asked(some) or {}, some.before)

    def listen() -> Heard | None:
        """The pupil knows their own move, so they hear an imagined one."""
        imagined = (grammar.play(*part.imagine_turn(turn.before, rng)) for _ in range(_IMAGINED_TURNS))
        heard = turn if voice.tense == "past" else next(imagined)
        sentence = rng.choice(say(heard))
        options = [Option(sentence.english, draw(heard))]
        for other in imagined:
            is_new = all(draw(other) != option.picture for option in options)
            if is_new and grammar.make_turn_marker(other, speaker).mark(sentence.text).verdict == "wrong":
                options.append(Option(say(other)[0].english, draw(other)))
                if len(options) == _OPTIONS:
                    break
        return Heard(sentence, options) if len(options) > 1 else None

    marker = grammar.make_turn_marker(turn, speaker)
    cue = grammar.write(cue)
    return Subject(say(turn), marker, instruction, listen, grammar.names[turn.seat], cue, picture=draw(turn))


def _count(things: Things, sense: str) -> float:
    return sum(thing.count for thing in things if sense in thing.senses)


def _ask_comparison(moment: Moment, grammar: Grammar, rng: random.Random) -> Subject:
    seat, holdings = moment.seat, grammar.list_holdings(moment.states[-1])
    rival = rng.choice([other for other in range(len(holdings[0])) if other != seat])
    countables = grammar.part.COUNTABLES
    held = [each for each in countables if _count(holdings[0][seat] + holdings[0][rival], each.sense)]
    sense, french, english = rng.choice(held or countables)
    mine, theirs = (_count(holdings[0][each], sense) for each in (seat, rival))
    name = mark_name(rival)

    def compare(sign: int) -> list[Sentence]:
        than = "than" if sign else "as"
        mine_first = f"j’ai {{degree}} de {french} que {name}.", f"I have {{degree}} {english} {than} {name}."
        theirs_first = (
            f"{name} a {{degree}} de {french} que moi.",
            f"{name} has {{degree}} {english} {than} me.",
        )
        return [
            grammar.say(fill(*mine_first, degree=_DEGREES[sign])),
            grammar.say(fill(*theirs_first, degree=_DEGREES[-sign])),
        ]

    def listen() -> Heard:
        """Any of the three may be heard, or the pupil would only need to look at the table."""
        signs = rng.sample(list(_DEGREES), len(_DEGREES))
        options = [Option(f"{moment.names[seat]} {'=><'[sign]} {moment.names[rival]}") for sign in signs]
        return Heard(rng.choice(compare(signs[0])), options)

    world = World(
        (), seat, seat, frozenset({rival}), holdings=holdings, topic="compare", asked=frozenset({sense})
    )
    cue = grammar.write(f"Qui a plus de {french}, {name} ou toi ?")
    figures = [Figure(label=sense, value=mine, seat=seat), Figure(label=sense, value=theirs, seat=rival)]
    models = compare((mine > theirs) - (mine < theirs))
    return Subject(models, grammar.make_marker(world), "compare", listen, moment.names[rival], cue, figures)


def _list_held_quantities(state: State, seat: int, grammar: Grammar) -> list[Quantity]:
    quantities = []
    for holder, things in enumerate(grammar.list_holdings(state)[0]):
        name = mark_name(holder)
        wording = (
            ("j’ai {n}.", "I have {n}.") if holder == seat else (f"{name} a {{n}}.", f"{name} has {{n}}.")
        )
        for sense, plural, english in grammar.part.COUNTABLES:
            count, noun = _count(things, sense), grammar.lexicon.words[plural,][0]
            amount = count_in_words(count, noun.lemma, english.removesuffix("s"), noun.gender)
            fact = Fact("have answer", name_player(holder), [(Thing(f"{sense} number", count),)])
            cue = f"Combien de {plural} as-tu ?" if holder == seat else f"{name} a combien de {plural} ?"
            quantities.append(Quantity(cue, fill(*wording, n=amount), fact, sense, holder))
    if 0 < (missing := 100 - state.scores[seat]) < 100:
        answer = fill("il me manque {n}.", "I am {n} short.", n=count_in_words(missing, "point", "point"))
        points = [(Thing("point number", missing),)]
        fact = Fact("lack require answer", [(IT,)], points, {"to": name_player(seat)})
        quantities.append(
            Quantity("Combien de points te manque-t-il pour arriver à cent ?", answer, fact, "missing")
        )
    return quantities


def _list_answers(quantity: Quantity, seat: int) -> list[Fact]:
    """The question's own verb, and « c’est », « le prix est de », « mon score est de » and their like."""
    amount, whole = quantity.fact.what, [(IT,)]
    if quantity.shown == "cost":
        whole.append((Thing("price"),))
    elif quantity.shown == "point":
        whole.append((Thing("score", parts=quantity.fact.who[0]),))
    facts = [
        quantity.fact,
        Fact("be make", whole, amount),
        Fact("be", whole, roles={"of": amount}, beside="of"),
        Fact("be", amount, roles={"way": amount}, beside="free"),
    ]
    goal = Fact("manage", name_player(seat), roles={"to": [make_amount("point number", 100)]}, is_news=False)
    need = Fact("have", name_player(seat), [(Thing("need", parts=amount[0]),)])
    return facts + [goal, need] * (quantity.shown == "missing")


def _ask_number(moment: Moment, grammar: Grammar, rng: random.Random) -> Subject:
    state, seat = moment.states[-1], moment.seat
    quantities = [*_list_held_quantities(state, seat, grammar), *grammar.part.list_quantities(state, seat)]
    things = [each.fact.what[0][0] for each in quantities]
    # Small numbers are many on the table, and teach the least. Halves make the longest answers.
    counts = (thing.count for thing in things)
    weights = [0.01 if not 2 <= count <= 100 else 1 if count < 11 or count % 1 else 3 for count in counts]
    ((quantity, thing),) = rng.choices(list(zip(quantities, things, strict=True)), weights)
    model = grammar.say(quantity.answer)
    rivals = frozenset(range(state.players)) - {seat}
    others = rivals if quantity.seat in (None, seat) else rivals & {quantity.seat}
    world = World(
        _list_answers(quantity, seat),
        seat,
        seat,
        others,
        holdings=grammar.list_holdings(state),
        topic="numbers",
        asked=thing.senses - {"number"},
    )

    def listen() -> Heard:
        alike = confused_with(int(thing.count))
        values = [
            thing.count,
            *(value + thing.count % 1 for value in rng.sample(alike, min(len(alike), _OPTIONS))),
        ]
        return Heard(model, [Option(f"{value:g}".replace(".5", "½")) for value in values])

    figures = [Figure(label=quantity.shown, value=thing.count, seat=quantity.seat)]
    return Subject(
        [model], grammar.make_marker(world), "numbers", listen, "", grammar.write(quantity.cue), figures
    )
