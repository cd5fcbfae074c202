"""The PIN race: everyone threads one puzzle, and sees nobody else's string until it is over."""

from dataclasses import replace

from fildefer import pin
from fildefer.classrooms.classroom import Classroom, Entry, Race
from fildefer.errors import Refusal
from fildefer.game import Json
from fildefer.pin.game import PIN


def hand_in(room: Classroom, token_hash: str, number: int, string: str, now: float) -> Classroom:
    """A pupil may try as often as they like; the first string to reach their best score counts."""
    pupil, race = room.member_with(token_hash), room.current
    if not isinstance(race, Race) or race.is_over or number != len(room.activities):
        raise Refusal("race_over")
    if room.paused_at:
        raise Refusal("paused")
    judged = pin.judge(pin.Layout.parse(race.picture, PIN.board(race.drawn["board"])), string)
    if judged.string.split()[0] != race.drawn["anchor"]:
        raise Refusal("race_wrong_anchor", hole=race.drawn["anchor"])
    held = entry_of(race, pupil.id)
    if held and held.score >= judged.score:
        return room
    entry = Entry(pupil.id, judged.string, judged.score, now - race.started_at - race.paused_seconds)
    others = (other for other in race.entries if other.pupil != pupil.id)
    return replace(room, current=replace(race, entries=(*others, entry)))


def entry_of(race: Race, pupil: int) -> Entry | None:
    return next((entry for entry in race.entries if entry.pupil == pupil), None)


def ranking(room: Classroom, race: Race) -> list[Entry]:
    """The highest score first and, among equals, the first handed in."""
    standing = (entry for entry in race.entries if not room.pupils[entry.pupil].is_removed)
    return sorted(standing, key=lambda entry: -entry.score)


def race_view(room: Classroom, race: Race) -> Json:
    """What the whole room may see. The teacher sees no more, since that screen is projected."""
    shown = {"kind": "race", "number": len(room.activities), "puzzle": race.drawn, "is_over": race.is_over}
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
