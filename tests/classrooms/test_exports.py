"""The results as a CSV file and as a workbook."""

import csv
import io
from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import openpyxl
import pytest

from fildefer.classrooms.exports import as_csv, as_workbook
from fildefer.classrooms.results import Line, Result
from fildefer.french.evidence import Tally

RIVET, BAR = "glossary.tour.m.rivet", "glossary.tour.f.bar"
SAID = Tally(9, 8, 5, Counter({BAR: 1, RIVET: 2}))


def sheet(lines, language):
    return as_csv([Result(1, "tour", 0, lines)], language, ZoneInfo("Europe/Paris"))


def workbook(results, pupils, language="en", zone=UTC):
    return openpyxl.load_workbook(io.BytesIO(as_workbook(results, pupils, language, zone)))


def test_a_french_sheet_has_semicolons_and_decimal_commas():
    assert sheet([Line("Inès", "cut_short", 3, 12.5, 1)], "fr").decode() == (
        "\ufeffActivité;Jeu;Table;Élève;Score;Rang;Victoire;État;"
        "Relais par un robot;Meilleur possible;Secondes;Coups de l’élève;Coups du robot;Coups de la place;"
        "Phrases;Justes du premier coup;Mots à revoir;Date (Europe/Paris);Rendu le (Europe/Paris);"
        "Réponses notées\r\n"
        "1;La Tour Majestueuse;3;Inès;12,5;1;oui;Écourtée;non;;;;;;0;;;1970-01-01 01:00;;0\r\n"
    )


def test_an_english_sheet_has_commas_and_decimal_points():
    assert sheet([Line("Inès", "finished", 3, 1012.5, 1, True, None, 9, 2, 11, SAID)], "en").decode() == (
        "\ufeffActivity,Game,Table,Pupil,Score,Rank,Won,Status,Played by a bot,Best possible,Seconds,"
        "Pupil’s moves,Bot’s moves,Seat’s moves,Sentences,Right first time,Words missed,"
        "Date (Europe/Paris),Done (Europe/Paris),Answers marked\r\n"
        "1,La Tour Majestueuse,3,Inès,1012.5,1,with a bot,Finished,yes,,,9,2,11,"
        "9,5,un rivet (2) / une barre,1970-01-01 01:00,,8\r\n"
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


def test_a_name_stays_text_on_every_sheet_of_a_workbook():
    names = ["=1+1", "{=A1}", "@A1", "007", "1/2", "TRUE", "http://a.example", "<r><t>&</r>", "<r>", "李明"]
    lines = [Line(name, "not_begun") for name in names]
    book = workbook([Result(1, "tour", 0, lines, due_at=9)], dict.fromkeys(names, Tally()))
    for title, column in [("Results", "D"), ("Pupils", "A"), ("Homework", "C")]:
        cells = book[title][column][1:]
        assert {(cell.value, cell.data_type, cell.hyperlink) for cell in cells} == {
            (name, "s", None) for name in names
        }


def test_a_workbook_has_numbers_as_numbers_and_each_pupils_totals():
    pupils = {"Zoé": Tally(4), "Élodie": SAID, "Ada": Tally(1, 1, 0, Counter([BAR]))}
    book = workbook(
        [Result(1, "tour", 0, [Line("Élodie", "finished", 3, 12.5, 2, practice=SAID)])], pupils, "fr"
    )
    results, totals, words = (list(each.values)[1:] for each in book)
    assert (results[0][4], results[0][-6:]) == (
        12.5,
        (9, 5, "un rivet (2) / une barre", datetime(1970, 1, 1), None, 8),
    )
    assert [row[:4] for row in totals] == [("Ada", 1, 0, 0), ("Élodie", 9, 5, 0.625), ("Zoé", 4, None, None)]
    assert words == [("une barre", "a bar", 2, 2), ("un rivet", "a rivet", 1, 2)]


@pytest.mark.parametrize("zone", ["Europe/London", "America/Toronto", "Australia/Sydney"])
def test_a_workbooks_dates_are_the_teachers_on_both_sides_of_a_clock_change(zone):
    due, done = datetime(2027, 3, 1, 23, 59, 59), datetime(2027, 4, 10, 8, 30)
    due_at, done_at = (each.replace(tzinfo=ZoneInfo(zone)).timestamp() for each in (due, done))
    result = Result(1, None, 0, [Line("Ada", "late", done_at=done_at)], due_at=due_at + 0.999)
    heads, row = workbook([result], {}, zone=ZoneInfo(zone))["Homework"].values
    assert (heads[4], row[:6]) == (
        f"Due ({zone})",
        (1, "Homework: PIN puzzles", "Ada", "Done late", due, done),
    )
