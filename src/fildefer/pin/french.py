"""PIN in French: what we say of each move, and all that is true of it. See `GameFrench`."""

import random
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from fildefer.french.facts import IT, Fact, Thing, Things, deny, make_amount, make_player, name_player
from fildefer.french.sentences import (
    Countable,
    Event,
    Quantity,
    Told,
    Turn,
    Voice,
    Wording,
    count_in_words,
    fill,
    load_lexicon,
)
from fildefer.pin.board import PinBoard
from fildefer.pin.rules import PinState
from fildefer.pin.thread import Thread

WORDS = Path(__file__).with_name("words.toml")
COUNTABLES = (Countable("point", "points", "points"), Countable("peg", "fiches", "pegs"))
ASKED_EVENTS = ("place", "anchor", "string", "drop")

_PLACINGS_A_SENTENCE = {False: 4, True: 2}  # By whether a word is due.
_POSSIBLE = {"score gain lose": "point", "link remove": "peg", "drop": "string", "take": "corner"}
_COLOURS = {
    **{"white": "blanche", "green": "verte", "yellow": "jaune", "purple": "violette", "red": "rouge"},
    **{
        "orange": "orange",
        "blue": "bleue",
        "pink": "rose",
        "black": "noire",
        "brown": "marron",
        "grey": "grise",
    },
}
_WAYS = {"top": "en haut", "bottom": "en bas", "left": "à gauche", "right": "à droite"}
_SIDES = {"L": "left", "R": "right"}


def is_due(state: PinState, has_due_word: bool) -> bool:
    """Players place in turn, so half of the pegs on the board are this player's."""
    return state.phase != "place" or len(state.layout.pegs) // 2 % _PLACINGS_A_SENTENCE[has_due_word] == 0


def _find_colour(board: PinBoard, value: int) -> str | None:
    """The English name of a peg's colour, if the board gives one that we know in either language."""
    typed = next(kind.colour for kind in board.pegs if kind.value == value).strip().lower()
    words = load_lexicon(WORDS).words.get((typed,), ())
    senses = (sense.removeprefix("colour=") for word in words for sense in word.senses)
    return next((colour for colour in (typed.replace("gray", "grey"), *senses) if colour in _COLOURS), None)


def _locate(board: PinBoard, hole: str) -> dict[str, str]:
    """The half of the board that a hole is in, each way. The middle is in neither."""
    row, column = (
        2 * each + 1 - board.holes_per_side for each in divmod(board.hole(hole), board.holes_per_side)
    )
    height = {"height": "top" if row > 0 else "bottom"} if row else {}
    return height | ({"side": "right" if column > 0 else "left"} if column else {})


# What we say


def word_peg(board: PinBoard, value: int) -> Wording:
    """A designer's own colour may have no French name."""
    if colour := _find_colour(board, value):
        return Wording(f"une fiche {_COLOURS[colour]}", f"{'an' if colour == 'orange' else 'a'} {colour} peg")
    return Wording(f"une fiche numéro {value}", f"a number {value} peg")


def _find_hole(event: Event) -> str:
    """Where a peg or the end of the string goes."""
    return str(event.get("hole") or event.get("string", "").rpartition(" ")[2])


def word_event(event: Event, state: PinState, voice: Voice) -> list[Wording]:
    hole = _find_hole(event)
    parts = {
        "hole": Wording(hole, hole),
        "points": count_in_words(event.get("value") or event.get("score", 0), "point", "point"),
    }
    wordings: list[tuple[str, str]] = []
    match event["type"]:
        case "place" if event["seat"] is not None:  # Nobody says anything of a peg that was dealt.
            parts["peg"] = word_peg(state.board, event["value"])
            wordings = [
                (
                    "<placer> {peg} en {hole}. Elle vaut {points}.",
                    "<place> {peg} in {hole}. It is worth {points}.",
                ),
                ("<mettre> {peg} en {hole}.", "<put> {peg} in {hole}."),
                ("<poser> {peg} de {points} en {hole}.", "<put> {peg} worth {points} in {hole}."),
            ]
        case "anchor":
            height, side = _locate(state.board, hole).values()
            parts["corner"] = Wording(f"le coin {_WAYS[height]} {_WAYS[side]}", f"the {height} {side} corner")
            wordings = [
                ("<choisir> {corner}.", "<choose> {corner}."),
                ("<attacher> le fil dans {corner}.", "<tie> the string in {corner}."),
            ]
        case "wind":
            side = _SIDES[event["side"]]
            wordings = [
                (
                    f"<tourner> {_WAYS[side]} autour de la fiche en {{hole}}.",
                    f"<turn> {side} round the peg in {{hole}}.",
                )
            ]
        case "string" if event["linked"]:
            parts["pegs"] = count_in_words(len(event["linked"]), "fiche", "peg", "f")
            wordings = [
                ("<relier> {pegs} et <marquer> {points}.", "<link> {pegs} and <score> {points}."),
                (
                    "<planter> le bout du fil en {hole} et <marquer> {points}.",
                    "<plant> the end of the string in {hole} and <score> {points}.",
                ),
                ("<gagner> {points} avec {pegs}.", "<gain> {points} with {pegs}."),
            ]
        case "string":
            wordings = [
                (
                    "<planter> le bout du fil en {hole}, mais <ne relier> aucune fiche.",
                    "<plant> the end of the string in {hole}, but <link> no pegs.",
                )
            ]
        case "drop":
            wordings = [
                (
                    "<abandonner> le fil et <ne marquer> aucun point.",
                    "<give> up the string and <score> no points.",
                )
            ]
    return [fill(*wording, **parts) for wording in wordings]


class MovePicture(TypedDict):
    """A peg's `value` and `hole`; or else a board, with its anchor and any string."""

    value: int | None
    hole: str
    pegs: dict[str, int]
    anchor: str | None
    string: str | None
    linked: int
    score: int


def picture_event(event: Event, state: PinState) -> MovePicture:
    name, layout = state.board.hole_name, state.layout
    return {
        "value": event.get("value"),
        "hole": _find_hole(event),
        "pegs": {name(hole): value for hole, value in layout.pegs} if state.thread else {},
        "anchor": event.get("hole") if layout.anchor is None else name(layout.anchor),
        "string": event.get("string"),
        "linked": len(event.get("linked", ())),
        "score": event.get("score", 0),
    }


def imagine_turn(state: PinState, rng: random.Random) -> tuple[PinState, list[str]]:
    if state.thread is None:
        return state, [rng.choice(state.legal_moves())]
    thread = Thread(state.layout, state.thread.anchor)
    start = replace(state, thread=thread)
    for _ in range(rng.randint(1, 4)):
        thread = thread.wind(*rng.choice(winds)) if (winds := list(thread.legal_winds())) else thread
    ends = list(thread.legal_plants(state.options.plant))
    moves = [f"wind {stop}" for stop in thread.wound]
    return start, [*moves, f"plant {state.board.hole_name(rng.choice(ends))}"] if ends else ["drop"]


# What is true


def list_holdings(state: PinState, seat: int) -> Things:
    """A player's pegs are those that their strings have linked."""
    strings = [string for past in state.finished for string in past.strings] + [*state.strings] * (
        not state.is_over
    )
    pegs = sum(len(each.linked) for each in strings if each.seat == seat)
    return Thing("point", state.scores[seat]), Thing("peg", pegs, {"linked": True})


def list_quantities(state: PinState, seat: int) -> list[Quantity]:
    board, pegs = state.board, state.layout.pegs
    on_board = {"at": [(Thing("board"),)]}
    quantities = []
    for sense, noun, count, cue in (
        (
            "point",
            Wording("point", "point"),
            sum(value for _, value in pegs),
            "Combien de points y a-t-il sur le plateau ?",
        ),
        (
            "hole",
            Wording("emplacement", "hole"),
            len(board.holes) - len(pegs),
            "Combien d’emplacements sont libres ?",
        ),
    ):
        fact = Fact(
            "exist remain answer",
            [(IT,)],
            [(Thing(f"{sense} number", count, {"free": sense == "hole"}),)],
            on_board,
        )
        ending = (
            Wording(" libres", " free") if sense == "hole" else Wording(" sur le plateau", " on the board")
        )
        answer = fill("il y a {n}{end}.", "there are {n}{end}.", n=count_in_words(count, *noun), end=ending)
        quantities += [Quantity(cue, answer, fact, f"board_{sense}")] * (count > 1)
    string = (Thing("string", traits={"gender": "m"}),)
    length = round(board.string_mm / 10)
    answer = fill("il mesure {n}.", "it is {n} long.", n=count_in_words(length, "centimètre", "centimetre"))
    fact = Fact("measure make answer", [string], [make_amount("centimetre number", length)])
    return [*quantities, Quantity("Combien mesure le fil ?", answer, fact, "centimetre")]


def _make_hole(board: PinBoard, name: str) -> Thing:
    whole, halves = Thing("board"), _locate(board, name)
    kinds = "hole corner" if board.hole(name) in board.corners else "hole" if halves else "hole centre"
    return Thing(kinds, 1, {"hole": name, "free": True, **halves}, (whole, Thing("start")), whole)


def _make_peg(board: PinBoard, value: int, place: Thing | None, seat: int, **traits: object) -> Thing:
    colour = _find_colour(board, value)
    known = {"value": value, "label": value, "extra": True, **traits} | ({"colour": colour} if colour else {})
    return Thing("peg figure", 1, known, (Thing("point", value), make_player(seat)), place)


def _make_string(hole: Thing | None, seat: int) -> tuple[Things, Things, Things]:
    """The string, one of its ends, and the light-blue peg on that end."""
    string = Thing("string", 1, {}, (make_player(seat),), hole)
    traits = {"extra": True, "free": True, "last": True, "rank1": True, "rank2": True}
    end = Thing("end start", 1, traits, (string, make_player(seat)), hole)
    return (
        (string,),
        (end,),
        (Thing("peg", 1, {"colour": {"sky", "blue"}, **traits}, (*end.parts, end), hole),),
    )


def describe_turn(turn: Turn) -> Told:
    state, seat = turn.before, turn.seat
    board, me = state.board, name_player(seat)
    facts = [Fact("play", me, is_news=False)]
    things: list[Things] = []
    for event in turn.events:
        if event["type"] == "place":
            at = {"at": [(hole := _make_hole(board, event["hole"]),)]}
            peg = (_make_peg(board, event["value"], hole, seat),)
            colour = (Thing("colour", traits=peg[0].traits),)
            things += [peg]
            facts += [
                Fact("put plant add play", me, [peg], at),
                Fact("take use", me, [peg, (hole,), colour], {"for": [peg]}),
            ]
            facts += [
                Fact("go", [peg], roles=at),
                Fact("play begin", me, roles={**at, "with": [peg]}, beside="at"),
            ]
            facts.append(Fact("begin", me, roles={"with": [peg]}, beside="with"))
            facts.append(Fact("worth", [(IT,)], [make_amount("point", event["value"])], is_news=False))
        elif event["type"] == "anchor":
            at = {"at": [(hole := _make_hole(board, event["hole"]),)]}
            ends = list(_make_string(hole, seat))
            things += [(hole,), *ends]
            facts += [
                Fact("put plant tie begin", me, ends, at),
                Fact("take", me, [(hole,)], {"for": ends, "as": ends}),
            ]
            facts += [
                Fact(
                    "begin go",
                    [*me, *name_player(1 - seat), *ends],
                    roles={**at, "from": at["at"], "around": at["at"]},
                ),
                Fact("take", me, ends, is_news=False),
            ]
        elif event["type"] == "wind":
            peg = (
                _make_peg(
                    board,
                    state.layout.values[board.hole(event["hole"])],
                    _make_hole(board, event["hole"]),
                    seat,
                ),
            )
            way = (Thing("", traits={"side": _SIDES[event["side"]]}),)
            string = _make_string(None, seat)[0]
            facts.append(Fact("turn pass wind", [*me, string], [(), string], {"around": [peg], "way": [way]}))
        elif event["type"] in ("string", "drop"):
            _describe_string(event, turn, facts, things)
    scenery = [(_make_peg(board, kind.value, None, seat),) for kind in board.pegs]
    return Told([*facts, *deny(facts, me, _POSSIBLE)], things, scenery)


def _describe_string(event: Event, turn: Turn, facts: list[Fact], things: list[Things]) -> None:
    state, seat = turn.before, turn.seat
    board, me = state.board, name_player(seat)
    start, *stops, last = event.get("string", "- -").split()
    hole = _make_hole(board, last) if event["type"] == "string" else None
    string, end, pin = _make_string(hole, seat)
    is_all = len(event.get("linked", ())) == len(state.layout.pegs)

    def make_pegs(holes: list[str], is_arguable: bool = False) -> Things:
        pegs = (
            _make_peg(
                board,
                state.layout.values[board.hole(each)],
                _make_hole(board, each),
                seat,
                linked=True,
                all=is_all,
            )
            for each in holes
        )
        return tuple(replace(peg, is_arguable=is_arguable) for peg in pegs) or make_amount("peg", 0)

    linked, wound = make_pegs(list(event.get("linked", ()))), {stop[:-1] for stop in stops}
    touched = [linked, *[make_pegs(sorted(wound), True)] * (len(wound) != len(event.get("linked", ())))]
    holes = [tuple(peg.place for peg in linked if peg.place)] * bool(wound)
    score = event.get("score", 0)
    points = [
        make_amount("point", score),
        *[make_amount("point", turn.after.scores[seat], True)] * (turn.after.scores[seat] != score),
    ]
    total = (Thing("score", 1, {"value": score}, (*points[0], make_player(seat))),)
    things += [linked, total]
    facts += [
        Fact("link", [*me, string], [linked, *holes], {"with": [string], "around": [string], "for": points}),
        Fact("touch take", [*me, string], touched, {"with": [string], "for": points}),
        Fact("turn pass wind", [*me, string], [(), string], {"around": touched + holes}, beside="around"),
        Fact(
            "score gain make have",
            me,
            [*points, make_amount("number", score)],
            {"with": [linked, string], "for": [linked]},
        ),
        Fact("yield make", [(IT,), string, linked], [*points, make_amount("number", score)], {"to": me}),
    ]
    if hole is None:
        facts += [
            Fact("drop stop", me, [string, (), make_amount("round", 1)]),
            Fact("renounce", me, roles={"to": [string]}),
        ]
        facts += deny(facts, me, {"plant": "end"})
        return
    at, origin = {"at": [(hole,)]}, [(_make_hole(board, start),)]
    things += [end, pin]
    facts += [
        Fact("put plant tie", me, [end, pin, string], at),
        Fact(
            "finish stop go",
            [*me, string, end, pin],
            [(), string],
            {**at, "from": origin, "with": points},
            beside="at",
        ),
        Fact("finish", me, [string], is_news=False),
        Fact(
            "begin",
            [*me, string],
            roles={"at": origin, "from": origin},
            is_news=False,
        ),
    ]
