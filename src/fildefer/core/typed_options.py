"""Rule options as people type them, on a command line or in an address."""

import contextlib
from collections.abc import Sequence
from typing import Any

from fildefer.core import files
from fildefer.core.errors import BadInput, excerpt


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
