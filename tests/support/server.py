"""A real `fildefer serve` on a database of its own, which a test may kill and start again."""

import json
import os
import random
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
from websockets.sync.client import connect

PATIENCE = 120


def wait_for(condition, seconds=PATIENCE):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    pause = 0.005
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
        pause = min(2 * pause, 0.1)
    return value


def free_port():
    """For a program that cannot pick its own. Below the range that outgoing connections draw from."""
    while True:
        port = random.SystemRandom().randrange(10_000, 30_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Server:
    """Bots do not pause and limits are raised. `flags` come last, so they can say otherwise."""

    def __init__(self, folder, *flags, db=None, env=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.db = db or f"sqlite:///{self.folder / 'games.db'}"
        self.flags = [str(flag) for flag in flags]
        self.env = os.environ | (env or {})
        self.port = free_port()
        self.process = None
        self.http = None
        self._log = self.folder / "server.log"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self.http.close()

    @property
    def log(self):
        """All that it has printed, over all its starts."""
        return self._log.read_text(encoding="utf-8", errors="replace") if self._log.exists() else ""

    @property
    def arguments(self):
        usual = ["--no-browser", "--no-warm-up", "--bot-pace", "0", "--raise-limits", "1000", "--lang", "en"]
        return ["serve", "--port", str(self.port), "--db", self.db, *usual, *self.flags]

    def start(self):
        printed = len(self.log)
        self.process = self.launch(self._log)

        def address():
            assert self.process.poll() is None, self.log
            return re.search(r"(http://\S+:(\d+))/", self.log[printed:])

        try:
            found = wait_for(address)
            self.url, self.port = found[1], int(found[2])
            if self.http:
                self.http.close()
            self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=False)
            self.http.get("/healthz").raise_for_status()
        except BaseException:
            self.kill()
            raise
        return self

    def launch(self, log):
        with log.open("ab") as output:
            command = [sys.executable, "-m", "fildefer", *self.arguments]
            return subprocess.Popen(command, stdout=output, stderr=output, cwd=self.folder, env=self.env)

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        return self.start()

    def create(self, game="tour", seats=({"name": "Ada"}, {"name": "Léo"}), **fields):
        return self._created(self.http.post("/api/tables", json={"game": game, "seats": seats, **fields}))

    def create_from(self, record, seats=None, **fields):
        """A table that plays on from a record; by default with a person in every seat."""
        seats = seats or [{"name": name} for name in record["players"]]
        return self._created(self.http.post("/ui/tables", json={"record": record, "seats": seats, **fields}))

    def _created(self, answer):
        assert answer.status_code == 201, answer.text
        made = answer.json()
        return Table(self, made["id"], made["tokens"], made["owner_token"])


@dataclass
class Table:
    server: Server
    id: str
    tokens: list
    owner_token: str
    # At a class's table, the token to read it with.
    reader: str | None = None

    def view(self):
        return (
            self.server.http.get(f"/api/tables/{self.id}", headers=bearer(self.reader))
            .raise_for_status()
            .json()
        )

    def record(self):
        return (
            self.server.http.get(f"/api/tables/{self.id}/record", headers=bearer(self.reader))
            .raise_for_status()
            .json()
        )

    def wait_until(self, condition):
        """The first view that meets the condition."""
        return wait_for(lambda: view if condition(view := self.view()) else None)

    def send(self, token, version, moves, **fields):
        body = {"version": version, "moves": moves, **fields}
        return self.server.http.post(f"/api/tables/{self.id}/moves", json=body, headers=bearer(token))

    def play(self, *moves):
        """Play for the seat to move, and give the new view."""
        view = self.view()
        answer = self.send(self.tokens[view["to_move"]], view["version"], moves)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def get(self, path, token=None, **query):
        return self.server.http.get(
            f"/ui/tables/{self.id}/{path}", params=query, headers=bearer(token or self.reader)
        )

    def post(self, path, token=None, **body):
        return self.server.http.post(f"/ui/tables/{self.id}/{path}", json=body, headers=bearer(token))

    def watch(self, *tokens, **options):
        return Socket(
            f"{self.server.url}/api/tables/{self.id}/live",
            *(tokens or filter(None, [self.reader])),
            **options,
        )


class Socket:
    """A socket that has said hello with each token. `heard` keeps every message read."""

    def __init__(self, url, *tokens, **options):
        usual = {"open_timeout": PATIENCE, "proxy": None, "max_queue": None}
        self._opening = connect(url.replace("http", "ws", 1), **usual | options)
        self._tokens = tokens
        self.heard = []

    def __enter__(self):
        self.connection = self._opening.__enter__()
        for token in self._tokens:
            self.send(type="hello", token=token)
        return self

    def __exit__(self, *details):
        self._opening.__exit__(*details)

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, kind, condition=lambda message: True):
        """The next message of this type that meets the condition."""
        while True:
            message = json.loads(self.connection.recv(PATIENCE))
            self.heard.append(message)
            if message["type"] == kind and condition(message):
                return message

    def view(self, condition=lambda view: True):
        return self.next("view", lambda message: condition(message["view"]))["view"]
