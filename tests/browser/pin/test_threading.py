"""The string at a table: in the hand, seen by others, advised, and looked back on."""

import pytest
from playwright.sync_api import expect

from support.browser import (
    PHONE,
    SIDEWAYS,
    assert_accessible,
    assert_fits,
    double_press,
    needs_server,
    open_record,
)
from support.pin_board import (
    Hands,
    board_of,
    expect_score,
    full_record,
    in_line,
    marked,
    record_of,
    resting_end,
)


def ready(page, record, touch=False, **more):
    table = open_record(page, record, **more)
    page.locator(".pin-board.is-live").wait_for()
    return Hands(page, touch), table


def test_a_finger_sees_a_peg_grazed_as_it_drags_and_the_page_stays_still(phone):
    hands, _ = ready(phone, in_line(), touch=True)
    hands.drag(resting_end("a1"), (0.5, 2.7), (3.8, 2.5), (4.1, 1.1), let_go=False)
    expect(marked(phone, "grazed")).to_have_attribute("data-peg", "c3")
    expect(marked(phone, "linked")).to_have_count(2)
    expect(phone.locator(".pin-sum")).to_have_text("1 + 2")
    hands.let_go()
    expect(hands.cell("e2")).to_have_accessible_name("e2, empty, the end is planted here")

    # From afar: the end moves as the finger does, until the string runs out.
    hands.drag((3, 6), (-1, 4.9), let_go=False)
    expect(phone.locator(".pin-left")).to_have_text("No string left")
    hands.let_go()
    assert phone.evaluate("[scrollX, scrollY, visualViewport.offsetTop, visualViewport.scale]") == [
        0,
        0,
        0,
        1,
    ]


def test_a_tap_in_the_middle_of_a_peg_asks_for_the_side_and_a_refusal_says_why(phone):
    hands, _ = ready(phone, in_line(), touch=True)
    hands.tap_at((1, 2.15))
    for side in phone.locator(".pin-side").all():
        assert side.bounding_box()["width"] >= 44
    expect_score(phone, 0)
    hands.press("Turn right round b3")
    expect_score(phone, 1)
    for point, why in [
        ((3, 1.75), "The way to d3 is blocked by the peg in c3."),
        ((0, 0), "Hole a1 already holds a peg."),
        ((6, 6), "The string is 1.1 cm too short to reach g7."),
    ]:
        hands.tap_at(point)
        expect(phone.locator(".toast")).to_have_text(why)
    hands.tap("b3")
    expect_score(phone, 0)


@needs_server
def test_a_half_made_string_is_seen_by_others_and_outlives_an_update_a_language_and_a_reload(page, new_page):
    hands, table = ready(page, in_line())
    hands.tap_string("a1 b3R c3L")
    watcher = new_page(PHONE)
    watcher.goto(f"#/table/{table}")
    expect_score(watcher, 6)
    hands.tap_at((3, 2.47))
    expect(marked(watcher, "linked")).to_have_count(3)
    expect(watcher.locator(".pin-board.is-live")).to_have_count(0)
    assert_accessible(watcher)

    hands.press("Menu")
    page.get_by_role("radio", name="Français").click()
    page.keyboard.press("Escape")
    expect(page.locator('[data-key="confirm"]')).to_have_text("Valider")
    expect_score(page, 8)
    page.reload()
    expect_score(page, 8)
    hands.tap("e2")
    hands.press("Valider")
    expect(page.locator(".log")).to_contain_text("Léo relie 3 fiches\u00a0: 1 + 5 + 2 = 8")


def test_a_string_stays_in_sight_with_the_best_one_until_the_player_goes_on(new_page):
    page = new_page(motion=True)
    hands, _ = ready(page, in_line(), seats=[{"bot": "easy"}, {"name": "Ada"}])
    hands.tap_string("a1 b3R d3R e1")
    hands.press("Confirm")
    expect(page.locator(".pin-headline")).to_have_text("You scored 3; the best was 8.")
    expect(marked(page, "linked")).to_have_count(2)
    page.locator(".pin-string.is-best").click()
    expect(marked(page, "linked")).to_have_count(3)
    page.reload()
    hands.press("Next round")
    expect(page.locator(".pin-pegs > *")).to_have_count(0)


def test_a_challenger_may_start_from_the_first_string(page):
    open_record(page, in_line(challenge=True, then=["wind b3R", "wind d3R", "plant e1"]))
    Hands(page).press("Start from it")
    expect_score(page, 3)
    next_round = page.get_by_role("button", name="Next round")
    double_press(page.get_by_role("button", name="Confirm"), between=next_round.wait_for)
    expect(page.locator(".pin-string")).to_have_text(["Léo 3", "Ada 3", "Show the best 8"])


def test_a_result_names_who_played_the_string_and_not_who_has_the_seat_now(page):
    record = in_line(challenge=True, then=["wind b3R", "wind d3R", "plant e1"])
    open_record(page, record, seats=[{"name": "Ada"}, {"name": "Zoé"}])
    expect(page.locator(".pin-headline")).to_have_text("Léo scored 3.")


def test_winds_that_the_server_holds_do_not_come_off(page):
    hands, _ = ready(page, in_line(then=["wind b3R"]))
    hands.tap("b3")
    hands.tap_at((2, 1.75))
    hands.press("Start the string again")
    expect_score(page, 1)
    hands.tap("e4")
    hands.press("Confirm")
    expect(page.locator(".log")).to_contain_text("Léo links one peg and scores 1 point.")


def test_a_hint_is_drawn_and_can_be_followed(page):
    hands, _ = ready(page, in_line(), hints=True)
    hands.press("Hint")
    expect(page.locator(".pin-advice .is-advised")).to_have_count(1)
    expect_score(page, 0)
    hands.press("Follow the hint")
    expect_score(page, 8)


def test_the_review_draws_the_better_string_over_the_one_played(page):
    record = in_line(then=["wind b3R", "wind d3R", "plant e1"])
    open_record(page, record | {"moves": record["moves"] * 2})
    Hands(page).press("Review")
    page.locator(".advice").first.click()
    expect(page.locator(".pin-string")).to_have_text(["As played 3", "Better 8"])
    expect(marked(page, "linked")).to_have_count(3)


def test_a_peg_can_be_carried_from_the_tray(page):
    hands, _ = ready(page, record_of({}))
    page.locator('.pin-compartment[data-value="2"]').drag_to(hands.cell("c4"))
    expect(hands.cell("c4")).to_have_accessible_name("c4, peg worth 2")


def test_on_the_largest_board_a_first_tap_magnifies(phone):
    hands, _ = ready(phone, record_of({}, board=board_of(26, list(range(1, 10)))), touch=True)
    hands.tap("w20")
    assert hands.cell("v19").bounding_box()["width"] >= 44
    hands.tap("v19")
    expect(phone.locator(".log .visually-hidden")).to_have_text("Ada places a 9 in v19.")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_on_a_phone_every_choice_is_in_sight_and_44_pixels_wide(new_page, size):
    page = new_page(size, touch=True, lang="fr")
    ended = full_record(challenge=True, then=["wind g2L", "plant d3"])
    for record, last in [
        (record_of({}), ".pin-tray"),
        (full_record(), ".pin-string-controls"),
        (ended, "[data-main-action]"),
    ]:
        open_record(page, record)
        page.locator(last).wait_for()
        assert_fits(page)
        area = page.locator(".game-area").bounding_box()
        # All in one go, since the verdict may redraw the panel at any moment.
        boxes = page.evaluate(
            "(controls) => [...document.querySelectorAll(controls)].map((c) => c.getBoundingClientRect())",
            '.pin-panel button, [data-hole="a1"], [data-hole="g7"]',
        )
        assert len(boxes) > 2
        for box in boxes:
            assert min(box["width"], box["height"]) >= 44
            for start, extent in [("x", "width"), ("y", "height")]:
                assert area[start] <= box[start] <= area[start] + area[extent] - box[extent]


def test_a_grey_confirm_has_its_reason_and_the_corner_rule_is_stated(new_page):
    page = new_page((360, 550), touch=True)
    hands, note = Hands(page, touch=True), page.locator(".pin-note")
    open_record(page, record_of({"b3": 1, "d3": 2}, "a1", board_of(7, [1, 2], string_mm=200), plant="corner"))
    expect(note).to_contain_text("The string must end in a corner.")
    # One tap each, of which the second is over the peg's head.
    hands.tap_string("a1 b3R")
    hands.tap_at((3, 2.62))
    expect_score(page, 3)
    expect(note).to_have_text("The string must end in a corner, and none is in reach. Go on, or unwind.")
    page.locator(".pin-confirm").tap(force=True)
    expect(page.locator(".toast")).to_contain_text("none is in reach")
