"""Standard output and error, whatever they are connected to."""

import codecs
import io
import sys
import unicodedata
from contextlib import suppress

_PLAIN_SIGNS = str.maketrans("’‘“”«»–—−×", '\'\'""""---x') | str.maketrans({"œ": "oe", "Œ": "OE"})
_HANDLER = "fildefer.plain"


def prepare() -> None:
    """A terminal that lacks a character gets the nearest that it has."""
    codecs.register_error(_HANDLER, _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def flush() -> None:
    """Now, while a full disk or a closed pipe can still be answered."""
    if sys.stdout is not None:
        sys.stdout.flush()


def abandon_output() -> None:
    """Otherwise Python tries to write it again as it exits, and complains."""
    try:
        flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    parts = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_PLAIN_SIGNS))
    bare = "".join(char for char in parts if not unicodedata.combining(char))
    return bare.encode("ascii", "replace").decode(), error.end
