"""What all the commands share: mistyped command lines, paths and the standard streams."""

import errno
import io
import json
import re
from unittest import mock

import pytest

from fildefer.cli import main
from fildefer.pin.game import PIN
from support.cli import run

LAYOUT = b".......\n" * 4 + b".152...\n.......\nS......\n"
BOARD = (PIN.board_folder / "classic.toml").read_bytes()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "layout.txt").write_bytes(LAYOUT)
    (tmp_path / "board.toml").write_bytes(BOARD)
    return tmp_path


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("replay", "RECORD is missing; see “fildefer replay --help”."),
        ("replay --lang fr", "Il manque RECORD\u202f; voyez «\u00a0fildefer replay --help\u00a0»."),
        ("print tour", "-o is missing; see “fildefer print --help”."),
        (
            "repaly",
            "“fildefer” takes one of these commands:"
            " balance, classes, pin, print, replay, review, serve, site, tournament.",
        ),
        ("pin", "“fildefer pin” takes one of these commands: check, solve."),
        ("replay - --jsn", "There is no flag --jsn; did you mean --json?"),
        ("--json", "There is no flag --json; see “fildefer serve --help”."),
        ("replay a b", "“b” is more than the command takes; see “fildefer replay --help”."),
        ("balance tour --games many", "--games takes a whole number, in digits."),
        ("pin solve - --seconds 0,5", "--seconds takes a number, such as 2 or 0.5."),
        ("replay - --lang", "--lang needs a value."),
        ("replay - --json=yes", "--json takes no value."),
        ("pin check - a1 a2 --board -", "Standard input (-) can stand for only one file."),
    ],
)
def test_a_mistyped_command_gets_one_sentence(line, sentence):
    assert run(*line.split()) == (2, "", sentence + "\n")


@pytest.mark.parametrize("line", ["replay ''", "pin check - a1 a2 --board ''", "print tour -o ''"])
def test_an_empty_path_is_called_empty(line):
    assert run(*(word.strip("'") for word in line.split())) == (2, "", "A file’s name is empty.\n")


@pytest.mark.parametrize("start", ["--lang fr pin check", "pin --lang fr check", "pin check --lang=fr"])
def test_the_language_may_come_anywhere(start):
    assert "Longueur" in run(*start.split(), "layout.txt", "a1 a2").out


def test_a_board_may_come_from_standard_input():
    short = BOARD.replace(b"string_mm = 600", b"string_mm = 77")
    assert "30 mm of 77 mm" in run("pin", "check", "layout.txt", "a1 a2", "--board", "-", stdin=short).out


@pytest.mark.parametrize(
    "line",
    [
        "pin solve layout.txt --svg ./layout.txt",
        "pin solve layout.txt --board board.toml --svg board.toml",
        "print pin --board board.toml -o board.toml",
    ],
)
def test_no_result_is_written_over_an_input(line, folder):
    status, _, err = run(*line.split())
    assert status == 2
    assert "This file is also being read" in err
    assert [(folder / name).read_bytes() for name in ("layout.txt", "board.toml")] == [LAYOUT, BOARD]


def status_of(*arguments, **streams):
    with mock.patch.multiple("sys", **streams), pytest.raises(SystemExit) as stop:
        main(arguments)
    return stop.value.code


@pytest.mark.parametrize(
    ("number", "message"), [(errno.ENOSPC, "The system stopped the command (full).\n"), (errno.EPIPE, "")]
)
def test_output_that_cannot_be_written_gives_no_traceback(number, message):
    out, err = mock.Mock(**{"flush.side_effect": OSError(number, "full")}), io.StringIO()
    assert status_of("pin", "check", "layout.txt", "a1 a2", "--lang=en", stdout=out, stderr=err) == 1
    assert err.getvalue() == message


def test_a_closed_standard_input_is_empty():
    err = io.StringIO()
    assert status_of("replay", "-", "--lang=en", stdin=None, stderr=err) == 2
    assert err.getvalue() == "<stdin>: This is empty.\n"


def test_a_terminal_without_accents_gets_the_nearest_letters(folder):
    (folder / "game.json").write_text(
        json.dumps({"format": 1, "game": "pin", "players": ["Zoé", "李"], "moves": []})
    )
    out = io.TextIOWrapper(io.BytesIO(), "ascii", newline="\n")
    assert status_of("replay", "game.json", "--lang=fr", stdout=out) == 0
    assert out.buffer.getvalue() == b"\nZoe : 0 point\n? : 0 point\nLa partie n'est pas terminee.\n"


@pytest.mark.parametrize("command", ["", "serve", "print", "balance", "tournament", "pin", "pin solve"])
def test_the_help_shows_no_python_types(command):
    outcome = run(*command.split(), "--help")
    assert "--help" in outcome.out
    assert not re.search(r"<\w+>", outcome.out)
