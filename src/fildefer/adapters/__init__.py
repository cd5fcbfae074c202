"""The games as numbers, for programs that learn."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Add the `pip install` command for `extra` to an `ImportError` raised in the block."""
    try:
        yield
    except ImportError as error:
        advice = f'fildefer.adapters.{extra} needs the {extra} extra: pip install "fildefer[{extra}]"'
        raise type(error)(f"{advice} ({error})", name=error.name) from error
