"""A race: everyone tries one puzzle, and sees nobody else's answer until it is over."""

from dataclasses import replace

from fildefer.classrooms.classroom import Classroom, Entry, Race, best_entry
from fildefer.core.errors import Refusal
from fildefer.core.puzzles import GamePuzzles
from fildefer.registry import game_named, games_with


def load_puzzles() -> GamePuzzles:
    """Races and homework use the puzzles of the first game that has any."""
    return game_named(games_with("puzzles")[0]).load_puzzles()


def hand_in(room: Classroom, token_hash: str, number: int, string: str, now: float) -> Classroom:
    """A pupil may try as often as they like; the first string to reach their best score counts."""
    pupil, race = room.member_with(token_hash), room.current
    if not isinstance(race, Race) or race.is_over or number != race.number:
        raise Refusal("race_over")
    if room.paused_at:
        raise Refusal("paused")
    seconds = now - race.started_at - race.paused_seconds
    entries = add_string(race.entries, race.picture, pupil.id, string, seconds)
    return replace(room, current=replace(race, entries=entries))


def add_string(
    entries: tuple[Entry, ...], picture: str, pupil: int, string: str, seconds: float
) -> tuple[Entry, ...]:
    """Judge a pupil's string, and keep it if it beats their entry. Refuses one that breaks a rule."""
    string, score = load_puzzles().judge(picture, string)
    held = best_entry(entries, [pupil])
    if held and held.score >= score:
        return entries
    others = (other for other in entries if other.pupil != pupil)
    return (*others, Entry(pupil, string, score, seconds))


def ranking(room: Classroom, race: Race) -> list[Entry]:
    """Each member's best string: the highest score first and, among equals, the first handed in."""
    best: dict[int, Entry] = {}
    for entry in sorted(race.entries, key=lambda entry: -entry.score):
        if pupil := room.member(entry.pupil):
            best.setdefault(pupil.id, replace(entry, pupil=pupil.id))
    return list(best.values())
