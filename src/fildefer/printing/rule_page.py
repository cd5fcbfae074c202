"""The frame of a page of rules: two columns, the key to the rulings, and the credit."""

from collections.abc import Sequence

from fildefer.printing import prose
from fildefer.printing.pen import Box, Pen
from fildefer.printing.prose import Block, Heading, Text


def worded(pen: Pen, topic: str, *keys: str, **params: object) -> list[Block]:
    """The catalogue's paragraphs; a key's ending says whether it is a title, a ruling or a house rule."""
    blocks: list[Block] = []
    for key in keys:
        words = pen.say(f"{topic}.{key}", **params)
        if key.endswith(".title"):
            blocks.append(Heading(words))
        elif key.endswith(".house"):
            blocks.append(Text(words, "house"))
        else:
            blocks.append(Text(words, "ruling" if key.endswith(".ruling") else "plain"))
    return blocks


def rule_page(pen: Pen, area: Box, game: str, left: Sequence[Block], right: Sequence[Block]) -> None:
    """Draw two columns of rules above the key to the rulings and the game's credit."""
    has_house_rules = any(isinstance(block, Text) and block.kind == "house" for block in (*left, *right))
    foot, body = area.cut_bottom(17.5 if has_house_rules else 13.5, 3)
    prose.columns(pen, body, [left, right], 11.3)
    pen.line([(foot.x, foot.y), (foot.right, foot.y)], pen.inks.line)
    notes = [Text(pen.say("print.rulings"), "ruling"), Text(pen.say(f"print.{game}.credit"), "aside")]
    if has_house_rules:
        notes.insert(0, Text(pen.say("print.house_rules"), "house"))
    prose.column(pen, foot.cut_top(1.2)[1], notes, 8)
