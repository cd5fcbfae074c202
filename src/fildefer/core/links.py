"""Links that carry a whole thing in their fragment, in a form that outlasts mail and messages.

A link's code is `fdf`, two digits of format, a letter for its kind, then base 32: the length of the rest, a
checksum, and deflated JSON. The length lets a reader join wrapped lines and ignore whatever follows.
"""

import base64
import bisect
import itertools
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import unquote

from fildefer.core import files
from fildefer.core.errors import BadInput, Refusal, excerpt
from fildefer.core.fields import Field

LINK_FORMAT = 1
MAX_CODE = 400_000
MAX_INFLATED = files.MAX_BYTES
MAX_PASTED = 20_000_000

LinkKind = Literal["game", "message", "challenge", "task", "hand_in"]

_KINDS: dict[str, LinkKind] = {"g": "game", "m": "message", "c": "challenge", "t": "task", "h": "hand_in"}
_DIGITS = "abcdefghijklmnopqrstuvwxyz234567"
_LENGTH_DIGITS, _CHECK_DIGITS = 4, 6
# Base 32 has no 0 or 1, so this is never found inside a code.
_MARK = re.compile(r"fdf([01]\d)([a-z])")
_RUN = re.compile(f"[{_DIGITS}]*")
# What wrapping a line leaves in a link: spaces, a reply's quoting, a soft break, invisible hints and HTML's.
_WRAPPING = re.compile(r"^[>\s]+|[=\\-]\s*$|<[bw]b?r ?/?>|[\s\u00ad\u200b-\u200f\u2060\ufeff]+")
_LAYERS_OF_ESCAPES = 3


@dataclass(frozen=True)
class Link:
    """One code found in a text, not yet checked. `line` counts from 1."""

    code: str
    line: int = 1

    @property
    def kind(self) -> LinkKind:
        """Refuses a code that is cut, altered or from a newer release."""
        version, letter, digits = int(self.code[3:5]), self.code[5], self.code[6:]
        if version > LINK_FORMAT:
            raise BadInput("link_newer")
        length, check = digits[:_LENGTH_DIGITS], digits[_LENGTH_DIGITS:][:_CHECK_DIGITS]
        if _read_number(length) > MAX_CODE:
            raise BadInput("link_altered")
        if len(digits) < _LENGTH_DIGITS + _CHECK_DIGITS + _read_number(length):
            raise BadInput("link_cut")
        if check != _checksum(self.code[:6], self._body):
            raise BadInput("link_altered")
        if letter not in _KINDS:
            raise BadInput("link_newer")
        return _KINDS[letter]

    @property
    def _body(self) -> str:
        return self.code[6 + _LENGTH_DIGITS + _CHECK_DIGITS :]

    def read(self, *kinds: LinkKind) -> Field:
        """What it carries, if it is of one of these kinds. It may have been made by anyone."""
        if self.kind not in kinds:
            raise BadInput("link_other_kind")
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        try:
            packed = base64.b32decode(self._body + "=" * (-len(self._body) % 8), casefold=True)
            content = inflater.decompress(packed, MAX_INFLATED + 1)
        except (ValueError, zlib.error):
            raise BadInput("link_altered") from None
        if len(content) > MAX_INFLATED:
            raise BadInput("link_too_large", limit=MAX_INFLATED // 10**6)
        try:
            return Field(files.parse_json(content.decode()))
        except (UnicodeDecodeError, Refusal):
            raise BadInput("link_altered") from None


def write_code(kind: LinkKind, data: Any) -> str:
    content = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    body = base64.b32encode(zlib.compress(content, 9, -zlib.MAX_WBITS)).decode().rstrip("=").lower()
    if len(content) > MAX_INFLATED or len(body) > MAX_CODE:
        raise BadInput("link_too_large", limit=MAX_INFLATED // 10**6)
    mark = f"fdf{LINK_FORMAT:02}" + next(letter for letter, each in _KINDS.items() if each == kind)
    return mark + _spell_number(len(body), _LENGTH_DIGITS) + _checksum(mark, body) + body


def write_link(address: str, code: str) -> str:
    """The link that opens a code on the site or server at this address."""
    if not isinstance(address, str):
        raise BadInput("not_an_address", value=excerpt(address))
    return f"{address.strip().partition('#')[0]}#/open/{code}"


def find_links(pasted: str | bytes) -> Iterator[Link]:
    """Every code in a text, whatever surrounds it."""
    lines = [_unwrap(line) for line in files.decode(pasted, MAX_PASTED).split("\n")]
    ends = list(itertools.accumulate(map(len, lines)))
    joined = "".join(lines)
    for mark, following in itertools.pairwise(itertools.chain(_MARK.finditer(joined), [None])):
        assert mark is not None
        run = _RUN.match(joined, mark.end(), following.start() if following else len(joined))
        digits = run[0] if run else ""
        length = _LENGTH_DIGITS + _CHECK_DIGITS + _read_number(digits[:_LENGTH_DIGITS])
        yield Link(mark[0] + digits[:length], 1 + bisect.bisect_right(ends, mark.start()))


def find_link(pasted: str | bytes) -> Link:
    """The first whole code in a text: a message may show a shortened copy of its link first."""
    faults = []
    for link in itertools.islice(find_links(pasted), 100):
        try:
            if link.kind:
                return link
        except Refusal as refusal:
            faults.append(refusal)
    raise faults[0] if faults else BadInput("link_missing")


def looks_like_link(text: str) -> bool:
    """Whether a text is meant as a link, even a broken one, and not as JSON or a file's name."""
    if text.lstrip().startswith("{"):
        return False
    return bool(re.search(r"\w://|#/open|fdf[01]\d", _unwrap(text)))


def _unwrap(line: str) -> str:
    for _ in range(_LAYERS_OF_ESCAPES):
        line = unquote(line)
    return _WRAPPING.sub("", line)


def _checksum(mark: str, body: str) -> str:
    return _spell_number(zlib.crc32(f"{mark}{body}".encode()), _CHECK_DIGITS)


def _spell_number(number: int, width: int) -> str:
    return "".join(_DIGITS[number >> 5 * place & 31] for place in reversed(range(width)))


def _read_number(digits: str) -> int:
    return sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(reversed(digits)))
