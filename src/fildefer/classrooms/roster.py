"""Who is in the class, under what name, and on which device."""

import random
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from fildefer.classrooms.aliases import new_alias
from fildefer.classrooms.classroom import MAX_PUPILS, Claim, Classroom, Games, Pupil, Settings, Step
from fildefer.core.errors import Refusal
from fildefer.tables.keys import hash_token, new_token
from fildefer.tables.seating import clean_name

MAX_CLAIMS = 40
_CLAIM_NUMBERS = range(10, 100)


def join(room: Classroom, token_hash: str, name: str) -> Classroom:
    """A device that has joined already stays the same pupil, so a request can be sent twice."""
    if room.holder_of(token_hash) is None:
        _check_is_not_teacher(room, token_hash)
        if room.settings.is_locked:
            raise Refusal("class_locked")
        room = _with_new_pupil(withdraw_claim(room, token_hash), token_hash)
    pupil = room.member_with(token_hash)
    if not clean_name(name) or pupil.named_by:
        return room
    if not room.settings.allows_names:
        raise Refusal("aliases_only")
    return _named(room, pupil, name, "pupil")


def _with_new_pupil(room: Classroom, token_hash: str) -> Classroom:
    number = len(room.pupils)
    if number >= MAX_PUPILS:
        raise Refusal("class_full", limit=MAX_PUPILS)
    alias = new_alias([name for pupil in room.pupils for name in (pupil.alias, pupil.name)])
    return room.with_pupil(Pupil(number, alias, token_hash))


def add_names(room: Classroom, names: Iterable[str]) -> Classroom:
    """Add a pupil, with no device yet, for each name that the class lacks. So a retry adds nobody."""
    for name in map(clean_name, names):
        if plain(name) and not is_taken(room, name):
            room = _with_new_pupil(room, hash_token(new_token()))
            room = _named(room, room.pupils[-1], name, "teacher")
    return room


def is_taken(room: Classroom, name: str, but_for: int | None = None) -> bool:
    """Whether a pupil, even a removed one, has this name or alias."""
    others = (other for other in room.pupils if other.id != but_for)
    return any(plain(name) in (plain(other.name), plain(other.alias)) for other in others)


def set_practice(room: Classroom, number: int, step: Step | Literal["none"] | None) -> Classroom:
    """Give a pupil a step of their own or, with None, the class's again."""
    return room.with_pupil(replace(room.pupil(number), practice=step))


def rename(room: Classroom, number: int, name: str) -> Classroom:
    """The teacher's choice, which the pupil cannot undo. An empty name brings the alias back."""
    return _named(room, room.pupil(number), name, "teacher")


def _named(room: Classroom, pupil: Pupil, typed: str, by: Literal["pupil", "teacher"]) -> Classroom:
    name = clean_name(typed)
    if not plain(name):
        name = ""
    if name and is_taken(room, name, but_for=pupil.id):
        raise Refusal("name_taken", name=name)
    return room.with_pupil(replace(pupil, typed_name=name, named_by=by))


def plain(name: str) -> str:
    """A name as the eye compares it: without case, spaces or characters that do not show."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(character for character in folded if unicodedata.category(character)[0] not in "CZ")


def set_removed(room: Classroom, number: int, is_removed: bool) -> Classroom:
    return room.with_pupil(replace(room.pupil(number), is_removed=is_removed))


def with_settings(room: Classroom, settings: Settings) -> Classroom:
    """Going back to aliases erases the names that pupils typed."""
    for pupil in room.pupils:
        if pupil.named_by == "pupil" and not settings.allows_names:
            room = room.with_pupil(replace(pupil, typed_name="", named_by=None))
    return replace(room, settings=settings)


def claim(room: Classroom, token_hash: str) -> Classroom:
    """Give the device a number to show the teacher. Asking again keeps the number."""
    if any(waiting.token_hash == token_hash for waiting in room.claims):
        return room
    _check_is_not_teacher(room, token_hash)
    if any(pupil.card_hash == token_hash for pupil in room.pupils):
        raise Refusal("already_in_class")  # A card's token cannot be given to another pupil.
    shown = {waiting.number for waiting in room.claims}
    number = random.choice([number for number in _CLAIM_NUMBERS if number not in shown])
    return replace(room, claims=(*room.claims, Claim(number, token_hash))[-MAX_CLAIMS:])


def withdraw_claim(room: Classroom, token_hash: str) -> Classroom:
    return replace(room, claims=tuple(other for other in room.claims if other.token_hash != token_hash))


def claimant(room: Classroom, number: int) -> str:
    """The token hash of the device that shows this number."""
    device = next((waiting.token_hash for waiting in room.claims if waiting.number == number), None)
    if device is None:
        raise Refusal("no_such_claim")
    return device


def grant_claim(room: Classroom, device: str, pupil_id: int | None) -> Classroom:
    """Make the device that pupil's, or with None a new pupil's. The pupil's old device loses the place.

    If the device had joined as someone else, that pupil is a duplicate, and is removed.
    """
    room = withdraw_claim(room, device)
    if duplicate := room.holder_of(device):
        room = room.with_pupil(replace(duplicate, token_hash=hash_token(new_token()), is_removed=True))
    if pupil_id is None:
        return _with_new_pupil(room, device)
    if isinstance(room.current, Games):
        room = room.with_games(replaced=tuple(other for other in room.current.replaced if other != pupil_id))
    return room.with_pupil(replace(room.pupil(pupil_id), token_hash=device, is_removed=False))


def _check_is_not_teacher(room: Classroom, token_hash: str) -> None:
    if token_hash == room.teacher_hash:
        raise Refusal("already_in_class")
