"""`fildefer replay`."""

from fildefer import text
from fildefer.cli.common import Json, Lang, RecordFile, player_name, print_json, read_record
from fildefer.record import Record

NAME = "replay"


def run(path: RecordFile, as_json: Json = False, lang: Lang = "") -> None:
    """Check a record, and print its moves and scores."""
    record = read_record(path)
    if as_json:
        print_json({"scores": record.scores, "winners": record.winners, "is_over": record.is_over})
        return
    names = [player_name(record, seat, lang) for seat in range(len(record.players))]
    _print_moves(record, names, lang)
    print()
    for name, score in zip(names, record.scores, strict=True):
        print(text.say(lang, "cli.replay.score", name=name, count=score))
    print(_outcome(record, names, lang))


def _print_moves(record: Record, names: list[str], lang: str) -> None:
    name_width = max(map(len, names))
    move_width = max(map(len, record.moves), default=0)
    for ply, move in enumerate(record.moves):
        seat = record.states[ply].to_move
        name = "" if seat is None else names[seat]
        scores = " ".join(f"{text.number(lang, score):>5}" for score in record.states[ply + 1].scores)
        print(f"{ply + 1:>4}  {name:<{name_width}}  {move:<{move_width}}  {scores}")


def _outcome(record: Record, names: list[str], lang: str) -> str:
    if not record.is_over:
        return text.say(lang, "cli.replay.unfinished")
    sentences = [text.say(lang, "cli.replay.resigned", name=names[seat]) for seat in record.resigned]
    if record.cut_short:
        sentences.append(text.say(lang, "cli.replay.cut_short"))
    if winners := [names[seat] for seat in record.winners]:
        sentences.append(text.say(lang, "cli.replay.winners", names=winners, count=len(winners)))
    return " ".join(sentences)
