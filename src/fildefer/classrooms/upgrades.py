"""Reading what earlier releases stored of a class."""

from fildefer.classrooms.classroom import Games
from fildefer.core.game import Json


def upgrade_class(stored: Json) -> Json:
    """A class's JSON in today's format."""
    if stored["format"] == 1:
        stored = _from_format_1(stored)
    return _from_format_2(stored) if stored["format"] == 2 else stored


def _from_format_1(stored: Json) -> Json:
    """It numbered activities by their place in `past`."""
    pupils, current = len(stored["pupils"]), stored["current"]
    started = [*stored["past"], *([current] if current and current["started_at"] is not None else [])]
    for number, activity in enumerate(started, 1):
        activity["number"] = number
        for group in activity.get("groups", ()):
            # Who had left a seat was not stored, so anyone may have.
            group["former"] = list(range(pupils))
        if activity.get("is_over"):
            activity.setdefault("first_latecomer", pupils)
    return stored | {"played": len(started), "format": 2}


def _from_format_2(stored: Json) -> Json:
    """It listed pupils by their place, with one card each, and keyed cards with the teacher's hash.

    Its French was a step alone.
    """
    pupils = {
        pupil["id"]: pupil | {"card_hashes": [pupil["card_hash"]] if pupil.get("card_hash") else []}
        for pupil in stored["pupils"]
    }
    for holder in (stored["settings"], *stored.get("homework", ()), *stored["past"]):
        holder["practice"] = {"step": holder.get("practice", "none")}
    activities = (*stored["past"], *stored.get("homework", ()), stored["current"] or {})
    groups = (group for each in activities for group in (each.get("games") or each).get("groups", ()))
    return stored | {
        "older_tables": [group["table_id"] for group in groups if group["table_id"]],
        "pupils": pupils,
        "next_pupil": len(pupils),
        "card_salt": stored.get("teacher_hash", ""),
        "claims": stored["knocks"],
        "unsynced": stored["unsettled"],
        "format": 3,
    }


def upgrade_activity(stored: Json) -> Json:
    """An ended activity's JSON in today's format. It has no number for its format."""
    step = stored.get("practice")
    return stored | {"practice": {"step": step}} if isinstance(step, str) else stored


def is_guessed_bot(games: Games, share: Json) -> bool:
    """Whether a seat's moves were put down to a bot that never sat there.

    The second release guessed one where the first had swapped pupils. A real one has the class's level.
    """
    return share["bot"] not in (None, games.level)
