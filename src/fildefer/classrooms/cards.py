"""Pupils' cards: a private code that makes any device theirs.

A code is worked out from the teacher's token, which the server does not store. So the teacher can print the
same cards again, though the database holds no code.
"""

import hmac
import re
import unicodedata
from dataclasses import replace

from fildefer.classrooms.classroom import Classroom, Pupil
from fildefer.core.errors import Refusal
from fildefer.tables.keys import hash_token

# Crockford's base 32, which has no letter that looks like a digit. Twelve signs make 60 bits.
_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_LENGTH = 12


def code_of(pupil: Pupil, teacher_token: str) -> str:
    """The code on the pupil's present card."""
    digest = hmac.digest(teacher_token.encode(), f"card {pupil.id} {pupil.replaced_cards}".encode(), "sha256")
    return "".join(_SIGNS[byte % len(_SIGNS)] for byte in digest[:_LENGTH])


def issue(room: Classroom, teacher_token: str) -> Classroom:
    """Give a card to each pupil who has none. Their devices keep working."""
    for pupil in room.members:
        room = _with_card(room, pupil, teacher_token)
    return room


def replace_card(room: Classroom, number: int, teacher_token: str) -> Classroom:
    """Give a pupil a new card. The old one stops working, and so does every device that used it."""
    pupil = room.pupil(number)
    return _with_card(room, replace(pupil, replaced_cards=pupil.replaced_cards + 1), teacher_token)


def redeem(room: Classroom, typed: str) -> str:
    """The token for a code as someone typed it: in any case, with any spaces or dashes, or O for 0."""
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper().translate(_LOOKALIKES)
    token = _token_for(room, code)
    if room.holder_of(hash_token(token)) is None:
        raise Refusal("wrong_card")
    return token


def _with_card(room: Classroom, pupil: Pupil, teacher_token: str) -> Classroom:
    token = _token_for(room, code_of(pupil, teacher_token))
    return room.with_pupil(replace(pupil, card_hash=hash_token(token)))


def _token_for(room: Classroom, code: str) -> str:
    """Keyed with a hash that is never sent, so a code can be tried only through the rate-limited route."""
    return hmac.digest(room.teacher_hash.encode(), code.encode(), "sha256").hex()[:48]
