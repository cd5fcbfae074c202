import itertools

from benchmarks import bots, pin_bots
from benchmarks.pin_layouts import FAMILIES, problems


def test_the_benchmark_layouts_are_full_and_cover_each_family():
    drawn = list(itertools.islice(problems(1), 4))
    assert tuple(problem.family for problem in drawn) == FAMILIES
    assert {sum(problem.layout.values.values()) for problem in drawn} == {60}


def test_a_pairing_is_reported_with_its_interval(capsys, monkeypatch):
    monkeypatch.setattr(pin_bots, "MATCHES_BY_PAIRING", {"medium:easy": 500})
    bots.main(["pin", "--quick"])
    assert capsys.readouterr().out.splitlines()[-1].split()[:4] == ["medium:easy", "10", "100.0%", "(72.2%"]
