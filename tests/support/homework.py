"""Homework by link with no browser: what `pages/classroom/tasks/` does, on a `Device`."""

import base64
import json
import random
import time
from collections import Counter
from dataclasses import dataclass, field

from fildefer.classrooms import tasks
from fildefer.core import links
from fildefer.site.local import rows
from fildefer.tables import play
from fildefer.tables.keys import derive_id
from support.device import Device
from support.practice import pose, right_answer

SITE = "https://example.org/jeux/"
ANIMALS = [["le chien", "dog"], ["la vache", "cow"], ["l’âne", "donkey"], ["le cheval", "horse"]]
WORD_LIST = {"id": "animals", "name": "Animaux", "items": ANIMALS, "changed_at": 1}
WEEK = 7 * 24 * 3600


def call(device, name, body=None, language="en"):
    status, data = device.send("POST", f"device/homework/{name}", body, language=language)
    assert status < 400, data
    return data


def set_task(kind="game", **order):
    usual = {"game": "tour", "level": "easy", "board": "petite"} if kind == "game" else {}
    head = {"request_id": str(random.random()), "title": "8B", "due_at": time.time() + WEEK}
    return call(Device(), kind, head | usual | order)


def alter(code, **changes):
    """A well-formed link with other content."""
    link = links.find_link(code)
    return links.write_code(link.kind, link.read(link.kind).value | changes)


def content_of(code):
    link = links.find_link(code)
    return link.read(link.kind).value


@dataclass
class Said:
    """What one pupil answered, counted as they did it."""

    sentences: int = 0
    right: int = 0
    # Of a word list: the French of each word missed.
    missed: Counter = field(default_factory=Counter)


class Sitting:
    """One or more pupils at a device of their own, who play at random and miss a share of their answers."""

    def __init__(self, link, names, seed=0, misses=0.3):
        self.device, self.names, self._rng, self._misses = Device(), names, random.Random(seed), misses
        self.task = call(self.device, "read", {"code": link})
        self.id = derive_id(f"{self.task['id']} {names} {seed}")
        begun = call(self.device, "begin", {"code": self.task["code"], "work_id": self.id, "names": names})
        self.tokens, self.said = begun["tokens"], [Said() for _ in names]

    @property
    def table(self):
        return rows.Rows(self.device.rows).get(self.id)

    def play(self, turns=1000):
        for _ in range(turns):
            self.device.work(self.id)
            if (table := self.table).is_over:
                break
            turn = play.whole_turn(table.state, lambda state: self._rng.choice(state.legal_moves()))
            self._answer(table.to_move, turn)
            self.device.play(self.id, *turn)
        return self

    def _answer(self, seat, turn):
        path, token = f"ui/tables/{self.id}/french", self.tokens[str(seat)]
        while prompt := self.device.ask("POST", f"{path}/prompt", {"turn": turn}, token)["prompt"]:
            key, said = prompt["key"], self.said[seat]
            question = pose(self.table, seat, key, tasks.read_task(self.task["code"]).practice)
            is_right = self._rng.random() >= self._misses
            given = right_answer(question) if is_right else self._err(question, key["step"])
            self.device.ask("POST", f"{path}/answer", {"key": key, "given": given}, token)
            said.sentences += 1
            said.right += is_right
            if not is_right and hasattr(question, "item"):
                said.missed[question.item.french] += 1
            if prompt["is_last"]:
                break

    def _err(self, question, step):
        """A wrong choice where there are choices, or else Show me."""
        choices = [each["text"] for each in getattr(question, "choices", ())] if step == "choose" else []
        return self._rng.choice([each for each in choices if each != right_answer(question)] or [None])

    def hand_in(self):
        work = {"id": self.id, "names": self.names, "best": {}, "changed_at": 0, "done_at": None}
        code = call(self.device, "hand_in", {"code": self.task["code"], "work": work})["code"]
        return f"{' + '.join(self.names)} · {links.write_link(SITE, code)}"


class Teacher:
    def __init__(self, task, listed=()):
        self.device, self.task, self.listed = Device(), task, list(listed)
        self.works, self.renamed = {}, {}

    def collect(self, content):
        """Gives the place and the cause of each thing that could not be read."""
        problems = []
        for found in call(self.device, "find", content.encode() if isinstance(content, str) else content):
            asked = {"code": found["code"], "known": {self.task["id"]: self.task["code"]}}
            if found["problem"]:
                problems.append((found["place"], found["problem"]))
                continue
            status, marked = self.device.send("POST", "device/homework/mark", asked)
            if status >= 400:
                problems.append((found["place"], marked["code"]))
            for work in marked if status < 400 else ():
                if work["changed_at"] >= self.works.get(work["key"], work)["changed_at"]:
                    self.works[work["key"]] = json.loads(json.dumps(work))
        return problems

    @property
    def collection(self):
        own = {"works": list(self.works.values()), "listed": self.listed, "renamed": self.renamed}
        return {"code": self.task["code"], **own}

    def report(self):
        return call(self.device, "report", {"collection": self.collection})

    def lines(self):
        return {line["name"]: line for line in self.report()["result"]["lines"]}

    def export(self, kind, language="en"):
        asked = {"collection": self.collection, "kind": kind, "zone": "Local/Time"}
        return base64.b64decode(call(self.device, "export", asked, language)["base64"])
