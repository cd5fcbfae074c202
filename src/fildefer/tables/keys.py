"""Ids, tokens and short codes. All come from the system's generator, as the dice do."""

import hashlib
import re
import secrets

CODE_DIGITS = 6
_ID = re.compile(r"[A-Za-z0-9_-]{22}")


def new_id() -> str:
    return secrets.token_urlsafe(16)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    """What is stored in a token's place. 192 random bits need no salt and no slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_code() -> str:
    """Digits, which are said alike in both languages and typed on a phone's number pad."""
    lowest = 10 ** (CODE_DIGITS - 1)
    return str(lowest + secrets.randbelow(9 * lowest))


def read_code(typed: str) -> str | None:
    """The code that someone typed, spaces and dashes aside; None if it cannot be one."""
    digits = re.sub(r"[\s.\-–]", "", typed)
    return digits if re.fullmatch(f"[0-9]{{{CODE_DIGITS}}}", digits) else None
