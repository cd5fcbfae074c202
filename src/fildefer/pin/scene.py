"""A position and a move, as the data that browsers draw and narrate."""

from functools import lru_cache
from typing import TypedDict

from fildefer.core.game import Json
from fildefer.pin import notation
from fildefer.pin.board import fills
from fildefer.pin.layout import Layout
from fildefer.pin.rules import FinalString, PinState, Round


class LayoutScene(TypedDict):
    """Holes go by name."""

    pegs: dict[str, int]
    anchor: str | None


class StringScene(TypedDict):
    """`string` is None if it was given up."""

    seat: int
    string: str | None
    score: int
    linked: list[str]
    length_mm: float


class RoundScene(LayoutScene):
    setter: int
    strings: list[StringScene]


class Scene(RoundScene):
    """`fills` and `tray` give each value's paint, and how many of it are left to place."""

    round: int
    rounds: int
    phase: str
    is_challenge: bool
    fills: dict[str, str]
    tray: dict[str, int]
    wound: list[str]
    finished: list[RoundScene]


def draw_scene(state: PinState) -> Scene:
    """Everything that PIN's pages need to draw a position."""
    return {
        "round": state.round,
        "rounds": state.options.rounds,
        "phase": state.phase,
        "setter": state.setter,
        "is_challenge": state.thread is not None and bool(state.strings),
        "fills": {str(value): fill for value, fill in fills(state.board).items()},
        "tray": {str(value): left for value, left in state.tray},
        **layout_scene(state.layout),
        "wound": state.thread.wound if state.thread else [],
        "strings": [_draw_string(string) for string in state.strings],
        "finished": _draw_rounds(state.finished),
    }


@lru_cache(maxsize=32)
def _draw_rounds(rounds: tuple[Round, ...]) -> list[RoundScene]:
    """Cached, since every position of a round repeats them. Scenes share the list, so never change it."""
    return [
        {"setter": past.setter, **layout_scene(past.layout), "strings": list(map(_draw_string, past.strings))}
        for past in rounds
    ]


def layout_scene(layout: Layout) -> LayoutScene:
    name = layout.board.hole_name
    return {
        "pegs": {name(hole): value for hole, value in layout.pegs},
        "anchor": None if layout.anchor is None else name(layout.anchor),
    }


def _draw_string(string: FinalString) -> StringScene:
    return {
        "seat": string.seat,
        "string": string.string,
        "score": string.score,
        "linked": list(string.linked),
        "length_mm": round(string.length_mm, 3),
    }


def list_events(before: PinState, move: str, after: PinState) -> list[Json]:
    """What a move did, for the log: the move itself, then any deal, round or game that it ended."""
    verb, hole, value, side = notation.parse(move)
    event: Json = {"type": verb, "seat": before.to_move}
    if verb == "place":
        ends_deal = before.is_chance and not after.is_chance
        dealt = [{"type": "dealt", "count": len(after.layout.pegs)}] if ends_deal else []
        return [event | {"value": value, "hole": hole}, *dealt]
    if verb == "anchor":
        return [event | {"hole": hole}]
    if verb == "wind":
        return [event | {"hole": hole, "side": notation.SIDE_LETTERS[side]}]
    event["round"] = before.round
    if verb == "plant":
        string = (after.strings or after.finished[-1].strings)[-1]
        values = [before.layout.values[before.board.hole(peg)] for peg in string.linked]
        event |= {"type": "string", **_draw_string(string), "values": values}
    if after.is_over:
        return [event, {"type": "end"}]
    if after.round > before.round:
        return [event, {"type": "round", "round": after.round, "setter": after.setter}]
    return [event]
