"""What programs rely on. Names may be added here, and never removed."""

import inspect
import subprocess
import sys

import pytest

import fildefer
from fildefer import pin
from support.refusals import refused


def test_the_public_names_are_these():
    assert set(fildefer.__all__) == {"BadInput", "IllegalMove", "State", "new_bot", "new_game", "pin"}
    assert set(pin.__all__) == {"Layout", "judge", "solve"}


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (lambda: fildefer.new_game, ["game", "players", "options", "board"]),
        (lambda: fildefer.new_bot, ["game", "level", "seed", "seconds", "nodes"]),
        (lambda: pin.Layout.parse, ["text", "board"]),
        (lambda: pin.judge, ["layout", "string", "plant"]),
        (lambda: pin.solve, ["layout", "anchor", "plant", "seconds"]),
    ],
)
def test_the_arguments_keep_their_names_and_order(function, arguments):
    assert list(inspect.signature(function()).parameters)[: len(arguments)] == arguments


def test_playing_by_the_rules_imports_only_the_standard_library():
    program = (
        "import sys; before = set(sys.modules); import fildefer;"
        "[fildefer.new_game(game).legal_moves() for game in ('tour', 'pin')];"
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["fildefer"]


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: fildefer.new_game("chess"), "unknown_game"),
        (lambda: fildefer.new_game("tour", players=7), "player_count"),
        (lambda: fildefer.new_game("pin", options={"sabotage": "extra"}), "unknown_option"),
        (lambda: fildefer.new_bot("pin", "simple"), "unknown_level"),
        (lambda: fildefer.new_bot("tour", "easy", seconds=-1), "expected_number"),
        (lambda: fildefer.new_bot("tour", "easy", nodes=0), "expected_integer"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(call, code):
    with refused(code):
        call()
