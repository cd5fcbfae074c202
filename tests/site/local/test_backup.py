"""Stored rows and the backup file. `backup-1.json` holds rows of format 1: never edit it."""

import copy
import json
from pathlib import Path

import pytest

from fildefer.site.local.rows import ROW_FORMAT
from support.device import Device
from support.released import BACKUP, SITE
from support.server_games import ADA, LEO

FIXTURE = Path(__file__).parents[2] / "data" / "formats" / "backup-1.json"


def games(device):
    return sorted(row["progress"]["moves"] for row in device.rows.values())


@pytest.fixture
def twins():
    """One game, on two devices."""
    device = Device()
    table_id = device.ask("POST", "api/tables", {"game": "pin", "seats": [ADA, LEO]})["id"]
    device.play(table_id, "place 5 c4")
    return device, copy.deepcopy(device), table_id


@pytest.mark.parametrize("is_restored", [False, True])
def test_games_of_the_first_format_go_on(is_restored):
    saved = json.loads(FIXTURE.read_bytes())
    device = Device(() if is_restored else saved["games"])
    if is_restored:
        assert device.restore(FIXTURE.read_bytes()) == {"restored": 2}
        assert device.values == saved["stored"]
    tour, pin = (row["id"] for row in saved["games"])
    device.work(tour)
    view = device.view(tour)
    assert [(holder["name"], holder["moves"]) for holder in view["holders"][:2]] == [
        ("Ada", 1),
        ("Gustave", 1),
    ]
    assert (view["options"]["start_rivets"], view["to_move"]) == ([0, 0, 4], 2)
    assert device.play(pin, "place 5 g4")["verdicts"][0]["proven"]


def test_the_game_that_went_further_is_kept(twins):
    behind, ahead, table_id = twins
    ahead.play(table_id, "place 1 d4")
    assert ahead.restore(behind.backup()) == {"present": 1}
    version = behind.view(table_id)["version"]
    assert [behind.restore(ahead.backup()) for _ in range(2)] == [{"restored": 1}, {"present": 1}]
    assert games(behind) == games(ahead) == [["place 5 c4", "place 1 d4"]]
    assert behind.view(table_id)["version"] > version


def test_a_game_played_on_in_two_ways_becomes_two(twins):
    one, other, table_id = twins
    one.play(table_id, "place 1 d4")
    other.play(table_id, "place 2 e4")
    assert [one.restore(other.backup()) for _ in range(2)] == [{"forked": 1}, {"present": 1}]
    assert [moves[-1] for moves in games(one)] == ["place 1 d4", "place 2 e4"]
    assert all(one.play(each, "place 3 f4")["ply"] == 3 for each in list(one.rows))


def test_a_result_is_not_lost_to_a_copy_that_played_on(twins):
    resigned, going, table_id = twins
    resigned.ask("POST", f"ui/tables/{table_id}/resign", token=resigned.rows[table_id]["keys"]["tokens"]["0"])
    going.play(table_id, "place 1 d4")
    resigned.restore(going.backup())
    assert sorted(row["summary"]["winners"] for row in resigned.rows.values()) == [[], [1]]


def resign(device, table_id, seat=0):
    token = device.rows[table_id]["keys"]["tokens"][str(seat)]
    device.ask("POST", f"ui/tables/{table_id}/resign", token=token)
    device.count_games()


def test_answers_given_on_either_device_come_back(twins):
    school, home, table_id = twins
    school.add_answer(table_id, 1)
    home.restore(school.backup())
    home.add_answer(table_id, 3)
    home.play(table_id, "place 1 d4")
    school.add_answer(table_id, 2)
    assert school.restore(home.backup()) == {"restored": 1}
    assert school.list_answers(table_id) == [{"at": 1}, {"at": 2}, {"at": 3}]


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_game_that_forks_counts_once_keeps_its_report_and_doubles_on_no_trip(twins, is_deleted):
    one, other, table_id = twins
    one.play(table_id, "place 1 d4")
    one.add_answer(table_id, 1)
    resign(one, table_id)
    other.play(table_id, "place 2 e4")
    other.restore(one.backup())
    (fork,) = other.rows.keys() - {table_id}
    assert (other.list_answers(fork), other.list_answers(table_id)) == ([{"at": 1}], [])
    if is_deleted:
        one.ask("DELETE", f"ui/tables/{table_id}", token=one.rows[table_id]["keys"]["owner"])
    for _ in range(2):
        for here, there in ((other, one), (one, other)):
            here.restore(there.backup())
            here.count_games()
            assert (len(here.rows), len(here.list_results())) == (2, 1)
    resign(other, table_id)
    one.restore(other.backup())
    assert len(one.rows) == len(one.list_results()) == 2


@pytest.mark.parametrize("help_", ["takeback", "hint"])
def test_an_older_backup_does_not_undo_a_takeback_or_a_hint(help_):
    device = Device()
    made = device.ask("POST", "api/tables", {"game": "tour", "seats": [ADA, {"bot": "easy"}], "hints": True})
    table_id, token = made["id"], made["tokens"][0]
    device.play(table_id, "rivet")
    saved = device.backup()
    if help_ == "hint":
        device.work(table_id)
    device.ask("POST", f"ui/tables/{table_id}/{help_}", {"version": device.view(table_id)["version"]}, token)
    helped = copy.deepcopy(device.rows)
    assert device.restore(saved) == {"present": 1}
    assert device.rows == helped and not helped[table_id]["summary"]["is_unaided"]

    elsewhere = Device()
    assert [elsewhere.restore(each) for each in (saved, device.backup())] == [{"restored": 1}] * 2
    assert not elsewhere.rows[table_id]["summary"]["is_unaided"]


def test_a_game_that_an_earlier_release_doubled_becomes_one_again(twins):
    device, other, table_id = twins
    resign(device, table_id)
    device.rows["x" * 22] = device.rows[table_id] | {"id": "x" * 22}
    device.add_answer("x" * 22, 1)
    device.count_games()
    device.restore(other.backup())
    (kept,) = device.rows
    assert (len(device.list_results()), device.list_answers(kept)) == (1, [{"at": 1}])


def test_a_released_backup_brings_all_but_settings_and_adds_nothing_to_its_own_device():
    values = {key[9:]: json.loads(held)["value"] for key, held in SITE["local_storage"].items()}
    new, same = Device(), Device(SITE["indexed_db"], values)
    assert (new.restore(BACKUP.read_bytes()), same.restore(BACKUP.read_bytes())) == (
        {"restored": 5},
        {"present": 5},
    )
    for device in (new, same):
        outcomes = [value["outcome"] for key, value in device.values.items() if key.startswith("rival.")]
        assert sorted(outcomes) == ["lost", "lost", "won"]
    assert new.values["practice.learner.name.ada"]["due"] == {"glossary.tour.m.rivet": 2}
    assert not new.values.keys() & {"say_aloud", "practice.usual_step"}


def test_stars_lists_and_drafts_merge_whatever_the_file_holds():
    puzzles = {
        "1": {"stars": 3},
        "2": {"stars": 1, "isOnTheDay": True},
        "3": {"stars": 99},
        "4": 7,
        "5": {"stars": "3"},
    }
    one = Device(
        values={
            "pin.puzzles": puzzles,
            "practice.list.a": {"changed_at": 2},
            "practice.list.b": [],
            "tour.pad": 1,
            "theme": "dark",
            "rival.x": 7,
        }
    )
    own = {
        "pin.puzzles": {"2": {"stars": 2, "isOnTheDay": False}},
        "practice.list.a": {"changed_at": 1},
        "tour.pad": 2,
    }
    other = Device(values=own)
    assert other.restore(one.backup()) == {"lists": 1}
    assert other.values == {
        "pin.puzzles": {"1": {"stars": 3}, "2": {"stars": 2, "isOnTheDay": True}},
        "practice.list.a": {"changed_at": 2},
        "tour.pad": 2,
    }


def test_the_scores_of_a_challenge_come_from_both_devices():
    ada, better, leo = (
        {"name": name, "score": score} for name, score in (("Ada", 4), ("ada", 9), ("Léo", 6))
    )
    here, there = (
        Device(values={"pin.challenge.7": rows}) for rows in ([leo, ada], [better, 7, {"name": 1}])
    )
    for _ in range(2):
        here.restore(there.backup())
        assert here.values == {"pin.challenge.7": [better, leo]}


def test_damage_stays_with_its_game_which_a_backup_mends(twins):
    damaged, sound, table_id = twins
    damaged.rows[table_id] |= {"revision": 9, "progress": {"moves": ["nonsense"]}}
    assert damaged.send("GET", f"api/tables/{table_id}")[1]["code"] == "table_damaged"
    copy.deepcopy(damaged).ask("DELETE", f"ui/tables/{table_id}")
    mixed = json.loads(damaged.backup())
    mixed["games"] += [None, "text", [], sound.rows[table_id] | {"id": 7}, sound.rows[table_id]]
    assert damaged.restore(json.dumps(mixed).encode()) == {"restored": 1, "unreadable": 5}
    assert damaged.view(table_id)["ply"] == 1


def test_a_newer_releases_game_is_left_alone(twins):
    newer, older, table_id = twins
    newer.rows[table_id]["format"] = ROW_FORMAT + 1
    assert newer.send("GET", f"api/tables/{table_id}")[1]["code"] == "game_from_newer_release"
    assert newer.restore(older.backup()) == "game_from_newer_release"


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ((FIXTURE.parent / "record-1-tour.json").read_bytes(), "file_is_record"),
        ((FIXTURE.parent / "board-1-tour.toml").read_bytes(), "file_is_board"),
        (b"%PDF-1.4\n%\x93\x8c", "file_is_pdf"),
        (b"Nom;Pr\xe9nom", "not_a_backup"),
        (b'["fildefer-backup"]', "not_a_backup"),
        (b'{"kind": "fildefer-backup", "format": 1, "stored": {}, "games": [{"id"', "json_cut_off"),
        (b'{"kind": "fildefer-backup", "format": 2}', "newer_format"),
        (b"", "empty_file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_backup_is_refused(content, code):
    assert Device().restore(content) == code
