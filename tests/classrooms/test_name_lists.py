"""Class lists, as teachers paste them. The names are made up."""

import json
from pathlib import Path

import pytest

from fildefer.classrooms.name_lists import read_names
from support.refusals import refused

THREE = ["Emma Martin", "Jean-Luc Le Goff", "Zoë O'Neil"]
CAPITALS = ["Emma MARTIN", "Jean-Luc LE GOFF", "Zoë O'NEIL"]


EXPORTS = (Path(__file__).parents[1] / "data" / "name_lists.jsonl").read_text("utf-8").splitlines()


def names(pasted, **picks):
    picks = picks and read_names(pasted)["picks"] | picks
    return [each["name"] for each in read_names(pasted, picks=picks or None)["names"]]


def unordered(some):
    return sorted(sorted(name.split()) for name in some)


@pytest.mark.parametrize("case", list(map(json.loads, EXPORTS)), ids=lambda case: case["shape"])
def test_a_school_system_s_list_is_right_at_once_or_after_a_few_taps(case):
    taps = {"classroom people": {"unticked": [0, 1, 2, 3]}}.get(case["shape"], {})
    assert unordered(names(case["text"], **taps)) == unordered(case["pupils"])
    assert not (taps and read_names(case["text"])["is_sure"])


@pytest.mark.parametrize(
    "pasted",
    [
        "Emma\nLéo\nZoé\nNoah",
        "emma martin\nléo dubois",
        "1. Emma Martin\n2. Mary Jane van der Berg\n\n3. Zoë O'Neil\n4. Jeanne d’Arc\n",
        "MARTIN Emma\nDE LA TOUR Anne",
        "李明\n王芳",
        "Name\nEmma Martin\nLéo Dubois",
        "Nom;Prénom;Sexe\nMARTIN;Emma;F\nDUBOIS;Léo;M",
        'Student Name,Score\n"Martin, Emma",3\n"Dubois, Léo",4',
    ],
)
def test_a_plain_list_needs_no_question(pasted):
    assert read_names(pasted)["is_sure"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Autumn Set\n\nEmma Martin\nLéo Dubois\nHugo Petit",
        "Beginners\nEmma Martin\nLéo Dubois\nHugo Petit",
        "Mme Durand\nEmma Martin\nLéo Dubois",
        "Emma Martin PAP\nLéo Dubois\nHugo Petit",
        "Emma Martin dyslexia\nLéo Dubois",
        "Emma Martin - Asthma\nLéo Dubois\nHugo Petit",
        "Emma Martin, Asthma\nLéo Dubois\nHugo Petit",
        "Emma Martin, Léo Dubois\nHugo Petit\nInès Benali\nNoah Roux",
        "Emma Martin\tAsthma\nLéo Dubois\nHugo Petit",
        "Emma et Léo\nHugo et Inès",
        "Emma Martin Hugo Bernard\nLéo Dubois Inès Benali",
        "Emma Léo Chloé Hugo",
        "EM\nEmma Martin\nLD\nLéo Dubois",
        "Emma Martin\nOnline\nLéo Dubois\nOffline",
        "Emma Martin\nMarie Durand (teacher)",
        "Name\tRole\nEmma Martin\tStudent\nMarie Durand\tTA",
        "Name\tSection\nEmma Martin\t7B\nLéo Dubois\t7B\nMarie Durand\tTeacher",
        "Name\tPartner\nEmma Martin\tHugo Petit\nLéo Dubois\tInès Benali",
        "Name\tName\nEmma Martin\tHugo Petit\nLéo Dubois\t",
        "Name,Daughter\nPaul Martin,Emma Martin\nAnne Roux,Zoé Roux",
        "First name,Last name,Student\nPaul,Martin,Emma Martin\nAnne,Roux,Zoé Roux",
        "Nom;Prénom;Date de sortie\nMARTIN;Emma;\nDUBOIS;Léo;12/10/2026",
        "Name\tMark\nEmma Martin\t3\nLéo Dubois\t4\nHugo Petit\t4\nMedian\t4",
        "Name\tEmail\nEmma Martin\te@a.example\nSecond Half\nLéo Dubois\tl@a.example",
        "Emma\tLéo\nHugo\tInès",
    ],
)
def test_a_list_that_could_be_misread_is_asked_about(pasted):
    assert not read_names(pasted)["is_sure"]


def test_the_teacher_says_what_the_columns_hold():
    pasted = "Emma\tLéo\tF\nHugo\tInès\tM\nZoé\t\tF"
    assert names(pasted, roles=["name", "name"], unticked=[1]) == ["Emma", "Léo", "Zoé"]
    assert names(pasted, roles=["first", "last"]) == ["Emma Léo", "Hugo Inès", "Zoé"]
    assert names("A\tB\tC\tD", roles=["name"], unticked=[0]) == ["B", "C", "D"]
    assert read_names("a;b,c\nd;e,f", "comma")["rows"] == [["a;b", "c"], ["d;e", "f"]]


@pytest.mark.parametrize(
    "pasted",
    [
        "Emma Martin\nJean-Luc Le Goff\nZoë O'Neil",
        "\ufeffName\r\n\r\n Emma\u00a0 Martin \r\nJean-Luc Le Goff\u200b\r\nZoe\u0308 O'Neil\r\n",
        "1. Emma Martin\n2) Jean-Luc Le Goff\n10 - Zoë O'Neil",
        "• Emma Martin\n- Jean-Luc Le Goff\n3 Zoë O'Neil",
        "Year 7 French\nTeacher: Mme Roux\nEmma Martin\nJean-Luc Le Goff\nZoë O'Neil\n3 pupils\nPage 1 of 1",
        "Martin, Emma\nLe Goff, Jean-Luc\nO'Neil, Zoë",
        "Autumn term\nMartin, Emma\nLe Goff, Jean-Luc\nO'Neil, Zoë",
        'Name\tForm\n"Emma\nMartin"\t7B\nJean-Luc Le Goff\t7B\nZoë O\'Neil\t7B',
        "Student Name\nMartin, Emma\nLe Goff, Jean-Luc\nO'Neil, Zoë",
        "Name (Last, First)\nMartin, Emma\nLe Goff, Jean-Luc\nO'Neil, Zoë",
        "Emma Martin, Jean-Luc Le Goff, Zoë O'Neil",
        "Martin, Emma; Le Goff, Jean-Luc; O'Neil, Zoë",
        "Emma Martin <e@a.example>; Jean-Luc Le Goff <j@a.example>; Zoë O'Neil <z@a.example>",
        "Emma Martin (10231)\nJean-Luc Le Goff (10232)\nZoë O'Neil (10233)",
        "Emma Martin,7B\nJean-Luc Le Goff,7B\nZoë O'Neil,7B",
        "1\tEmma\tMartin\tF\n2\tJean-Luc\tLe Goff\tM\n3\tZoë\tO'Neil\tF",
        "7B\tMartin, Emma\tRoux\n7B\tLe Goff, Jean-Luc\tPetit\n7B\tO'Neil, Zoë\tBlanc",
        "Surname    Forename   Form\nMartin     Emma       7B\n"
        "Le Goff    Jean-Luc   7B\nO'Neil     Zoë        7B",
        "Class 7B\t\t\nTeacher name\tLegal Surname\tForename\nRoux\tMartin\tEmma\nRoux\tLe Goff\tJean-Luc\n"
        "Teacher name\tLegal Surname\tForename\nRoux\tO'Neil\tZoë\n\tTotal\t3",
        "sep=;\nN°;Nom;Prénom;Né(e) le\n1;Martin;Emma;01/02/2015\n"
        "2;Le Goff;Jean-Luc;\n3;O'Neil;Zoë;03/04/2015",
        'Student,ID,Address\n"Martin, Emma",1,"1 Main St\nLeeds"\n"Le Goff, Jean-Luc",2,\n"O\'Neil, Zoë",3,',
        "last_name,FirstName,Email\nMartin,Emma,e@a.example\nLe Goff,Jean-Luc,\nO'Neil,Zoë,z@a.example",
        "Name\tPreferred name\nMartin, Emma\tEm\nLe Goff, Jean-Luc\t\nO'Neil, Zoë\tZo",
        "| Pupil | Form |\n|---|---|\n| Emma Martin | 7B |\n| Jean-Luc Le Goff | 7B |\n| Zoë O'Neil | 7B |",
    ],
)
def test_a_list_gives_its_names_and_nothing_else(pasted):
    assert unordered(names(pasted)) == unordered(THREE)


@pytest.mark.parametrize(
    "pasted",
    [
        "MARTIN, Emma\nLE GOFF, Jean-Luc\nO'NEIL, Zoë",
        "Élèves;Sexe\nMARTIN Emma;F\nLE GOFF Jean-Luc;M\nO'NEIL Zoë;F",
        "MARTIN\tEmma\nLE GOFF\tJean-Luc\nO'NEIL\tZoë",
        "Emma MARTIN\nJean-Luc LE GOFF\nZoë O'NEIL",
    ],
)
def test_a_surname_in_capitals_goes_last(pasted):
    assert names(pasted) == CAPITALS


def test_names_that_look_like_something_else_are_kept():
    listed = ["Christian", "Emma B.", "Pupil 7", "李明", "=Max", "Sam Page", "Martin King Jr.", "AJ Brown"]
    assert names("\n".join(listed), unticked=[]) == listed
    assert names("Child\tJulia\nLast\tJames", unticked=[], roles=["last", "first"]) == [
        "Julia Child",
        "James Last",
    ]
    assert names('"Emma\nLéo\nZoé') == ["Emma", "Léo", "Zoé"]


def test_a_name_given_twice_is_numbered_and_asked_about():
    read = read_names("Emma\nLéo\nEmma")
    assert (read["names"][2], read["is_sure"]) == ({"name": "Emma 2", "note": "twice"}, False)


def test_a_long_name_is_shortened_and_flagged():
    (found,) = read_names("Élève\nDE LA ROCHEFOUCAULD-MONTMORENCY Marie-Charlotte")["names"]
    assert found == {"name": "Marie-Charlotte DE LA R.", "note": "shortened"}


@pytest.mark.parametrize(
    "pasted", ["", " \n\t\n", "Name", "Surname,Forename,Form", "1\n2\n3", "\ufeff", ";;;\n,,,"]
)
def test_a_list_with_no_name_gives_none(pasted):
    assert names(pasted) == []


@pytest.mark.parametrize("pasted", ["Ada\n" * 1001, "a" * 1_000_001, "Ada," * 1001], ids=len)
def test_a_list_past_the_limits_is_refused(pasted):
    with refused("paste_too_long"):
        read_names(pasted)


def test_only_the_start_of_a_long_cell_is_read():
    """Patterns that backtrack took 10 s over such lines."""
    read = read_names(f"Emma{'(' + '1' * 4990}\n" * 40)
    assert max(len(cell) for row in read["rows"] for cell in row) <= 200
    assert not read["is_sure"]
