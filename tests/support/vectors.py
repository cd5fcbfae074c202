"""The expected results in tests/data/vectors, one JSON object a line."""

import functools
import json
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "data" / "vectors"


@functools.cache
def load(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()]
