"""Reviewing a record of any game."""

from collections.abc import Sequence

from fildefer import text
from fildefer.game import Finding, Review
from fildefer.offers import optional_module_of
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
    whatever `details(event, names, lang)` in the game's module here adds.
    """
    game, state, phrases = record.game, record.states[ply], []
    module = optional_module_of(game, "fildefer.study.review.{}")
    for move in moves:
        before, state = state, state.play(move)
        for event in game.events(before, move, state):
            if (key := f"cli.review.{game.name}.{event['type']}") in text.catalogue(lang):
                details = module.details(event, names, lang) if module else {}
                phrases.append(text.say(lang, key, **event | details))
    return text.say(lang, "cli.review.then").join(phrases or moves)
