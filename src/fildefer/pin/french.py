"""PIN in French: what we say of each move, and all that is true of it. See `GameFrench`."""

import random
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypedDict

from fildefer.french import glossary, sentences
from fildefer.french.facts import IT, Fact, Thing, Things, Told, make_amount, make_player, name_player
from fildefer.french.sentences import Countable, Event, Quantity, Turn, Voice, Wording, count_in_words, fill
from fildefer.pin.board import PinBoard
from fildefer.pin.rules import PinState
from fildefer.pin.thread import Thread

WORDS = Path(__file__).with_name("words.toml")
COUNTABLES = (Countable("point", "points", "points"), Countable("peg", "fiches", "pegs"))
ASKED_EVENTS = ("place", "anchor", "string", "drop")

_PLACINGS_A_SENTENCE = {False: 4, True: 2}  # By whether a word is due.
_POSSIBLE = {"score gain lose": "point", "link remove": "peg", "drop": "string", "take": "corner"}
_WAYS = {"top": "en haut", "bottom": "en bas", "left": "à gauche", "right": "à droite"}
_SIDES = {"L": "left", "R": "right"}
_PLANTED = Wording("<planter> le bout du fil en {hole}", "<plant> the end of the string in {hole}")
_WORDINGS = {
    "place": [
        ("<placer> {peg} en {hole}. Elle vaut {points}.", "<place> {peg} in {hole}. It is worth {points}."),
        ("<mettre> {peg} en {hole}.", "<put> {peg} in {hole}."),
        ("<poser> {peg} de {points} en {hole}.", "<put> {peg} worth {points} in {hole}."),
    ],
    "anchor": [
        ("<choisir> {corner}.", "<choose> {corner}."),
        ("<attacher> le fil dans {corner}.", "<tie> the string in {corner}."),
    ],
    "wind": [("<tourner> {way} autour de la fiche en {hole}.", "<turn> {way} round the peg in {hole}.")],
    "string": [
        ("<relier> {pegs} et <marquer> {points}.", "<link> {pegs} and <score> {points}."),
        (_PLANTED.french + " et <marquer> {points}.", _PLANTED.english + " and <score> {points}."),
        ("<gagner> {points} avec {pegs}.", "<gain> {points} with {pegs}."),
    ],
    "bare string": [
        (_PLANTED.french + ", mais <ne relier> aucune fiche.", _PLANTED.english + ", but <link> no pegs.")
    ],
    "drop": [
        ("<abandonner> le fil et <ne marquer> aucun point.", "<give> up the string and <score> no points.")
    ],
}


def is_due(state: PinState, has_due_word: bool) -> bool:
    """Players place in turn, so half of the pegs on the board are this player's."""
    return state.phase != "place" or len(state.layout.pegs) // 2 % _PLACINGS_A_SENTENCE[has_due_word] == 0


def _find_colour(board: PinBoard, value: int) -> str | None:
    """The English name of a peg's colour, if the board gives one that we know in either language."""
    typed = next(kind.colour for kind in board.pegs if kind.value == value).strip().lower()
    words = sentences.load_lexicon(WORDS).words.get((typed,), ())
    senses = (sense.removeprefix("colour=") for word in words for sense in word.senses)
    return next((each for each in (typed.replace("gray", "grey"), *senses) if _find_coloured_peg(each)), None)


def _find_coloured_peg(colour: str) -> glossary.Entry | None:
    """The classic board's colours are in the game's glossary, and the others among the further words."""
    own = glossary.entry(f"glossary.pin.f.{colour}") or glossary.entry(f"word.f.{colour}")
    return own if own and own.french.startswith("une fiche ") else None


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
    if peg := _find_coloured_peg(_find_colour(board, value) or ""):
        return Wording(peg.french, peg.english)
    return Wording(f"une fiche numéro {value}", f"a number {value} peg")


def _find_hole(event: Event) -> str:
    """Where a peg or the end of the string goes."""
    return str(event.get("hole") or event.get("string", "").rpartition(" ")[2])


def word_event(event: Event, state: PinState, voice: Voice) -> list[Wording]:
    kind, hole = event["type"], _find_hole(event)
    points = count_in_words(event.get("value") or event.get("score", 0), "point", "point")
    parts = {"hole": Wording(hole, hole), "points": points}
    match kind:
        case "place" if event["seat"] is None:  # Nobody says anything of a peg that was dealt.
            return []
        case "place":
            parts["peg"] = word_peg(state.board, event["value"])
        case "anchor":
            height, side = _locate(state.board, hole).values()
            parts["corner"] = Wording(f"le coin {_WAYS[height]} {_WAYS[side]}", f"the {height} {side} corner")
        case "wind":
            parts["way"] = Wording(_WAYS[_SIDES[event["side"]]], _SIDES[event["side"]])
        case "string":
            parts["pegs"] = count_in_words(len(event["linked"]), "fiche", "peg", "f")
            kind = kind if event["linked"] else "bare string"
    return [fill(*wording, **parts) for wording in _WORDINGS.get(kind, ())]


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
    strings = [string for past in state.finished for string in past.strings]
    strings += () if state.is_over else state.strings
    pegs = sum(len(each.linked) for each in strings if each.seat == seat)
    return Thing("point", state.scores[seat]), Thing("peg", pegs, {"linked": True})


def list_quantities(state: PinState, seat: int) -> list[Quantity]:
    board, pegs = state.board, state.layout.pegs
    points = Thing("point number", sum(value for _, value in pegs), {"free": False})
    cue, amount = (
        "Combien de points y a-t-il sur le plateau ?",
        count_in_words(points.count, "point", "point"),
    )
    answer = fill("il y a {n} sur le plateau.", "there are {n} on the board.", n=amount)
    quantities = sentences.count_left(cue, answer, points, "board", "board_point")
    holes = Thing("hole number", len(board.holes) - len(pegs), {"free": True})
    cue, amount = "Combien d’emplacements sont libres ?", count_in_words(holes.count, "emplacement", "hole")
    answer = fill("il y a {n} libres.", "there are {n} free.", n=amount)
    quantities += sentences.count_left(cue, answer, holes, "board", "board_hole")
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
    peg = Thing("peg", 1, {"colour": {"sky", "blue"}, **traits}, (*end.parts, end), hole)
    return (string,), (end,), (peg,)


def _find_peg(state: PinState, hole: str, **traits: object) -> Thing:
    """One that is on the board, as the player to move speaks of it."""
    board, value = state.board, state.layout.values[state.board.hole(hole)]
    return _make_peg(board, value, _make_hole(board, hole), state.to_move or 0, **traits)


def describe_turn(turn: Turn) -> Told:
    state, seat = turn.before, turn.seat
    board, me = state.board, name_player(seat)
    told = Told(scenery=[(_make_peg(board, kind.value, None, seat),) for kind in board.pegs])
    told.allow("play", me)
    for event in turn.events:
        if event["type"] == "place":
            at = [(hole := _make_hole(board, event["hole"]),)]
            peg = [(_make_peg(board, event["value"], hole, seat),)]
            told.things += peg
            told.tell("put plant add play", me, peg, at=at)
            told.tell("take use", me, [*peg, *at, (Thing("colour", traits=peg[0][0].traits),)], price=peg)
            told.tell("go", peg, at=at)
            told.tell("play begin", me, beside="at", at=at, using=peg)
            told.tell("begin", me, beside="using", using=peg)
            told.allow("worth", [(IT,)], [make_amount("point", event["value"])])
        elif event["type"] == "anchor":
            at = [(hole := _make_hole(board, event["hole"]),)]
            ends = _make_string(hole, seat)
            told.things += [*at, *ends]
            told.tell("put plant tie begin", me, ends, at=at)
            told.tell("take", me, at, price=ends, like=ends)
            told.tell("begin go", [*me, *name_player(1 - seat), *ends], at=at, origin=at, around=at)
            told.allow("take", me, ends)
        elif event["type"] == "wind":
            peg, string = [(_find_peg(state, event["hole"]),)], _make_string(None, seat)[0]
            way = [(Thing("", traits={"side": _SIDES[event["side"]]}),)]
            told.tell("turn pass wind", [*me, string], [(), string], around=peg, way=way)
        elif event["type"] in ("string", "drop"):
            _describe_string(event, turn, told)
    told.deny(me, _POSSIBLE)
    return told


def _describe_string(event: Event, turn: Turn, told: Told) -> None:
    state, seat = turn.before, turn.seat
    board, me = state.board, name_player(seat)
    start, *stops, last = event.get("string", "- -").split()
    hole = _make_hole(board, last) if event["type"] == "string" else None
    string, end, pin = _make_string(hole, seat)
    threader, names, wound = [*me, string], event.get("linked", ()), sorted({stop[:-1] for stop in stops})
    find_peg = partial(_find_peg, state, linked=True, all=len(names) == len(state.layout.pegs))
    linked = tuple(map(find_peg, names)) or make_amount("peg", 0)
    grazed = tuple(replace(find_peg(each), is_arguable=True) for each in wound)
    touched = [linked, *[grazed] * (len(wound) != len(names))]
    holes = [tuple(peg.place for peg in linked if peg.place)] * bool(wound)
    score, total = event.get("score", 0), turn.after.scores[seat]
    points = [make_amount("point", score), *[make_amount("point", total, True)] * (total != score)]
    scored = [*points, make_amount("number", score)]
    told.things += [linked, (Thing("score", 1, {"value": score}, (*points[0], make_player(seat))),)]
    told.tell("link", threader, [linked, *holes], using=[string], around=[string], price=points)
    told.tell("touch take", threader, touched, using=[string], price=points)
    told.tell("turn pass wind", threader, [(), string], beside="around", around=touched + holes)
    told.tell("score gain make have", me, scored, using=[linked, string], price=[linked])
    told.tell("yield make", [(IT,), string, linked], scored, to=me)
    if hole is None:
        told.tell("drop stop", me, [string, (), make_amount("round", 1)])
        told.tell("renounce", me, to=[string])
        told.deny(me, {"plant": "end"})
        return
    at, origin = [(hole,)], [(_make_hole(board, start),)]
    told.things += [end, pin]
    told.tell("put plant tie", me, [end, pin, string], at=at)
    told.tell("finish stop go", [*threader, end, pin], [(), string], "at", at=at, origin=origin, using=points)
    told.allow("finish", me, [string])
    told.allow("begin", threader, at=origin, origin=origin)
