import pickle
import sys

import pytest

import fildefer
from fildefer import text
from fildefer.analysis.matches import BotFailure, load_factory

SOURCE = """
class Bot:
    def __init__(self, seed, answer="RIVET"):
        self.answer = answer
    def choose(self, state):
        return self.answer() if callable(self.answer) else self.answer

cheat = lambda seed: Bot(seed, "build 4 3")
mute = lambda seed: Bot(seed, None)
divide = lambda seed: Bot(seed, lambda: 1 / 0)
leave = lambda seed: Bot(seed, exit)
empty = lambda seed: None
seedless = lambda: Bot(0)
number = 3
"""
POSITION = fildefer.new_game("tour").play("roll 1 3 2 2 4 4 4 5 5 6 6 6")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "homemade.py").write_text(SOURCE.replace("exit", "__import__('sys').exit"))
    (tmp_path / "needy.py").write_text("import no_such_library")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path])
    yield
    sys.modules.pop("homemade", None)


def test_a_bot_in_the_current_directory_plays_and_its_move_is_respelt():
    assert load_factory("homemade:Bot")(1).choose(POSITION) == "rivet"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("homemade", "bot_name"),
        ("homemade.py:Bot", "bot_name"),
        ("./homemade:Bot", "bot_name"),
        ("absent.module:Bot", "bot_module_missing"),
        ("needy:Bot", "bot_import_failed"),
        ("homemade:absent", "bot_factory_missing"),
        ("homemade:number", "bot_factory_missing"),
        ("homemade:seedless", "bot_factory_failed"),
        ("homemade:empty", "bot_cannot_choose"),
    ],
)
def test_what_makes_no_bot_is_refused_in_one_sentence(name, code):
    with pytest.raises((fildefer.BadInput, BotFailure)) as refusal:
        load_factory(name)(1)
    assert refusal.value.code == code
    for lang in text.LANGUAGES:
        assert not set("{\n") & set(text.explain(refusal.value, lang))


@pytest.mark.parametrize(
    ("factory", "code", "clue"),
    [
        ("cheat", "bot_illegal_move", "not_enough_rivets"),
        ("mute", "bot_illegal_move", "None"),
        ("divide", "bot_raised", 'homemade.py", line 10'),
        ("leave", "bot_raised", "SystemExit"),
    ],
)
def test_a_failure_is_reported_with_the_position_even_from_another_process(factory, code, clue):
    with pytest.raises(BotFailure) as raised:
        load_factory(f"homemade:{factory}")(1).choose(POSITION)
    failure = pickle.loads(pickle.dumps(raised.value))
    assert failure.code == code
    for part in (f"homemade:{factory}", clue, "groups 22 444 55 666, pool 1+3", "seat 0 to move"):
        assert part in str(failure)
