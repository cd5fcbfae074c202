"""HTML and SVG in which every string is escaped, unless `tag` made it."""

import html
from collections.abc import Iterable

INK, SOFT_INK, PAPER = "#27211b", "#5c5041", "#f6edd8"


class Markup(str):
    __slots__ = ()


Content = str | Iterable["Content"]


def tag(name: str, /, *children: Content, **attributes: str | float) -> Markup:
    """In attribute names, `_` stands for `-`, and is dropped at the end, as in `class_`."""
    written = "".join(f' {key.rstrip("_").replace("_", "-")}="{_value(v)}"' for key, v in attributes.items())
    return Markup(f"<{name}{written}>" + ("" if name == "meta" else f"{_join(children)}</{name}>"))


def svg(width: float, height: float, title: str, *children: Content) -> str:
    """A standalone picture, on paper of its own so that it shows on a dark page too."""
    size = {"width": width, "height": height}
    frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {width:g} {height:g}", "role": "img"}
    paper = tag("rect", fill=PAPER, **size)
    return f"{tag('svg', tag('title', title), paper, children, **frame, **size)}\n"


def _value(value: str | float) -> str:
    return html.escape(value) if isinstance(value, str) else f"{round(value, 2):g}"


def _join(content: Content) -> str:
    if isinstance(content, Markup):
        return content
    return html.escape(content) if isinstance(content, str) else "".join(map(_join, content))
