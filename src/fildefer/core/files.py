"""Reading files as people really save them, within limits of size and nesting."""

import json
import math
import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fildefer.core.errors import BadInput, excerpt

MAX_BYTES = 1_000_000
MAX_NESTING = 32
# The largest board has about a thousand.
MAX_TOML_VALUES = 20_000
# JSON may hold a value for every so many bytes of its limit. The longest game has a fifth as many.
_BYTES_A_JSON_VALUE = 10

# What people pick by mistake, by how the file starts.
_OTHER_KINDS = re.compile(
    rb"(?P<pdf>%PDF-)|(?P<archive>PK\x03\x04)|(?P<picture>\x89PNG|\xff\xd8\xff)"
    rb'|(?P<backup>\W*"format\W+\d+\W+kind\W+fildefer-backup")'
)
# The closing quote is optional, so that an unfinished string is scanned only once.
_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')
_JSON_TOKEN = re.compile(rf"(?P<key>{_JSON_STRING.pattern})\s*+:|{_JSON_STRING.pattern}|[\w.+-]++|\S")
_TOML_TEXT = re.compile(_JSON_STRING.pattern + r"|'[^'\n]*+'?|#.*")
_NO_BREAK_SPACE = "[\u00a0\u202f]"
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_NESTING}}}")


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's content. A huge file is read just far enough for `decode` to refuse it."""
    if path == "":
        raise BadInput("empty_path")
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        refusal = BadInput("no_such_file")
    except (OSError, ValueError) as error:
        refusal = BadInput("unreadable_file", reason=getattr(error, "strerror", None) or str(error))
    raise refusal.at(file=os.fspath(path))


def decode(content: str | bytes, limit: int = MAX_BYTES, kind: str = "text") -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252. Names a wrong `kind`."""
    if not isinstance(content, str | bytes | bytearray):
        raise BadInput("not_text")
    found = None if isinstance(content, str) else _OTHER_KINDS.match(content[:200])
    if found and found.lastgroup != kind:
        raise BadInput(f"file_is_{found.lastgroup}")
    if len(content) > limit:
        raise BadInput("too_large", limit=limit // 1_000_000)
    text = content if isinstance(content, str) else _decode_bytes(content)
    if "\0" in text:
        raise BadInput("not_text")
    # Old DOS tools end a file with Ctrl-Z.
    text = re.sub(r"\r\r\n|\r\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    if not text.strip():
        raise BadInput("empty_file")
    return text


def _decode_bytes(content: bytes) -> str:
    from charset_normalizer import from_bytes  # The static site loads it only when a file is read.

    # Offered UTF-16 with no mark, the library takes short texts in Windows-1252 for Chinese.
    encodings = ["utf_8", "utf_16", "utf_32", *(("utf_16_le", "utf_16_be") if 0 in content else ("cp1252",))]
    found = from_bytes(content, cp_isolation=encodings, threshold=1.0, preemptive_behaviour=False).best()
    if found is None:
        raise BadInput("not_text")
    return str(found)


def parse_json(content: str | bytes, limit: int = MAX_BYTES) -> Any:
    """A JSON file's value. A refusal names the line at fault."""
    text = _plain_spaces(decode(content, limit), _JSON_STRING)
    bare = _JSON_STRING.sub("", text)
    _check_nesting(bare)
    _check_count(bare, limit // _BYTES_A_JSON_VALUE)
    try:
        return json.loads(
            text, object_pairs_hook=_without_repeats, parse_constant=_refuse_constant, parse_float=_finite
        )
    except json.JSONDecodeError as error:
        cause = "json_cut_off" if error.pos >= len(text.rstrip()) else "bad_json"
        if error.msg == "Extra data" and text[error.pos] == "{":
            cause = "json_goes_on"
        near = excerpt(text[error.pos :].partition("\n")[0], 20)
        raise BadInput(cause, column=error.colno, near=near).at(line=error.lineno) from None
    except BadInput:
        raise
    except ValueError:
        raise BadInput("huge_number") from None


def json_line(text: str, path: Sequence[str | int]) -> int | None:
    """The line of a field in valid JSON or, if it is missing, of what should hold it. Lists count from 1."""
    here: list[str | int] = []
    depth, position = 0, None
    for token in _JSON_TOKEN.finditer(text):
        if token[0] in ("]", "}"):
            here.pop()
        elif token[0] == ",":
            here[-1] = here[-1] + 1 if isinstance(here[-1], int) else ""
        else:
            if token["key"]:
                here[-1] = json.loads(token["key"])
            if len(here) > depth and here == list(path[: len(here)]):
                depth, position = len(here), token.start()
            if token[0] in ("[", "{"):
                here.append(1 if token[0] == "[" else "")
        if depth == len(path):
            break
    return None if position is None else line_at(text, position)


def parse_toml(content: str | bytes) -> dict[str, Any]:
    """A TOML file's tables. A refusal names the line at fault."""
    text = _plain_spaces(decode(content), _TOML_TEXT)
    bare = toml_skeleton(text)
    _check_nesting(bare)
    if _DEEP_KEY.search(bare):
        raise BadInput("too_deep", limit=MAX_NESTING)
    _check_count(bare, MAX_TOML_VALUES)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        reason, _, where = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", where)
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        near = excerpt(text.split("\n")[line - 1].strip(), 60)
        raise BadInput("bad_toml", reason=excerpt(reason, 80), near=near).at(line=line) from None
    except ValueError:
        raise BadInput("huge_number") from None


def toml_skeleton(text: str) -> str:
    """TOML without its strings and comments, line for line."""
    return _TOML_TEXT.sub("", text)


def line_at(text: str, position: int) -> int:
    """The number of the line, from 1, that holds this position."""
    return text.count("\n", 0, position) + 1


def _plain_spaces(text: str, quoted: re.Pattern[str]) -> str:
    """French keyboards and web pages slip no-break spaces between words. Quoted text keeps its own."""
    if not re.search(_NO_BREAK_SPACE, text):
        return text
    return re.sub(f"({quoted.pattern})|{_NO_BREAK_SPACE}", lambda found: found[1] or " ", text)


def _check_nesting(bare: str) -> None:
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth = depth + 1 if bracket[0] in "[{" else max(depth - 1, 0)
        if depth > MAX_NESTING:
            raise BadInput("too_deep", limit=MAX_NESTING).at(line=line_at(bare, bracket.start()))


def _check_count(bare: str, limit: int) -> None:
    """Parsing a megabyte of tiny values takes long, and other threads get no turn meanwhile."""
    if sum(map(bare.count, "=,[{")) > limit:
        raise BadInput("too_many_values", limit=limit)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise BadInput("repeated_field").at(field=excerpt(key))
        fields[key] = value
    return fields


def _finite(written: str) -> float:
    number = float(written)
    if math.isinf(number):
        raise BadInput("huge_number")
    return number


def _refuse_constant(name: str) -> None:
    raise BadInput("not_a_number", value=name)
