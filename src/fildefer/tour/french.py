"""Tour in French: what we say of each move, and all that is true of it. See `GameFrench`."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypedDict

from fildefer.french.facts import (
    IT,
    Fact,
    Namings,
    Thing,
    Things,
    Told,
    make_amount,
    make_player,
    name_player,
)
from fildefer.french.numbers import spell
from fildefer.french.sentences import (
    Countable,
    Event,
    Quantity,
    Turn,
    Voice,
    Wording,
    count_in_words,
    count_left,
    fill,
    mark_name,
)
from fildefer.tour.board import Bar
from fildefer.tour.dice import groups_of, pool_of
from fildefer.tour.rules import RIVETS_PER_BAR, TourState, build_cost
from fildefer.tour.tokens import TOKENS

WORDS = Path(__file__).with_name("words.toml")
COUNTABLES = (
    Countable("rivet", "rivets", "rivets"),
    Countable("bar", "barres", "bars"),
    Countable("point", "points", "points"),
)
ASKED_EVENTS = ("rivet", "pool", "build", "strike")

_POSSIBLE = {
    "take gain": "rivet token",
    "take use": "die figure group",
    "pay lose give": "rivet",
    "buy": "die figure",
    "sell": "die figure rivet bar",
    "build make destroy remove": "bar",
    "split": "group",
}
_ROLL = Wording(
    "On lance les dés. Tout le monde gagne un rivet.", "We roll the dice. Everyone gains a rivet."
)
_SKIP = Wording("Mes ouvriers font grève. Je passe mon tour.", "My workers are on strike. I miss my turn.")
_TOKEN = Wording("J’ai le plus de {most} : je prends le jeton.", "I have the most {most}: I take the token.")
_TOKEN_NAMES = {
    "bars": Wording("barres", "bars"),
    "horizontals": Wording("barres horizontales", "horizontal bars"),
    "rivets": Wording("rivets", "rivets"),
}


def is_due(state: TourState, has_due_word: bool) -> bool:
    return True


def _gain(event: Event) -> int:
    """The rivets that a move really brings, under any limit."""
    return int(event.get("pips", 1) - event.get("lost", 0))


# What we say


def word_event(event: Event, state: TourState, voice: Voice) -> list[Wording]:
    match event["type"]:
        case "token" if event["seat"] is not None:
            return [fill(*_TOKEN, most=_TOKEN_NAMES[event["token"]])]
        case "rivet":
            verbs = [("prendre", "take"), ("gagner", "gain"), ("recevoir", "get")][: 3 if _gain(event) else 1]
            return [Wording(f"<{french}> un rivet.", f"<{english}> a rivet.") for french, english in verbs]
        case "pool":
            return _word_pool(event)
        case "build":
            return _word_build(event, state)
        case "strike":
            return _word_strike(event, voice)
    return {"roll": [_ROLL], "skip": [_SKIP]}.get(event["type"], [])


def _word_pool(event: Event) -> list[Wording]:
    ones = event["dice"].count(1)
    lone = len(event["dice"]) - (ones if ones > 1 else 0)  # Several 1s are in the pool without being alone.
    alone = Wording("les dés seuls", "the lone dice") if lone > 1 else Wording("le dé seul", "the lone die")
    dice = _join([Wording("les 1", "the 1s")] * (ones > 1) + [alone] * (lone > 0))
    wordings = [
        ("<prendre> {dice} : <gagner> {rivets}.", "<take> {dice}: <gain> {rivets}."),
        ("<gagner> {rivets} avec {dice}.", "<gain> {rivets} with {dice}."),
        ("<choisir> {dice} pour gagner {rivets}.", "<choose> {dice} to gain {rivets}."),
    ]
    if not _gain(event):
        wordings = [
            ("<prendre> {dice}, mais <ne gagner> aucun rivet.", "<take> {dice}, but <gain> no rivets.")
        ]
    return [
        fill(*each, dice=dice, rivets=count_in_words(_gain(event), "rivet", "rivet")) for each in wordings
    ]


def _join(parts: list[Wording]) -> Wording:
    return Wording(" et ".join(part.french for part in parts), " and ".join(part.english for part in parts))


def _word_bars(bars: list[Bar]) -> Wording:
    parts = []
    for (size, is_flat), count in Counter((bar.size, bar.is_horizontal) for bar in bars).items():
        s, squares = "s" * (count > 1), count_in_words(size, "case", "square", "f")
        french = f"{spell(count, 'f')} barre{s}{f' horizontale{s}' * is_flat} de {squares.french}"
        parts.append(
            Wording(french, f"{'two' if s else 'a'} {'horizontal ' * is_flat}bar{s} of {squares.english}")
        )
    return _join(parts)


def _word_build(event: Event, state: TourState) -> list[Wording]:
    face, dice = event["face"], count_in_words(event["count"], "dé", "die")
    parts = {
        "bars": _word_bars([state.board.bars[number - 1] for number in event["bars"]]),
        "dice": Wording(f"{dice.french} qui indiquent {spell(face)}", f"{dice.english} showing {face}"),
        "group": Wording(f"le groupe des {spell(face)}", f"the group of {face}s"),
        "bought": count_in_words(event["bought"], "dé", "die"),
        "cost": count_in_words(event["cost"], "rivet", "rivet"),
    }
    wordings = [("<payer> {cost} pour construire {bars}.", "<pay> {cost} to build {bars}.")]
    if event["bought"]:
        wordings[:0] = [
            ("<acheter> {bought} pour construire {bars}.", "<buy> {bought} to build {bars}."),
            ("<acheter> {bought} et <construire> {bars}.", "<buy> {bought} and <build> {bars}."),
        ]
    else:
        wordings[:0] = [
            ("<prendre> {dice} pour construire {bars}.", "<take> {dice} to build {bars}."),
            ("<construire> {bars} avec {group}.", "<build> {bars} with {group}."),
        ]
    if len(event["bars"]) > 1:
        wordings.append(("<diviser> {group} pour construire {bars}.", "<split> {group} to build {bars}."))
    return [fill(*wording, **parts) for wording in wordings]


def _word_strike(event: Event, voice: Voice) -> list[Wording]:
    name, cost = mark_name(event["target"]), count_in_words(event["cost"], "rivet", "rivet")
    wordings = [
        (
            "<payer> {cost}. {who}, tes ouvriers font grève !",
            "<pay> {cost}. {who}, your workers go on strike!",
        ),
        ("<payer> {cost} pour saboter {who}.", "<pay> {cost} to sabotage {who}."),
        ("<saboter> {who} avec {cost}.", "<sabotage> {who} with {cost}."),
    ]
    if event["target"] == event.get("speaker"):
        wordings = [("<payer> {cost} pour me saboter.", "<pay> {cost} to sabotage me.")]
    elif voice.tense == "past":
        del wordings[0]
    return [fill(*wording, cost=cost, who=Wording(name, name)) for wording in wordings]


class PicturedBar(TypedDict):
    size: int
    is_horizontal: bool


class MovePicture(TypedDict):
    """The dice of a move, of which the last are bought; its bars; its victim; and the rivets won or spent."""

    dice: list[int]
    bought: int
    bars: list[PicturedBar]
    target: int | None
    rivets: int


def picture_event(event: Event, state: TourState) -> MovePicture:
    bars = [state.board.bars[number - 1] for number in event.get("bars", ())]
    return {
        "dice": [event["face"]] * (event["count"] + event["bought"]) if bars else list(event.get("dice", ())),
        "bought": event.get("bought", 0),
        "bars": [{"size": bar.size, "is_horizontal": bar.is_horizontal} for bar in bars],
        "target": event.get("target"),
        "rivets": -event["cost"] if "cost" in event else _gain(event),
    }


def imagine_turn(state: TourState, rng: random.Random) -> tuple[TourState, list[str]]:
    """With all of this roll on offer, an empty tower, and rivets to spend."""
    rich = replace(
        state,
        options=replace(state.options, rivet_limit=None),
        rivets=(9,) * state.players,
        owners=(None,) * len(state.owners),
        groups=groups_of(state.dice),
        pool=sum(pool_of(state.dice)),
    )
    by_kind: dict[str, list[str]] = {}
    for move in rich.legal_moves():
        by_kind.setdefault(" ".join(move.split()[:2]), []).append(move)
    moves = rng.choice(list(by_kind.values()))
    return rich, [min(rng.choices(moves, k=8), key=len)]  # One bar is quicker to hear than two.


# What is true


def _make_dice(face: int, count: int, **traits: object) -> Thing:
    kinds = "die figure one" if face == 1 else "die figure"
    price = make_amount("rivet", face) * bool(traits.get("bought"))
    known = {"value": face, "label": face, "alike": True, **traits}
    return Thing(kinds, count, known, (*make_amount("point", face), *price))


def _make_group(face: int, count: int, seat: int) -> tuple[Thing, Thing]:
    """Some dice, and the same as a group."""
    dice = _make_dice(face, count, lone=False, all=True, bought=False)
    dice = replace(dice, parts=(*dice.parts, make_player(seat), Thing("group")))
    traits = {"value": face, "label": face, "size": count}
    return dice, Thing("group pair" if count == 2 else "group", 1, traits, (dice, make_player(seat)))


def _make_bar(state: TourState, index: int, seat: int, face: int = 0) -> Thing:
    bar, owner = state.board.bars[index], make_player(seat)
    traits = {"size": bar.size, "label": index + 1, "horizontal": bar.is_horizontal, "extra": True}
    if bar.is_horizontal or bar.start[0] == bar.end[0]:
        traits |= {"vertical": not bar.is_horizontal, "slanted": False}
    else:
        traits["slanted"] = True
    traits["small" if bar.size <= 3 else "large"] = True
    tower, squares = Thing("tower", parts=(owner,)), Thing("square", bar.size, {"small": True})
    parts = (squares, Thing("point", bar.size), _make_dice(face, bar.size), owner, tower)
    return Thing("bar", 1, traits, parts, tower)


def _make_rivets(count: int, is_arguable: bool = False) -> list[Things]:
    return [make_amount("rivet", count, is_arguable)]


def list_holdings(state: TourState, seat: int) -> Things:
    bars = [_make_bar(state, index, seat) for index, owner in enumerate(state.owners) if owner == seat]
    counts = {"rivet": state.rivets[seat], "point": state.scores[seat], "square": state.squares[seat]}
    tokens = Thing("token", state.tokens.count(seat))
    return (*map(Thing, counts, counts.values()), tokens, *(bars or [Thing("bar", 0, {"horizontal": False})]))


def list_quantities(state: TourState, seat: int) -> list[Quantity]:
    free = [bar.size for bar, owner in zip(state.board.bars, state.owners, strict=True) if owner is None]
    quantities = []
    for sense, french, count in (("square", "case", sum(free)), ("bar", "barre", len(free))):
        cue = f"Combien de {french}s reste-t-il sur la tour ?"
        answer = fill("il reste {n}.", "there are {n} left.", n=count_in_words(count, french, sense, "f"))
        left = Thing(f"{sense} number", count, {"free": True})
        quantities += count_left(cue, answer, left, "tower", f"free_{sense}")
    size = max(free, default=0)
    bar = (Thing("bar", 1, {"gender": "f", "size": size}, make_amount("square", size)),)
    who = [bar, (IT,), *(way for each in range(state.players) for way in name_player(each))]
    for face, count in enumerate(state.groups, 1):
        if 0 < count <= size:
            cost, dice = (
                build_cost(face, count, 1, size),
                [(each,) for each in _make_group(face, count, seat)],
            )
            cue = f"Avec le groupe des {spell(face)}, combien coûte une barre de {spell(size, 'f')} cases ?"
            answer = fill("elle coûte {n}.", "it costs {n}.", n=count_in_words(cost, "rivet", "rivet"))
            roles: dict[str, Namings] = {"to": name_player(seat), "price": [bar], "using": dice}
            fact = Fact("cost worth pay require answer", who, [make_amount("rivet number", cost)], roles)
            quantities.append(Quantity(cue, answer, fact, "cost"))
    return quantities


def describe_turn(turn: Turn) -> Told:
    before, after, seat = turn.before, turn.after, turn.seat
    me, told = name_player(seat), Told()
    for event in turn.events:
        if event["type"] in ASKED_EVENTS:
            describe = {"build": _describe_build, "strike": _describe_strike}.get(
                event["type"], _describe_gain
            )
            describe(event, before, told)
    for acts, holder in (("take gain", "seat"), ("lose", "previous")):
        moved = [each for each in turn.events if each["type"] == "token" and each[holder] == seat]
        if tokens := tuple(map(_make_token, moved)):
            told.allow(acts, me, [tokens, *(token.parts[:1] for token in tokens)])
    costs = [event["cost"] for event in turn.events if "cost" in event]
    if len(costs) > 1:
        told.tell("pay use lose", me, _make_rivets(sum(costs)))
    points = [after.scores[seat] - before.scores[seat], after.squares[seat] - before.squares[seat]]
    gains = [make_amount("point", count) for count in points if count > 0]
    told.allow("gain score make", me, [*gains, make_amount("point", after.scores[seat], True)])
    groups = [_make_group(face, count, seat) for face, count in enumerate(groups_of(before.dice), 1) if count]
    told.scenery = [(each,) for group in groups for each in group] + [_make_pool(pool_of(before.dice))]
    told.allow("play", me)
    told.allow("have", me, [*told.scenery, (Thing("need", parts=(Thing("rivet", 2),)),)])
    told.allow("roll", me, [make_amount("die", 12)])
    told.allow("gain", [*me, (Thing("everyone"),)], _make_rivets(1), beside="roll")
    if told.target is None and not any(before.on_strike):
        told.deny([(_make_workers(each),) for each in range(before.players)], {"make": "strike"})
        told.deny(me, {"sabotage": "player rival workers", "start": "strike"})
    if not costs:
        told.allow("keep", me, [(Thing("rivet", before.rivets[seat], parts=me[0]),)])
    if not any(move.startswith("build") for move in before.legal_moves()):
        told.unable = frozenset({"build", "buy"})
    told.deny(me, _POSSIBLE)
    return told


def _make_token(event: Event) -> Thing:
    name, loser = event["token"], [] if event["previous"] is None else [make_player(event["previous"])]
    counted = Thing("rivet" if name == "rivets" else "bar", 2, {"horizontal": name == "horizontals"})
    worth = next(token.worth for token in TOKENS if token.name == name)
    return Thing("token", parts=(*make_amount("point", worth), counted, *loser))


def _make_pool(faces: list[int]) -> Things:
    """« Les dés seuls » is the pool's name, however many dice it has."""
    traits = {"lone": True, "plural": True, "all": True, "left_over": True, "extra": True}
    return tuple(_make_dice(face, count, **traits) for face, count in Counter(faces).items())


def _describe_gain(event: Event, state: TourState, told: Told) -> None:
    me, offered = name_player(event["seat"]), event.get("pips", 1)
    supply = Thing("supply", parts=me[0])
    gain = Thing("rivet", _gain(event), {"extra": True, "small": True, "gratis": True}, (supply,), supply)
    rivets = [(gain,), *_make_rivets(offered, True) * (offered != gain.count)]
    if event["type"] == "rivet":
        told.tell("take", me, [(replace(gain, count=1),)])
        told.tell("gain add", me, rivets)
        told.tell("yield", [(IT,)], rivets, to=me)
        told.allow("pass wait", me, [(), (Thing("turn", parts=me[0]),)])
        return
    pool = _make_pool(event["dice"])
    told.things += [pool, (Thing("score", 1, {"value": offered}, pool),)]
    wholes = [(Thing("rest", parts=pool),), (Thing("group", parts=pool, is_arguable=True),)]
    told.tell("take use sum", me, [pool, *wholes], price=rivets)
    told.tell("take gain add", me, rivets, using=[pool], price=[pool])
    told.allow("remain", [pool])
    told.tell("exchange", me, [pool], price=rivets, into=rivets)
    told.tell("yield make", [(IT,), pool], [*rivets, make_amount("number", offered)], to=me)


def _describe_payment(event: Event, state: TourState, bought: Namings, told: Told) -> None:
    me, cost = name_player(event["seat"]), event["cost"]
    rivets = [(Thing("rivet", cost, {"last": True} if cost == state.rivets[event["seat"]] else {}, me[0]),)]
    told.tell("pay use give lose put", me, rivets, price=bought)
    told.tell("cost require", [(IT,), *bought], rivets, to=me, price=bought)
    told.tell("make", [(IT,)], rivets)
    told.tell("have", me, [(Thing("need", parts=rivets[0]),)])
    told.allow("take", me, _make_rivets(cost, True))


def _describe_build(event: Event, state: TourState, told: Told) -> None:
    seat, face, count, cost = event["seat"], event["face"], event["count"], event["cost"]
    me, size = name_player(seat), sum(event["sizes"])
    bars = tuple(_make_bar(state, number - 1, seat, face) for number in event["bars"])
    ranks = {f"rank{rank}": True for rank in (*range(1, len(bars) + 1), state.bars[seat] + 1)}
    shapes = len({(bar.traits["size"], bar.traits["horizontal"]) for bar in bars})
    alike = {"alike": True} if shapes == 1 else {"alike": False, "unlike": True}
    bars = tuple(replace(bar, traits={**bar.traits, **ranks, **alike}) for bar in bars)
    dice, group = _make_group(face, count, seat)
    added = {"extra": True, "bought": True} | {f"rank{rank}": True for rank in range(count + 1, size + 1)}
    bought = [(_make_dice(face, event["bought"], **added),)] * bool(event["bought"])
    # Of a split, or with dice bought or spare, other counts of dice can be defended.
    others = [(replace(dice, count=each, is_arguable=True),) for each in {size, *event["sizes"]} - {count}]
    taken, needed = [(dice,), (group,), *others, *bought], [(_make_dice(face, size),)]
    fixing, price = RIVETS_PER_BAR * len(bars), face * event["bought"]
    parts = {fixing, price, RIVETS_PER_BAR, face} if bought else {RIVETS_PER_BAR} - {cost}
    shares = [make_amount("rivet", part, True) for part in parts]
    rivets, tower = [*_make_rivets(cost), *shares], [(bars[0].place or IT,)]
    tell = partial(told.tell, using=[*taken, *needed, *rivets], origin=taken, price=rivets, at=tower)
    told.things += [bars, (dice,), (group,), *bought]
    tell("build make put add fix", me, [bars])
    tell("build", me, [()])
    told.allow("take", me, [bars])
    told.allow("require", [(IT,)], needed, to=me)
    told.tell("buy gain", me, [tuple(replace(bar, is_arguable=True) for bar in bars)])
    told.tell("take use", me, taken, price=[bars])
    tell("fill build", me, [make_amount("square", size)])
    told.allow("fix", me, [(Thing("end", 2 * len(bars), parts=bars),)], using=_make_rivets(fixing))
    told.allow("yield make", [(IT,), bars], [make_amount("point", size)], to=me)
    told.tell("yield make", [(IT,), (dice,), (group,)], [bars], to=me)
    told.allow("pay use give lose cost", [*me, (IT,), bars, *bought], shares)
    told.tell("pay use", me, _make_rivets(fixing), beside="fix")
    _describe_payment(event, state, [bars], told)
    if len(bars) > 1:
        halves = tuple(_make_group(face, each, seat)[1] for each in event["sizes"])
        told.tell(
            "split", me, taken, into=[make_amount("number", 2), bars, halves], price=rivets, using=rivets
        )
        told.allow("make build", me, [halves], using=taken)
    if bought:
        paid = _make_rivets(price) + _make_rivets(cost, True) + _make_rivets(face, True)
        told.tell("buy create add", me, bought, price=paid, using=paid, to=[(group,)])
        told.allow("lack require", [(IT,)], bought, to=me)
        told.allow("lack", bought, to=me)
        told.tell("pay use give", me, _make_rivets(fixing), beside="pay", price=[bars])
        told.tell("cost", bought, paid, to=me)
        for act in ("buy", "create", "add"):
            told.tell("pay use give cost", [*me, (IT,)], paid[:1], beside=act, to=me)
        told.tell("pay use give", me, paid[:1], beside="price", price=bought)


def _make_workers(seat: int) -> Thing:
    return Thing("workers", 2, {"all": True}, (make_player(seat),))


def _describe_strike(event: Event, state: TourState, told: Told) -> None:
    told.target = target = event["target"]
    me, workers, cost = name_player(event["seat"]), (_make_workers(target),), _make_rivets(event["cost"])
    rival, team = name_player(target)
    victims, work = [workers, rival, team], (Thing("tower work", parts=workers + rival),)
    strike = [(Thing("strike", parts=workers + rival),)]
    tell = partial(told.tell, using=cost, price=cost, to=victims, at=[team, work])
    tell("sabotage", me, [*victims, work])
    tell("make take use", me, [(Thing("sabotage"),)])
    tell("start pay take", me, strike)
    tell("put", me, victims, into=strike)
    told.allow("persuade urge pay target", me, victims, using=cost, price=cost)
    told.allow("tell", me, using=cost, to=victims)
    tell("be", [(IT,)], strike)
    told.tell("make start", victims, strike, price=cost)
    told.tell("be enter", victims, into=strike, price=cost)
    told.tell("pass lose skip", victims, [(Thing("turn", 1, {"next": True}, rival),)])
    told.allow("stop", victims, [()])
    told.tell("stop", victims, [work])
    told.tell("work play", victims, [make_amount("work", 0)])
    told.tell("pay give", me, cost, to=[workers])
    _describe_payment(event, state, [*strike, (Thing("sabotage"),)], told)
