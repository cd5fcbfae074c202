"""Seeded games in which everything happens: moves, takebacks, late verdicts, seats changing hands.

`python -m tests.support.table_stories COUNT` prints `[{"seed", "frames": [{"view", "history"}]}]`, with a
frame for each revision that a server would have stored.
"""

import json
import random
import sys
from contextlib import suppress
from dataclasses import replace
from unittest.mock import patch

from fildefer.core.errors import Refusal
from fildefer.tables import laying, play, seating, takebacks, views, work
from fildefer.tables import table as table_module
from fildefer.tables.keys import hash_token

NAMES = ["Ada", "Léo", "Zoé", "Max", "Inès", "Noé", ""]
POCKET = {
    "format": 1,
    "game": "pin",
    "name": "Pocket",
    "width_mm": 140,
    "holes_per_side": 4,
    "pitch_mm": 28,
    "peg_diameter_mm": 8,
    "string_mm": 200,
    "pegs": [{"colour": "red", "value": 3, "count": 2}],
}


class Story:
    """One table, and people who act at it at random."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        game = {"game": "pin", "board": POCKET, "options": {"rounds": 6, "challenge": seed % 4 == 1}}
        players = 2 if seed % 2 else rng.choice([2, 3, 4])
        others = [{"name": name} for name in NAMES[1:4]] + [{"bot": "easy"}, {"open": True}]
        seats = [{"name": "Ada"}, *rng.sample(others, players - 1)]
        request = (game if seed % 2 else {"game": "tour", "board": "petite"}) | {
            "seats": seats,
            "hints": True,
        }
        self.table, made = laying.lay(request | {"owner_token": f"owner-{seed:020}"})
        self.owner = made["owner_token"]
        self.tokens = {hash_token(token): token for token in made["tokens"] if token}

    def act(self):
        """Try one change, and say whether it was stored."""
        changes = {
            self.move: 12,
            self.verdict: 2,
            self.takeback: 5,
            self.hint: 1,
            self.seat: 4,
            self.resign: 0.3,
        }
        (change,) = self.rng.choices(list(changes), list(changes.values()))
        with suppress(Refusal):
            changed = change(self.table, self.rng.randrange(len(self.table.seats)))
            if changed is not self.table:
                self.table = replace(changed, revision=self.table.revision + 1)
                return True
        return False

    def token(self, seat):
        return self.tokens.get(self.table.seats[seat].token_hash, "")

    def new_token(self):
        token = f"guest-{len(self.tokens):020}"
        self.tokens[hash_token(token)] = token
        return token

    def move(self, table, _):
        if table.to_move is None:
            return table
        moves = play.whole_turn(table.state, lambda state: self.rng.choice(state.legal_moves()))
        if level := table.seats[table.to_move].bot:
            turn = work.BotTurn(table.to_move, level, table.version)
            return work.with_bot_turn(table, turn, None if self.rng.random() < 0.1 else moves)
        return play.submit(table, self.token(table.to_move), table.version, moves, None)

    def verdict(self, table, _):
        if not table.verdicts_due:
            return table
        ply = self.rng.choice(table.verdicts_due)
        rounds = sum(move.startswith("anchor") for move in table.moves[:ply])
        return work.with_verdict(table, ply, {"round": rounds, "best": 6, "string": "a1 d4", "proven": True})

    def takeback(self, table, seat):
        if table.takeback:
            return takebacks.answer(table, self.token(table.takeback.waiting[0]), self.rng.random() < 0.8)
        return takebacks.ask(table, self.token(seat), table.version)

    def hint(self, table, _):
        return play.with_hint(table, self.token(table.to_move or 0), table.version)

    def seat(self, table, seat):
        name = self.rng.choice(NAMES)
        if table.seats[seat].is_open:
            return seating.join(table, self.new_token(), name, seat)
        match self.rng.choice(["rename", "reissue", "reissue", "bot", "open"]):
            case "rename":
                return seating.rename(table, self.owner, seat, name)
            case "reissue" if table.seats[seat].bot:
                return seating.join(table, self.new_token(), name, seat, self.rng.random() < 0.5, self.owner)
            case "reissue":
                return seating.reissue(table, self.owner, seat, self.new_token())
            case "bot":
                return seating.hand_to_bot(table, self.owner, seat, self.rng.choice(["easy", "medium"]))
        return seating.reopen(table, self.owner, seat)

    def resign(self, table, seat):
        return play.resign(table, self.token(seat))


def tables(seed, tries=80):
    """Every revision of one story's table. One story in three keeps so few notes that some are dropped."""
    with (
        patch.object(play, "_DICE", random.Random(seed)),
        patch.object(table_module, "MAX_NOTES", 12 if seed % 3 == 2 else table_module.MAX_NOTES),
    ):
        story = Story(seed)
        return [story.table, *(story.table for _ in range(tries) if story.act())]


def frames(seed):
    return [
        {"view": views.view(table), "history": json.loads(views.history(table))} for table in tables(seed)
    ]


if __name__ == "__main__":
    print(views.compact_json([{"seed": seed, "frames": frames(seed)} for seed in range(int(sys.argv[1]))]))
