import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from fildefer.core.fields import read_options
from fildefer.record import Record
from fildefer.registry import GAMES
from support.cli import run

QUICK = ("balance", "pin", "--board", "junior", "--skill-games", 0)
BOTS = """
import os, pathlib, random, time

class Chatty:
    def __init__(self, seed):
        self.rng = random.Random(seed)
    def choose(self, state):
        print("thinking")
        return self.rng.choice(state.legal_moves())

class Tiring(Chatty):
    '''Plays five games, and then gives out.'''
    games = 0
    def __init__(self, seed):
        super().__init__(seed)
        Tiring.games += 1
    def choose(self, state):
        if Tiring.games > 5 and len(state.layout.pegs) > 2:
            return self.give_out()
        return self.rng.choice(state.legal_moves())

class Cheat(Tiring):
    def give_out(self):
        return "anchor a1"

class Crash(Tiring):
    def give_out(self):
        os._exit(9)

class Hang(Tiring):
    def give_out(self):
        pathlib.Path("hanging").touch()
        time.sleep(600)

print("loaded")
"""


@pytest.fixture
def launch(tmp_path):
    """Starts the real command, in a folder that holds some bots."""
    (tmp_path / "mine.py").write_text(BOTS)
    started = []

    def start(*arguments):
        command = [sys.executable, "-P", "-m", "fildefer", *map(str, (*QUICK, *arguments)), "--lang", "en"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        started.append(subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("flags", [("tour", "--games", 3000), ("pin", "--games", 24, "--board", "junior")])
def test_any_number_of_workers_gives_the_same_figures_and_the_same_games(flags, tmp_path):
    flags = ("balance", *flags, "--seed", 7, "--skill", "medium,easy", "--skill-games", 4, "--json")
    alone, together = (run(*flags, "--workers", n, "--save", tmp_path / f"{n}.jsonl").json() for n in (1, 3))
    assert alone == together
    assert (alone["games"], alone["skill_games"], alone["interrupted"]) == (flags[3], 4, False)
    lines = (tmp_path / "1.jsonl").read_text("utf-8").splitlines()
    assert lines == (tmp_path / "3.jsonl").read_text("utf-8").splitlines()
    assert len(set(lines)) == alone["games"]
    assert Record.parse(lines[-1]).is_over


def test_a_head_start_for_the_second_seat_shows_in_a_comparison(tmp_path):
    flags = (
        "--option",
        "spare_dice=false",
        "--versus",
        "start_rivets=0,2",
        "--html",
        tmp_path / "report.html",
    )
    data = run("balance", "tour", "--skill-games", 0, "--workers", 1, "--json", *flags).json()
    assert data["seat_win_rates"] == pytest.approx([0.66, 0.34], abs=0.015)
    assert data["versus"]["seat_win_rates"] == pytest.approx([0.5, 0.5], abs=0.03)
    assert data["versus"]["options"] == data["options"] | {"start_rivets": [0, 2]}
    assert data["differences"]["seat_wins"]["0"]["high"] < -0.1
    assert "start_rivets=[0,2]" in (tmp_path / "report.html").read_text("utf-8")


def test_the_table_is_printed_in_the_language_asked_for():
    outcome = run(*QUICK, "--games", 2, "--workers", 1, "--lang", "fr")
    assert (outcome.status, outcome.err) == (0, "")
    assert "La place 0 gagne" in outcome.out


@pytest.mark.parametrize(
    ("flags", "clue"),
    [
        (("chess",), "no game “chess”"),
        (("tour", "--games", 0), "--games: A whole number from 1"),
        (("tour", "--workers", 0), "--workers: A whole number from 1"),
        (("tour", "--nodes", -1), "--nodes: A whole number from 1"),
        (("tour", "--players", 7), "2 to 6 players"),
        (("tour", "--players", 2, "--bots", "easy,easy,hard"), "3 bots for 2 seats"),
        (("pin", "--bots", "simple"), "no bot “simple”"),
        (("pin", "--bots", "nowhere:bot"), "no module “nowhere”"),
        (("pin", "--skill", "hard"), "Two bots are expected"),
        (("pin", "--option", "challenge"), "name=value"),
        (("pin", "--preset", "builders"), "no way to play called “builders”"),
        (("pin", "--fair-start"), "no fair start"),
        (("tour", "--fair-start", "--option", "start_rivets=0,2"), "leave out start_rivets"),
        (("pin", "--option", "rounds=3"), "must be even"),
        (("pin", "--versus", "colour=red"), "no option “colour”"),
        (("pin", "--versus-board", "missing.toml"), "missing.toml: There is no such file"),
        (("pin", "--html", "missing/report.html"), "missing/report.html"),
        (("pin", "--board", "-", "--versus-board", "-"), "tandard input"),
        (("pin", "--json", "--save", "-"), "a place of their own"),
    ],
)
def test_bad_input_gets_one_sentence_before_any_game(flags, clue):
    outcome = run("balance", *flags)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert clue in outcome.err


@pytest.mark.parametrize(
    ("setting", "options"),
    [
        ("start_rivets=[0, 2]", {"start_rivets": [0, 2]}),
        ("start-rivets = 0,2", {"start_rivets": [0, 2]}),
        ("spare_dice=True", {"spare_dice": True}),
        ('plant="Corner"', {"plant": "corner"}),
        ("rounds=4", {"rounds": 4}),
        ("rivet_limit=None", {"rivet_limit": None}),
    ],
)
def test_options_are_read_as_people_type_them(setting, options):
    assert read_options([setting], "--option") == options


def test_a_preset_brings_its_options_and_its_fair_start_and_an_option_overrides_them():
    flags = ("--preset", "Builders", "--option", "strike_limit=5", "--bots", "easy", "--games", 1)
    options = json.loads(run("balance", "tour", *flags, "--skill-games", 0, "--json").out)["options"]
    builders = GAMES["tour"].preset("builders").options
    assert options.items() >= (builders | GAMES["tour"].fair_start(2, builders) | {"strike_limit": 5}).items()


def test_a_fair_start_is_found_and_then_measured_on_other_dice():
    flags = ("--board", "petite", "--bots", "simple", "--option", "rivet_limit=10", "--skill-games", 0)
    report = json.loads(run("balance", "tour", "--fair-start", *flags, "--workers", 1, "--json").out)
    first, second = report["fair_start"]["start_rivets"]
    assert first < second <= 10
    assert report["options"]["start_rivets"] == [first, second]
    assert report["seat_win_rates"] == pytest.approx([0.5, 0.5], abs=0.03)


def test_a_report_is_not_written_over_the_board(tmp_path):
    board = Path(shutil.copy(GAMES["pin"].board_folder / "junior.toml", tmp_path))
    assert run("balance", "pin", "--board", board, "--html", board).status == 2
    assert GAMES["pin"].read_board(board).name == "junior"


def test_an_outside_bot_plays_and_what_it_prints_stays_out_of_the_json(launch):
    process = launch("--bots", "mine:Chatty,medium", "--games", 10, "--workers", 1, "--json")
    out, err = process.communicate()
    assert process.returncode == 0
    assert json.loads(out)["figures"]["bot_wins"]["mine:Chatty"]["value"] < 0.5
    assert "thinking" in err


def test_an_illegal_move_is_reported_with_a_record_of_the_position(launch, tmp_path):
    process = launch("--bots", "mine:Cheat,easy", "--workers", 1, "--save", "games.jsonl")
    out, err = process.communicate()
    assert (process.returncode, out) == (2, "")
    assert "mine:Cheat, in seat 1, chose the illegal move “anchor a1”" in err
    record = Record.parse(err.splitlines()[-1])
    assert (len(record.moves), record.final.to_move) == (3, 1)
    assert record.final.layout.rows()[2] in err
    assert (tmp_path / "games.jsonl").read_text("utf-8").count("\n") >= 1


def test_a_worker_that_dies_is_reported(launch):
    process = launch("--bots", "mine:Crash,easy", "--workers", 1)
    assert "exit status 9" in process.communicate()[1]
    assert process.returncode == 2


def test_ctrl_c_reports_the_games_done_even_while_a_bot_hangs(launch, tmp_path):
    flags = ("--bots", "mine:Hang,easy", "--workers", 1, "--json")
    process = launch(*flags, "--save", "games.jsonl", "--html", "report.html")
    wait_for((tmp_path / "hanging").exists)
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate()
    data = json.loads(out)
    assert (process.returncode, data["interrupted"]) == (130, True)
    assert "Traceback" not in err
    assert 1 <= data["games"] == (tmp_path / "games.jsonl").read_text("utf-8").count("\n")
    assert "Interrupted" in (tmp_path / "report.html").read_text("utf-8")
    shorter = json.loads(launch(*flags, "--games", data["games"]).communicate()[0])
    assert shorter["figures"] == data["figures"]


def test_workers_do_not_outlive_a_killed_command(launch, tmp_path):
    process = launch("--bots", "mine:Hang,easy", "--workers", 1)
    wait_for((tmp_path / "hanging").exists)
    children = psutil.Process(process.pid).children()
    process.kill()
    # The children share these pipes, which close only once all of them have gone.
    process.communicate(timeout=120)
    assert children
