"""HTML and SVG in which every string is escaped, unless `tag` made it."""

import html
from collections.abc import Iterable


class Markup(str):
    __slots__ = ()


Content = str | Iterable["Content"]


def tag(name: str, /, *children: Content, **attributes: str | float) -> Markup:
    """In attribute names, `_` stands for `-`, and is dropped at the end, as in `class_`."""
    written = "".join(f' {key.rstrip("_").replace("_", "-")}="{_value(v)}"' for key, v in attributes.items())
    return Markup(f"<{name}{written}>" + ("" if name == "meta" else f"{_joined(children)}</{name}>"))


def _value(value: str | float) -> str:
    return html.escape(value) if isinstance(value, str) else f"{round(value, 2):g}"


def _joined(content: Content) -> str:
    if isinstance(content, Markup):
        return content
    return html.escape(content) if isinstance(content, str) else "".join(map(_joined, content))
