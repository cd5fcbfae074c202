"""The results as a spreadsheet."""

import csv
import io

import pytest

from fildefer.classrooms.results import Line, Result, as_csv
from support.classes import Class


def sheet(lines, language):
    return as_csv([Result(1, "tour", 0, lines)], language)


def test_a_french_sheet_has_semicolons_and_decimal_commas():
    assert sheet([Line("Inès", "cut_short", 3, 12.5, 1)], "fr").decode() == (
        "\ufeffActivité;Jeu;Table;Élève;Score;Rang;Victoire;État;"
        "Relais par un robot;Meilleur possible;Secondes\r\n"
        "1;La Tour Majestueuse;3;Inès;12,5;1;oui;Écourtée;non;;\r\n"
    )


def test_an_english_sheet_has_commas_and_decimal_points():
    assert sheet([Line("Inès", "finished", 3, 1012.5, 2, by_bot=True)], "en").decode() == (
        "\ufeffActivity,Game,Table,Pupil,Score,Rank,Won,Status,Left to a bot,Best possible,Seconds\r\n"
        "1,La Tour Majestueuse,3,Inès,1012.5,2,no,Finished,yes,,\r\n"
    )


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("fr", ";")])
@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((f"{sign}1+1", f"'{sign}1+1") for sign in "=+-@\uff1d"),
        ("a;=1,=2", "a;'=1,'=2"),
        ('Zoé "Z", 5e; B', 'Zoé "Z", 5e; B'),
        ("Jean-Luc", "Jean-Luc"),
    ],
)
def test_a_name_stays_text(language, separator, name, cell):
    text = sheet([Line(name, "playing", 1, 0)], language).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text), delimiter=separator))[1][3] == cell


def test_the_download_is_in_the_teachers_language_and_equal_scores_share_a_rank(server):
    room = Class.open(server, pupils=2, is_french=True)
    room.play()
    room.do("stop", at_once=True)
    english, french = (
        room.get("results.csv", room.token, **{"Accept-Language": code}) for code in ("en", "fr")
    )
    assert english.content.startswith(b"\xef\xbb\xbfActivity,")
    assert english.text.count(",0.5,1,yes,Cut short,") == french.text.count(";0,5;1;oui;Écourtée;") == 2
