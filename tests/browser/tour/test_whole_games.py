import random

import pytest
from playwright.sync_api import expect

from fildefer.record import Record
from support.browser import assert_accessible, assert_fits, start_table
from support.fit import assert_in_reach
from support.tour_games import simple_choices
from support.tour_table import HUT, Finger, Keyboard, Mouse, control, open_position, pile

SEATS = [{"name": "Ada"}, {"name": "Léo"}]


def record_of(site, table):
    return Record.from_data(site.http.get(f"/api/tables/{table}/record").json())


def play_to_the_end(site, table, hand):
    """Both seats play simply, after one strike. Each move made by hand must be the one that is stored."""
    rng = random.Random(1)
    record = record_of(site, table)
    move = "strike 1"
    while True:
        hand.play(move)
        before, record = record, record_of(site, table)
        assert record.moves[len(before.moves)] == move
        if record.is_over:
            return record
        move = rng.choice(sorted(simple_choices(record.final)))


@pytest.mark.parametrize(
    ("hand", "window", "sheet"),
    [(Mouse, "page", "eiffel"), (Finger, "phone", HUT), (Keyboard, "phone", HUT)],
    ids=["mouse", "touch", "keyboard"],
)
def test_a_whole_game_ends_with_its_tower_and_its_count(site, request, hand, window, sheet):
    page = request.getfixturevalue(window)
    table = start_table(page, "tour", SEATS, options={"start_rivets": [20, 20]}, board=sheet)

    final = play_to_the_end(site, table, hand(page)).final

    for seat in (0, 1):
        expect(page.locator(f".tour .is-built.seat-{seat} .girder-emblem")).to_have_count(final.squares[seat])
    expect(page.locator(".tour-fireworks")).to_have_count(0 if None in final.owners else 1)
    rows = page.locator(".result tbody tr")
    expect(rows).to_have_count(3)
    cells = [row.locator("td").all_text_contents() for row in rows.all()]
    points = [[float(cell.split()[-1]) for cell in row] for row in cells]
    assert [sum(column) for column in zip(*points, strict=True)] == list(final.scores)
    assert_fits(page)


def test_the_tutorial_can_be_played_to_its_end_with_bars_of_ones_own(phone):
    phone.goto("#/learn/tour")
    script = [
        None,
        "pool",
        None,
        "build 3 1",
        "build 3 18",
        "build 2 22 25",
        None,
        "strike 1",
        "pool",
        "pool",
        None,
    ]
    for step, move in enumerate(script):
        phone.wait_for_selector(f'.tutorial[data-step="{step}"][aria-busy="false"]', state="attached")
        if step == 3:
            control(phone, "rivet").tap()
            expect(phone.locator(".toast")).to_contain_text("Pick the three 3s")
            assert_fits(phone)
            assert_accessible(phone)
        if step == 4:
            pile(phone, 3).tap()
            expect(phone.locator(".tour-card.is-advised")).to_contain_text("+1.5 pts")
            control(phone, "cancel").tap()
        if step == 6:
            expect(control(phone, "token-horizontals")).to_contain_class("is-held seat-0")
        if step == 9:
            expect(control(phone, "pool")).to_contain_text("+8 pts")
            pile(phone, 5).tap()
            expect(phone.locator(".tour-card").first).to_contain_text("+5 pts")
            assert_in_reach(phone, ".tour-card", ".tutorial p", ".tutorial .button")
            control(phone, "cancel").tap()
        if move:
            advised = phone.locator("[data-bar].is-advised:not(:has(.is-built))")
            expect(advised).to_have_count(len(move.split()[2:]))
            Finger(phone).play(move)
        else:
            Finger(phone).press('[data-key="onward"]')
    expect(phone.locator(".tutorial")).to_have_attribute("data-step", str(len(script)))


def test_motion_never_holds_up_a_move_and_leaves_nothing_behind(phone):
    phone.emulate_media(reduced_motion="no-preference")
    try:
        open_position(phone, [12, 0], sheet=HUT)
        # Held at their first frame, animations would block for ever anything that waited for them.
        clock = phone.context.new_cdp_session(phone)
        clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
        for move in ("strike 1", "build 4 2", "rivet"):
            Finger(phone).play(move)
        expect(phone.locator(".tour-sheet-area .tour-strikers")).to_have_count(1)
        assert phone.locator(".flyer .tour-rivet").count() > 0
        clock.send("Animation.setPlaybackRate", {"playbackRate": 10})
        expect(phone.locator(".flyer, .tour-sheet-area .tour-strikers")).to_have_count(0)
        faces = phone.locator(".tour-tray .tour-pips").evaluate_all(
            "faces => faces.map((face) => getComputedStyle(face).opacity)"
        )
        assert faces == ["1", "0"] * 12
        clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
    finally:
        phone.emulate_media(reduced_motion="reduce")
