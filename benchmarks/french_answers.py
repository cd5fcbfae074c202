"""How many answers a pupil gives in a ten-minute game, and how long the table waits for them.

The questions and the pacing are the product's. The pupils are simulated: they play as the easy bot, and take
the times below, each varied by half either way. `python -m benchmarks.french_answers [GAMES]`
"""

import math
import random
import statistics
import sys
from collections.abc import Sequence

import fildefer
from fildefer.french.practice import Answer, French
from fildefer.tables import laying, play, prompts
from fildefer.tables.table import Table

MOVE_SECONDS = 12
ANSWER_SECONDS = {"choose": 8, "type": 20}


class Lesson:
    """One game of Tour on the ten-minute sheet, with a device for each pupil."""

    def __init__(self, players: int, french: French, seed: int) -> None:
        seats = [{"name": name} for name in ("Emma", "Léo", "Inès", "Hugo")[:players]]
        order = {"game": "tour", "board": "petite", "seats": seats, "own_dice": True, "owner_token": "a" * 22}
        self.table: Table
        self.table, made = laying.lay(order)
        self.tokens, self.french, self.random = made["tokens"], french, random.Random(seed)
        self.bot = fildefer.new_bot("tour", "easy", seed=seed)
        self.answers: list[list[Answer]] = [[] for _ in seats]
        # When each pupil has finished their latest answer.
        self.free_at = [0.0] * players
        self.now = 0.0

    def answer(self, seat: int, turn: Sequence[str]) -> bool:
        """Give the next answer, if one is asked for. False if no more will be."""
        learner = prompts.Learner(self.table, seat, self.french, self.answers[seat], {})
        offer = prompts.offer(learner, turn, "en", self.free_at[seat])
        if not (prompt := offer["prompt"]) or not (turn or offer["is_behind"]):
            return False
        self.free_at[seat] += ANSWER_SECONDS[self.french.step] * self.random.uniform(0.5, 1.5)
        _, answer = prompts.take(learner, prompt["key"], None, "en", self.free_at[seat])
        self.answers[seat] += [answer] if answer else []
        return not prompt["is_last"]

    def play_out(self) -> None:
        while not self.table.is_over:
            state, seat = self.table.state, self.table.state.to_move
            turn = [state.sample_chance(self.random) if seat is None else self.bot.choose(state)]
            if seat is not None:
                began = max(self.now, self.free_at[seat])
                self.free_at[seat] = began + MOVE_SECONDS * self.random.uniform(0.5, 1.5)
                while self.answer(seat, turn):
                    pass
                ended = self.free_at[seat]
                for other in set(range(state.players)) - {seat}:
                    self.free_at[other] = max(self.free_at[other], self.now)
                    while self.free_at[other] < ended and self.answer(other, ()):
                        pass
                self.now = ended
            self.table = play.submit(self.table, self.tokens[seat or 0], self.table.version, turn, None)


def main(games: int) -> None:
    print("| Pupils | Step | Goal | Minutes | Answers: median, least | The same, by minute ten |")
    for players, step, goal in ((n, s, g) for n in (2, 4) for s in ANSWER_SECONDS for g in (0, 25)):
        lessons = [Lesson(players, French(step=step, goal=goal), seed) for seed in range(games)]
        for lesson in lessons:
            lesson.play_out()
        minutes = statistics.median(lesson.now for lesson in lessons) / 60
        row = [players, step, goal, f"{minutes:.1f}"]
        for limit in (math.inf, 600):
            counts = [sum(each.at < limit for each in own) for lesson in lessons for own in lesson.answers]
            row.append(f"{statistics.median(counts):g}, {min(counts)}")
        print("|", " | ".join(map(str, row)), "|")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
