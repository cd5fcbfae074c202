from playwright.sync_api import expect

from support.browser import assert_accessible
from support.fit import assert_in_reach
from support.tour_table import (
    HUT,
    Mouse,
    bar,
    card,
    control,
    expect_refusal,
    marked,
    open_position,
    pile,
    played,
)


def test_a_group_shows_its_outcomes_as_cards_and_the_tower_picks_other_bars(site, page):
    table = open_position(page, [10, 0], sheet=HUT)
    mouse = Mouse(page)

    pile(page, 4).click()
    # Eleven rivets hold a token worth 2, which any build gives up.
    expect(page.locator(".tour-card-name")).to_have_text(["Bar of 3", "Horizontal bar of 4", "Two bars of 2"])
    expect(page.locator(".tour-card-foot")).to_have_text(["−20 pts", "−6−1 pt", "−8−2 pts"])
    expect(page.locator(".tour-card .tour-token-lost .tour-medal-rivets")).to_have_count(3)
    expect(card(page, "4-4h")).to_have_accessible_name(
        "Build a horizontal bar of 4. 2 rivets to fix + 4 for 1 die = 6. You lose 1 point. "
        "You lose the “Most rivets” token."
    )
    expect_refusal(page, control(page, "confirm"), "Pick a card first.")
    card(page, "4-4h").click()
    assert (marked(page), marked(page, ".is-lit")) == ([1], [1, 4])
    expect(page.locator(".tour-detail")).to_have_text("You lose 1 point. You lose the “Most rivets” token.")
    mouse.pick(4)
    assert marked(page) == [4]
    assert_accessible(page)

    mouse.pick(5)
    expect(card(page, "4-2-2")).to_have_attribute("aria-pressed", "true")
    control(page, "confirm").click()
    expect(page.locator(".log")).to_contain_text(
        "Ada builds two bars of 2 with three 4s and 1 bought die, for 8 rivets."
    )
    assert played(site, table)[-1] == "build 4 5 6"


def test_three_cards_show_and_the_others_are_one_press_away(site, phone):
    table = open_position(phone, [19, 0])
    pile(phone, 2).tap()
    expect(phone.locator(".tour-card")).to_have_count(3)
    expect(control(phone, "more")).to_have_text("30 more cards")
    assert_in_reach(phone, ".tour-card", ".tour-card-name", ".tour-actions .button", ".status-text")
    control(phone, "more").tap()
    expect(phone.locator("dialog .tour-card")).to_have_count(33)
    assert_in_reach(phone)
    assert_accessible(phone)
    phone.locator("dialog .tour-card", has_text="Two bars of 3").tap()
    expect(card(phone, "2-3-3")).to_have_attribute("aria-pressed", "true")
    control(phone, "confirm").tap()
    expect(phone.locator(".tour .girder-emblem")).to_have_count(6)
    assert played(site, table) == ["build 2 20 21"]


def test_a_bar_picked_first_gets_its_cheapest_group(page):
    open_position(page, [9, 0], sheet=HUT)
    Mouse(page).pick(1)
    # Two 2s and two bought dice cost 6, as do three 4s and one; the 5s and 6s cost more.
    expect(control(page, "confirm")).to_have_accessible_name("Build, for 6 rivets")
    page.keyboard.press("Escape")
    assert marked(page) == []


def test_whatever_cannot_be_done_says_why(page):
    open_position(page, [1, 0, 1], "build 4 2", "pool", sheet=HUT)
    expect_refusal(page, pile(page, 4), "That group is already taken: it is gone for this round.")
    expect_refusal(page, pile(page, "pool"), "The pool is already taken this round.")
    expect_refusal(page, control(page, "strike"), "A strike costs 5 rivets, and you have 2 rivets.")
    expect_refusal(page, bar(page, 2), "Bar 2, 3 squares: built by Ada.")
    expect_refusal(
        page, bar(page, 1), "This bar costs at least 6 rivets with these dice, and you have 2 rivets."
    )
    pile(page, 6).click()
    expect_refusal(page, bar(page, 1), "With three 6s, this bar costs 8 rivets, and you have 2 rivets.")
    expect_refusal(
        page,
        bar(page, 5),
        "This bar is too short for three 6s by itself. With a second bar it costs at least 10 rivets, "
        "and you have 2 rivets.",
    )


def test_a_group_too_large_for_the_sheet_builds_only_with_spare_dice(page):
    nine = "roll 1 1 1 5 5 5 5 5 5 5 5 5"
    open_position(page, [4, 0], roll=nine, sheet=HUT)
    expect_refusal(page, pile(page, 5), "The free bars are too short for nine 5s: every die must be used.")

    open_position(page, [4, 0], roll=nine, sheet=HUT, spare_dice=True, sabotage="instead")
    Mouse(page).pick(2)
    expect(page.locator(".status-text")).to_contain_text("6 spare dice are lost.")
    control(page, "cancel").click()
    control(page, "strike").click()
    expect(page.locator(".tour-note")).to_contain_text("The strike uses up yours.")


def test_a_strike_raises_a_placard_and_leaves_the_turn(page):
    open_position(page, [12, 0, 0])
    Mouse(page).play("strike 2")
    expect(page.get_by_role("img", name="On strike")).to_have_count(1)
    expect(page.locator(".log")).to_contain_text("Ada pays 5 rivets to call a strike on Inès.")
    expect(page.locator(".log")).to_contain_text("Ada loses the “Most rivets” token")
    expect_refusal(page, control(page, "strike"), "One strike a turn is the limit.")
    control(page, "token-rivets").click()
    expect(page.locator(".toast").last).to_contain_text(
        "Nobody holds this token. So far: Ada 8, Léo 1, Inès 1."
    )


def test_keys_pick_a_group_climb_the_tower_and_keep_the_focus(site, page):
    table = open_position(page, [5, 0], sheet=HUT)
    pile(page, 2).focus()
    for key in ("4", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(control(page, "confirm")).to_be_focused()
    page.keyboard.press("Enter")
    expect(pile(page, "pool")).to_be_focused()
    assert played(site, table)[-1] == "build 4 1"

    page.locator(".tour-sheet").focus()
    for key in ("Home", "ArrowUp", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.locator(".is-cursor")).to_have_attribute("data-bar", "5")


def test_azerty_digits_work_before_the_board_has_the_focus_but_not_in_a_dialog(page):
    open_position(page, [7, 0], sheet=HUT)
    keyboard = page.context.new_cdp_session(page)

    def press(key, code):
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})

    press("'", "Digit4")
    expect(pile(page, 4)).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Menu").click()
    press("é", "Digit2")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(pile(page, 4)).to_have_attribute("aria-pressed", "true")
    press("&", "Digit1")
    expect(control(page, "confirm")).to_be_focused()
    expect(control(page, "confirm")).to_have_accessible_name("Take 4 rivets")


def test_the_log_sorts_a_roll_in_words_and_in_dice(page):
    open_position(page, [0, 0], sheet=HUT)
    heading = page.locator(".log .is-heading")
    expect(heading).to_contain_text("Round 1: two 2s, three 4s, two 5s, three 6s and a pool of 4 rivets.")
    assert heading.locator(".tour-roll-pips").get_attribute("d").count("M") == 48


def test_a_screen_reader_picks_the_bar_that_it_names(page):
    open_position(page, [1, 0], sheet=HUT)
    page.get_by_role("option", name="Bar 3, 3 squares: free.").dispatch_event("click")
    expect(bar(page, 3)).to_have_attribute("aria-selected", "true")


def test_a_choice_survives_a_change_of_language(page):
    open_position(page, [7, 0], sheet=HUT)
    Mouse(page).pick(2)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("dialog").get_by_role("radio", name="Français").check()
    try:
        expect(card(page, "4-3")).to_have_attribute("aria-pressed", "true")
        expect(page.locator(".status-text")).to_have_text("La fixation coûte 2 rivets.")
        expect(pile(page, 4)).to_contain_text("trois 4")
    finally:
        page.get_by_role("dialog").get_by_role("radio", name="English").check()
        page.keyboard.press("Escape")


def test_out_of_turn_one_can_read_the_board_but_not_choose(page):
    open_position(page, [7, 0], "build 4 2", sheet=HUT, seats=[{"name": "Ada"}, {"open": True}])
    expect_refusal(page, pile(page, 6), "You cannot play just now.")
    expect(page.locator(".tour-card")).to_have_count(0)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="The board in words").click()
    words = page.get_by_role("dialog").last.text_content()
    page.keyboard.press("Escape")
    assert "Groups on offer: two 2s, two 5s and three 6s." in words
    assert "Ada: 6 rivets; 1 bar (0 horizontal), 3 squares." in words
    assert "Free horizontal bars of 4: 1 and 4." in words


ONE_SET_HINT = """async (moves) => {
    const { transport } = await pageModule("lib/api.js");
    const { send } = transport;
    transport.send = async (method, path, options) => {
        if (!path.endsWith("/hint")) return send(method, path, options);
        transport.send = send;
        return Response.json({ ...options.body, moves });
    };
}"""


def test_a_hint_is_marked_on_the_dice_and_the_bars(page):
    open_position(page, [7, 0], sheet=HUT, hints=True)
    page.evaluate(ONE_SET_HINT, ["build 4 5 6"])
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".tour-note")).to_have_text("Marked on the board: build two bars of 2 with the 4s.")
    advised = page.locator(".tour .is-advised").evaluate_all(
        "nodes => nodes.map((node) => ({...node.dataset}))"
    )
    assert [(node.get("pile"), node.get("bar")) for node in advised] == [
        ("4", None),
        (None, "5"),
        (None, "6"),
    ]
    pile(page, 4).click()
    expect(page.locator(".tour-card.is-advised")).to_have_attribute("data-key", "card-4-2-2")
