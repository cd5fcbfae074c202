"""Finds the function that answers a request, and puts its outcome in the form that the page expects."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import parse_qsl, unquote

from fildefer import text
from fildefer.core.errors import Refusal
from fildefer.core.game import Json
from fildefer.server.http.statuses import body_of, status_of
from fildefer.site.local.rows import RowNeeded, Rows
from fildefer.site.local.runs import Unfinished
from fildefer.tables.views import compact_json

# Takes the request and the variable parts of its path. Gives data, or text that is JSON already.
Handler = TypeVar("Handler", bound=Callable[..., Any])

# The server's sentences for these speak of a server.
_OWN_SENTENCES = {"no_such_table": "device.no_such_table", "table_damaged": "device.table_damaged"}


@dataclass(frozen=True)
class Request:
    """Requests come from our own pages, so only what people type or open in them is checked."""

    body: Any
    query: Mapping[str, str]
    token: str
    language: str
    rows: Rows


class Router:
    def __init__(self) -> None:
        self._routes: list[tuple[re.Pattern[str], int, Callable[..., Any]]] = []

    def route(self, method_and_path: str, status: int = 200) -> Callable[[Handler], Handler]:
        """Register a handler, as in `"GET api/tables/{}"`."""

        def register(handler: Handler) -> Handler:
            self._routes.append((re.compile(method_and_path.replace("{}", "([^/]+)")), status, handler))
            return handler

        return register

    def answer(self, asked: Json, body: Any, given: Mapping[str, Json | None]) -> Json:
        """`{status, text, writes}`; or `{needs}` or `{progress}`, after which the same is asked again."""
        path, _, query = asked["path"].partition("?")
        rows = Rows(given, asked.get("has_all_rows", False))
        request = Request(body, dict(parse_qsl(query)), asked["token"] or "", asked["language"], rows)
        try:
            if not (found := self.find(f"{asked['method']} {path}")):
                raise Refusal("needs_server")
            status, handler, parts = found
            data = handler(request, *parts)
        except RowNeeded as need:
            return {"needs": need.table_id}
        except Unfinished as unfinished:
            return {"progress": round(unfinished.progress, 3)}
        except Refusal as refusal:
            said = body_of(refusal, request.language)
            if refusal.code in _OWN_SENTENCES:
                said["message"] = text.say(request.language, _OWN_SENTENCES[refusal.code])
            return {"status": status_of(refusal), "text": compact_json(said), "writes": []}
        written = data if isinstance(data, str) else compact_json(data)
        return {"status": status, "text": written, "writes": request.rows.writes}

    def find(self, line: str) -> tuple[int, Callable[..., Any], list[str]] | None:
        """The status and handler for a method and a path, and the variable parts of that path."""
        for pattern, status, handler in self._routes:
            if found := pattern.fullmatch(line):
                return status, handler, [unquote(part) for part in found.groups()]
        return None
