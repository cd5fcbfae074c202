"""A class on a real server, as its teacher and its pupils' devices would drive it."""

import secrets
import time
from dataclasses import dataclass

from fildefer import pin
from fildefer.french.word_lists import read_key
from fildefer.pin.game import PIN
from support.server import Socket, Table, bearer, wait_for

WORDS = {"id": "a", "name": "Week 1", "items": [["une barre", "a bar"], ["l’été", "=summer"], ["oui", "yes"]]}
LISTED = {"source": "list", "step": "type", "words": WORDS}


def new_device():
    return secrets.token_hex(24)


def layout_of(puzzle):
    """A race's puzzle, read back from what a browser is sent."""
    board = PIN.board(puzzle["board"])
    pegs = sorted((board.hole(hole), value) for hole, value in puzzle["pegs"].items())
    return pin.Layout(board, tuple(pegs), board.hole(puzzle["anchor"]))


@dataclass
class Class:
    """`devices` holds each pupil's token, by pupil id."""

    server: object
    id: str
    token: str
    devices: list

    @classmethod
    def open(cls, server, pupils=0, **settings):
        """Unless `settings` say otherwise, it is in each browser's language, and asks for no sentence."""
        settings = {"is_french": False, "practice": {}} | settings
        opened = server.http.post("/ui/classes", json=settings).raise_for_status().json()
        room = cls(server, opened["id"], opened["token"], [])
        for _ in range(pupils):
            room.join()
        return room

    def post(self, path, token, **body):
        return self.server.http.post(f"/ui/classes/{self.id}/{path}", json=body, headers=bearer(token))

    def get(self, path, token, **headers):
        url = f"/ui/classes/{self.id}/{path}".rstrip("/")
        return self.server.http.get(url, headers=bearer(token) | headers)

    def do(self, path, token=None, **body):
        """A request that must succeed, by default the teacher's. Gives the asker's view."""
        answer = self.post(path, token or self.token, **body)
        assert answer.status_code == 200, answer.text
        return answer.json()["view"]

    def view(self, pupil=None):
        token = self.token if pupil is None else self.devices[pupil]
        return self.get("", token).raise_for_status().json()["view"]

    def join(self, name=""):
        device = new_device()
        view = self.do("join", device, name=name)
        self.devices += [None] * (view["you"]["id"] + 1 - len(self.devices))
        self.devices[view["you"]["id"]] = device
        return view

    def play(self, game="tour", size=2, **plan):
        """Seat everyone and start. Gives the tables."""
        self.do("seating", game=game, size=size, **plan)
        self.do("start")
        return self.tables()

    def places(self):
        return [group["places"] for group in self.view()["activity"]["groups"]]

    def tables(self):
        return [
            Table(
                self.server,
                group["table_id"],
                [self._device(place) for place in group["places"]],
                None,
                self.token,
            )
            for group in self.view()["activity"]["groups"]
        ]

    def _device(self, place):
        return None if place is None or place >= len(self.devices) else self.devices[place]

    def wait_until(self, condition):
        return wait_for(lambda: view if condition(view := self.view()) else None)

    def results(self):
        return self.get("results", self.token).raise_for_status().json()["results"]

    def assign(self, kind="game", **task):
        """Set a homework that is due in an hour. Gives its number."""
        usual = {"request_id": new_device(), "due_at": time.time() + 3600}
        return self.do(f"homework/{kind}", **usual | task)["homework"][-1]["number"]

    def homework_table(self, device):
        """The pupil's game for the latest homework."""
        number = self.view()["homework"][-1]["number"]
        table_id = self.do(f"homework/{number}/begin", device)["homework"][-1]["table_id"]
        return Table(self.server, table_id, [device, None], None, self.token)

    def cards(self):
        """The code on each pupil's card, by pupil id."""
        printed = self.post("cards", self.token).raise_for_status().json()["cards"]
        return {card["pupil"]: card["code"] for card in printed}

    def redeem(self, code):
        return self.post("card", None, code=code).raise_for_status().json()["token"]

    def ask(self, table, seat, turn=()):
        """The next prompt for a seat: before `turn`, or else while waiting."""
        asked = self.post("french/prompt", table.tokens[seat], table_id=table.id, turn=turn)
        return asked.raise_for_status().json()["prompt"]

    def give(self, table, seat, prompt, given):
        return self.post(
            "french/answer", table.tokens[seat], table_id=table.id, key=prompt["key"], given=given
        )

    def answer(self, table, seat, is_right=True, turn=()):
        """Type a seat's next item of a word list. Gives the item."""
        prompt = self.ask(table, seat, turn)
        item = read_key(prompt["key"]["focus"])
        self.give(table, seat, prompt, item.french if is_right else "bof").raise_for_status()
        return item

    def evidence(self, since=0):
        return self.get(f"evidence?since={int(since)}", self.token).raise_for_status().json()

    def watch(self, token):
        return Socket(f"{self.server.url}/ui/classes/{self.id}/live", token)


def play_out(table, before_move=lambda view: None):
    """Play the first seat against a bot to the end, building whenever it can."""
    while not (view := table.wait_until(lambda now: now["is_over"] or now["to_move"] == 0))["is_over"]:
        before_move(view)
        table.send(table.tokens[0], view["version"], [eager_move(view)]).raise_for_status()


def eager_move(view):
    moves = view["legal_moves"]
    return next((move for move in moves if move.startswith("build")), "pool" if "pool" in moves else "rivet")


def view_heard(socket, condition=lambda view: True):
    return socket.next("class", lambda message: condition(message["view"]))["view"]
