"""A game added by the recipe in docs/architecture.md is played, and refused by each tool that it lacks.

`added/` holds its files, laid out as in the package. They go into a copy of the package.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import fildefer
from fildefer.registry import GAMES
from support.browser import PATIENCE_MS, browsing
from support.server import Server

RECORD = {"format": 1, "game": "nim", "players": ["Ada", "Léo"], "moves": ["take 3", "take 1", "take 3"]}
# Runs several commands in one process, which saves starting Python for each.
COMMANDS = """
import json, sys
from support.cli import run
print(json.dumps([run(*line.split()) for line in sys.argv[1:]]))
"""


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    package = tmp_path_factory.mktemp("third_game") / "fildefer"
    shutil.copytree(Path(fildefer.__file__).parent, package)
    shutil.copytree(Path(__file__).with_name("added"), package, dirs_exist_ok=True)
    registry = package / "registry.py"
    source, edits = re.subn(
        r"^(_REGISTERED.*)\)$",
        r"from fildefer.nim.game import NIM\n\1, NIM)",
        registry.read_text("utf-8"),
        flags=re.MULTILINE,
    )
    assert edits == 1
    registry.write_text(source, "utf-8")
    return {"PYTHONPATH": os.pathsep.join([str(package.parent), str(Path(__file__).parents[1])])}


@pytest.fixture(scope="module")
def server(environment, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), env=environment) as running:
        yield running


def python(environment, folder, *arguments):
    return subprocess.run(
        [sys.executable, "-c", *arguments],
        env=os.environ | environment,
        cwd=folder,
        capture_output=True,
        text=True,
    )


def test_it_keeps_the_invariants_that_every_game_is_held_to(environment, tmp_path):
    program = (
        "import runpy, sys; tests = runpy.run_path(sys.argv[1]);"
        "tests['test_random_play_keeps_the_invariants']('nim', 2, {}, None);"
        "tests['test_nonsense_is_an_illegal_move']('nim', 'fly')"
    )
    ran = python(environment, tmp_path, program, Path(__file__).parents[1] / "rules" / "test_random_play.py")
    assert ran.returncode == 0, ran.stderr


def test_commands_replay_it_and_refuse_the_rest(environment, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(RECORD))
    lines = ["replay game.json --json", "print nim -o kit.pdf", "balance nim", "review game.json --lang fr"]
    ran = python(environment, tmp_path, COMMANDS, *lines)
    assert ran.returncode == 0, ran.stderr
    replayed, *refused = json.loads(ran.stdout)
    assert json.loads(replayed[1])["winners"] == [0]
    assert [(status, " ".join(err.split())) for status, _, err in refused] == [
        (2, "The game “nim” has no kit to print."),
        (2, "The game “nim” has no balance report."),
        (2, "Le jeu « nim » n’a pas d’analyse de partie."),
    ]
    assert not (tmp_path / "kit.pdf").exists()


def test_the_adapters_refuse_it_and_still_serve_the_others(environment, tmp_path):
    pytest.importorskip("fildefer.adapters.openspiel", exc_type=ImportError)
    pytest.importorskip("fildefer.adapters.pettingzoo", exc_type=ImportError)
    program = (
        "import fildefer.adapters.openspiel, pyspiel; from fildefer.adapters.pettingzoo import env;"
        "print(*(name for name in pyspiel.registered_names() if 'fildefer' in name)); env('nim')"
    )
    ran = python(environment, tmp_path, program)
    assert ran.stdout.split() == ["fildefer_pin", "fildefer_tour"]
    assert "BadInput: The game “nim” has no" in ran.stderr
    assert ran.stderr.splitlines()[-1] == "code: no_adapters"


def test_its_positions_show_themselves_and_its_bots_are_rated(environment, tmp_path):
    program = (
        "import fildefer; from support.cli import run; s = fildefer.new_game('nim').play('take 2');"
        "print(repr(s), s, s._repr_svg_(), sep='\\n');"
        "line = 'tournament nim --bots easy,hard --games 4 --workers 1 --json';"
        "print(*run(*line.split()).json()['ratings'])"
    )
    ran = python(environment, tmp_path, program)
    lines = ran.stdout.splitlines()
    assert lines[:3] == ["<NimState 'seven': seat 1 to move, scores 0 0>", "seat 1 to move", "left: 5"], (
        ran.stderr
    )
    assert ">left: 5</text>" in ran.stdout
    assert sorted(lines[-1].split()) == ["easy", "hard"]


def test_routes_refuse_what_it_lacks(server):
    table = server.create_from(RECORD | {"moves": RECORD["moves"][:2]})
    assert table.play("take 3")["winners"] == [0]
    answers = {
        "no_kit": [server.http.get("/ui/print/nim"), server.http.post("/ui/print/nim", content=b"")],
        "no_review": [table.get("review"), server.http.post("/ui/review", json={"record": RECORD})],
    }
    for code, some in answers.items():
        for answer in some:
            assert answer.status_code == 422
            assert code in answer.text


def test_it_is_played_in_the_browser_which_shows_only_what_it_offers(server):
    lacking = re.compile("Print|Learn|Review|aloud", re.IGNORECASE)

    def assert_nothing_lacking_in(part):
        names = part.locator("a, button").evaluate_all(
            "(all) => all.map((control) => `${control.textContent} ${control.ariaLabel}`)"
        )
        assert names
        assert [name for name in names if lacking.search(name)] == []

    with browsing(server.url) as windows:
        page = windows()
        page.goto("#/learn/nim")
        page.get_by_text("has no tutorial").wait_for()
        page.evaluate("pageModule('lib/storage.js').then(({ save }) => save('say_aloud', true))")
        page.goto("#/rules/nim")
        page.get_by_text("Take the last stick.").wait_for()
        assert_nothing_lacking_in(page.locator("main"))
        page.goto("#/new/nim")
        page.locator(".preview svg").wait_for()
        page.goto("#/")
        card = page.locator('[data-game="nim"].game-card')
        card.wait_for()
        assert_nothing_lacking_in(card)
        card.locator(".primary").click()
        page.evaluate("() => { Math.random = () => 0.1; }")  # The lot falls on the person.
        page.locator(".level").first.click()
        take = page.get_by_role("button", name="Take 1")
        again = page.get_by_role("button", name="Play again", exact=True)
        for turn in (1, 3, 5, 7):
            expect(take.or_(again).first).to_be_visible(timeout=PATIENCE_MS)
            if again.count():
                break
            take.click()
            page.get_by_text(re.compile(f"^Turn {turn}$")).first.wait_for(state="detached")
        again.first.wait_for()
        page.get_by_text("takes 1.").first.wait_for(state="attached")
        assert_nothing_lacking_in(page.locator("main"))
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("dialog").wait_for()
        assert_nothing_lacking_in(page.get_by_role("dialog"))
        page.keyboard.press("Escape")
        page.goto("#/")
        card.wait_for()
        saved = {"name": "nim.json", "mimeType": "application/json", "buffer": json.dumps(RECORD).encode()}
        page.locator("input[type=file]").first.set_input_files(saved)
        page.get_by_text("Léo takes 1.").first.wait_for(state="attached")
        assert_nothing_lacking_in(page.locator("main"))


def test_shared_tools_import_no_game():
    package = Path(fildefer.__file__).parent
    games = "|".join(GAMES)
    shared = [
        path
        for tool in ("analysis", "printing", "adapters", "cli")
        for path in (package / tool).rglob("*.py")
        if not re.search(rf"(^|/)({games})[/._]", path.relative_to(package).as_posix())
    ]
    naming = re.compile(rf"^\s*(from|import) fildefer\b.*\b({games})\b|[\"']({games})[\"']", re.MULTILINE)
    assert len(shared) > 20
    assert [path.name for path in shared if naming.search(path.read_text("utf-8"))] == []
