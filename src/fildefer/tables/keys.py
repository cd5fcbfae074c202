"""Ids, tokens and short codes. All come from the system's generator, as the dice do."""

import base64
import hashlib
import re
import secrets

from fildefer.core.errors import BadInput

CODE_DIGITS = 6
_ID = re.compile(r"[A-Za-z0-9_-]{22}")
_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,64}")


def new_id() -> str:
    return secrets.token_urlsafe(16)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_token() -> str:
    return secrets.token_urlsafe(24)


def own_or_new_token(own: str | None) -> str:
    """The token that a client made, so that it can repeat a request whose answer was lost; else a new one."""
    if own is not None and not _TOKEN.fullmatch(own):
        raise BadInput("bad_token")
    return own or new_token()


def derive_id(secret: str) -> str:
    """An id that only someone who knows `secret` could foresee."""
    return _derive(f"id {secret}")[:22]


def derive_token(secret: str, seat: int) -> str:
    """A seat's token that only someone who knows `secret` could foresee."""
    return _derive(f"seat {seat} {secret}")[:32]


def derive_person(secret: str) -> str:
    """A person's public id, which does not give `secret` away."""
    return _derive(f"person {secret}")[:12]


def derive_copy_id(correspondence: str, number: int = 0) -> str:
    """The id of a game by message on every device. Further numbers are for other continuations of it."""
    return derive_id(f"{correspondence} {number}")


def _derive(text: str) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest()).decode()


def hash_token(token: str) -> str:
    """What is stored in a token's place. A long random token needs no salt and no slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_code() -> str:
    """Digits, which are said alike in both languages and typed on a phone's number pad."""
    lowest = 10 ** (CODE_DIGITS - 1)
    return str(lowest + secrets.randbelow(9 * lowest))


def read_code(typed: str) -> str | None:
    """The code that someone typed, spaces and dashes aside; None if it cannot be one."""
    digits = re.sub(r"[\s.\-–]", "", typed)
    return digits if re.fullmatch(f"[0-9]{{{CODE_DIGITS}}}", digits) else None
