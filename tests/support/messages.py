"""A device that plays by message."""

from support.device import Device


class Player(Device):
    """A device, and the table that its last link led to."""

    def __init__(self, seat):
        super().__init__()
        self.seat = seat

    def lay(self, *seats, game="tour", board="petite", **more):
        self.id = self.ask("POST", "api/tables", {"game": game, "seats": seats, "board": board, **more})["id"]
        return self

    @property
    def seen(self):
        return self.view(self.id)

    @property
    def own_seats(self):
        return sorted(map(int, self.rows[self.id]["keys"]["tokens"]))

    def write(self):
        return self.ask("GET", f"device/tables/{self.id}/message")["code"]

    def read(self, code):
        answer = self.ask("POST", "device/messages", {"code": code})
        if "players" in answer:
            answer = self.ask("POST", "device/messages", {"code": code, "seat": self.seat})
        self.id = answer["table"]["id"]
        return answer["news"]

    def move(self, *moves):
        self.play(self.id, *moves)
        return self.write()

    def take_turn(self, rng):
        self.work(self.id)
        while (view := self.seen)["to_move"] in self.own_seats:
            self.play(self.id, rng.choice(view["legal_moves"]))
            self.work(self.id)
        return self.write()

    def post(self, action, seat=None, **body):
        keys = self.rows[self.id]["keys"]
        token = keys["owner"] if seat is None else keys["tokens"][str(seat)]
        return self.send("POST", f"ui/tables/{self.id}/{action}", body, token)
