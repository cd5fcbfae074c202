"""Refusals that are about the table or the server rather than the rules."""

from typing import Any

from fildefer.errors import Refusal


class Refused(Refusal):
    """A refusal with the HTTP status that answers it. Any other refusal is a 422."""

    def __init__(self, status: int, code: str, /, **params: Any) -> None:
        super().__init__(code, **params)
        self.status = status


class StorageUnavailable(Refused):
    """The database is away or its disk is full. Trying again later is safe."""

    def __init__(self) -> None:
        super().__init__(503, "storage_unavailable")


class Busy(Refused):
    """No worker could finish the job in time."""

    def __init__(self) -> None:
        super().__init__(503, "busy")
