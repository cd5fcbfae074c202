"""What a match teaches: what decided it, and what to learn from each costly decision."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from fildefer.core.game import Defeat, Finding, Json, Tip
from fildefer.pin.rules import FinalString, PinState


def explain_result(state: PinState, verdicts: Sequence[Mapping[str, Any]]) -> list[Defeat]:
    """Whether the loser threaded less well, or had less to thread. Only the verdicts can tell those apart."""
    if len(state.winners) > 1:
        return []
    (winner,) = state.winners
    # A verdict that came with a record may say anything.
    best = {each.get("round"): each["best"] for each in verdicts if type(each.get("best")) is int}
    topic, facts = _find_cause(state, winner, best)
    return [
        {"seat": 1 - winner, "winner": winner, "key": f"pin.defeat.{topic}", "facts": facts, "preset": None}
    ]


def _find_cause(state: PinState, winner: int, best: Mapping[Any, int]) -> tuple[str, Json]:
    won, lost = (
        {
            number: each
            for number, past in enumerate(state.finished)
            for each in past.strings
            if each.seat == seat
        }
        for seat in (winner, 1 - winner)
    )
    if not best.keys() >= set(range(len(state.finished))):
        pegs, against = (sum(len(string.linked) for string in strings.values()) for strings in (won, lost))
        return "pegs" if pegs > against else "values", {"count": pegs, "against": against}
    on_offer, against = (sum(best[number] for number in strings) for strings in (won, lost))
    missed = against - state.scores[1 - winner]
    if on_offer - against > missed - (on_offer - state.scores[winner]):
        return "layouts", {"count": on_offer, "against": against}
    return "strings", {"count": missed, "against": on_offer - state.scores[winner]}


def advise(state: PinState, finding: Finding) -> Tip:
    """The plainest difference between what was played from `state` and what was better."""
    if finding.kind == "place":
        role = "setter" if finding.seat == state.setter else "threader"
        return {"key": f"pin.tip.place_{role}", "facts": {}}
    if finding.kind == "anchor":
        return {"key": "pin.tip.anchor", "facts": {"count": finding.loss}}
    played, better = (_play_string(state, moves) for moves in (finding.played, finding.better))
    topic = (
        "finish" if played.string is None else "pegs" if len(better.linked) > len(played.linked) else "values"
    )
    facts = {"count": better.score, "played": played.score}
    return {
        "key": f"pin.tip.{topic}",
        "facts": facts | {"pegs": len(better.linked), "linked": len(played.linked)},
    }


def _play_string(state: PinState, moves: Sequence[str]) -> FinalString:
    after = reduce(PinState.play, moves, state)
    return (after.strings or after.finished[-1].strings)[-1]
