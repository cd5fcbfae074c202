"""Kits printed with a preset or options."""

import pytest

from fildefer.printing.order import Order
from fildefer.tour.game import TOUR
from support.cli import run
from support.kits import sheets, tour_board
from support.pdf import Document, assert_text_is_clear
from support.refusals import refused

TOUR_SHEETS = "print.rules print.tour.cards print.score_pad"
BUILDERS = TOUR.preset("builders").options
EVERY_OPTION = {"sabotage": "instead", "spare_dice": True, "order": "fixed", "strike_limit": 20}


def words(page):
    return " ".join(page.text.split())


def test_builders_rules_and_their_fair_start_are_on_the_rules_the_cards_and_the_pad(tmp_path):
    assert (
        run("print", "tour", "-o", tmp_path / "kit.pdf", "--preset", "builders", "--lang", "en").status == 0
    )
    kit = Document((tmp_path / "kit.pdf").read_bytes())
    rules, cards, pad = (words(kit.part(title)[0]) for title in ("The rules", "Player cards", "Score pad"))
    assert f"more than {BUILDERS['rivet_limit']} rivets" in rules
    assert f"call {BUILDERS['strike_limit']} strikes" in rules
    assert "begins with no rivets" not in rules
    assert str(BUILDERS["rivet_limit"]) in cards.split()
    assert str(BUILDERS["rivet_limit"] + 1) not in cards.split()
    for players in TOUR.player_counts:
        rivets = list(map(str, TOUR.fair_start(players, BUILDERS)["start_rivets"]))
        assert f"{players} players: {', '.join(rivets)}." in rules
        assert all(f"{players} players {' '.join(rivets)}" in text for text in (cards, pad))


def test_an_option_replaces_the_ruling_that_it_overrides():
    options = EVERY_OPTION | {"start_rivets": [0, 3, 7]}
    rules, _, pad = map(words, sheets("tour", TOUR_SHEETS, options=options, cards=1))
    for gone in ("starts the next", "Use every die", "take your turn as usual", "2 players"):
        assert gone not in rules
    for said in ("same player starts", "spare dice are lost", "your whole turn", "3 players: 0, 3, 7."):
        assert said in rules
    assert "3 players 0 3 7" in pad
    options = {"placing": "dealt", "challenge": True, "plant": "corner", "rounds": 20}
    rules, pad = map(words, sheets("pin", "print.rules print.score_pad", options=options))
    assert all(said in rules for said in ("1. Deal.", "threads too", "three other corners", "20 rounds"))
    assert not any(gone in rules for gone in ("1. Place.", "Variants", "corners too"))
    assert "Round 20" in pad


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("tour", EVERY_OPTION | {"rivet_limit": 60}),
        ("tour", {"rivet_limit": 29, "strike_limit": 4}),
        ("tour", {"strike_limit": 0}),
        ("pin", {"placing": "dealt", "challenge": True, "plant": "corner", "rounds": 20}),
        ("pin", {"placing": "dealt", "rounds": 6}),
    ],
)
def test_the_fullest_sheets_fit_the_smaller_paper(game, options, language):
    choices = {"options": options, "has_fair_start": game == "tour", "language": language, "cards": 1}
    for page in sheets(game, TOUR_SHEETS, paper="letter", **choices):
        assert_text_is_clear(page)
        assert not set(page.text) & set("…{}*")


def test_the_fair_start_is_printed_only_where_there_is_one():
    standard, own = Order("tour", TOUR.board()), Order("tour", tour_board((0, 0, 1, 0, 3)))
    typed = [f"{name}={value}" for name, value in BUILDERS.items()]
    assert standard.with_rules(None, typed, None, "option").has_fair_start
    assert not standard.with_rules(None, ["order=fixed"], None, "option").has_fair_start
    assert not standard.with_rules("builders", ["start_rivets=0,0"], None, "option").has_fair_start
    assert not own.with_rules("builders", [], None, "option").has_fair_start
    with refused("print_fair_start"):
        own.with_rules("builders", [], True, "option")
