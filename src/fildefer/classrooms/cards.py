"""Pupils' cards: a private code that makes any device theirs.

A code is worked out from the teacher's token, which the server does not store. So the teacher can print the
same cards again, though the database holds no code. Under a new link they get new codes, beside the old.
"""

import hmac
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from fildefer.classrooms.classroom import Classroom, Pupil
from fildefer.classrooms.roster import note_loss
from fildefer.core.errors import Refusal
from fildefer.tables.keys import hash_token

# Crockford's base 32, which has no letter that looks like a digit. Twelve signs make 60 bits.
_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_LENGTH = 12
MAX_CARDS_A_PUPIL = 10


def code_of(pupil: Pupil, teacher_token: str) -> str:
    """The code on the pupil's present card."""
    digest = hmac.digest(teacher_token.encode(), f"card {pupil.id} {pupil.replaced_cards}".encode(), "sha256")
    return "".join(_SIGNS[byte % len(_SIGNS)] for byte in digest[:_LENGTH])


def issue(room: Classroom, pupils: Iterable[Pupil], teacher_token: str) -> Classroom:
    """Make these pupils' present cards work. The first cards close the door: a code is then not enough."""
    had_cards = room.has_cards
    for pupil in pupils:
        card = hash_token(_token_for(room, code_of(pupil, teacher_token)))
        if card not in pupil.card_hashes:
            room = room.with_pupil(pupil, card_hashes=(*pupil.card_hashes, card)[-MAX_CARDS_A_PUPIL:])
    if room.has_cards and not had_cards:
        return replace(room, settings=replace(room.settings, is_locked=True))
    return room


def replace_card(room: Classroom, number: int, teacher_token: str) -> Classroom:
    """Give a pupil a new card. The old ones stop working, and so does every device that used them."""
    pupil, settings = room.pupil(number), room.settings
    for each in [room.pupils[key] for key in room.ids_of(pupil)]:
        room = note_loss(room, each.card_hashes, "card_replaced")
        room = room.with_pupil(each, card_hashes=(), replaced_cards=each.replaced_cards + 1)
    return replace(issue(room, [room.pupils[pupil.id]], teacher_token), settings=settings)


def redeem(room: Classroom, typed: str) -> str:
    """The token for a code as someone typed it: in any case, with any spaces or dashes, or O for 0."""
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper().translate(_LOOKALIKES)
    token = _token_for(room, code)
    if not any(hash_token(token) in pupil.card_hashes for pupil in room.pupils.values()):
        raise Refusal("card_replaced" if hash_token(token) in room.lost_tokens else "wrong_card")
    return token


def _token_for(room: Classroom, code: str) -> str:
    """Salted, so that a code can be tried only by asking the server."""
    return hmac.digest(room.card_salt.encode(), code.encode(), "sha256").hex()[:48]
