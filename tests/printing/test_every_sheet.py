import itertools
import re

import pytest
from PIL import ImageChops, ImageStat

from fildefer import text
from fildefer.french import glossary
from fildefer.printing import fonts, prose
from fildefer.registry import GAMES
from support.kits import pin_board, printed, sheets, tour_board
from support.pdf import assert_text_is_clear

SIZES_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}
# The ink moves no text, so each paper and language is tried with one of the two.
EDITIONS = [
    {"paper": "a4", "language": "fr", "ink_saving": False},
    {"paper": "a4", "language": "en", "ink_saving": True},
    {"paper": "letter", "language": "fr", "ink_saving": True},
    {"paper": "letter", "language": "en", "ink_saving": False},
]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: "-".join(map(str, edition.values())))
def test_every_page_is_the_right_size_and_its_text_whole_and_clear(game, edition):
    document = printed(game, puzzles=2, **edition)
    for number, page in enumerate(document.pages, 1):
        assert (page.width, page.height) == pytest.approx(SIZES_MM[edition["paper"]], abs=0.01)
        assert not page.has_images
        assert_text_is_clear(page)
        sheet = text.say(edition["language"], "print.sheet_number", number=number, total=len(document.pages))
        assert sheet in page.text
    # An ellipsis is a missing character or a shortened label, but for the lesson's "parce que…".
    assert not re.findall(r".{9}(?:[\0\ufffd{}*]|(?<! de)(?<! que)…)", document.text)
    assert not re.search(rb"/BaseFont /(?!\w{6}\+Source)", document.content), "a font is not embedded"


@pytest.mark.parametrize("game", GAMES)
def test_the_ink_saving_kit_is_black_on_white_and_light(game):
    for page in printed(game, puzzles=2, **EDITIONS[1]).pages:
        picture = page.render(2.5)
        red, green, blue = picture.split()
        assert not ImageChops.difference(red, green).getbbox()
        assert not ImageChops.difference(red, blue).getbbox()
        assert ImageStat.Stat(red).mean[0] > 0.85 * 255
        assert page.fills <= {"#000000", "#ffffff"}


@pytest.mark.parametrize("language", text.LANGUAGES)
def test_the_fonts_have_every_character_of_the_catalogue(language):
    entries = [
        entry for key, entry in text.catalogue(language).items() if key.startswith(("print.", "glossary."))
    ]
    characters = set(str(entries).replace("\\u202f", "").replace("\\xa0", "\u00a0"))
    for font, character in itertools.product(
        (fonts.SANS, fonts.ITALIC, fonts.BOLD, fonts.DISPLAY), characters
    ):
        assert fonts.make_printable(character, font) == character


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("<b>R&D</b> **{name}**", "<b>R&D</b> **{name}**"),
        ("Башня Πύργος Tháp Việt Łódź", "Башня Πύργος Tháp Việt Łódź"),
        ("E\u0301te\u0301", "Été"),
        ("Tokyo 東京タワー 🗼", "Tokyo … …"),
        ("東京タワー", "your own"),
        ("eiffel", "eiffel"),
    ],
)
def test_a_boards_name_stays_text(name, shown):
    (page,) = sheets("tour", "print.score_pad", tour_board((0, 0, 3, 0, 3), name=name))
    assert f"Tower: {shown} Sheet 1" in page.text


def test_the_longest_names_are_shortened_to_fit():
    pegs = [{"colour": "W" * 30, "value": value, "count": 5} for value in range(1, 10)]
    board = pin_board(name="W" * 60, pegs=pegs)
    for page in sheets("pin", "print.rules print.pin.making print.pin.board", board, language="fr"):
        assert_text_is_clear(page)


def test_text_that_cannot_fit_its_box_stops_the_print(monkeypatch):
    monkeypatch.setitem(text.catalogue("en"), "print.tour.card.pay", "far too long " * 30)
    with pytest.raises(prose.Overflow):
        sheets("tour", "print.tour.cards")


@pytest.mark.parametrize("game", GAMES)
def test_the_vocabulary_has_every_word_and_is_french_in_the_english_kit(game):
    (page,) = printed(game, puzzles=2, **EDITIONS[1]).part("Vocabulary")
    for entry in glossary.entries(game):
        assert entry.french in page.text
        assert entry.english in page.text
    assert "C’est à qui ?" in page.text


@pytest.mark.parametrize("game", GAMES)
def test_each_noun_has_the_article_of_its_gender(game):
    articles = {"m": {"un", "le"}, "f": {"une", "la"}, "mf": {"un"}, "mpl": {"les"}}
    for entry in glossary.entries(game):
        assert entry.kind in ("verb", "phrase") or entry.french.split()[0] in articles[entry.kind]
