"""`fildefer review`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from fildefer import text
from fildefer.analysis.review import costliest, in_words, review
from fildefer.cli.common import Json, Lang, RecordFile, player_name, print_json, read_record
from fildefer.core.fields import Field
from fildefer.core.game import Finding, Review
from fildefer.record import MAX_MOVES, Record

NAME = "review"

Top = Annotated[int, typer.Option("--top", metavar="N", help="Decisions to explain for each player.")]


def run(path: RecordFile, top: Top = 3, as_json: Json = False, lang: Lang = "") -> None:
    """Show each player's costliest decisions, and better ones."""
    Field(top, "--top").integer(1, MAX_MOVES)
    record = read_record(path)
    result = review(record)
    if as_json:
        print_json({"game": record.game.name, "players": record.players, **result.to_data()})
        return
    for seat in range(len(record.players)):
        print("\n  ".join(_about_player(record, result, seat, top, lang)), end="\n\n")
    if not record.is_over:
        print(text.say(lang, "cli.replay.unfinished"))
    if result.luck is not None:
        print(text.say(lang, "cli.review.estimates"))


def _about_player(record: Record, result: Review, seat: int, top: int, lang: str) -> Iterator[str]:
    yield text.say(lang, "cli.replay.score", name=player_name(record, seat, lang), count=record.scores[seat])
    if result.luck is not None:
        luck = round(result.luck[seat])
        key = "good_luck" if luck > 0 else "bad_luck" if luck < 0 else "even_luck"
        yield text.say(lang, f"cli.review.{key}", points=_points(abs(luck), lang))
    mistakes = sum(finding.seat == seat for finding in result.findings)
    if not mistakes:
        yield text.say(lang, "cli.review.no_mistake")
        return
    yield text.say(lang, "cli.review.mistakes", count=mistakes, points=_points(-result.choices[seat], lang))
    for finding in costliest(result, seat, top):
        yield from _about_finding(record, finding, lang)


def _about_finding(record: Record, finding: Finding, lang: str) -> Iterator[str]:
    yield text.say(
        lang,
        "cli.review.estimated_loss" if finding.noise else f"cli.review.loss.{finding.kind}",
        move=str(finding.ply + 1),
        points=_points(finding.loss, lang),
        noise=finding.noise,
    )
    names = [player_name(record, seat, lang) for seat in range(len(record.players))]
    for key, moves in (("played", finding.played), ("better", finding.better)):
        yield "  " + text.say(
            lang, f"cli.review.{key}", moves=in_words(record, finding.ply, moves, names, lang)
        )


def _points(count: float, lang: str) -> str:
    return text.say(lang, "cli.review.points", count=count)
