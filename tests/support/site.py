"""The static site, built once a run, and a plain file host to serve it."""

import mimetypes
import os
import re
import sqlite3
import threading
import uuid
from contextlib import closing, suppress
from functools import cache, partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest.mock import patch
from urllib.parse import unquote, urlsplit

import pytest

from fildefer.core.errors import BadInput
from fildefer.site.builder import ready_made, site, tools

OTHER_SERVER = "https://games.example.org/fr/"
"""With this, `built_site` gives a second release."""

_FOLDER = Path(__file__).parents[2] / ".pytest_cache" / "site"
_RUN = os.environ.get("PYTEST_XDIST_TESTRUNUID") or uuid.uuid4().hex
_BUILD_SECONDS = 900


def stand_in_kits():
    """The real ones take half a minute after any change to a sentence. `test_builder.py` makes them once."""
    made = {name: f"%PDF- {name}".encode() for name, _ in ready_made.list_kits()}
    return patch.object(ready_made, "kits", lambda: made)


@cache
def built_site(server=None):
    """The site's folder. Of several pytest processes, one builds it while the others wait."""
    try:
        tools.check_installed()
    except BadInput as lack:
        pytest.skip(f"the site cannot be built: {lack}")
    folder = _FOLDER / re.sub(r"\W", "-", server or "plain")
    _FOLDER.mkdir(parents=True, exist_ok=True)
    # SQLite is the standard library's one lock between processes that every system has.
    with closing(sqlite3.connect(_FOLDER / "builds.db", _BUILD_SECONDS, isolation_level=None)) as builds:
        builds.execute("BEGIN EXCLUSIVE")
        builds.execute("CREATE TABLE IF NOT EXISTS built (folder PRIMARY KEY, run)")
        if not builds.execute(
            "SELECT 1 FROM built WHERE folder = ? AND run = ?", (folder.name, _RUN)
        ).fetchone():
            with stand_in_kits():
                site.build(folder, server)
            builds.execute("REPLACE INTO built VALUES (?, ?)", (folder.name, _RUN))
        builds.execute("COMMIT")
    return folder


def release_in(folder):
    """The id of the release that a site's folder holds."""
    (found,) = folder.glob("release-" + "[0-9a-f]" * 12)
    return found.name.removeprefix("release-")


class FileHost:
    """Serves a folder under a path, and lets browsers keep each file for ten minutes, as GitHub Pages does.

    While it runs, a test may change `folder`; set `is_down`; or set `cut` or `held` to a pattern, and the
    files that match it are cut half way, or wait for `release_held`. Those that match `refused` are a 403,
    and those that match `altered` get other line ends.
    """

    def __init__(self, folder, path="/school/games/"):
        self.folder, self.path = folder, path
        self.is_down = False
        self.cut = self.held = self.refused = self.altered = None
        self.sent = []
        """The name of each file that was sent whole."""
        self.cuts = threading.Semaphore(0)
        self._released = threading.Condition()

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), partial(_Handler, self))
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{self.path}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release_held()
        self._server.shutdown()
        self._server.server_close()

    def release_held(self, but=None):
        with self._released:
            self.held = but
            self._released.notify_all()

    def content(self, name):
        with self._released:
            self._released.wait_for(lambda: not (self.held and re.search(self.held, name)))
        content = (self.folder / name).read_bytes()
        return content.replace(b"\n", b"\r\n") if self.altered and re.search(self.altered, name) else content


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, host, *arguments):
        self.host = host
        with suppress(ConnectionError):
            super().__init__(*arguments)

    def do_GET(self):
        host, path = self.host, unquote(urlsplit(self.path).path)
        name = path.removeprefix(host.path) or "index.html"
        if host.is_down:
            self.close_connection = True
            return
        if host.refused and re.search(host.refused, name):
            self.send_error(403)
            return
        try:
            if not path.startswith(host.path) or ".." in name or name.startswith("/"):
                raise FileNotFoundError
            content = host.content(name)
        except OSError:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        if host.cut and re.search(host.cut, name):
            self.wfile.write(content[: len(content) // 2])
            self.close_connection = True
            host.cuts.release()
        else:
            host.sent.append(name)
            self.wfile.write(content)

    def log_message(self, *_):
        pass
