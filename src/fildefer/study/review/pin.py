"""The words that a review's phrases need in PIN."""

from collections.abc import Sequence

from fildefer import text
from fildefer.game import Json


def details(event: Json, names: Sequence[str], lang: str) -> Json:
    """A string's score, with its unit."""
    return {"score": text.say(lang, "cli.review.points", count=event["score"])} if "score" in event else {}
