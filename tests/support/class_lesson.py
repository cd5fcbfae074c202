"""A class and its tables in memory, changed as the store changes them, with no server and no clock."""

from dataclasses import replace

from fildefer.classrooms import changes, results, roster
from fildefer.classrooms import lesson as lessons
from fildefer.classrooms.changes import apply_target, names_of, targets_of
from fildefer.classrooms.classroom import Classroom, Settings
from fildefer.classrooms.life import Life
from fildefer.classrooms.views import Viewer, view_for
from fildefer.tables import play, views

EXPIRES_AT = 10_000_000.0
# A puzzle, and strings that score 20 and 15.
PICTURE = (
    "S . 3 . . . .\n. . . . . . 5\n. . . . . . .\n. . . . 2 . .\n. . 5 . . . .\n. 1 . . . . .\n. . . . . 4 ."
)
BEST, FAIR = "a7 c7R g6R e4L f1R c3L b2L b1", "a7 c7R e4R c3L b2L f1L e1"


def follow_clock(room, now):
    return lessons.enforce_limit(changes.follow_clock(room, now), now)


class Lesson:
    """Pupil n is called "Pn", and their device's token hash is "device n"."""

    def __init__(self, pupils=0):
        self.room = Classroom(
            "id", "123456", "teacher", Life(EXPIRES_AT), "salt", Settings(allows_names=True)
        )
        self._tables = {}
        for _ in range(pupils):
            self.join()

    def do(self, change, *arguments):
        after, created = changes.complete(self.room, change(self.room, *arguments))
        self._tables |= {table.id: table for table in created}
        for table_id in after.unsynced:
            target = targets_of(after)[table_id]
            self._tables[table_id] = apply_target(self._tables[table_id], target, names_of(after))
        self.room = replace(after, unsynced=())

    def view(self, token_hash, is_projector=False):
        return view_for(self.room, Viewer(token_hash, is_projector))

    def place(self, change, *arguments):
        """For a change that must know which tables have finished."""
        self.do(change, *arguments, {table.id for table in self._tables.values() if table.is_over})

    def join(self):
        pupil = self.room.next_pupil
        self.do(roster.join, f"device {pupil}", f"P{pupil}")
        self.place(lessons.seat_latecomer, pupil)
        return pupil

    def plan(self, size=2, game="tour", absent=()):
        self.do(lessons.seat_everyone, lessons.plan_games(game, size, "easy", None, None), absent)

    def start(self, size=2, game="tour"):
        """Start games with the pupils in order: 0 and 1 at the first table for two, and so on."""
        self.plan(size, game)
        for index, pupil in enumerate(self.room.members):
            self.place(lessons.move, pupil.id, 1 + index // size, index % size)
        self.do(lessons.start, 0.0)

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
