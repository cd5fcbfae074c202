"""The words that a review's phrases need in La Tour Majestueuse."""

from collections.abc import Sequence

from fildefer import text
from fildefer.game import Json


def details(event: Json, names: Sequence[str], lang: str) -> Json:
    """A strike's target by name, a pool's worth, or a build's bars in words."""
    match event["type"]:
        case "strike":
            return {"target": names[event["target"]]}
        case "pool":
            return {"count": event["pips"]}
        case "build":
            bars = zip(event["bars"], event["sizes"], strict=True)
            named = (text.say(lang, "cli.review.bar", bar=bar, count=size) for bar, size in bars)
            return {"bars": text.say(lang, "cli.review.and").join(named)}
    return {}
