"""Stored rows and the backup file. `backup-1.json` holds rows of format 1: never edit it."""

import copy
import json
from pathlib import Path

import pytest

from support.device import Device
from support.server_games import ADA, LEO

FIXTURE = Path(__file__).parents[2] / "data" / "formats" / "backup-1.json"


def restore(device, content):
    answer = device.ask("POST", "device/restore", content)
    return answer["restored"], answer["present"], answer["unreadable"]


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
        assert device.ask("POST", "device/restore", FIXTURE.read_bytes())["stored"] == saved["stored"]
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
    assert restore(ahead, behind.backup()) == (0, 1, 0)
    version = behind.view(table_id)["version"]
    assert [restore(behind, ahead.backup()) for _ in range(2)] == [(1, 0, 0), (0, 1, 0)]
    assert games(behind) == games(ahead) == [["place 5 c4", "place 1 d4"]]
    assert behind.view(table_id)["version"] > version


def test_a_game_played_on_in_two_ways_becomes_two(twins):
    one, other, table_id = twins
    one.play(table_id, "place 1 d4")
    other.play(table_id, "place 2 e4")
    assert [restore(one, other.backup()) for _ in range(2)] == [(1, 0, 0), (0, 1, 0)]
    assert [moves[-1] for moves in games(one)] == ["place 1 d4", "place 2 e4"]
    assert all(one.play(each, "place 3 f4")["ply"] == 3 for each in list(one.rows))


def test_a_result_is_not_lost_to_a_copy_that_played_on(twins):
    resigned, going, table_id = twins
    resigned.ask("POST", f"ui/tables/{table_id}/resign", token=resigned.rows[table_id]["keys"]["tokens"]["0"])
    going.play(table_id, "place 1 d4")
    restore(resigned, going.backup())
    assert sorted(row["summary"]["winners"] for row in resigned.rows.values()) == [[], [1]]


def test_damage_stays_with_its_game_which_a_backup_mends(twins):
    damaged, sound, table_id = twins
    damaged.rows[table_id] |= {"revision": 9, "progress": {"moves": ["nonsense"]}}
    assert damaged.send("GET", f"api/tables/{table_id}")[1]["code"] == "table_damaged"
    copy.deepcopy(damaged).ask("DELETE", f"ui/tables/{table_id}")
    mixed = json.loads(damaged.backup())
    mixed["games"] += [None, "text", [], sound.rows[table_id] | {"id": 7}, sound.rows[table_id]]
    assert restore(damaged, json.dumps(mixed).encode()) == (1, 0, 5)
    assert damaged.view(table_id)["ply"] == 1


def test_a_newer_releases_game_is_left_alone(twins):
    newer, older, table_id = twins
    newer.rows[table_id]["format"] = 2
    for request in (("GET", f"api/tables/{table_id}"), ("POST", "device/restore", older.backup())):
        assert newer.send(*request)[1]["code"] == "game_from_newer_release"


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ((FIXTURE.parent / "record-1-tour.json").read_bytes(), "not_a_backup"),
        (b'{"kind": "fildefer-backup", "format": 1, "stored": {}, "games": [{"id"', "json_cut_off"),
        (b'{"kind": "fildefer-backup", "format": 2}', "newer_format"),
        (b"", "empty_file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_backup_is_refused(content, code):
    assert Device().send("POST", "device/restore", content)[1]["code"] == code
