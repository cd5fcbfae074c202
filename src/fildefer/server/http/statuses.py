"""The HTTP status and the body that answer each refusal. The static site answers with them too."""

import math
from typing import Any

from fildefer import text
from fildefer.core.errors import Refusal

_CODES_BY_STATUS = {
    400: ("request_incomplete",),
    403: (
        "aliases_only",
        "card_replaced",
        "class_forbids",
        "class_locked",
        "no_hints",
        "not_in_class",
        "not_the_teacher",
        "not_your_turn",
        "pupil_removed",
        "wrong_card",
        "wrong_host",
        "wrong_origin",
        "wrong_token",
    ),
    404: (
        "no_such_class",
        "no_such_code",
        "needs_server",
        "no_such_claim",
        "no_such_homework",
        "no_such_pupil",
        "no_such_route",
        "no_such_seat",
        "no_such_table",
    ),
    405: ("wrong_method",),
    408: ("request_too_slow",),
    409: (
        "already_in_class",
        "class_closed",
        "class_empty",
        "class_full",
        "class_has_homework_enough",
        "class_has_played_enough",
        "class_has_tables_enough",
        "class_moved_on",
        "class_table_over",
        "name_taken",
        "no_takeback",
        "no_takeback_asked",
        "paused",
        "pupil_not_seated",
        "race_over",
        "seat_has_nobody",
        "seat_is_open",
        "seat_resigned",
        "seat_taken",
        "stale_version",
        "table_full",
        "table_not_over",
        "takeback_pending",
    ),
    410: ("class_damaged", "game_from_newer_release", "table_damaged"),
    413: ("request_too_large",),
    429: ("too_many_requests", "too_many_sockets"),
    500: ("server_fault",),
    503: ("busy", "storage_unavailable"),
}
_STATUSES = {code: status for status, codes in _CODES_BY_STATUS.items() for code in codes}


def status_of(refusal: Refusal) -> int:
    """422 unless the code is listed: that covers every illegal move and all bad input."""
    return _STATUSES.get(refusal.code, 422)


def body_of(refusal: Refusal, language: str) -> dict[str, Any]:
    """The code, its sentence in `language`, and its details."""
    said = {"code": refusal.code, "message": text.explain(refusal, language)}
    details = refusal.place | refusal.params
    return said | {name: _plain(value) for name, value in details.items() if name not in said}


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    is_number = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    return value if value is None or is_number else str(value)
