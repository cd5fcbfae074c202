"""What the seat to move can do, what each move would bring, and why the others cannot be played.

Bars of one size and direction are one choice, so a large board's thousands of builds are few cards.
"""

import functools
import itertools
import math
from typing import NamedTuple, NotRequired, TypedDict

from fildefer.tour.dice import pool_of
from fildefer.tour.rules import RIVETS_PER_BAR, STRIKE_COST, TourState, build_cost, count_points
from fildefer.tour.tokens import TOKENS, TokenName, next_holder

FEW_CARDS = 3


class Kind(TypedDict):
    """The free bars of one size and direction, the lowest first."""

    size: int
    is_horizontal: bool
    bars: list[int]


class Reason(TypedDict):
    """Why something cannot be chosen. `why` ends a catalogue key that starts with `tour.why.`."""

    why: str
    cost: NotRequired[int]
    face: NotRequired[int]


class Outcome(TypedDict):
    """Builds with one group that cost and bring the same. A shape is one kind or two, by index."""

    shapes: list[list[int]]
    squares: int
    cost: int
    fixing: int
    """The part of the cost that buys no dice."""
    bought: int
    spare: int
    points: float
    """The change in the score, with the rivets spent and the tokens."""
    wins: list[TokenName]
    loses: list[TokenName]


class GroupChoice(TypedDict):
    outcomes: list[Outcome]
    """The few that are worth a look come first."""
    refusal: Reason | None
    bar_refusals: list[Reason | None]
    """By kind."""


class Gain(TypedDict):
    """A move that gains rivets. Those past the limit are lost."""

    kept: int
    lost: int
    points: float
    refusal: Reason | None


class StrikeChoice(TypedDict):
    targets: list[int]
    refusal: Reason | None


class Choices(TypedDict):
    groups: dict[str, GroupChoice]
    """By face, for the groups still on offer."""
    bar_refusals: list[Reason | None]
    """By kind, with whichever group."""
    rivet: Gain
    pool: Gain
    strike: StrikeChoice


def list_kinds(state: TourState) -> list[Kind]:
    """The longest first, and of two as long, the horizontal one."""
    kinds: list[Kind] = []
    for _, indexes in sorted(state.board.like_bars.items(), reverse=True):
        bar = state.board.bars[indexes[0]]
        if free := [index + 1 for index in indexes if state.owners[index] is None]:
            kinds.append({"size": bar.size, "is_horizontal": bar.is_horizontal, "bars": free})
    return kinds


def list_choices(state: TourState, seat: int, kinds: list[Kind]) -> Choices:
    stock = tuple((kind["size"], kind["is_horizontal"], len(kind["bars"]) > 1) for kind in kinds)
    mover = _Mover(state, seat)
    prices = {
        face: _price_group(stock, face, count, state.options.spare_dice)
        for face, count in enumerate(state.groups, 1)
        if count
    }
    cheapest = (
        min(each, key=_get_cost) for each in zip(*(group.obstacles for group in prices.values()), strict=True)
    )
    with_any = [_explain_cost("any", each.get("cost")) for each in cheapest] or [{"why": "any.small"}] * len(
        kinds
    )
    no_pool: Reason = {"why": "pool.taken" if pool_of(state.dice) else "pool.empty"}
    return {
        "groups": {str(face): mover.weigh_group(face, each) for face, each in prices.items()},
        "bar_refusals": mover.keep_refusals(with_any),
        "rivet": mover.weigh_gain(1, None),
        "pool": mover.weigh_gain(state.pool, None if state.pool else no_pool),
        "strike": _aim_strike(state, seat),
    }


class _Priced(NamedTuple):
    cost: int
    bars: int
    squares: int
    horizontals: int
    shapes: list[list[int]]


class _Prices(NamedTuple):
    builds: list[_Priced]
    """Affordable or not, the cheapest first."""
    obstacles: list[Reason]
    """By kind, what stops a player who has too few rivets."""


_Stock = tuple[tuple[int, bool, bool], ...]
"""By kind: its size, whether it is horizontal, and whether two such bars are free."""


@functools.lru_cache(maxsize=32)
def _sort_shapes(stock: _Stock) -> dict[tuple[int, int, int], list[list[int]]]:
    """Every single bar and pair, by its numbers of bars, squares and horizontal bars."""
    kinds = range(len(stock))
    pairs = ([a, b] for a, b in itertools.combinations_with_replacement(kinds, 2) if a != b or stock[a][2])
    shapes: dict[tuple[int, int, int], list[list[int]]] = {}
    for shape in [*([kind] for kind in kinds), *pairs]:
        tally = len(shape), sum(stock[kind][0] for kind in shape), sum(stock[kind][1] for kind in shape)
        shapes.setdefault(tally, []).append(shape)
    return shapes


@functools.lru_cache(maxsize=256)
def _price_group(stock: _Stock, face: int, count: int, spare_dice: bool) -> _Prices:
    """Scenes share the cached lists, so nothing may change them."""
    builds = sorted(
        _Priced(build_cost(face, count, bars, squares), bars, squares, horizontals, shapes)
        for (bars, squares, horizontals), shapes in _sort_shapes(stock).items()
        if squares >= count or spare_dice
    )
    first = {kind: build for build in reversed(builds) for shape in build.shapes for kind in shape}
    obstacles = [
        _explain_cost("bar" if build and build.bars == 1 else "half", build.cost if build else None, face)
        for build in map(first.get, range(len(stock)))
    ]
    return _Prices(builds, obstacles)


def _explain_cost(subject: str, cost: int | None, face: int | None = None) -> Reason:
    """Either the cheapest way costs too much, or there is none, because the bars are too small."""
    reason: Reason = (
        {"why": f"{subject}.small"} if cost is None else {"why": f"{subject}.costly", "cost": cost}
    )
    if face:
        reason["face"] = face
    return reason


def _get_cost(obstacle: Reason) -> float:
    return obstacle.get("cost", math.inf)


class _Mover:
    """The seat to move, for whom moves are weighed without being played."""

    def __init__(self, state: TourState, seat: int) -> None:
        self.state, self.seat, self.rivets = state, seat, state.rivets[seat]
        self.held = [holder == seat for holder in state.tokens]
        self.shortfalls = []
        """By token, how much the seat must add to its count to hold it after the move."""
        tallies = (state.bars, state.horizontals, state.rivets)
        for token, holder, counts in zip(TOKENS, state.tokens, tallies, strict=True):
            before, after = counts[:seat], counts[seat + 1 :]
            level = max(token.minimum, *before, *after)
            needed = level + (next_holder(token, holder, (*before, level, *after)) != seat)
            self.shortfalls.append(needed - counts[seat])

    def weigh_tokens(self, *added: int) -> tuple[list[TokenName], list[TokenName], int]:
        """The tokens won and lost by adding to its bars, horizontal bars and rivets; and their net worth."""
        wins: list[TokenName] = []
        loses: list[TokenName] = []
        bonus = 0
        for token, is_held, more, shortfall in zip(TOKENS, self.held, added, self.shortfalls, strict=True):
            if is_held != (more >= shortfall):
                (loses if is_held else wins).append(token.name)
                bonus += -token.worth if is_held else token.worth
        return wins, loses, bonus

    def weigh_gain(self, offered: int, refusal: Reason | None) -> Gain:
        kept = self.state.rivets_kept(self.seat, offered)
        points = count_points(0, kept, self.weigh_tokens(0, 0, kept)[2])
        return {"kept": kept, "lost": offered - kept, "points": points, "refusal": refusal}

    def weigh_group(self, face: int, prices: _Prices) -> GroupChoice:
        affordable = itertools.takewhile(lambda build: build.cost <= self.rivets, prices.builds)
        outcomes = _rank([(self.weigh_build(face, build), build) for build in affordable])
        refusal: Reason | None = None
        if not prices.obstacles:
            refusal = {"why": "finished"}
        elif not outcomes:
            refusal = _explain_cost("group", prices.builds[0].cost if prices.builds else None, face)
        return {
            "outcomes": outcomes,
            "refusal": refusal,
            "bar_refusals": self.keep_refusals(prices.obstacles),
        }

    def keep_refusals(self, obstacles: list[Reason]) -> list[Reason | None]:
        """None in place of each obstacle that the seat can pay its way past."""
        return [obstacle if _get_cost(obstacle) > self.rivets else None for obstacle in obstacles]

    def weigh_build(self, face: int, build: _Priced) -> Outcome:
        wins, loses, bonus = self.weigh_tokens(build.bars, build.horizontals, -build.cost)
        lacking = build.squares - self.state.groups[face - 1]
        return {
            "shapes": build.shapes,
            "squares": build.squares,
            "cost": build.cost,
            "fixing": RIVETS_PER_BAR * build.bars,
            "bought": max(0, lacking),
            "spare": max(0, -lacking),
            "points": count_points(build.squares, -build.cost, bonus),
            "wins": wins,
            "loses": loses,
        }


def _rank(weighed: list[tuple[Outcome, _Priced]]) -> list[Outcome]:
    """By points, but first a few that gain some, and that no earlier one equals or beats in every way.

    The last of those few places is kept for a build with no bought die, unless one is among them already.
    """
    lacks_plain = any(outcome["points"] > 0 and not outcome["bought"] for outcome, _ in weighed)
    few: list[tuple[Outcome, _Priced]] = []
    others = []
    for outcome, build in sorted(
        weighed, key=lambda each: (-each[0]["points"], each[1].cost, -each[1].horizontals)
    ):
        is_wanted = len(few) + (lacks_plain and outcome["bought"] > 0) < FEW_CARDS and outcome["points"] > 0
        if is_wanted and not any(_outdoes(better, build) for _, better in few):
            few.append((outcome, build))
            lacks_plain &= outcome["bought"] > 0
        else:
            others.append(outcome)
    return [outcome for outcome, _ in few] + others


def _outdoes(one: _Priced, other: _Priced) -> bool:
    gains = one.bars - other.bars, one.squares - other.squares, one.horizontals - other.horizontals
    return one.cost <= other.cost and min(gains) >= 0


def _aim_strike(state: TourState, seat: int) -> StrikeChoice:
    targets = [rival for rival in range(state.players) if rival != seat and not state.on_strike[rival]]
    refusal: Reason
    if not state.has_strike_left(seat):
        refusal = {"why": "strike.spent" if state.options.strike_limit else "strike.off"}
    elif state.has_struck:
        refusal = {"why": "strike.done"}
    elif state.rivets[seat] < STRIKE_COST:
        refusal = {"why": "strike.costly", "cost": STRIKE_COST}
    elif not targets:
        refusal = {"why": "strike.nobody"}
    else:
        return {"targets": targets, "refusal": None}
    return {"targets": [], "refusal": refusal}
