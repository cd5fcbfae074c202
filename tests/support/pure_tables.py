"""Tables with no server, for the tests of `fildefer.tables`."""

import json

from fildefer.record import Record
from fildefer.tables import laying, play, records, views, work

ROLL = "roll 1 2 2 3 4 4 4 5 5 6 6 6"
OWNER = "owner-of-the-whole-table"
NEWCOMER = "token-of-the-new-arrival"
ADA, LEO, ZOE = ({"name": name} for name in ("Ada", "Léo", "Zoé"))
BOT, OPEN = {"bot": "easy", "name": "Gustave"}, {"open": True}


def play_on(request):
    """What `laying.lay` gives for a game that goes on from the request's `record`, after its `ply`."""
    past = laying.cut_at(records.table_of(Record.from_data(request["record"])), request.get("ply"))
    return laying.lay(request, past=past)


class Sitting:
    """A table that a test changes in place. Tour's first roll is always ROLL."""

    def __init__(self, *seats, game="tour", moves=None, options=None, **request):
        moves = moves or ([ROLL] if game == "tour" else [])
        names = [seat.get("name", "") for seat in seats]
        record = {"format": 1, "game": game, "players": names, "options": options, "moves": moves}
        record["holders"] = [
            {"id": number, "seat": number, "since": 0, "bot": seat.get("bot"), "is_open": seat == OPEN}
            for number, seat in enumerate(seats)
        ]
        self.table, made = play_on({"record": record, "seats": seats, "owner_token": OWNER} | request)
        self.tokens = made["tokens"]

    def do(self, change, *arguments):
        self.table = change(self.table, *arguments)
        return self.table

    def play(self, *moves):
        """Each move by whoever is to move, person or bot."""
        for move in moves:
            if isinstance(turn := work.find_due(self.table), work.BotTurn):
                self.do(work.with_bot_turn, turn, [move])
            else:
                self.do(play.submit, self.tokens[self.table.to_move], self.table.version, [move], None)
        return self.table


def makers(table):
    """Who made each move but the rolls, as a page works it out: (name, bot)."""
    told = json.loads(views.history(table))
    found = []
    for step in (step for step in told["steps"] if step["seat"] is not None):
        held = [each for each in told["view"]["holders"] if each["seat"] == step["seat"]]
        last = [each for each in held if each["since"] < step["ply"]][-1]
        found.append((last["name"], last["bot"]))
    return found
