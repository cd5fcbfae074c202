"""Merging what a device keeps besides its games. These are the values of `pages/lib/storage.js`."""

import json
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from fildefer.core.game import Json

_MOST_STARS = 3


def keep_newer(here: Any, saved: Any) -> Any:
    """For a thing that is replaced whole, and notes when in `changed_at`."""

    def rank(value: Json) -> tuple[float, str]:
        changed_at = value.get("changed_at")
        return changed_at if isinstance(changed_at, int | float) else 0, json.dumps(value, sort_keys=True)

    return max((value for value in (here, saved) if isinstance(value, dict)), key=rank, default=here)


def keep_marking(here: Any, saved: Any) -> Any:
    """For a homework that was set. A class list given on one device, and names mended on either, all stay."""
    newer = keep_newer(here, saved)
    older = saved if newer is here else here
    with suppress(TypeError, KeyError):
        listed, renamed = newer["listed"] or older["listed"], older["renamed"] | newer["renamed"]
        return newer | {"listed": listed, "renamed": renamed}
    return newer


def keep_solving(here: Any, saved: Any) -> Any:
    """For a pupil's homework: each puzzle's better string, and the day when it was first done."""
    newer = keep_newer(here, saved)
    with suppress(TypeError, KeyError, AttributeError):
        strings = sorted([*here["best"].items(), *saved["best"].items()], key=lambda each: each[1]["score"])
        done_at = min(filter(None, (here["done_at"], saved["done_at"])), default=None)
        return newer | {"best": dict(strings), "done_at": done_at}
    return newer


def keep_own(here: Any, saved: Any) -> Any:
    """For work in progress, of which a device has one."""
    return saved if here is None else here


def keep_best(here: Any, saved: Any) -> Json:
    """For each puzzle, the more stars and all that was done on either device."""
    best: dict[str, Json] = {}
    for attempts in (here, saved):
        for puzzle, attempt in attempts.items() if isinstance(attempts, dict) else ():
            for field, value in attempt.items() if isinstance(attempt, dict) else ():
                if isinstance(value, int) and (field != "stars" or 0 <= value <= _MOST_STARS):
                    kept = best.setdefault(puzzle, {"stars": 0})
                    kept[field] = max(value, kept.get(field, value))
    return best


def keep_highest(here: Any, saved: Any) -> list[Json]:
    """For the scores that a challenge has gathered: the best under each name, the highest first."""
    rows = [row for rows in (here, saved) if isinstance(rows, list) for row in rows if isinstance(row, dict)]
    sound = [row for row in rows if isinstance(row.get("name"), str) and isinstance(row.get("score"), int)]
    best: dict[str, Json] = {}
    for row in sorted(sound, key=lambda row: (-row["score"], bool(row.get("is_helped")))):
        best.setdefault(row["name"].casefold(), row)
    return list(best.values())


MERGES: dict[str, Callable[[Any, Any], Any]] = {
    "*.puzzles": keep_best,
    "practice.list.*": keep_newer,
    "practice.learner.*": keep_newer,
    "homework.set.*": keep_marking,
    "homework.own.*": keep_solving,
    "homework.marked.*": keep_newer,
    "name": keep_own,
    "*.challenge.*": keep_highest,
    "*.drafts": keep_own,
    "*.editor": keep_own,
    "*.pad": keep_own,
}
"""By pattern of keys, a function of the device's value, or None, and the backup's. Any other key is a
setting, and stays as the device has it."""


def merge_values(here: Json, saved: Json) -> Json:
    """The device's values, with those of a backup merged in."""
    merged = dict(here)
    for key, value in saved.items():
        if merge := next((merge for pattern, merge in MERGES.items() if fnmatchcase(key, pattern)), None):
            merged[key] = merge(here.get(key), value)
    return merged
