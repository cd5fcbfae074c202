"""Reviewing a record of any game."""

from collections.abc import Sequence

from fildefer import text
from fildefer.core.game import Finding, Review
from fildefer.record import Record


def review(record: Record) -> Review:
    """The costliest decisions of a game, finished or not. Loads kernels and may take a few seconds."""
    return record.game.review(record.states, record.moves)


def costliest(result: Review, seat: int, count: int) -> list[Finding]:
    """A seat's `count` worst decisions."""
    return [finding for finding in result.findings if finding.seat == seat][:count]


def in_words(record: Record, ply: int, moves: Sequence[str], names: Sequence[str], lang: str) -> str:
    """Moves played from `ply`, told by the events that have a phrase; in notation if none has.

    A phrase is `cli.review.<game>.<event type>` in the catalogues. It may use the event's fields, and
    whatever `Game.word_event` adds.
    """
    game, state, phrases = record.game, record.states[ply], []
    for move in moves:
        before, state = state, state.play(move)
        for event in map(dict, game.events(before, move, state)):
            if (key := f"cli.review.{game.name}.{event['type']}") in text.catalogue(lang):
                details = game.word_event(event, names, lang)
                phrases.append(text.say(lang, key, **event | details))
    return text.say(lang, "cli.review.then").join(phrases or moves)
