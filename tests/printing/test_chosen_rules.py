"""Kits printed with a preset or options."""

import re

import pytest

from fildefer.pin.game import PIN
from fildefer.printing.order import Order
from fildefer.tour.game import TOUR
from support.cli import run
from support.kits import pin_board, sheets, tour_board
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
        assert all(f"{players} players {' '.join(rivets)}" in text for text in (rules, cards, pad))


def test_an_option_replaces_the_ruling_that_it_overrides():
    options = EVERY_OPTION | {"start_rivets": [0, 3, 7]}
    rules, _, pad = map(words, sheets("tour", TOUR_SHEETS, options=options, cards=1))
    for gone in ("starts the next", "Use every die", "take your turn as usual", "2 players"):
        assert gone not in rules
    for said in ("same player starts", "spare dice are lost", "your whole turn", "3 players 0 3 7"):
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


@pytest.mark.parametrize(
    ("preset", "settings", "title", "ending"),
    [
        (None, [], "AS PUBLISHED", "a4"),
        (None, ["rounds=2"], "AS PUBLISHED", "a4"),
        ("quick", [], "QUICK PIN", "a4-quick"),
        ("quick", ["rounds=4"], "QUICK PIN · WITH HOUSE RULES", "a4-quick-house-rules"),
    ],
)
def test_the_cover_and_the_file_name_give_the_way_to_play(preset, settings, title, ending):
    order = Order("pin", PIN.board()).with_rules(preset, settings, None, "option")
    (cover,) = sheets("pin", "print.cover", options=order.options)
    assert title.replace(" ", "") in "".join(cover.text.split())
    assert ("Chance deals" in words(cover)) == (preset == "quick")
    assert order.file_name == f"fildefer-pin-en-{ending}.pdf"


@pytest.mark.parametrize("side", [3, 7, 26])
def test_a_deal_has_a_ticket_for_each_hole_but_the_corners(side):
    board = pin_board(
        holes_per_side=side, width_mm=30 * side, pegs=[{"colour": "red", "value": 5, "count": 2}]
    )
    (page,) = sheets("pin", "print.pin.tickets", board, options={"placing": "dealt"})
    holes = [board.hole_name(hole) for hole in board.holes if hole not in board.corners]
    assert sorted(re.findall(r"[a-z]\d\d?", page.text)) == sorted(holes)
    assert_text_is_clear(page)


def test_the_peg_that_scores_once_is_not_summed_with_its_like():
    (rules,) = sheets("pin", "print.rules", PIN.board("junior"))
    assert "Two pegs: 3 + 1 = 4 points" in words(rules)
