"""A class of 35 at the end of a year against a new one: the time of each request, and their ratio.

Both are in one SQLite database, and are asked in turn. `python -m benchmarks.classes [LESSONS]`
"""

import itertools
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

from sqlalchemy import create_engine

from fildefer.french.practice import Answer, Ask
from fildefer.server.classes import answer_rows
from fildefer.server.storage import engines
from tests.support.server import Server, bearer

PUPILS, TABLE_SIZE = 35, 5
LESSONS, LESSONS_A_HOMEWORK, SENTENCES_A_LESSON = 180, 5, 25
REPEATS = 40
WORDS = [f"word.number.{number}" for number in range(1, 17)]


class Room:
    """A class with a lesson under way."""

    def __init__(self, server: Server, past_lessons: int) -> None:
        self._server = server
        opened = server.http.post(
            "/ui/classes", json={"days": 365, "practice": {"step": "choose", "goal": 40}}
        ).json()
        self.id, self.token = opened["id"], opened["token"]
        self.devices = [f"{pupil:032}" for pupil in range(PUPILS)]
        for device in self.devices:
            self.post("join", device)
        for lesson in range(past_lessons):
            self._add_answers(self.start_lesson(), days_ago=past_lessons - lesson + 1)
            if lesson % LESSONS_A_HOMEWORK == 0:
                self._add_homework(str(lesson))
        self.groups = self.start_lesson()
        self._add_answers(self.groups, days_ago=0)
        self.played = self.get("").json()["view"]["played"]

    def get(self, path: str, token: str | None = None):
        url = f"/ui/classes/{self.id}/{path}".rstrip("/")
        return self._server.http.get(url, headers=bearer(token or self.token)).raise_for_status()

    def post(self, path: str, token: str | None = None, **body):
        url = f"/ui/classes/{self.id}/{path}"
        return self._server.http.post(url, json=body, headers=bearer(token or self.token)).raise_for_status()

    def start_lesson(self) -> list[dict]:
        self.post("seating", game="tour", size=TABLE_SIZE)
        return self.post("start").json()["view"]["activity"]["groups"]

    def _add_homework(self, name: str) -> None:
        view = self.post("homework/game", request_id=name, due_at=time.time() + 600, game="tour").json()[
            "view"
        ]
        for device in self.devices:
            self.post(f"homework/{view['played']}/begin", device)
        self.post(f"homework/{view['played']}/close")

    def _add_answers(self, groups: list[dict], days_ago: int) -> None:
        """Straight into the database, so that they can be dated."""
        engine = create_engine(engines.read_url(self._server.db))
        with engine.begin() as connection:
            for group in groups:
                for seat, pupil in enumerate(group["places"]):
                    for number in range(SENTENCES_A_LESSON if days_ago else 1):
                        missed = tuple(random.sample(WORDS, random.random() < 0.3))
                        at, ask = int(time.time()) - days_ago * 86_400, Ask("numbers", "choose", 1, number)
                        answer = Answer("", at, ask, "wrong" if missed else "right", missed)
                        answer_rows.add(connection, self.id, group["table_id"], seat, pupil, number, answer)
        engine.dispose()


def give_answer(room: Room, turn: int) -> None:
    group = room.groups[0]
    device, table_id = room.devices[group["places"][turn % TABLE_SIZE]], group["table_id"]
    prompt = room.post("french/prompt", device, table_id=table_id, turn=[]).json()["prompt"]
    room.post("french/answer", device, table_id=table_id, key=prompt["key"], given="Bof")


REQUESTS: dict[str, Callable[[Room, int], object]] = {
    "A pupil opens the class": lambda room, _: room.get("", room.devices[0]),
    "A pupil gives a sentence": give_answer,
    "Today's evidence": lambda room, _: room.get(f"evidence?since={int(time.time()) - 86_400}"),
    "The latest results": lambda room, _: room.get(f"results?first={room.played}"),
    "Pause or resume": lambda room, turn: room.post("pause", on=turn % 2 == 0),
    "Seat everyone and start": lambda room, _: room.start_lesson(),
}


def seconds(request: Callable[[], object]) -> float:
    started = time.perf_counter()
    request()
    return time.perf_counter() - started


def main(lessons: int) -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        year, new = Room(server, lessons), Room(server, 0)
        print(f"{year.played} activities and {(lessons + 1) * PUPILS * SENTENCES_A_LESSON} sentences")
        for path in ("evidence", "results.csv", "results.xlsx"):
            print(f"The whole year's {path}: {seconds(partial(year.get, path)):.2f} s")
        for name, request in REQUESTS.items():
            times: dict[Room, list[float]] = {year: [], new: []}
            for turn, room in itertools.product(range(REPEATS), times):
                times[room].append(seconds(partial(request, room, turn)))
            old, young = (statistics.median(each) * 1000 for each in times.values())
            print(f"{name}: {old:.1f} ms against {young:.1f} ms, ratio {old / young:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else LESSONS)
