import re
from html.parser import HTMLParser

import pytest

from fildefer.analysis.balance.page import render_page
from fildefer.analysis.balance.report import Report
from fildefer.analysis.balance.tally import Tally
from fildefer.analysis.balance.wording import print_report
from fildefer.registry import GAMES
from support.balance import simulate, variant

NAME = "<script>alert(1)</script> [bold]&amp; :smile: {count}"


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += "" if self.lasttag == "style" else data + "\n"


def small(game, board=None, **settings):
    board = board or {"tour": "petite", "pin": "junior"}[game]
    flags = {"bots": ["medium", "easy"], "games": 4, "skill_bots": ["medium", "easy"], "skill_games": 2}
    return variant(game, board=board, **flags | settings)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(
    "variants",
    [
        [small("tour", games=1)],
        [small("tour", players=6), small("tour", "eiffel", players=6)],
        [small("pin", games=1)],
        [small("pin"), small("pin", "classic", options={"challenge": True}, games=1)],
    ],
)
def test_a_page_has_plots_and_needs_nothing_else(variants, lang, capsys):
    report, _ = simulate(*variants)
    source = render_page(report, lang)
    page = Page(source)
    assert page.tags.count("svg") >= 4
    assert not {"script", "link", "img"} & set(page.tags)
    assert not {"src", "href"} & {name for name, _ in page.attributes}
    assert not re.search(r"url\(|@import|\bnan\b|\binf\b", source)
    print_report(report, lang)
    assert not re.search(r"[{}]|None", page.text + capsys.readouterr().out)


@pytest.mark.parametrize(("game", "board"), [("tour", "petite"), ("pin", "junior")])
def test_a_board_s_name_stays_text(game, board, tmp_path, capsys, monkeypatch):
    path = tmp_path / "named.toml"
    path.write_text(
        (GAMES[game].board_folder / f"{board}.toml").read_text().replace(f'"{board}"', f'"{NAME}"')
    )
    report, _ = simulate(small(game, path))
    page = Page(render_page(report, "en"))
    assert NAME in page.text
    assert "script" not in page.tags
    monkeypatch.setenv("COLUMNS", "200")
    print_report(report, "en")
    assert NAME in capsys.readouterr().out


def test_french_numbers_are_french():
    text = Page(render_page(simulate(variant("tour", board="petite", games=1000))[0], "fr")).text
    assert "1\u202f000 parties" in text
    assert re.search(r"\d\d,\d\u202f%", text)
    assert not re.search(r"\d\.\d", text)


@pytest.mark.parametrize("game", ["tour", "pin"])
@pytest.mark.parametrize("finished", [0, 1])
def test_a_comparison_stopped_before_a_variant_has_any_game_still_reports(game, finished, capsys):
    variants = [small(game), small(game, {"tour": "eiffel", "pin": "classic"}[game])]
    tallies = {series: Tally() for one in variants for series in one}
    if finished:
        tallies |= simulate(variants[0])[0].results[0].tallies
    report = Report.of(variants, tallies)
    print_report(report, "en")
    assert "Interrupted" in capsys.readouterr().out
    assert "Interrupted" in render_page(report, "en")
    data = report.to_data()
    assert (data["interrupted"], data["versus"]["games"], data["differences"]["rounds"]) == (True, 0, None)
