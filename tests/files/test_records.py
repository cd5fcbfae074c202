import itertools
import json
import pickle
from pathlib import Path

import pytest

import fildefer
from fildefer.core.errors import Refusal
from fildefer.record import Record
from support.refusals import refused

FORMATS = Path(__file__).parent.parent / "data" / "formats"
SHORT = {
    "format": 1,
    "game": "tour",
    "players": ["Ada", "Léo"],
    "moves": ["roll 1 3 2 2 4 4 4 5 5 6 6 6", "pool", "rivet"],
}


@pytest.mark.parametrize(
    ("name", "scores", "winners"),
    [("tour", (43.5, 34.5, 37.5), (0,)), ("pin", (76, 76), (0, 1)), ("resigned", (24, 17, 18.5), (0,))],
)
def test_a_record_of_format_1_opens_whole(name, scores, winners):
    content = (FORMATS / f"record-1-{name}.json").read_bytes()
    record = Record.parse(content)
    assert (record.is_over, record.scores, record.winners) == (True, scores, winners)
    assert record.to_data() == json.loads(content)


def test_a_short_record_is_saved_with_its_whole_board_and_every_option():
    saved = Record.from_data(SHORT | {"date": "a field of another program"}).to_data()
    assert saved["options"] == {"sabotage": "extra", "spare_dice": False, "start_rivets": [0, 0]}
    assert len(saved["board"]["bars"]) == 27


def test_a_game_cut_short_is_won_as_it_stands_but_not_by_who_resigned():
    assert Record.from_data(SHORT).winners == ()
    assert Record.from_data(SHORT | {"ended": "cut_short"}).winners == (0,)
    assert Record.from_data(SHORT | {"ended": "cut_short", "resigned": [0]}).winners == (1,)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_a_record_saved_on_windows_reads_like_a_clean_one(encoding):
    text = json.dumps(SHORT, indent=1, ensure_ascii=False).replace("\n", "\r\n").replace("pool", "Pool")
    assert Record.parse(text.encode(encoding)) == Record.from_data(SHORT)


@pytest.mark.parametrize(
    ("change", "code", "place"),
    [
        ({"format": 2, "game": "later"}, "newer_format", {"field": "format", "line": 2}),
        ({"format": "1"}, "expected_integer", {"field": "format"}),
        ({"game": "chess"}, "expected_choice", {"field": "game", "line": 3}),
        ({"game": ["tour"]}, "expected_choice", {"field": "game"}),
        ({"players": ["Ada"]}, "player_count", {"field": "players", "line": 4}),
        ({"players": 2}, "expected_list", {"field": "players"}),
        ({"players": ["Ada", "\ud800"]}, "control_character", {"field": "players[2]"}),
        ({"game": "pin", "players": ["A", "B", "C"]}, "player_count_fixed", {}),
        ({"options": {"colour": 1}}, "unknown_option", {"field": "options.colour", "line": 14}),
        ({"options": {"spare_dice": 1}}, "expected_choice", {"field": "options.spare_dice"}),
        ({"options": {"start_rivets": [0]}}, "wrong_length", {}),
        ({"options": {"start_rivets": [0, 21]}}, "expected_integer", {"field": "options.start_rivets[2]"}),
        ({"options": []}, "expected_table", {"field": "options"}),
        ({"game": "pin", "options": {"rounds": 3}}, "odd_rounds", {}),
        ({"option": {"spare_dice": True}}, "unknown_field", {"field": "option"}),
        ({"board": "../boards/eiffel.toml"}, "unknown_board", {"field": "board"}),
        ({"board": 3}, "expected_table", {"field": "board"}),
        ({"moves": [SHORT["moves"][0], "pool", "pool"]}, "pool_taken", {"move": 3, "line": 11}),
        ({"moves": [None]}, "bad_notation", {"move": 1, "line": 9}),
        ({"ended": "soon"}, "expected_choice", {"field": "ended"}),
        ({"resigned": [2]}, "expected_integer", {"field": "resigned[1]"}),
        ({"resigned": 0}, "expected_list", {"field": "resigned"}),
    ],
)
def test_a_broken_record_is_refused_with_its_place(change, code, place):
    with refused(code, **place):
        Record.parse(json.dumps(SHORT | change, indent=1))


@pytest.mark.parametrize(
    ("good", "bad"),
    [('"size": 6', '"size": 0'), ('\n "format": 1', '\n "format": 2'), ('"rivet"', '"drop"'), ('"Ada"', "7")],
)
def test_the_line_at_fault_is_found_at_any_depth_and_in_any_order_of_fields(good, bad):
    data = Record.from_data(SHORT).to_data() | {"about": {"moves": ["]", '"players": {']}}
    text = json.dumps(data, indent=1, sort_keys=True)
    with pytest.raises(Refusal) as refusal:
        Record.parse(text.replace(good, bad, 1))
    assert refusal.value.place["line"] == text.count("\n", 0, text.index(good) + len(good)) + 1


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("", "empty_file"),
        ("[]", "expected_table"),
        ("{}", "missing_field"),
        ('{"format": 1,', "json_cut_off"),
        ("{format: 1}", "bad_json"),
        ('{"format": 1, "format": 1}', "repeated_field"),
        ('{"format": NaN}', "not_a_number"),
        ('{"format": ' + "1" * 5000 + "}", "huge_number"),
        ('{"notes": 1e999}', "huge_number"),
        (f"{json.dumps(SHORT)}\n{json.dumps(SHORT)}", "json_goes_on"),
        ("[" * 100_000, "too_deep"),
        ('"\\' * 400_000, "bad_json"),
        (" " * 1_000_001, "too_large"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "file_is_picture"),
        (bytes(range(256)), "not_text"),
        (b"%PDF-1.4\n", "file_is_pdf"),
        (b'{"format":1,"kind":"fildefer-backup","stored":{}}', "file_is_backup"),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_what_is_no_record_is_refused(content, code):
    with refused(code):
        Record.parse(content)


def test_a_record_is_made_from_any_iterables_and_read_back_from_its_file(tmp_path):
    start = fildefer.new_game("tour", 2, {"spare_dice": True}, "petite")
    record = fildefer.Record(start, ["Ada", "Léo"], iter(["ROLL 6 6 6 5 5 4 4 4 2 2 3 1", " Pool"]))
    assert (record.players, record.moves) == (("Ada", "Léo"), ("roll 1 2 2 3 4 4 4 5 5 6 6 6", "pool"))
    assert (record.states[0], len(record.states), record.scores, record.winners) == (start, 3, (2.5, 0.5), ())
    assert repr(record) == "<Record of tour: 'Ada', 'Léo'; moves 2, scores 2.5 0.5>"
    path = tmp_path / "game.json"
    path.write_text(record.dumps(), "utf-8")
    copies = [fildefer.Record.load(path), fildefer.Record.load(str(path)), pickle.loads(pickle.dumps(record))]
    assert {*copies} == {record}
    path.write_text(record.dumps().replace("pool", "pull"), "utf-8")
    with refused("bad_notation", file=str(path), line=1, move=2):
        fildefer.Record.load(path)


PIN_START = fildefer.new_game("pin")


@pytest.mark.parametrize(
    ("arguments", "code", "field"),
    [
        (("pin", ["A", "B"]), "not_an_opening", "start"),
        ((PIN_START.play("place 5 c3"), ["A", "B"]), "not_an_opening", "start"),
        ((PIN_START, ["A"]), "wrong_length", "players"),
        ((PIN_START, "AB"), "expected_list", "players"),
        ((PIN_START, ["A", 2]), "expected_text", "players[2]"),
        ((PIN_START, ["A", "B"], "place 5 c3"), "expected_list", "moves"),
        ((PIN_START, ["A", "B"], itertools.repeat("drop")), "length_out_of_range", "moves"),
        ((PIN_START, ["A", "B"], [None]), "bad_notation", None),
    ],
)
def test_a_record_that_could_not_be_read_back_is_never_made(arguments, code, field):
    with refused(code, field=field):
        fildefer.Record(*arguments)


@pytest.mark.parametrize(("path", "code"), [(3, "not_a_path"), ("absent.json", "no_such_file")])
def test_loading_needs_the_path_of_a_file(path, code):
    with refused(code):
        fildefer.Record.load(path)
