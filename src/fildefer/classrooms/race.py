"""The PIN race: everyone threads one puzzle, and sees nobody else's string until it is over."""

from dataclasses import replace

from fildefer import pin
from fildefer.classrooms.classroom import Classroom, Entry, Race
from fildefer.core.errors import Refusal
from fildefer.core.game import Json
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
        room, current=replace(race, entries=with_string(race.entries, layout, pupil.id, string, seconds))
    )


def with_string(
    entries: tuple[Entry, ...], layout: pin.Layout, pupil: int, string: str, seconds: float
) -> tuple[Entry, ...]:
    """Judge a pupil's string, and keep it if it beats their entry. Refuses one that breaks a rule."""
    judged = pin.judge(layout, string)
    if layout.anchor is not None and judged.string.split()[0] != layout.board.hole_name(layout.anchor):
        raise Refusal("race_wrong_anchor", hole=layout.board.hole_name(layout.anchor))
    held = entry_of(entries, pupil)
    if held and held.score >= judged.score:
        return entries
    others = (other for other in entries if other.pupil != pupil)
    return (*others, Entry(pupil, judged.string, judged.score, seconds))


def entry_of(entries: tuple[Entry, ...], pupil: int) -> Entry | None:
    return next((entry for entry in entries if entry.pupil == pupil), None)


def ranking(room: Classroom, race: Race) -> list[Entry]:
    """The highest score first and, among equals, the first handed in."""
    standing = (entry for entry in race.entries if not room.pupils[entry.pupil].is_removed)
    return sorted(standing, key=lambda entry: -entry.score)


def race_view(room: Classroom, race: Race) -> Json:
    """What the whole room may see. The teacher sees no more, since that screen is projected."""
    shown = {"kind": "race", "number": race.number, "puzzle": race.drawn, "is_over": race.is_over}
    if not race.is_over:
        return shown
    ranked = ranking(room, race)
    return shown | {
        "best": race.best,
        "string": race.best_string,
        "winning_string": ranked[0].string if ranked else None,
        "ranking": [
            {
                "pupil": entry.pupil,
                "name": room.pupils[entry.pupil].name,
                "score": entry.score,
                "seconds": round(entry.seconds),
            }
            for entry in ranked
        ],
    }
