"""One grammar of French, for the screen, the paper and the marking. It is pure, so it runs on both hosts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from fildefer.core.errors import BadInput, excerpt
from fildefer.core.game import State

if TYPE_CHECKING:
    from fildefer.french.marking import Marked

# Here, so that a table can hold its French without the grammar, which the site downloads later.
Step = Literal["read", "choose", "build", "type", "listen"]
Topic = Literal["move", "past", "compare", "numbers"]
Verdict = Literal["right", "wrong", "unsure"]


def mark(state: State, turn: Sequence[str], sentence: str, names: Sequence[str] = ()) -> "Marked":
    """Judge what the player to move says of `turn`, the moves that they are about to play.

    `names` are the players', by seat. Raises `IllegalMove`, or `BadInput` if the moves are not one turn.
    """
    from fildefer.french.sentences import Grammar

    if not isinstance(sentence, str):
        raise BadInput("french_not_text", value=excerpt(sentence))
    grammar = Grammar(state, [str(name) for name in names or ()])
    played = grammar.play(state, [turn] if isinstance(turn, str) else turn)
    movers = {event.get("seat") for event in played.events if event["type"] in grammar.part.ASKED_EVENTS}
    if state.to_move is None or not played.events or movers - {state.to_move}:
        raise BadInput("french_not_a_turn")
    return grammar.make_turn_marker(played, played.seat).mark(sentence)
