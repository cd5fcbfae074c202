"""The colours, holes and numbers that the teaching sheets take from the board being printed."""

from fildefer import text
from fildefer.pin.board import PegKind, PinBoard
from fildefer.pin.kit.art import known_colour
from fildefer.pin.kit.example import example_on
from fildefer.printing import glossary, teaching


def words(board: PinBoard) -> list[glossary.Entry]:
    """The glossary, with this board's colours in place of the classic board's."""
    colours = dict.fromkeys(filter(None, map(known_colour, board.pegs)))
    pegs = [
        glossary.Entry(colour, "f", *(_a_peg(lang, colour).replace("**", "") for lang in ("fr", "en")))
        for colour in colours
    ]
    others = [
        entry
        for entry in glossary.entries("pin")
        if f"print.pin.peg.{entry.word}" not in text.catalogue("fr")
    ]
    return glossary.nouns_first([*others, *pegs])


def details(board: PinBoard, lang: str) -> dict[str, str]:
    """What fills the placeholders of `print.pin.say.*` and `print.pin.lesson.*`."""
    side = board.holes_per_side
    # On the classic board: green, yellow, purple and red.
    second, third, fourth, last = (board.pegs[index % len(board.pegs)] for index in (1, 2, 3, -1))
    values = example_on(board).values or [last.value]
    return {
        "peg": _peg(lang, last),
        "plain_peg": _peg(lang, last).replace("**", ""),
        "hole": board.hole_name(side // 2 * side + side // 2 - 1),
        "corner": board.hole_name(board.corners[-1]),
        "asked": _adjective(lang, second),
        "worth": _counted(lang, "points", second.value),
        "wound": _adjective(lang, third),
        "grazed": _adjective(lang, fourth),
        "first": teaching.in_words(lang, second.value).capitalize(),
        "second": teaching.in_words(lang, last.value),
        "sum": teaching.in_words(lang, second.value + last.value),
        "pegs": _counted(lang, "pegs", len(values)),
        "plain_pegs": _counted(lang, "pegs", len(values)).replace("**", ""),
        "score": _counted(lang, "points", sum(values)),
    }


def _a_peg(lang: str, colour: str) -> str:
    return text.say(lang, f"print.pin.peg.{colour}")


def _peg(lang: str, kind: PegKind) -> str:
    """Such as "une fiche **rouge**". A peg whose colour we cannot translate goes by its number."""
    colour = known_colour(kind)
    return _a_peg(lang, colour) if colour else text.say(lang, "print.pin.peg", value=kind.value)


def _adjective(lang: str, kind: PegKind) -> str:
    return _peg(lang, kind).split("**")[1]


def _counted(lang: str, things: str, count: int) -> str:
    many = teaching.in_words(lang, count)
    if lang == "fr" and things == "pegs" and many.endswith("un"):
        many += "e"  # "Fiche" is feminine.
    return text.say(lang, f"print.pin.count.{things}", count=count, many=many)
