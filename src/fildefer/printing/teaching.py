"""The sheets for a French class: words and sentences to say, and a short sequence of lessons."""

import functools
import math
from collections.abc import Callable, Sequence

from fildefer import text
from fildefer.french import glossary
from fildefer.printing import fonts, ornament, paris, prose
from fildefer.printing.booklet import Part
from fildefer.printing.pen import Box, Pen
from fildefer.printing.prose import Figure, Heading, Text

LESSONS = ("move", "numbers", "compare", "past")
_SENTENCES = 10
_NUMBERS_A_ROW = 10

Details = Callable[[str], dict[str, str]]
"""For a language, what fills the placeholders of the sentences with the facts of the board."""


def list_parts(game: str, words: Sequence[glossary.Entry], details: Details) -> list[Part]:
    """The vocabulary sheet and the lesson plan, from the game's `print.<game>.*` sentences."""
    return [
        Part("print.vocabulary", [functools.partial(_draw_vocabulary, game, words, details)]),
        Part("print.lesson", [functools.partial(_draw_lesson, game, details)]),
    ]


def spell_number(lang: str, number: int) -> str:
    """A number from 1 to 59 spelt out, as the vocabulary sheet teaches it; any other in digits."""
    lists = text.say(lang, "print.vocabulary.counting"), text.say(lang, "print.vocabulary.teens")
    names = {int(figure): word for figure, word in map(str.split, ", ".join(lists).split(", "))}
    tens, units = number // 10 * 10, number % 10
    if number in names or tens not in names:
        return names.get(number, str(number))
    return names[tens] + (" et " if lang == "fr" and units == 1 else "-") + names[units]


def _draw_vocabulary(
    game: str, words: Sequence[glossary.Entry], details: Details, pen: Pen, area: Box
) -> None:
    blocks: list[prose.Block] = [
        Heading(pen.say("print.vocabulary.words")),
        Figure(area.height * 0.385, functools.partial(_draw_words, words)),
        Heading(pen.say("print.vocabulary.sentences")),
        Figure(area.height * 0.39, functools.partial(_draw_sentences, game, details)),
        Heading(pen.say("print.vocabulary.numbers")),
        Figure(area.height * 0.095, _draw_numbers),
    ]
    prose.set_columns(pen, area, [blocks], 11)


def _draw_words(entries: Sequence[glossary.Entry], pen: Pen, box: Box) -> None:
    rows = math.ceil(len(entries) / 2)
    for place, some in zip(box.grid(2, gap=5), (entries[:rows], entries[rows:]), strict=True):
        head, *cells = prose.draw_table(pen, place, (4.1, 1.3, 4.1), rows + 1)
        prose.write_head(
            pen, head, [pen.say(f"print.vocabulary.{title}") for title in ("french", "kind", "english")]
        )
        for (french, kind, english), entry in zip(cells, some, strict=False):
            prose.write_cell(pen, french, entry.french, 10, fonts.BOLD)
            short = pen.say(f"glossary.kind.{entry.kind}.short")
            pen.label(short, kind.centre, 8, fonts.ITALIC, pen.inks.draft, room=kind.width - 1.5)
            prose.write_cell(pen, english, entry.english, 9.5)


def _draw_sentences(game: str, details: Details, pen: Pen, box: Box) -> None:
    """Model sentences in French, with their English beside them; bold words are the ones to change."""
    note, box = box.cut_top(5, 1)
    prose.set_column(pen, note, [Text(pen.say("print.vocabulary.how"), "aside")], 9.5)
    for number, row in enumerate(box.grid(1, _SENTENCES), 1):
        if number % 2 and pen.inks.has_colour:
            pen.rect(row.inset(0, 0.1), pen.inks.panel)
        pen.line([(row.x, row.bottom), (row.right, row.bottom)], pen.inks.line)
        french, english = row.inset(2, 0).cut_left(row.width * 0.57, 3)
        key = f"print.{game}.say.{number}"
        prose.set_column(pen, french, [Text(text.say("fr", key, **details("fr")))], 10.5, is_centred=True)
        prose.set_column(
            pen, english, [Text(text.say("en", key, **details("en")), "aside")], 9, is_centred=True
        )


def _draw_numbers(pen: Pen, box: Box) -> None:
    numbers = [entry.split() for entry in text.say("fr", "print.vocabulary.counting").split(", ")]
    for (figure, word), cell in zip(numbers, box.grid(_NUMBERS_A_ROW, 2, 1), strict=True):
        ornament.draw_panel(pen, cell)
        x, y = cell.centre
        pen.label(figure, (x, y - 2.1), 10.5, fonts.DISPLAY, pen.inks.accent)
        pen.label(word, (x, y + 2.2), 9.5, room=cell.width - 1.5)


def _draw_lesson(game: str, details: Details, pen: Pen, area: Box) -> None:
    def say(topic: str) -> str:
        # Quoted French, such as "une fiche rouge", stays French in the English plan.
        french = {f"french_{name}": value for name, value in details("fr").items()}
        return pen.say(f"print.{game}.lesson.{topic}", **details(pen.language), **french)

    top, area = area.cut_top(32, 1)
    texts = {"before": say("before"), "routine": pen.say("print.lesson.routine.text")}
    for (topic, words), place in zip(texts.items(), top.grid(2, gap=7), strict=True):
        prose.set_column(pen, place, [Heading(pen.say(f"print.lesson.{topic}")), Text(words)], 10.5)
    culture, steps = area.cut_bottom(area.height * 0.44, 1)
    timetable = Figure(steps.height - 8, functools.partial(_draw_timetable, say))
    prose.set_column(pen, steps, [Heading(pen.say("print.lesson.steps")), timetable], 10.5)
    stories = Figure(culture.height - 8, _draw_culture)
    prose.set_column(pen, culture, [Heading(pen.say("print.lesson.culture")), stories], 10.5)


def _draw_timetable(say: Callable[[str], str], pen: Pen, box: Box) -> None:
    rows = box.grid(1, len(LESSONS))
    pen.line([(box.x + 6, rows[0].centre[1]), (box.x + 6, rows[-1].centre[1])], pen.inks.ink, 0.6)
    for number, (step, row) in enumerate(zip(LESSONS, rows, strict=True), 1):
        badge, rest = row.cut_left(12, 3)
        x, y = badge.centre
        pen.circle((x, y), 5.8, pen.inks.brass_light, pen.inks.brass_dark, 0.4)
        pen.label(str(number), (x, y), 15, fonts.DISPLAY)
        title, words = rest.cut_left(34, 4)
        name = pen.say(f"lesson.{step}")
        pen.label(name, (title.x, y), 11, fonts.DISPLAY, align="left", room=title.width)
        prose.set_column(pen, words, [Text(say(step))], 10.5, is_centred=True)
        if row != rows[-1]:
            pen.line([(rest.x, row.bottom), (rest.right, row.bottom)], pen.inks.line)


def _draw_culture(pen: Pen, box: Box) -> None:
    """Three short stories for the teacher, each with a line of easy French to read aloud."""
    pictures = {"building": _draw_three_years, "workers": _draw_joint, "strike": paris.draw_placard}
    for (topic, picture), place in zip(pictures.items(), box.grid(3, gap=3), strict=True):
        ornament.draw_panel(pen, place)
        title, rest = place.inset(3, 2).cut_top(6, 0.5)
        pen.caps(pen.say(f"print.culture.{topic}.title"), title.centre, 8, pen.inks.ink)
        vignette, rest = rest.cut_top(rest.height * 0.22, 1.5)
        picture(pen, vignette)
        aloud, story = rest.cut_bottom(10.5, 1)
        prose.set_column(pen, story, [Text(pen.say(f"print.culture.{topic}"))], 10)
        pen.line([(aloud.x, aloud.y), (aloud.right, aloud.y)], pen.inks.line)
        line = Text(f"**{text.say('fr', f'print.culture.{topic}.aloud')}**", "centred")
        prose.set_column(pen, aloud.cut_top(1)[1], [line], 9.5, is_centred=True)


def _draw_three_years(pen: Pen, box: Box) -> None:
    """The tower as it stood, in metres, at the end of 1887, in the summer of 1888, and when finished."""
    for (year, metres), place in zip(((1887, 52), (1888, 119), (1889, 330)), box.grid(3), strict=True):
        x, ground, scale = place.centre[0], place.bottom - 3.4, (place.height - 3.4) / 325
        built = Box(place.x, ground - metres * scale, place.width, metres * scale)
        with pen.clipped(built), pen.moved((x, ground), scale):
            paris.draw_tower(pen, boldness=2.2)
        pen.line([(place.x, ground), (place.right, ground)], pen.inks.ink)
        pen.label(str(year), (x, ground + 2.2), 7.5, fonts.ITALIC, pen.inks.draft)


def _draw_joint(pen: Pen, box: Box) -> None:
    """Two plates in section: a rivet put through, then hammered closed."""
    with pen.moved(box.centre, box.height / 20):
        for x, is_closed in ((-14, False), (14, True)):
            for top in (-2.4, 0):
                pen.rect(Box(x - 9 - top / 2, top, 17, 2.4), pen.inks.iron, pen.inks.line)
            far_end = (
                ornament.trace_arc((x, -2.4), 3.4, 180, 360)
                if is_closed
                else [(x - 1.6, -7.5), (x + 1.6, -7.5)]
            )
            head = ornament.trace_arc((x, 2.4), 3.4, 0, 180)
            outline = [(x - 1.6, 2.4), (x - 1.6, -2.4), *far_end, (x + 1.6, -2.4), (x + 1.6, 2.4), *head]
            pen.shape(outline, pen.inks.brass, pen.inks.brass_dark, 0.3)
        ornament.draw_arrow(pen, (-3, 0), (3.6, 0))
