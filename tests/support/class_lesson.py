"""A class and its tables in memory, changed as the store changes them, with no server and no clock."""

from fildefer.classrooms import placing, results, roster
from fildefer.classrooms.classroom import Classroom, Settings
from fildefer.classrooms.table_sync import apply_target, create_tables, names_of, targets_of, with_unsynced
from fildefer.tables import play, views

EXPIRES_AT = 100_000.0


class Lesson:
    """Pupil n is called "Pn", and their device's token hash is "device n"."""

    def __init__(self, pupils=0):
        self.room = Classroom("id", "123456", "teacher", EXPIRES_AT, Settings(allows_names=True))
        self._tables = {}
        for _ in range(pupils):
            self.join()

    def do(self, change, *arguments):
        after, created = create_tables(change(self.room, *arguments))
        self._tables |= {table.id: table for table in created}
        for table_id in with_unsynced(self.room, after).unsynced:
            target = targets_of(after)[table_id]
            self._tables[table_id] = apply_target(self._tables[table_id], target, names_of(after))
        self.room = after

    def place(self, change, *arguments):
        """For a change that must know which tables have finished."""
        self.do(change, *arguments, {table.id for table in self._tables.values() if table.is_over})

    def join(self):
        pupil = len(self.room.pupils)
        self.do(roster.join, f"device {pupil}", f"P{pupil}")
        self.place(placing.seat_latecomer, pupil)
        return pupil

    def plan(self, size=2, game="tour", absent=()):
        self.do(placing.seat_everyone, placing.plan_games(game, size, "easy", None, None), absent)

    def start(self, size=2, game="tour"):
        """Start games with the pupils in order: 0 and 1 at the first table for two, and so on."""
        self.plan(size, game)
        for index, pupil in enumerate(self.room.members):
            self.place(placing.move, pupil.id, 1 + index // size, index % size)
        self.do(placing.start, 0.0)

    @property
    def places(self):
        return [group.places for group in self.room.games.groups]

    @property
    def tables(self):
        return [self._tables[table_id] for table_id in self.room.games.table_ids]

    def table(self, table_id):
        return self._tables[table_id]

    def play(self, *moves, table=0):
        """Play each move for whoever is to move."""
        for move in moves:
            before = self.tables[table]
            self._tables[before.id] = play.play(before, before.to_move, [move])

    def lines(self, activity=-1):
        summaries = {table_id: views.summary(table) for table_id, table in self._tables.items()}
        return results.results_of(self.room, range(self.room.played + 1), summaries, {})[activity].lines
