"""A class's store under any order of mishaps, against a plain count of what each pupil was told they did."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from fildefer.classrooms import homework, lesson, race, roster, whereabouts
from fildefer.classrooms.classroom import Homework, Puzzle, Race, Settings
from fildefer.classrooms.life import DAY_SECONDS
from fildefer.classrooms.views import Viewer, view_for
from fildefer.core.errors import Refusal
from fildefer.french.practice import Answer, Ask
from fildefer.server.classes import answer_rows
from fildefer.server.classes.store import ClassStore
from fildefer.server.live.services import Services
from fildefer.server.storage import database, engines
from fildefer.tables import play
from fildefer.tables.keys import hash_token
from support.class_lesson import BEST, FAIR, PICTURE

SCORES = {BEST: 20, FAIR: 15}
TEACHER = hash_token("teacher")
picks, strings = st.integers(0, 11), st.sampled_from(list(SCORES))


def pick(choices, number):
    return choices[number % len(choices)]


class Year(RuleBasedStateMachine):
    """A device is known by its pupil's first id. `merged` says whose each duplicate is."""

    def __init__(self, url, clock, seen):
        super().__init__()
        self.url, self.clock, self.seen = url, clock, seen
        self.runner, self.numbers = asyncio.Runner(), count()
        self.run = self.runner.run
        self.devices, self.merged, self.removed = {}, {}, set()
        # By activity, then by device.
        self.moves, self.sentences, self.scores = (defaultdict(Counter) for _ in range(3))
        self.done = defaultdict(set)
        self.start()
        self.room = self.run(self.store.open(TEACHER, Settings(allows_names=True), 7))

    def start(self):
        self.services = Services(self.url, 0, 1, ())
        self.services.tables.on_work.clear()  # The rules below move for the bots.
        self.store = ClassStore(self.services)

    def teardown(self):
        self.run(self.store.delete(self.room.id, TEACHER))
        self.run(self.services.close())
        self.runner.close()

    def do(self, change, *arguments, seats=False):
        """Whether the class took the change. As at the routes, a closed one takes none."""
        if self.room.is_closed:
            return False
        finished = [self.run(self.store.finished_tables(self.room))] if seats else []
        with suppress(Refusal):
            self.room = self.run(
                self.store.change(self.room.id, lambda room: change(room, *arguments, *finished))
            )
            self.seen[change.__name__] += 1
            return True
        return False

    def person(self, device):
        return self.person(self.merged[device]) if device in self.merged else device

    def view(self, token_hash, is_projector=False):
        return view_for(self.room, Viewer(token_hash, is_projector))

    def wait(self, seconds):
        self.clock.ahead += seconds
        self.run(self.store.handle_due())
        self.room = self.run(self.store.get(self.room.id))

    @initialize(size=st.sampled_from([2, 3]))
    def begin(self, size):
        """In mid-lesson, with work done, so that each later step has something to spoil."""
        for _ in range(5):
            self.join()
        for is_game in (True, False):
            self.assign(is_game, 3)
            for who, string in enumerate(SCORES):
                self.do_homework(who, -1, string)
        self.seat_everyone(size, [4], starts=True)
        self.play_at_every_table()

    @rule()
    def join(self):
        number, token_hash = self.room.next_pupil, hash_token(f"device {next(self.numbers)}")
        if self.do(roster.join, token_hash, f"Name{next(self.numbers)}x"):
            self.devices[number] = token_hash
            self.do(lesson.seat_latecomer, number, seats=True)

    @rule(who=picks)
    def rename(self, who):
        self.do(roster.rename, pick(list(self.devices), who), f"Name{next(self.numbers)}x")

    @rule(who=picks, into=picks, is_undone=st.booleans())
    def merge(self, who, into, is_undone):
        duplicate, kept = (self.person(pick(list(self.devices), each)) for each in (who, into))
        if duplicate != kept and self.do(roster.merge, duplicate, kept, {}):
            self.removed -= {duplicate, kept}
            if not (is_undone and self.do(roster.split, duplicate)):
                self.merged[duplicate] = kept

    @rule(who=picks)
    def remove_or_restore(self, who):
        person = self.person(pick(list(self.devices), who))
        if self.do(roster.set_removed, person, person not in self.removed):
            self.removed ^= {person}

    @rule(size=st.sampled_from([2, 3]), absent=st.lists(picks, max_size=1), starts=st.booleans())
    def seat_everyone(self, size, absent, starts):
        if self.do(lesson.seat_everyone, lesson.plan_games("tour", size, "easy", "petite", None), absent):
            seated = (pupil for pupil in self.room.members if pupil.id not in absent)
            assert {self.view(pupil.token_hash)["where"] for pupil in seated} == {"table"}
            if starts or absent:
                self.do(lesson.start, time.time())

    @rule(who=picks, table=st.sampled_from([1, 2, None]), seat=st.integers(0, 1))
    def move(self, who, table, seat):
        device = pick(list(self.devices), who)
        had = self.view(self.devices[device]).get("activity") or {}
        if self.do(lesson.move, device, table, seat, seats=True) and not had["place"]:
            assert self.view(self.devices[device])["where"] == "table"

    @rule(who=picks, to=st.sampled_from(["lesson", "homework", None]))
    def go(self, who, to):
        person = self.room.member(pick(list(self.devices), who))
        if person:
            self.do(whereabouts.go, person, to, time.time(), seats=True)

    @rule(
        step=st.sampled_from(
            [(lesson.close,), (lesson.stop, False), (lesson.stop, True), (lesson.seat_again,)]
        )
    )
    def move_on(self, step):
        if self.do(*step) and step[0] is lesson.seat_again:
            self.do(lesson.start, time.time())

    def take_turn(self, table_id, activity):
        """The first device that holds the seat to move gives a sentence, then moves. Else a bot does."""
        table = self.run(self.services.tables.get(table_id))
        if table.is_over or table.is_paused:
            return
        seat = table.to_move
        for device, token_hash in self.devices.items():
            if table.seat_with(token_hash) == seat:
                answer = Answer("", int(time.time()), Ask("move", "read", len(table.moves), 0))
                key = {"table_id": table_id, "seat": seat, "pupil": self.room.pupil(device).id}
                add = partial(
                    answer_rows.add, class_id=self.room.id, number=next(self.numbers), answer=answer
                )
                self.run(self.services.database.write(partial(add, **key)))
                self.sentences[activity.number][device] += 1
                self.moves[activity.number][device] += activity.kind == "games"
                self.seen["sentence"] += 1
                break
        self.run(self.services.tables.change(table_id, lambda table: play.play(table, seat, ["rivet"])))

    @precondition(lambda self: getattr(self.room.current, "table_ids", None))
    @rule()
    def play_at_every_table(self):
        for table_id in self.room.current.table_ids * 2:
            self.take_turn(table_id, self.room.current)

    @rule()
    def start_race(self):
        self.do(lesson.start_race, Race({}, PICTURE, 20, BEST, time.time()), None)

    @rule(is_game=st.booleans(), days=st.sampled_from([0.5, 3]))
    def assign(self, is_game, days):
        now = time.time()
        games = replace(lesson.plan_games("tour", 2, "easy", "petite", None), started_at=now)
        task = {"games": games} if is_game else {"puzzles": (Puzzle(PICTURE, 20, 20),)}
        self.do(homework.assign, Homework(str(next(self.numbers)), now, now + days * DAY_SECONDS, **task))

    @precondition(lambda self: isinstance(self.room.current, Race))
    @rule(who=picks, string=strings)
    def hand_in_to_race(self, who, string):
        device, number = pick(list(self.devices), who), self.room.current.number
        if self.do(race.hand_in, self.devices[device], number, string, time.time()):
            self.scores[number] |= {device: SCORES[string]}

    @precondition(lambda self: self.room.open_homework)
    @rule(who=picks, which=picks, string=strings)
    def do_homework(self, who, which, string):
        device, task = pick(list(self.devices), who), pick(self.room.open_homework, which)
        token_hash, number = self.devices[device], task.number
        if task.puzzles and self.do(homework.hand_in, token_hash, number, 0, string, time.time()):
            self.scores[number] |= {device: SCORES[string]}
            self.done[number] |= {device} if string == BEST else set()
        elif task.games and self.do(homework.begin_game, token_hash, number):
            (table_id,) = (
                each["table_id"] for each in self.view(token_hash)["homework"] if each["number"] == number
            )
            self.take_turn(table_id, task)
            while string == BEST and not self.run(self.services.tables.get(table_id)).is_over:
                self.take_turn(table_id, task)
            if self.run(self.services.tables.get(table_id)).is_over:
                self.done[number].add(device)

    @precondition(lambda self: self.room.open_homework)
    @rule(which=picks)
    def close_homework(self, which):
        self.do(homework.withdraw, pick(self.room.open_homework, which).number)

    @precondition(lambda self: not self.room.is_closed)
    @rule(days=st.sampled_from([1, 7.4, 16]))
    def let_days_pass(self, days):
        self.wait(days * DAY_SECONDS)
        self.seen["closed"] += self.room.is_closed

    @rule(days=st.sampled_from([30, 365]))
    def prolong(self, days):
        now = time.time()
        change = self.store.change(
            self.room.id, lambda room: replace(room, life=room.life.prolong(days, now))
        )
        self.room = self.run(change)
        assert not self.room.is_closed
        assert self.view(TEACHER)["expires_at"] >= now + days * DAY_SECONDS

    @rule(days=st.sampled_from([-40, 16, 31, 800]), restarts=st.booleans())
    def jump_and_come_back(self, days, restarts):
        def observe():
            results = self.run(self.store.read_results(self.room))
            return self.view(TEACHER), [self.view(each) for each in self.devices.values()], results

        before = observe()
        self.wait(days * DAY_SECONDS)
        if restarts:
            self.restart()
        self.wait(3)
        self.wait(-days * DAY_SECONDS)
        assert observe() == before

    @rule()
    def restart(self):
        self.run(self.services.close())
        self.start()
        self.wait(0)

    @invariant()
    def work_is_in_the_results_once(self):
        self.room = self.run(self.store.with_finished_homework(self.room))
        results = self.run(self.store.read_results(self.room))
        by_number = {result.number: result for result in results}
        racing = (
            self.room.current.number
            if lesson.is_running(self.room) and self.room.current.kind == "race"
            else 0
        )
        assert {*self.sentences, *self.scores} - {racing} <= {*by_number, *self.idle}
        people = {self.person(device) for device in self.devices} - self.removed
        assert {pupil.id for pupil in self.room.members} == people
        for number, result in by_number.items():
            assert {line.name for line in result.lines} <= {pupil.name for pupil in self.room.members}
            for person in people:
                own = [device for device in self.devices if self.person(device) == person]
                lines = [line for line in result.lines if line.name == self.room.pupils[person].name]
                said, moved, scored = (
                    [counts[number][device] for device in own]
                    for counts in (self.sentences, self.moves, self.scores)
                )
                assert sum(line.practice.sentences for line in lines) == sum(said)
                if result.game is None:
                    assert sum(line.score or 0 for line in lines) == max(scored)
                if result.due_at:
                    assert sum(line.done_at is not None for line in lines) == bool(
                        self.done[number] & set(own)
                    )
                elif result.game:
                    assert sum(line.moves for line in lines) == sum(moved)

    @property
    def idle(self):
        """The activities in which nobody has done anything."""
        return {
            each for each in {*self.sentences, *self.scores} if not self.sentences[each] + self.scores[each]
        }

    @invariant()
    def nobody_is_told_what_is_not_theirs(self):
        names = {pupil.typed_name for pupil in self.room.pupils.values()} - {""}
        projector = self.view(TEACHER, is_projector=True)
        assert "homework" not in projector
        assert {key for each in projector["pupils"] for key in each} == {
            "id",
            "name",
            "alias",
            "is_removed",
            "where",
        }
        for token_hash in [hash_token("stranger"), *self.devices.values()]:
            view = self.view(token_hash)
            activity = view.get("activity") or {}
            ranked = [each["name"] for each in (activity.get("outcome") or {}).get("ranking", ())]
            allowed = {
                view.get("you", {}).get("name"),
                *(activity.get("place") or {}).get("names", ()),
                *ranked,
            }
            assert {name for name in names if name in json.dumps(view)} <= allowed

    @invariant()
    def a_seated_pupil_is_shown_their_seat(self):
        teachers = self.view(TEACHER)
        groups = (teachers["activity"] or {}).get("groups", ())
        seats = {pupil: (group, seat) for group in groups for seat, pupil in enumerate(group["places"])}
        tables = [self.run(self.services.tables.get(each["table_id"])) for each in groups if each["table_id"]]
        for device, token_hash in self.devices.items():
            person, view = self.person(device), self.view(token_hash)
            group, seat = seats.get(person, ({}, None))
            held = [
                (table.id, number) for table in tables if (number := table.seat_with(token_hash)) is not None
            ]
            assert held == ([(group["table_id"], seat)] if group.get("table_id") else [])
            assert view["role"] == (
                "closed" if self.room.is_closed else "removed" if person in self.removed else "pupil"
            )
            if view["role"] == "pupil":
                assert [each["where"] for each in teachers["pupils"] if each["id"] == person] == [
                    view["where"]
                ]
                if group:
                    place = view["activity"]["place"]
                    assert (place["number"], place["seat"], place["is_ready"]) == (
                        group["number"],
                        seat,
                        True,
                    )
                    assert view["where"] in ("table", "homework")


class Clock:
    def __init__(self):
        self.ahead, self._read = 0, time.time

    def __call__(self):
        return self._read() + self.ahead


def test_no_order_of_events_loses_doubles_or_leaks_a_pupils_work(tmp_path, monkeypatch):
    url, seen = engines.read_url(f"sqlite:///{tmp_path}/games.db"), Counter()
    database.prepare(url)
    monkeypatch.setattr(time, "time", clock := Clock())
    effort = settings(max_examples=30, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Year(url, clock, seen), settings=effort)
    assert {"merge", "split", "move", "set_removed", "start_race", "withdraw", "closed"} <= set(+seen)
