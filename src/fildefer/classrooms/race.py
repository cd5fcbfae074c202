"""The PIN race: everyone threads one puzzle, and sees nobody else's string until it is over."""

from dataclasses import replace

from fildefer import pin
from fildefer.classrooms.classroom import Classroom, Entry, Race, best_entry
from fildefer.core.errors import Refusal
from fildefer.pin.game import PIN


def hand_in(room: Classroom, token_hash: str, number: int, string: str, now: float) -> Classroom:
    """A pupil may try as often as they like; the first string to reach their best score counts."""
    pupil, race = room.member_with(token_hash), room.current
    if not isinstance(race, Race) or race.is_over or number != race.number:
        raise Refusal("race_over")
    if room.paused_at:
        raise Refusal("paused")
    layout = pin.Layout.parse(race.picture, PIN.board(race.drawn["board"]))
    seconds = now - race.started_at - race.paused_seconds
    return replace(
        room, current=replace(race, entries=add_string(race.entries, layout, pupil.id, string, seconds))
    )


def add_string(
    entries: tuple[Entry, ...], layout: pin.Layout, pupil: int, string: str, seconds: float
) -> tuple[Entry, ...]:
    """Judge a pupil's string, and keep it if it beats their entry. Refuses one that breaks a rule."""
    judged = pin.judge(layout, string)
    if layout.anchor is not None and judged.string.split()[0] != layout.board.hole_name(layout.anchor):
        raise Refusal("race_wrong_anchor", hole=layout.board.hole_name(layout.anchor))
    held = best_entry(entries, [pupil])
    if held and held.score >= judged.score:
        return entries
    others = (other for other in entries if other.pupil != pupil)
    return (*others, Entry(pupil, judged.string, judged.score, seconds))


def ranking(room: Classroom, race: Race) -> list[Entry]:
    """Each member's best string: the highest score first and, among equals, the first handed in."""
    best: dict[int, Entry] = {}
    for entry in sorted(race.entries, key=lambda entry: -entry.score):
        if pupil := room.member(entry.pupil):
            best.setdefault(pupil.id, replace(entry, pupil=pupil.id))
    return list(best.values())
