"""One press does one thing, on a shared phone, and deliberate play stays quick."""

import pytest
from playwright.sync_api import expect

from support.browser import double_press, pressing_quickly
from support.browser_tables import expect_ply
from support.tour_table import HUT, Finger, bar, card, control, open_position, pile, played


def panel_shows(page, choice):
    return lambda: expect(page.locator(".tour-panel")).to_have_attribute("data-choice", choice)


def assert_played_only(site, page, table, moves):
    """One more move is played after them, so that a stray one would have reached the server by then."""
    panel_shows(page, "none")()
    Finger(page).play("rivet")
    assert played(site, table) == [*moves, "rivet"]


@pytest.mark.parametrize("across", [0.05, 0.5, 0.95])
def test_taking_the_pool_does_not_spend_the_next_turn(site, phone, across):
    table = open_position(phone, [9, 9, 9], sheet=HUT)
    pile(phone, "pool").tap()
    double_press(control(phone, "confirm"), lambda: expect_ply(phone, 2), across)
    assert_played_only(site, phone, table, ["pool"])


@pytest.mark.parametrize("move", ["rivet", "pool"])
def test_a_button_that_plays_at_once_plays_once(site, phone, move):
    table = open_position(phone, [0, 0, 0], sheet=HUT)
    double_press(control(phone, move), lambda: expect_ply(phone, 2))
    assert_played_only(site, phone, table, [move])


@pytest.mark.parametrize("players", [2, 3])
def test_a_strike_is_asked_for_aimed_and_confirmed_by_a_press_each(site, phone, players):
    table = open_position(phone, [12] * players, sheet=HUT)
    double_press(control(phone, "strike"), panel_shows(phone, "strike"))
    if players > 2:
        double_press(control(phone, "rival-1"))
    expect(control(phone, "confirm")).to_have_accessible_name("Call the strike on Léo, for 5 rivets")
    double_press(control(phone, "confirm"), lambda: expect_ply(phone, 2), across=0.1)
    assert_played_only(site, phone, table, ["strike 1"])


def test_the_dice_the_tower_and_build_each_take_one_press_of_two(site, phone):
    table = open_position(phone, [9, 9, 9], sheet=HUT)
    double_press(pile(phone, 4))
    expect(pile(phone, 4)).to_have_attribute("aria-pressed", "true")
    double_press(bar(phone, 5).locator(".girder-squares"))
    expect(bar(phone, 5)).to_have_attribute("aria-selected", "true")
    expect(control(phone, "confirm")).to_have_accessible_name("Build, for 8 rivets")
    double_press(control(phone, "confirm"), lambda: expect_ply(phone, 2))
    assert_played_only(site, phone, table, ["build 4 5 6"])


def test_quick_deliberate_presses_all_count(site, phone):
    table = open_position(phone, [9, 9], sheet=HUT)
    with pressing_quickly(phone):
        Finger(phone).play("build 4 5 6")
        pile(phone, 2).tap()
        for key in ("2-3", "2-4h", "2-3"):
            card(phone, key).tap()
            expect(card(phone, key)).to_have_attribute("aria-pressed", "true")
    assert played(site, table) == ["build 4 5 6"]
