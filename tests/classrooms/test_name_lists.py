"""Class lists, as teachers paste them. The names are made up."""

import pytest

from fildefer.classrooms.name_lists import Name, read_names
from support.refusals import refused

THREE = ["Emma Martin", "Jean-Luc Le Goff", "Zoë O'Neil"]
CAPITALS = ["Emma MARTIN", "Jean-Luc LE GOFF", "Zoë O'NEIL"]


def names(pasted):
    return [each.name for each in read_names(pasted).names]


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
    assert names(pasted) == THREE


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
    assert names("\n".join(listed)) == listed
    assert names("Child\tJulia\nLast\tJames\nRoux\tChristian") == [
        "Child Julia",
        "Last James",
        "Roux Christian",
    ]
    assert names('"Emma\nLéo\nZoé') == ["Emma", "Léo", "Zoé"]


def test_a_name_given_twice_is_flagged_unless_its_row_shows_that_it_is_one_pupil():
    assert read_names("Emma\nLéo\nemma").names == [Name("Emma"), Name("Léo"), Name("emma 2", "twice")]
    read = read_names("Name\tID\nEmma\t1001\nEmma\t1002\nEmma\t1001")
    assert (read.names, read.left_out) == ([Name("Emma"), Name("Emma 2", "twice")], ["Name ID", "Emma 1001"])


def test_a_long_name_is_shortened_and_flagged():
    (found,) = read_names("DE LA ROCHEFOUCAULD-MONTMORENCY, Marie-Charlotte").names
    assert found == Name("Marie-Charlotte DE LA R.", "shortened")


@pytest.mark.parametrize(
    "pasted", ["", " \n\t\n", "Name", "Surname,Forename,Form", "1\n2\n3", "\ufeff", ";;;\n,,,"]
)
def test_a_list_with_no_name_gives_none(pasted):
    assert names(pasted) == []


@pytest.mark.parametrize("pasted", ["Ada\n" * 1001, "a" * 5001, ("a" * 300 + "\n") * 900], ids=len)
def test_a_list_past_the_limits_is_refused(pasted):
    with refused("name_list_too_long"):
        read_names(pasted)
