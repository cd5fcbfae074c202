"""Two devices that play, answer, take back, back up and restore, in any order."""

import copy
import itertools

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from fildefer.site.local.rows import table_of
from support.device import Device
from support.server_games import ADA, LEO

SIDES = st.integers(0, 1)
CHOICES = st.integers(0, 2)
WORDS = {"id": "w", "name": "Pets", "items": [["le chat", "cat"], ["le chien", "dog"]]}
FRENCH = {"step": "type", "source": "list", "words": WORDS}


def list_games(device):
    """All that tells a device's games apart, but for their ids."""
    return sorted(
        (row["progress"]["moves"], row["summary"]["winners"], row["summary"]["is_unaided"], row["taken_back"])
        for row in device.rows.values()
    )


def gather_answers(device):
    """Each question that was answered in a table, and each answer that release 1.0 kept beside one."""
    older = {answer["at"] for table_id in device.rows for answer in device.list_answers(table_id)}
    answers = (answer for row in device.rows.values() for answer in table_of(row).practice.answers)
    return older | {(answer.person, answer.ask.ply, answer.ask.seed) for answer in answers}


def describe(device):
    return list_games(device), device.list_results(), gather_answers(device)


def restore_all(*backups):
    device = Device()
    for backup in backups:
        device.restore(backup)
        device.count_games()
    return device


class TwoDevices(RuleBasedStateMachine):
    """PIN, in which nothing is left to chance."""

    @initialize()
    def start_with_one_game_on_both(self):
        first = Device()
        made = first.ask("POST", "api/tables", {"game": "pin", "seats": [ADA, LEO]})
        first.ask("POST", f"ui/tables/{made['id']}/french", {"french": FRENCH}, made["owner_token"])
        self.devices = [first, copy.deepcopy(first)]
        self.backups = []
        self.clock = itertools.count()
        # What each device has been told of.
        self.answers = [set(), set()]

    def pick(self, side, choice):
        """A device, one of its games in progress or None, and that game's view."""
        device = self.devices[side]
        going = [row for row in device.rows.values() if not row["summary"]["is_over"]]
        if not going:
            return device, None, None
        row = sorted(going, key=lambda row: row["progress"]["moves"])[choice % len(going)]
        return device, row, device.view(row["id"])

    @rule(side=SIDES, game=CHOICES, move=st.integers(0, 1))
    def play(self, side, game, move):
        device, row, view = self.pick(side, game)
        if row and view["ply"] < 10:
            device.play(row["id"], view["legal_moves"][move])

    @rule(side=SIDES, game=CHOICES)
    def answer(self, side, game):
        device, row, view = self.pick(side, game)
        if row:
            path, token = f"ui/tables/{row['id']}/french", row["keys"]["tokens"][str(view["to_move"])]
            if prompt := device.ask("POST", f"{path}/prompt", {"turn": view["legal_moves"][:1]}, token)[
                "prompt"
            ]:
                before = gather_answers(device)
                device.ask("POST", f"{path}/answer", {"key": prompt["key"], "given": "le chat"}, token)
                self.answers[side] |= gather_answers(device) - before

    @rule(side=SIDES, game=CHOICES)
    def answer_with_the_earlier_release(self, side, game):
        device, row, _ = self.pick(side, game)
        if row:
            device.add_answer(row["id"], at := next(self.clock))
            self.answers[side].add(at)

    @rule(side=SIDES, game=CHOICES)
    def take_back(self, side, game):
        device, row, view = self.pick(side, game)
        if row and view["ply"]:
            mover, other = (
                row["keys"]["tokens"][str(seat)] for seat in (1 - view["to_move"], view["to_move"])
            )
            device.ask("POST", f"ui/tables/{row['id']}/takeback", {"version": view["version"]}, mover)
            device.ask("POST", f"ui/tables/{row['id']}/takeback/answer", {"accept": True}, other)

    @rule(side=SIDES, game=CHOICES)
    def resign(self, side, game):
        device, row, view = self.pick(side, game)
        if row and view["ply"] > 1:
            device.ask("POST", f"ui/tables/{row['id']}/resign", token=row["keys"]["tokens"]["0"])
            device.count_games()

    @rule(side=SIDES)
    def back_up(self, side):
        self.backups.append((self.devices[side].backup(), set(self.answers[side])))

    @precondition(lambda self: self.backups)
    @rule(side=SIDES, age=CHOICES)
    def restore(self, side, age):
        device = self.devices[side]
        backup, answers = self.backups[-1 - age % len(self.backups)]
        before, finished = device.backup(), [game for game in list_games(device) if game[1]]
        device.restore(backup)
        device.count_games()
        self.answers[side] |= answers
        assert all(game in list_games(device) for game in finished)
        assert describe(device) == describe(restore_all(backup, before))
        held = copy.deepcopy((device.rows, device.values))
        for again in (backup, before):
            assert device.restore(again).keys() == {"present"}
            assert (device.rows, device.values) == held

    @rule(side=SIDES)
    def carry_there_and_back(self, side):
        for each in (side, 1 - side):
            self.back_up(each)
            self.restore(1 - each, 0)
        assert describe(self.devices[0]) == describe(self.devices[1])

    @invariant()
    def every_answer_is_kept_and_every_unaided_result_counts_once(self):
        for device, answers in zip(self.devices, self.answers, strict=True):
            assert gather_answers(device) == answers
            counted = [game for game in list_games(device) if game[1] and game[2]]
            assert len(device.list_results()) == len(counted)

    def teardown(self):
        backups = [backup for backup, _ in getattr(self, "backups", [])[-3:]]
        first, *others = (describe(restore_all(*order)) for order in itertools.permutations(backups))
        assert all(other == first for other in others)


TestTwoDevices = TwoDevices.TestCase
TestTwoDevices.settings = settings(max_examples=25, stateful_step_count=30)
