"""Refusals: a code with parameters, which reads as an English sentence, or in French at the edge."""

from typing import Any, Self

from fildefer import text


class Refusal(ValueError):
    """Something was not done. `code` says why, `params` give the details and `place` says where."""

    def __init__(self, code: str, /, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params
        self.place: dict[str, str | int] = {}
        self.add_note(f"code: {code}")  # A traceback then shows what to test for.

    def at(self, **place: str | int | None) -> Self:
        """Add the `file`, `line`, `move` or `field` at fault. The innermost caller knows best."""
        self.place = {key: value for key, value in place.items() if value is not None} | self.place
        return self

    def __str__(self) -> str:
        return text.explain(self, "en")

    def __reduce__(self) -> tuple[Any, ...]:
        # Without calling `__init__`, whose arguments differ among the subclasses.
        return type(self).__new__, (type(self), *self.args), vars(self)


class IllegalMove(Refusal):
    """The rules do not allow this move here."""


class BadInput(Refusal):
    """A record, layout, board, option or argument cannot be used."""


class StorageUnavailable(Refusal):
    """The database is away or its disk is full. Trying again later is safe."""

    def __init__(self) -> None:
        super().__init__("storage_unavailable")


class Busy(Refusal):
    """No worker could finish the job in time."""

    def __init__(self) -> None:
        super().__init__("busy")


def excerpt(value: object, limit: int = 40) -> str:
    """Users' input, short enough to quote in a one-line message."""
    shown = value if isinstance(value, str) else repr(value)
    shown = "".join(char if char.isprintable() else " " for char in shown[: limit + 1])
    return shown if len(shown) <= limit else shown[:limit] + "…"
