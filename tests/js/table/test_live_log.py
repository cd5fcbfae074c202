"""The page's merging of views, under Node, fed by the real table functions."""

import json
import subprocess
from pathlib import Path

from support import table_stories
from support.programs import require


def test_the_live_log_equals_the_reloaded_one_whatever_is_lost_repeated_or_late():
    stories = [{"seed": seed, "frames": table_stories.frames(seed)} for seed in range(30)]
    script = Path(__file__).with_name("live-log.mjs")
    run = subprocess.run(
        [require("node"), script], input=json.dumps(stories), capture_output=True, encoding="utf-8"
    )
    assert run.returncode == 0, run.stderr

    counts = json.loads(run.stdout)
    assert counts["merged"] > counts["fetched"] > 100
    assert counts["moves"] > 300
    kinds = {"takeback", "verdict", "resigned", "joined", "opened", "bot", "reissued", "renamed"}
    assert kinds <= set(counts["note_types"])
