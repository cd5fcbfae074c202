import os
import subprocess
import sys
from pathlib import Path

import fildefer
from fildefer.analysis.tournament import Match, play_match


def test_the_worked_example_learns_to_beat_easy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    code = "from examples import learner; learner.train(rounds=500)"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert play_match(Match(fildefer.new_game("tour"), "examples.learner:Bot", "easy", 30)).wins.value > 0.7
