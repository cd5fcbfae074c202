"""Tour in French: what we say of each move, and all that is true of it. See `GameFrench`."""

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from fildefer.french.facts import IT, Fact, Roles, Thing, Things, deny, make_amount, make_player, name_player
from fildefer.french.numbers import spell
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
    mark_name,
)
from fildefer.tour.board import Bar
from fildefer.tour.dice import groups_of, pool_of
from fildefer.tour.rules import RIVETS_PER_BAR, STRIKE_COST, TourState, build_cost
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
        case "roll":
            return [
                Wording(
                    "On lance les dés. Tout le monde gagne un rivet.",
                    "We roll the dice. Everyone gains a rivet.",
                )
            ]
        case "skip":
            return [
                Wording(
                    "Mes ouvriers font grève. Je passe mon tour.", "My workers are on strike. I miss my turn."
                )
            ]
        case "token" if event["seat"] is not None:
            most = _TOKEN_NAMES[event["token"]]
            return [
                fill(
                    "J’ai le plus de {most} : je prends le jeton.",
                    "I have the most {most}: I take the token.",
                    most=most,
                )
            ]
        case "rivet":
            verbs = [("prendre", "take"), ("gagner", "gain"), ("recevoir", "get")][: 3 if _gain(event) else 1]
            return [Wording(f"<{french}> un rivet.", f"<{english}> a rivet.") for french, english in verbs]
        case "pool":
            return _word_pool(event)
        case "build":
            return _word_build(event, state)
        case "strike":
            return _word_strike(event, voice)
    return []


def _word_pool(event: Event) -> list[Wording]:
    ones = event["dice"].count(1)
    lone = len(event["dice"]) - (ones if ones > 1 else 0)  # Several 1s are in the pool without being alone.
    names = [Wording("les 1", "the 1s")] * (ones > 1)
    names += [Wording("le dé seul", "the lone die"), Wording("les dés seuls", "the lone dice")][lone > 1 :][
        : bool(lone)
    ]
    dice, rivets = _join(names), count_in_words(_gain(event), "rivet", "rivet")
    if not _gain(event):
        return [
            fill(
                "<prendre> {dice}, mais <ne gagner> aucun rivet.",
                "<take> {dice}, but <gain> no rivets.",
                dice=dice,
            )
        ]
    wordings = (
        ("<prendre> {dice} : <gagner> {rivets}.", "<take> {dice}: <gain> {rivets}."),
        ("<gagner> {rivets} avec {dice}.", "<gain> {rivets} with {dice}."),
        ("<choisir> {dice} pour gagner {rivets}.", "<choose> {dice} to gain {rivets}."),
    )
    return [fill(*wording, dice=dice, rivets=rivets) for wording in wordings]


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
            f"<payer> {{cost}}. {name}, tes ouvriers font grève !",
            f"<pay> {{cost}}. {name}, your workers go on strike!",
        ),
        (f"<payer> {{cost}} pour saboter {name}.", f"<pay> {{cost}} to sabotage {name}."),
        (f"<saboter> {name} avec {{cost}}.", f"<sabotage> {name} with {{cost}}."),
    ]
    if event["target"] == event.get("speaker"):
        wordings = [("<payer> {cost} pour me saboter.", "<pay> {cost} to sabotage me.")]
    elif voice.tense == "past":
        del wordings[0]
    return [fill(*wording, cost=cost) for wording in wordings]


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


def _make_bar(state: TourState, index: int, seat: int, rank: int, face: int = 0) -> Thing:
    bar = state.board.bars[index]
    traits = {
        "size": bar.size,
        "label": index + 1,
        "horizontal": bar.is_horizontal,
        "extra": True,
        f"rank{rank}": True,
    }
    if bar.is_horizontal or bar.start[0] == bar.end[0]:
        traits |= {"vertical": not bar.is_horizontal, "slanted": False}
    else:
        traits["slanted"] = True
    traits |= dict.fromkeys(["small"] * (bar.size <= 3) + ["large"] * (bar.size >= 4), True)
    tower = Thing("tower", parts=(make_player(seat),))
    parts = (
        Thing("square", bar.size, {"small": True}),
        Thing("point", bar.size),
        _make_dice(face, bar.size),
        make_player(seat),
        tower,
    )
    return Thing("bar", 1, traits, parts, tower)


def list_holdings(state: TourState, seat: int) -> Things:
    bars = [_make_bar(state, index, seat, 0) for index, owner in enumerate(state.owners) if owner == seat]
    tokens = Thing("token", state.tokens.count(seat))
    amounts = (
        Thing("rivet", state.rivets[seat]),
        Thing("point", state.scores[seat]),
        Thing("square", state.squares[seat]),
    )
    return (*amounts, tokens, *(bars or [Thing("bar", 0, {"horizontal": False})]))


def list_quantities(state: TourState, seat: int) -> list[Quantity]:
    free = [bar for bar, owner in zip(state.board.bars, state.owners, strict=True) if owner is None]
    quantities = []
    for sense, french, count in (
        ("square", "case", sum(bar.size for bar in free)),
        ("bar", "barre", len(free)),
    ):
        answer = fill("il reste {n}.", "there are {n} left.", n=count_in_words(count, french, sense, "f"))
        fact = Fact(
            "remain exist answer",
            [(IT,)],
            [(Thing(f"{sense} number", count, {"free": True}),)],
            {"at": [(Thing("tower"),)]},
        )
        quantities += [
            Quantity(f"Combien de {french}s reste-t-il sur la tour ?", answer, fact, f"free_{sense}")
        ] * (count > 1)
    size = max((bar.size for bar in free), default=0)
    for face, count in enumerate(state.groups, 1):
        if 0 < count <= size:
            cost = build_cost(face, count, 1, size)
            cue = f"Avec le groupe des {spell(face)}, combien coûte une barre de {spell(size, 'f')} cases ?"
            answer = fill("elle coûte {n}.", "it costs {n}.", n=count_in_words(cost, "rivet", "rivet"))
            bar = Thing("bar", 1, {"gender": "f", "size": size}, make_amount("square", size))
            roles: Roles = {
                "to": name_player(seat),
                "for": [(bar,)],
                "with": [(each,) for each in _make_group(face, count, seat)],
            }
            who = [(bar,), (IT,), *(way for each in range(state.players) for way in name_player(each))]
            quantities.append(
                Quantity(
                    cue,
                    answer,
                    Fact("cost worth pay require answer", who, [make_amount("rivet number", cost)], roles),
                    "cost",
                )
            )
    return quantities


def describe_turn(turn: Turn) -> Told:
    before, after, seat = turn.before, turn.after, turn.seat
    me = name_player(seat)
    facts: list[Fact] = []
    things: list[Things] = []
    target = None
    for event in turn.events:
        if event["type"] in ("rivet", "pool"):
            _describe_gain(event, before, facts, things)
        elif event["type"] == "build":
            _describe_build(event, before, facts, things)
        elif event["type"] == "strike":
            target = event["target"]
            _describe_strike(before, seat, event["target"], facts)
    for acts, holder in (("take gain", "seat"), ("lose", "previous")):
        moved = [each for each in turn.events if each["type"] == "token" and each[holder] == seat]
        if tokens := tuple(map(_make_token, moved)):
            worths = [token.parts[:1] for token in tokens]
            facts.append(Fact(acts, me, [tokens, *worths], is_news=False))
    costs = [event["cost"] for event in turn.events if "cost" in event]
    if len(costs) > 1:
        facts.append(Fact("pay use lose", me, [make_amount("rivet", sum(costs))]))
    points = [after.scores[seat] - before.scores[seat], after.squares[seat] - before.squares[seat]]
    gains = [make_amount("point", count) for count in points if count > 0]
    facts.append(
        Fact("gain score make", me, [*gains, make_amount("point", after.scores[seat], True)], is_news=False)
    )
    groups = [_make_group(face, count, seat) for face, count in enumerate(groups_of(before.dice), 1) if count]
    scenery = [(each,) for group in groups for each in group] + [_make_pool(pool_of(before.dice))]
    facts += [
        Fact("play", me, is_news=False),
        Fact("have", me, scenery, is_news=False),
        Fact("have", me, [(Thing("need", parts=(Thing("rivet", 2),)),)], is_news=False),
        Fact("roll", me, [make_amount("die", 12)], is_news=False),
        Fact("gain", [*me, (Thing("everyone"),)], [make_amount("rivet", 1)], is_news=False, beside="roll"),
    ]
    if target is None and not any(before.on_strike):
        workers = [(_make_workers(each),) for each in range(before.players)]
        facts += deny(facts, workers, {"make": "strike"}) + deny(
            facts, me, {"sabotage": "player rival workers", "start": "strike"}
        )
    if not costs:
        facts.append(Fact("keep", me, [(Thing("rivet", before.rivets[seat], parts=me[0]),)], is_news=False))
    can_build = any(move.startswith("build") for move in before.legal_moves())
    unable = frozenset(() if can_build else ("build", "buy"))
    return Told([*facts, *deny(facts, me, _POSSIBLE)], things, scenery, target, unable)


def _make_token(event: Event) -> Thing:
    name, loser = event["token"], [] if event["previous"] is None else [make_player(event["previous"])]
    counted = Thing("rivet" if name == "rivets" else "bar", 2, {"horizontal": name == "horizontals"})
    worth = next(token.worth for token in TOKENS if token.name == name)
    return Thing("token", parts=(*make_amount("point", worth), counted, *loser))


def _make_pool(faces: list[int]) -> Things:
    """« Les dés seuls » is the pool's name, however many dice it has."""
    traits = {"lone": True, "plural": True, "all": True, "left_over": True, "extra": True}
    return tuple(_make_dice(face, count, **traits) for face, count in Counter(faces).items())


def _describe_gain(event: Event, state: TourState, facts: list[Fact], things: list[Things]) -> None:
    me, offered = name_player(event["seat"]), event.get("pips", 1)
    supply = Thing("supply", parts=me[0])
    rivets: list[Things] = [
        (Thing("rivet", _gain(event), {"extra": True, "small": True, "gratis": True}, (supply,), supply),)
    ]
    rivets += [make_amount("rivet", offered, True)] * (offered != _gain(event))
    if event["type"] == "rivet":
        facts += [Fact("take", me, [(replace(rivets[0][0], count=1),)]), Fact("gain add", me, rivets)]
        facts += [
            Fact("yield", [(IT,)], rivets, {"to": me}),
            Fact("pass wait", me, [(), (Thing("turn", parts=me[0]),)], is_news=False),
        ]
        return
    pool = _make_pool(event["dice"])
    things += [pool, (Thing("score", 1, {"value": offered}, pool),)]
    wholes = [(Thing("rest", parts=pool),), (Thing("group", parts=pool, is_arguable=True),)]
    facts += [
        Fact("take use sum", me, [pool, *wholes], {"for": rivets}),
        Fact("take gain add", me, rivets, {"with": [pool], "for": [pool]}),
        Fact("remain", [pool], is_news=False),
        Fact("exchange", me, [pool], {"for": rivets, "into": rivets}),
        Fact("yield make", [(IT,), pool], [*rivets, make_amount("number", offered)], {"to": me}),
    ]


def _describe_payment(
    state: TourState, seat: int, cost: int, bought: list[Things], facts: list[Fact]
) -> None:
    me = name_player(seat)
    rivets = [(Thing("rivet", cost, {"last": True} if cost == state.rivets[seat] else {}, me[0]),)]
    facts += [
        Fact("pay use give lose put", me, rivets, {"for": bought}),
        Fact("cost require", [(IT,), *bought], rivets, {"to": me, "for": bought}),
        Fact("make", [(IT,)], rivets),
        Fact("have", me, [(Thing("need", parts=rivets[0]),)]),
        Fact("take", me, [make_amount("rivet", cost, True)], is_news=False),
    ]


def _describe_build(event: Event, state: TourState, facts: list[Fact], things: list[Things]) -> None:
    seat, face, count, cost = event["seat"], event["face"], event["count"], event["cost"]
    me, size = name_player(seat), sum(event["sizes"])
    bars = tuple(_make_bar(state, number - 1, seat, 0, face) for number in event["bars"])
    ranks = {f"rank{rank}": True for rank in (*range(1, len(bars) + 1), state.bars[seat] + 1)}
    shapes = len({(bar.traits["size"], bar.traits["horizontal"]) for bar in bars})
    alike = {"alike": True} if shapes == 1 else {"alike": False, "unlike": True}
    bars = tuple(replace(bar, traits={**bar.traits, **ranks, **alike}) for bar in bars)
    dice, group = _make_group(face, count, seat)
    added = {"extra": True, "bought": True} | {f"rank{rank}": True for rank in range(count + 1, size + 1)}
    bought = [(_make_dice(face, event["bought"], **added),)] * bool(event["bought"])
    # Of a split, or with dice bought or spare, other counts of dice can be defended.
    others = [(replace(dice, count=each, is_arguable=True),) for each in {size, *event["sizes"]} - {count}]
    taken = [(dice,), (group,), *others, *bought]
    fixing, price = RIVETS_PER_BAR * len(bars), face * event["bought"]
    rivets = [
        make_amount("rivet", cost),
        *(
            make_amount("rivet", part, True)
            for part in {fixing, price, RIVETS_PER_BAR, face}
            if bought or part == RIVETS_PER_BAR != cost
        ),
    ]
    means: Roles = {
        "with": [*taken, (_make_dice(face, size),), *rivets],
        "from": taken,
        "for": rivets,
        "at": [(bars[0].place or IT,)],
    }
    things += [bars, (dice,), (group,), *bought]
    facts += [
        Fact("build make put add fix", me, [bars], means),
        Fact("build", me, [()], means),
        Fact("take", me, [bars], is_news=False),
        Fact("require", [(IT,)], [(_make_dice(face, size),)], {"to": me}, is_news=False),
        Fact("buy gain", me, [tuple(replace(bar, is_arguable=True) for bar in bars)]),
        Fact("take use", me, taken, {"for": [bars]}),
        Fact("fill build", me, [make_amount("square", size)], means),
        Fact(
            "fix",
            me,
            [(Thing("end", 2 * len(bars), parts=bars),)],
            {"with": [make_amount("rivet", fixing)]},
            is_news=False,
        ),
        Fact("yield make", [(IT,), bars], [make_amount("point", size)], {"to": me}, is_news=False),
        Fact("yield make", [(IT,), (dice,), (group,)], [bars], {"to": me}),
        Fact("pay use give lose cost", [*me, (IT,), bars, *bought], rivets[1:], is_news=False),
        Fact("pay use", me, [make_amount("rivet", fixing)], beside="fix"),
    ]
    _describe_payment(state, seat, cost, [bars], facts)
    if len(bars) > 1:
        halves = [
            make_amount("number", 2),
            bars,
            tuple(_make_group(face, each, seat)[1] for each in event["sizes"]),
        ]
        facts.append(Fact("split", me, taken, {"into": halves, "for": rivets, "with": rivets}))
        facts.append(Fact("make build", me, halves[2:], {"with": taken}, is_news=False))
    if bought:
        paid = [
            make_amount("rivet", price),
            make_amount("rivet", cost, True),
            make_amount("rivet", face, True),
        ]
        facts += [
            Fact("buy create add", me, bought, {"for": paid, "with": paid, "to": [(group,)]}),
            Fact("lack require", [(IT,)], bought, {"to": me}, is_news=False),
            Fact("lack", bought, roles={"to": me}, is_news=False),
            Fact("pay use give", me, [make_amount("rivet", fixing)], {"for": [bars]}, beside="pay"),
            Fact("cost", bought, paid, {"to": me}),
            *(
                Fact("pay use give cost", [*me, (IT,)], paid[:1], {"to": me}, beside=act)
                for act in ("buy", "create", "add")
            ),
            Fact("pay use give", me, paid[:1], {"for": bought}, beside="for"),
        ]


def _make_workers(seat: int) -> Thing:
    return Thing("workers", 2, {"all": True}, (make_player(seat),))


def _describe_strike(state: TourState, seat: int, target: int, facts: list[Fact]) -> None:
    me, workers = name_player(seat), (_make_workers(target),)
    victims = [workers, *name_player(target)]
    strike = [(Thing("strike", parts=(*workers, make_player(target))),)]
    cost = [make_amount("rivet", STRIKE_COST)]
    turn = [(Thing("turn", 1, {"next": True}, (make_player(target),)),)]
    work = Thing("tower work", parts=(*workers, make_player(target)))
    means = {"with": cost, "for": cost, "to": victims, "at": [victims[2], (work,)]}
    facts += [
        Fact("sabotage", me, [*victims, (work,)], means),
        Fact("make take use", me, [(Thing("sabotage"),)], means),
        Fact("start pay take", me, strike, means),
        Fact("put", me, victims, {**means, "into": strike}),
        Fact("persuade urge pay target", me, victims, means, is_news=False),
        Fact("tell", me, roles=means, is_news=False),
        Fact("be", [(IT,)], strike, means),
        Fact("make start", victims, strike, {"for": cost}),
        Fact("be enter", victims, roles={"into": strike, "for": cost}),
        Fact("pass lose skip", victims, turn),
        Fact("stop", victims, [()], is_news=False),
        Fact("stop", victims, [(work,)]),
        Fact("work play", victims, [make_amount("work", 0)]),
        Fact("pay give", me, cost, {"to": [workers]}),
    ]
    _describe_payment(state, seat, STRIKE_COST, [*strike, (Thing("sabotage"),)], facts)
