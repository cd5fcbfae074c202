"""Records opened as tables and played on from, and tables that were stored with no holders."""

import json
from pathlib import Path

import pytest

from fildefer.record import Record
from fildefer.tables import play, records, seating, stored, views, work
from support.pure_tables import ADA, BOT, LEO, OWNER, ROLL, ZOE, Sitting, makers, play_on
from support.server_games import about_to_thread, record, short_string

FORMATS = Path(__file__).parents[1] / "data" / "formats"


def opened(data):
    return records.table_of(Record.from_data(data))


def saved(table):
    return json.loads(records.record_of(table, "en").dumps())


def test_a_game_is_named_in_either_case():
    assert opened(record() | {"game": "TOUR"}).game.name == "tour"


def test_only_sound_notes_of_a_record_are_shown():
    hint = {"type": "hint", "ply": 1, "seat": 0}
    odd = ["text", {"type": []}, hint | {"seat": 9}, hint | {"ply": "1"}, {"type": "verdict", "ply": 1}]
    odd += [hint | {"more": "x" * 5000}, hint | {"type": "resigned"}]
    assert opened(record(notes=[*odd, hint])).notes == (hint | {"number": 1, "holder": 0},)


@pytest.mark.parametrize(
    "holders",
    [
        "another program's",
        [{"id": 0, "seat": 0, "since": 0}],
        [{"id": 0, "seat": 0, "since": 0}, {"id": 1, "seat": 1, "since": 1}],
        [{"id": 0, "seat": 0, "since": 0}, {"id": 1, "seat": 7, "since": 0}],
    ],
)
def test_unsound_holders_give_way_to_the_players(holders):
    assert [holder.name for holder in opened(record(holders=holders)).holders] == ["Ada", "Léo"]


def test_a_record_with_holders_opens_and_follows_an_edited_name():
    data = json.loads((FORMATS / "record-1-holders.json").read_text("utf-8"))
    assert makers(opened(data)) == [("Ada", None), ("Gustave", "easy"), ("Zoé", "hard")]
    assert opened(json.loads(json.dumps(data), parse_int=float)).holders == opened(data).holders
    assert makers(opened(data | {"players": ["Anne", "G", "Z"]}))[0] == ("Anne", None)


def test_a_record_does_not_credit_a_person_with_a_stand_ins_game():
    at = Sitting(ADA, LEO)
    assert saved(at.do(seating.hand_to_bot, OWNER, 0, "easy"))["players"] == ["Ada", "Léo"]
    assert saved(at.play("pool"))["players"] == ["Bot for Ada", "Léo"]


def test_playing_on_keeps_the_past_with_those_who_played_it():
    data = saved(Sitting(ADA, BOT, ZOE).play("pool", "rivet", "rivet"))
    assert [seat["bot"] for seat in views.view(opened(data))["seats"]] == [None, "easy", None]
    table, _ = play_on({"record": data, "ply": 3, "seats": [LEO, BOT, ZOE]})
    assert makers(table) == [("Ada", None), ("Gustave", "easy")]
    assert [(holder.name, holder.since) for holder in table.holders[3:]] == [("Léo", 3)]


def test_playing_on_keeps_past_verdicts_and_works_out_none():
    position = about_to_thread()
    moves = [*position["moves"], *short_string(position), "place 5 c4"]
    verdict = {"type": "verdict", "ply": len(moves) - 1, "round": 0, "best": 50}
    for notes in ([], [verdict]):
        table, _ = play_on({"record": position | {"moves": moves, "notes": notes}, "seats": [BOT, BOT]})
        assert (table.verdicts_due, type(work.find_due(table))) == ((), work.BotTurn)
        assert table.verdicts == [note | {"number": 1, "holders": [0, 1]} for note in notes]


def test_scenes_come_a_page_at_a_time_and_without_legal_moves(monkeypatch):
    def page():
        return json.loads(views.scenes(table, since=1))["steps"]

    table = Sitting(ADA, LEO, ZOE).play("pool", "rivet", "rivet")
    monkeypatch.setattr(views, "MAX_SCENES", 3)
    assert [step["ply"] for step in page()] == [1, 2, 3]
    monkeypatch.setattr(views, "MAX_SCENE_BYTES", 1)
    assert [set(step) for step in page()] == [{"ply", "seat", "move", "events", "scores", "scene", "to_move"}]


OLDER_NOTES = [
    {"type": "hint", "ply": 1, "seat": 0},
    {"type": "bot", "ply": 2, "seat": 1, "level": "hard"},
    {"type": "resigned", "ply": 3, "seat": 2},
    {"type": "opened", "ply": 3, "seat": 1},
    {"type": "joined", "ply": 5, "seat": 1, "name": "Max"},
]
OLDER_MOVES = [ROLL, "pool", "rivet", "rivet", ROLL, "pool"]
OLDER_MAKERS = [("Ada", None), (None, "hard"), ("Zoé", "medium"), ("Max", None)]


def test_an_older_record_gets_holders_from_its_notes():
    data = record(moves=OLDER_MOVES, notes=OLDER_NOTES, resigned=[2]) | {"players": ["Ada", "Max", "Zoé"]}
    assert makers(opened(data)) == OLDER_MAKERS


def test_an_older_table_gets_holders_from_its_notes_and_a_bot_for_its_resigned_seat():
    like = Sitting(ADA, LEO, ZOE, moves=OLDER_MOVES).table
    newer = ("holders", "earlier", "is_fair_start", "waiting_since")
    progress = {key: value for key, value in stored.progress_of(like).items() if key not in newer}
    progress |= {"notes": OLDER_NOTES, "verdicts": []}
    progress["seats"] = [
        {"name": name, "bot": None, "token_hash": name, "has_resigned": name == "Zoé"}
        for name in ("Ada", "Max", "Zoé")
    ]
    table = stored.restore(like.id, stored.setup_of(like), progress, revision=9, updated_at=1)
    assert makers(table) == OLDER_MAKERS
    assert [note["number"] for note in table.notes] == [1, 2, 3, 4, 5]
    assert work.find_due(table) == work.BotTurn(2, "medium", 0)
    assert views.view(play.stop_now(table))["ranks"][2] == 3


def test_a_record_with_aids_and_a_corrected_roll_opens():
    table = records.table_of(Record.load(FORMATS / "record-1-aids.json"))
    assert (table.hints, table.own_dice) == (True, True)
    assert [note["roll"] for note in table.notes] == ["roll 1 1 2 2 3 3 4 4 5 5 6 6"]
