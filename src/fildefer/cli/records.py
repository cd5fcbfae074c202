"""`fildefer replay` and `fildefer review`."""

import os
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from fildefer import text
from fildefer.cli.common import Json, Lang, print_json, reading
from fildefer.core import links
from fildefer.core.fields import Field
from fildefer.core.game import Finding, Review
from fildefer.record import MAX_MOVES, Record

RecordFile = Annotated[
    str, typer.Argument(metavar="RECORD", help="A record, a link, or - for standard input.")
]


def _read_record(source: str) -> Record:
    """What a `RecordFile` names."""
    if links.looks_like_link(source) and not os.path.exists(source):  # noqa: PTH110 (a link is too long a path)
        return Record.parse(source)
    with reading(source) as content:
        return Record.parse(content)


def _name_player(record: Record, seat: int, lang: str) -> str:
    """A seat's name, or "Player 2" if it has none."""
    return record.players[seat].strip() or text.say(lang, "cli.unnamed", number=seat + 1)


def replay(path: RecordFile, as_json: Json = False, lang: Lang = "") -> None:
    """Check a record, and print its moves and scores."""
    record = _read_record(path)
    if as_json:
        print_json({"scores": record.scores, "winners": record.winners, "is_over": record.is_over})
        return
    names = [_name_player(record, seat, lang) for seat in range(len(record.players))]
    _print_moves(record, names, lang)
    print()
    for name, score in zip(names, record.scores, strict=True):
        print(text.say(lang, "cli.replay.score", name=name, count=score))
    print(_tell_outcome(record, names, lang))


def _print_moves(record: Record, names: list[str], lang: str) -> None:
    name_width = max(map(len, names))
    move_width = max(map(len, record.moves), default=0)
    for ply, move in enumerate(record.moves):
        seat = record.states[ply].to_move
        name = "" if seat is None else names[seat]
        scores = " ".join(f"{text.number(lang, score):>5}" for score in record.states[ply + 1].scores)
        print(f"{ply + 1:>4}  {name:<{name_width}}  {move:<{move_width}}  {scores}")


def _tell_outcome(record: Record, names: list[str], lang: str) -> str:
    if not record.is_over:
        return text.say(lang, "cli.replay.unfinished")
    sentences = [text.say(lang, "cli.replay.resigned", name=names[seat]) for seat in record.resigned]
    if record.cut_short:
        sentences.append(text.say(lang, "cli.replay.cut_short"))
    if winners := [names[seat] for seat in record.winners]:
        sentences.append(text.say(lang, "cli.replay.winners", names=winners, count=len(winners)))
    return " ".join(sentences)


Top = Annotated[int, typer.Option("--top", metavar="N", help="Decisions to explain for each player.")]


def review(path: RecordFile, top: Top = 3, as_json: Json = False, lang: Lang = "") -> None:
    """Show each player's costliest decisions, and better ones."""
    from fildefer.analysis.running import watch_job

    Field(top, "--top").integer(1, MAX_MOVES)
    record = _read_record(path)
    result = watch_job(
        record.game.review_in_slices(record.states, record.moves), text.say(lang, "cli.review.working")
    )
    if as_json:
        print_json({"game": record.game.name, "players": record.players, **result.to_data()})
        return
    for seat in range(len(record.players)):
        print("\n  ".join(_tell_player(record, result, seat, top, lang)), end="\n\n")
    if not record.is_over:
        print(text.say(lang, "cli.replay.unfinished"))
    if result.luck is not None:
        print(text.say(lang, "cli.review.estimates"))


def _tell_player(record: Record, result: Review, seat: int, top: int, lang: str) -> Iterator[str]:
    yield text.say(lang, "cli.replay.score", name=_name_player(record, seat, lang), count=record.scores[seat])
    if result.luck is not None:
        luck = round(result.luck[seat])
        key = "good_luck" if luck > 0 else "bad_luck" if luck < 0 else "even_luck"
        yield text.say(lang, f"cli.review.{key}", points=_say_points(abs(luck), lang))
    mistakes = [finding for finding in result.findings if finding.seat == seat]
    if not mistakes:
        yield text.say(lang, "cli.review.no_mistake")
        return
    lost = _say_points(-result.choices[seat], lang)
    yield text.say(lang, "cli.review.mistakes", count=len(mistakes), points=lost)
    for finding in mistakes[:top]:
        yield from _tell_finding(record, finding, lang)


def _tell_finding(record: Record, finding: Finding, lang: str) -> Iterator[str]:
    yield text.say(
        lang,
        "cli.review.estimated_loss" if finding.noise else f"cli.review.loss.{finding.kind}",
        move=str(finding.ply + 1),
        points=_say_points(finding.loss, lang),
        noise=finding.noise,
    )
    names = [_name_player(record, seat, lang) for seat in range(len(record.players))]
    for key, moves in (("played", finding.played), ("better", finding.better)):
        yield "  " + text.say(
            lang, f"cli.review.{key}", moves=_tell_moves(record, finding.ply, moves, names, lang)
        )


def _say_points(count: float, lang: str) -> str:
    return text.say(lang, "cli.review.points", count=count)


def _tell_moves(record: Record, ply: int, moves: Sequence[str], names: Sequence[str], lang: str) -> str:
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
