"""A position and a move, as the data that browsers draw and narrate."""

import functools
from typing import Literal, NotRequired, TypedDict

from fildefer.tour import notation
from fildefer.tour.board import TourBoard
from fildefer.tour.choices import FEW_CARDS, Choices, Kind, list_choices, list_kinds
from fildefer.tour.dice import Counts, faces_of, groups_of, pool_of
from fildefer.tour.joints import lay_out
from fildefer.tour.rules import IDLE_ROUNDS_TO_END, STRIKE_COST, TourState, count_points
from fildefer.tour.tokens import TOKENS, TokenName, TokenRule


class Group(TypedDict):
    face: int
    count: int
    taken: bool


class Pool(TypedDict):
    dice: list[int]
    pips: int
    taken: bool


class Roll(TypedDict):
    """The twelve dice, sorted."""

    groups: list[Group]
    pool: Pool


class Player(TypedDict):
    rivets: int
    squares: int
    bars: int
    horizontals: int
    bonus: int
    rivet_points: float
    on_strike: bool
    strikes_left: int | None


class RuleFigures(TypedDict):
    strike: int
    idle_rounds: int
    tokens: list[TokenRule]
    few_cards: int


class Frame(TypedDict):
    """How the bars are put together. Here bars and joints are indexed from 0, and y runs down."""

    joints: list[list[float]]
    ends: list[list[int]]
    """Each bar's two joints."""
    butts: list[list[int]]
    """Each joint that lies against a bar's side, with that bar."""
    horizontals: list[int]


class Scene(Roll):
    round: int
    idle_rounds: int
    has_struck: bool
    frame: Frame
    owners: list[int | None]
    kinds: list[Kind]
    tokens: dict[TokenName, int | None]
    players: list[Player]
    choices: Choices | None
    """None when nobody is to move, and in a position that is only looked back at."""
    rules: RuleFigures


_RULES: RuleFigures = {
    "strike": STRIKE_COST,
    "idle_rounds": IDLE_ROUNDS_TO_END,
    "tokens": [{"name": name, "minimum": minimum, "worth": worth} for name, minimum, worth in TOKENS],
    "few_cards": FEW_CARDS,
}


def scene(state: TourState) -> Scene:
    """Everything that a page needs to draw a position and offer its moves."""
    drawn = past_scene(state)
    if state.to_move is not None:
        drawn["choices"] = list_choices(state, state.to_move, drawn["kinds"])
    return drawn


def past_scene(state: TourState) -> Scene:
    roll = sort_roll(state.dice)
    for group in roll["groups"]:
        group["taken"] = not state.groups[group["face"] - 1]
    roll["pool"]["taken"] = roll["pool"]["pips"] > state.pool
    return {
        "round": state.round,
        "idle_rounds": state.idle_rounds,
        "has_struck": state.has_struck,
        "groups": roll["groups"],
        "pool": roll["pool"],
        "frame": _describe_frame(state.board),
        "owners": list(state.owners),
        "kinds": list_kinds(state),
        "tokens": {token.name: holder for token, holder in zip(TOKENS, state.tokens, strict=True)},
        "players": [_describe_player(state, seat) for seat in range(state.players)],
        "choices": None,
        "rules": _RULES,
    }


def sort_roll(dice: Counts) -> Roll:
    """The groups and the pool, before any is taken."""
    groups = enumerate(groups_of(dice), 1)
    pool = pool_of(dice)
    return {
        "groups": [{"face": face, "count": count, "taken": False} for face, count in groups if count],
        "pool": {"dice": pool, "pips": sum(pool), "taken": False},
    }


def _describe_player(state: TourState, seat: int) -> Player:
    return {
        "rivets": state.rivets[seat],
        "squares": state.squares[seat],
        "bars": state.bars[seat],
        "horizontals": state.horizontals[seat],
        "bonus": state.bonus(seat),
        "rivet_points": count_points(0, state.rivets[seat], 0),
        "on_strike": state.on_strike[seat],
        "strikes_left": None if state.strikes_left is None else state.strikes_left[seat],
    }


@functools.lru_cache(maxsize=32)
def _describe_frame(board: TourBoard) -> Frame:
    """Scenes share the cached result, so nothing may change it."""
    layout = lay_out(board)
    return {
        "joints": [[joint.real, joint.imag] for joint in layout.joints],
        "ends": [list(ends) for ends in layout.ends],
        "butts": [list(butt) for butt in layout.list_butts()],
        "horizontals": [index for index, bar in enumerate(board.bars) if bar.is_horizontal],
    }


class RollEvent(Roll):
    type: Literal["roll"]
    round: int
    dice: list[int]
    lost: NotRequired[list[int]]
    """By seat, the roll's rivet if it is past the limit."""


class GainEvent(TypedDict):
    type: Literal["rivet", "pool"]
    seat: int
    dice: NotRequired[list[int]]
    pips: NotRequired[int]
    kept: int
    lost: NotRequired[int]


class BuildEvent(TypedDict):
    type: Literal["build"]
    seat: int
    face: int
    count: int
    bars: list[int]
    sizes: list[int]
    bought: int
    cost: int


class StrikeEvent(TypedDict):
    type: Literal["strike"]
    seat: int
    target: int
    cost: int
    left: NotRequired[int]
    """The strikes that the seat may still call, under a limit."""


class TokenEvent(TypedDict):
    type: Literal["token"]
    token: TokenName
    seat: int | None
    previous: int | None


class SkipEvent(TypedDict):
    type: Literal["skip"]
    seat: int


class EndEvent(TypedDict):
    type: Literal["end"]
    reason: Literal["idle", "built"]


TourEvent = RollEvent | GainEvent | BuildEvent | StrikeEvent | TokenEvent | SkipEvent | EndEvent


def events(before: TourState, move: str, after: TourState) -> list[TourEvent]:
    """What a move did: the move itself, then tokens that changed hands, lost turns and the game's end."""
    seat = before.to_move
    told = [_tell_roll(before, after) if seat is None else _tell_move(before, seat, move, after)]
    for token, previous, holder in zip(TOKENS, before.tokens, after.tokens, strict=True):
        if holder != previous:
            told.append({"type": "token", "token": token.name, "seat": holder, "previous": previous})
    for turn in range(0 if seat is None else before.turns_done + 1, after.turns_done):
        told.append({"type": "skip", "seat": (after.first_seat + turn) % after.players})
    if after.is_over:
        told.append({"type": "end", "reason": "idle" if None in after.owners else "built"})
    return told


def _tell_roll(before: TourState, after: TourState) -> TourEvent:
    piles = sort_roll(after.dice)
    roll: RollEvent = {
        "type": "roll",
        "round": after.round,
        "dice": faces_of(after.dice),
        "groups": piles["groups"],
        "pool": piles["pool"],
    }
    lost = [1 - before.rivets_kept(seat, 1) for seat in range(before.players)]
    if any(lost):
        roll["lost"] = lost
    return roll


def _tell_move(before: TourState, seat: int, move: str, after: TourState) -> TourEvent:
    verb, numbers = notation.parse(move)
    change = after.rivets[seat] - before.rivets[seat]
    if verb == "strike":
        strike: StrikeEvent = {"type": "strike", "seat": seat, "target": numbers[0], "cost": -change}
        if after.strikes_left is not None:
            strike["left"] = after.strikes_left[seat]
        return strike
    if verb == "build":
        face, *bars = numbers
        count, sizes = before.groups[face - 1], [before.board.sizes[bar - 1] for bar in bars]
        return {
            "type": "build",
            "seat": seat,
            "face": face,
            "count": count,
            "bars": bars,
            "sizes": sizes,
            "bought": max(0, sum(sizes) - count),
            "cost": -change,
        }
    gain: GainEvent = {"type": "rivet", "seat": seat, "kept": change}
    if verb == "pool":
        gain.update({"type": "pool", "dice": pool_of(before.dice), "pips": before.pool})
    if lost := gain.get("pips", 1) - change:
        gain["lost"] = lost
    return gain
