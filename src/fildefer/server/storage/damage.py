"""Rows that cannot be read. Each is named in the log once, however often it is met."""

import logging

_reported: set[tuple[str, str]] = set()

log = logging.getLogger(__name__)


def report_damage(kind: str, row_id: str, error: BaseException) -> None:
    """Log that the `kind` of row with this id is damaged, unless this process already has."""
    if (kind, row_id) not in _reported:
        _reported.add((kind, row_id))
        # Only the error's type, since its message may quote a name from the row.
        log.error("The stored %s %s is damaged (%s), and is skipped.", kind, row_id, type(error).__name__)
