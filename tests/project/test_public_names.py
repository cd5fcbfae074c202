"""What programs rely on. Names may be added here, and never removed."""

import inspect
import pickle
import subprocess
import sys

import pytest

import fildefer
from fildefer import pin
from fildefer.core.errors import Busy
from support.refusals import refused


def test_the_public_names_are_these():
    assert set(fildefer.__all__) == {
        "BadInput",
        "IllegalMove",
        "Record",
        "State",
        "new_bot",
        "new_game",
        "pin",
    }
    assert set(pin.__all__) == {"Layout", "judge", "solve"}


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (lambda: fildefer.new_game, ["game", "players", "options", "board"]),
        (lambda: fildefer.new_bot, ["game", "level", "seed", "seconds", "nodes"]),
        (lambda: fildefer.Record, ["start", "players", "moves"]),
        (lambda: fildefer.Record.parse, ["text"]),
        (lambda: fildefer.Record.load, ["path"]),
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
        "states = [fildefer.new_game(game) for game in ('tour', 'pin')];"
        "[(s.legal_moves(), str(s), s._repr_svg_(), fildefer.Record(s, ['A', 'B']).dumps()) for s in states];"
        "str(fildefer.IllegalMove('too_long', hole='a2', excess=1.5));"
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


def test_an_exception_reads_as_an_english_sentence_and_pickles_whole(monkeypatch):
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    with pytest.raises(fildefer.IllegalMove) as raised:
        fildefer.Record(fildefer.new_game("pin"), ["Ada", "Léo"], ["place 5 c3", "place 4 c3"])
    for refusal in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert str(refusal) == "move 2 (“place 4 c3”): Hole c3 already holds a peg."
        assert (type(refusal), refusal.code) == (fildefer.IllegalMove, "hole_taken")
        assert refusal.__notes__ == ["code: hole_taken"]
    assert pickle.loads(pickle.dumps(Busy())).code == "busy"
