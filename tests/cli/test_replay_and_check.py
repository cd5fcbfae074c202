import json

import pytest

from fildefer.cli.common import writing
from support.cli import run
from support.refusals import refused

ROLL = "roll 1 3 2 2 4 4 4 5 5 6 6 6"
RECORD = {"format": 1, "game": "tour", "players": ["[b]Ada", "Léo"], "moves": [ROLL, "pool", "rivet"]}
LAYOUT = b".......\n" * 4 + b".152...\n.......\nS......\n"


def record(**change):
    return json.dumps(RECORD | change).encode()


def test_replay_prints_one_json_object():
    result = run("replay", "-", "--json", stdin=record()).json()
    assert result == {"scores": [2.5, 1], "winners": [], "is_over": False}


@pytest.mark.parametrize("arguments", [("replay", "-", "--lang", "fr"), ("--lang=fr", "replay", "-")])
def test_replay_speaks_french(arguments):
    out = run(*arguments, stdin=record(ended="cut_short")).out
    assert "[b]Ada\u00a0: 2,5 points\nLéo\u00a0: 1 point\nLa partie a été écourtée. [b]Ada gagne." in out


def test_replay_numbers_the_players_who_have_no_name():
    out = run("replay", "-", stdin=record(players=["", " "], ended="cut_short")).out
    assert out.endswith("Player 2: 1 point\nThe game was cut short. Player 1 wins.\n")


def test_a_bad_record_gets_one_sentence_with_its_file_line_and_cause(tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(record(moves=[ROLL, "pool", "pool"]))
    expected = f"{path}, line 1, move 3 (“pool”): The pool has already been taken this round.\n"
    assert run("replay", path, "--json") == (2, "", expected)


def test_check_scores_a_string_quoted_or_not():
    for string in (["a1 b3R c3L d3R e1"], ["a1", "b3R", "c3L", "d3R", "e1"]):
        result = run("pin", "check", "-", *string, "--json", stdin=LAYOUT).json()
        assert result == {"score": 8, "linked": ["b3", "c3", "d3"], "length_mm": pytest.approx(205.4061)}
    assert run("pin", "check", "-", "a1 b3R e1", stdin=LAYOUT).out.startswith("1 point\nLinked peg: b3 (1)\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-", "a1 b3R d3L e5"], "blocked by the peg in c3"),
        (["-", "a1 b3R e1", "--plant", "corner"], "must go in a corner"),
        (["-", "a1 b3R e1", "--plant", "here"], "--plant: One of"),
        (["-", "g7 g1"], "anchor is in a1"),
        (["-", "a1 a2", "--board", "none.toml"], "none.toml: There is no such file."),
        (["none.txt", "a1 a2", "--lang", "fr"], "none.txt\u00a0: Ce fichier n’existe pas."),
        (["-", "a1 a2", "--lang", "de"], "--lang: One of"),
    ],
)
def test_check_refuses_in_one_sentence(arguments, cause):
    status, out, err = run("pin", "check", *arguments, stdin=LAYOUT)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "kit.pdf"
    path.write_bytes(b"old")
    with pytest.raises(KeyError), writing(str(path)) as file:
        file.write(b"half")
        raise KeyError
    assert [found.read_bytes() for found in tmp_path.iterdir()] == [b"old"]
    for unwritable in (tmp_path, tmp_path / "nowhere" / "kit.pdf"):
        with refused("unwritable_file", file=str(unwritable)), writing(str(unwritable)):
            pass
