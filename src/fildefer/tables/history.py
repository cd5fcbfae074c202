"""A table's past, as steps. Step n is the move numbered n and the position after it; step 0 is the start."""

from collections.abc import Iterator
from dataclasses import replace

from fildefer.core.game import Json, State
from fildefer.tables.play import step
from fildefer.tables.table import CHECKPOINT_PLIES, Table
from fildefer.tables.views import compact_json, view

MAX_SCENES = 300
# A page of scenes ends at the step that takes it past this size.
MAX_SCENE_BYTES = 500_000


def history(table: Table, since: int = 0, until: int | None = None, scenes: bool = False) -> str:
    """The steps from `since` to `until`, both included, as JSON.

    With `scenes`, a page of them with all that a browser draws; otherwise all, with the notes and the view.
    """
    about: Json = {"version": table.version, "ply": len(table.moves)}
    if not scenes:
        about |= {"view": view(table), "notes": table.notes}
    # Step by step: encoding holds the interpreter's lock, so one large call would stop every other thread.
    written, size = [], 0
    before: Json = {}
    for shown, state in _steps(table, since, until):
        if scenes:
            scene = table.game.scene(state)
            shown |= _scene_after(before, scene) | {"to_move": state.to_move}
            before = scene
        written.append(compact_json(shown))
        size += len(written[-1])
        if scenes and (len(written) == MAX_SCENES or size > MAX_SCENE_BYTES):
            break
    return f'{compact_json(about)[:-1]},"steps":[{",".join(written)}]}}'


def replay(opened: Table, since: int = 0, until: int | None = None, scenes: bool = False) -> str:
    """The history of a record's table, where nothing can be taken back and no verdict will come."""
    return history(replace(opened, recent=(opened.state,), verdicts_due=()), since, until, scenes)


def _scene_after(before: Json, scene: Json) -> Json:
    """Only the fields that changed, where that will do: a scene may repeat much of the game's past."""
    if not before or before.keys() != scene.keys():
        return {"scene": scene}
    return {"scene_changes": {name: value for name, value in scene.items() if value != before[name]}}


def _steps(table: Table, since: int, until: int | None) -> Iterator[tuple[Json, State]]:
    last = len(table.moves) if until is None else min(until, len(table.moves))
    if since > last:
        return
    checkpoint = max(since - 1, 0) // CHECKPOINT_PLIES
    state = table.checkpoints[checkpoint]
    if since == 0:
        yield {"ply": 0, "seat": None, "move": None, "events": [], "scores": list(state.scores)}, state
    for ply in range(checkpoint * CHECKPOINT_PLIES + 1, last + 1):
        move = table.moves[ply - 1]
        before, state = state, state.play(move)
        if ply >= since:
            yield step(table.game, ply, before, move, state), state
