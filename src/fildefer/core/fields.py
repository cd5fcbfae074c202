"""Checked reading of parsed JSON and TOML, and of typed options. Each refusal names the field at fault."""

import contextlib
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, TypeVar

from fildefer.core import files
from fildefer.core.errors import BadInput, excerpt

T = TypeVar("T")


class Field:
    """A value from outside and its path, such as `bars[3].size`. Lists count from 1, as people do."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value = value
        self.path = path

    def refuse(self, code: str, /, **params: Any) -> BadInput:
        """A refusal that names this field, for the caller to raise."""
        return BadInput(code, **params).at(field=self.path or None)

    def _unexpected(self, code: str, **params: Any) -> BadInput:
        return self.refuse(code, value=_as_written(self.value), **params)

    def table(self) -> Mapping[str, Any]:
        """The value, which must be a mapping."""
        if not isinstance(self.value, Mapping):
            raise self._unexpected("expected_table")
        return self.value

    def only(self, known: Collection[str], code: str = "unknown_field") -> None:
        """Refuse any key that is not `known`."""
        for key in self.table():
            if key not in known:
                raise self.get(key, None).refuse(code, name=excerpt(key), known=list(known))

    def get(self, key: str, default: Any) -> "Field":
        """The field under `key`, which holds `default` if the key is absent."""
        name = excerpt(key)
        return Field(self.table().get(key, default), f"{self.path}.{name}" if self.path else name)

    def __getitem__(self, key: str) -> "Field":
        child = self.get(key, None)
        if key not in self.value:
            raise child.refuse("missing_field")
        return child

    def items(self, fewest: int, most: int) -> Iterator["Field"]:
        """The fields of a list, whose length must be within these bounds."""
        if not isinstance(self.value, list | tuple):
            raise self._unexpected("expected_list")
        if not fewest <= len(self.value) <= most:
            code = "wrong_length" if fewest == most else "length_out_of_range"
            raise self.refuse(code, count=len(self.value), low=fewest, high=most)
        return (Field(item, f"{self.path}[{number}]") for number, item in enumerate(self.value, 1))

    def integer(self, low: int, high: int) -> int:
        """The value, which must be a whole number within these bounds."""
        if not self._is_between(low, high) or self.value % 1:
            raise self._unexpected("expected_integer", low=low, high=high)
        return int(self.value)

    def number(self, low: float, high: float) -> float:
        """The value, which must be a number within these bounds."""
        if not self._is_between(low, high):
            raise self._unexpected("expected_number", low=low, high=high)
        return int(self.value) if isinstance(self.value, Integral) else float(self.value)

    def _is_between(self, low: float, high: float) -> bool:
        """NumPy's numbers count too, and true and false do not."""
        is_number = isinstance(self.value, Real) and not isinstance(self.value, bool)
        return is_number and bool(low <= self.value <= high)

    def text(self, longest: int, shortest: int = 1) -> str:
        """The value, which must be printable text whose length is within these bounds."""
        if not isinstance(self.value, str) or not shortest <= len(self.value) <= longest:
            raise self._unexpected("expected_text", low=shortest, high=longest)
        # Control characters and lone surrogates could be neither stored nor printed.
        if any(char < " " or "\x7f" <= char <= "\x9f" or "\ud800" <= char <= "\udfff" for char in self.value):
            raise self.refuse("control_character")
        return self.value

    def choice(self, choices: Sequence[T]) -> T:
        """The value, which must be one of `choices` and of the same type."""
        for choice in choices:
            if type(choice) is type(self.value) and choice == self.value:
                return choice
        raise self._unexpected("expected_choice", choices=[_as_written(choice) for choice in choices])

    def check_format(self, newest: int) -> None:
        """Refuse a file whose `format` is missing, or newer than this release can read."""
        found = self["format"].integer(1, 10**9)
        if found > newest:
            raise self["format"].refuse("newer_format", found=found, newest=newest)


def _as_written(value: Any) -> str:
    try:
        return excerpt(json.dumps(value, ensure_ascii=False, default=str))
    except (TypeError, ValueError, RecursionError):
        return type(value).__name__


def read_options(settings: Sequence[str], flag: str) -> dict[str, Any]:
    """Read settings such as `plant=corner`, `spare_dice=True`, `start_rivets=0,2` or `rivet_limit=none`."""
    options = {}
    for setting in settings:
        key, sign, value = (part.strip() for part in setting.partition("="))
        if not key or not sign:
            raise BadInput("option_syntax", text=excerpt(setting)).at(field=flag)
        options[key.lower().replace("-", "_")] = _read_value(value.strip("\"'").lower())
    return options


def _read_value(written: str) -> Any:
    if written == "none":
        return None
    is_bare_list = "," in written and not written.startswith("[")
    with contextlib.suppress(BadInput):
        return files.parse_json(f"[{written}]" if is_bare_list else written)
    return written
