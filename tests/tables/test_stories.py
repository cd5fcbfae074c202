"""What must hold at every revision of a table, whatever has happened at it."""

import json
from dataclasses import replace
from itertools import pairwise

import pytest

from fildefer.record import Record
from fildefer.tables import records, stored, views
from support import table_stories


@pytest.fixture(scope="module")
def stories():
    return [table_stories.tables(seed) for seed in range(30)]


def test_the_stories_tell_of_everything(stories):
    kinds = {note["type"] for story in stories for table in story for note in table.notes}
    assert kinds == {
        *("joined", "renamed", "reissued", "opened", "bot", "bot_failed"),
        *("hint", "takeback", "resigned", "verdict"),
    }
    assert any(story[-1].notes[0]["number"] > 1 for story in stories)


def test_a_move_stays_with_whoever_made_it(stories):
    for story in stories:
        makers = []
        for before, table in pairwise(story):
            del makers[len(table.moves) :]
            for step in table.latest if table.version > before.version else ():
                seat = step["seat"]
                makers.extend([None] * (step["ply"] - 1 - len(makers)))
                makers.append(None if seat is None else (before.holder(seat).id, before.seats[seat].bot))
            for ply, maker in enumerate(makers, 1):
                if maker:
                    holder = table.holder(table.movers[ply - 1], ply)
                    assert (holder.id, holder.bot) == maker


def test_each_seat_is_its_last_holder_and_each_note_names_one(stories):
    for table in (table for story in stories for table in story):
        for number, seat in enumerate(table.seats):
            last = table.holder(number)
            assert (last.name, last.bot, last.person) == (seat.name, seat.bot, seat.person)
            assert last.is_open == seat.is_open == (seat.bot is None and seat.person is None)
        seats = {holder.id: holder.seat for holder in table.holders}
        assert all(seats[note["holder"]] == note["seat"] for note in table.notes if "seat" in note)
        numbers = [note["number"] for note in table.notes]
        assert numbers == sorted(set(numbers))


def restore(table, known=None):
    progress = json.loads(views.compact_json(stored.progress_of(table)))
    times = {"revision": table.revision, "updated_at": table.updated_at}
    return stored.restore(table.id, stored.setup_of(table), progress, known=known, **times)


def test_a_stored_table_comes_back_the_same(stories):
    for story in stories:
        for before, table in list(pairwise(story))[::4]:
            assert restore(table) == restore(table, known=before) == table


def told(table):
    """What a log is written from."""
    answer = json.loads(views.history(table))
    holders = [
        holder | {"name": holder["name"] or "", "person": None} for holder in answer["view"]["holders"]
    ]
    names = {holder["id"]: holder for holder in holders}
    notes = [
        note | {"number": 0, "holder": names.get(note.get("holder"), {}).get("name")}
        for note in answer["notes"]
    ]
    return answer["steps"], notes, [holder | {"id": 0} for holder in holders], answer["view"]["ranks"]


def test_a_saved_record_tells_the_same_story(stories):
    for table in (table for story in stories for table in story[::-15]):
        if len(table.holders) > len(table.seats):
            reopened = records.table_of(Record.parse(records.record_of(table, "fr").dumps()))
            assert told(reopened) == told(table)


def test_scenes_are_the_same_from_any_checkpoint(monkeypatch):
    for module in ("play", "takebacks", "views"):
        monkeypatch.setattr(f"fildefer.tables.{module}.CHECKPOINT_PLIES", 3)
    for table in (table_stories.tables(seed)[-1] for seed in range(4)):
        whole = json.loads(views.scenes(replace(table, checkpoints=(table.start,))))["steps"]
        assert len(table.checkpoints) == len(table.moves) // 3 + 1
        scene = {}
        for ply, step in enumerate(whole):
            step["scene"] = scene = step.get("scene") or scene | step.pop("scene_changes")
            assert json.loads(views.scenes(table, ply, ply))["steps"] == [step]
