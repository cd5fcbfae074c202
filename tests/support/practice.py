"""Answers a French prompt, rightly or wrongly, at whichever step it is."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from fildefer.french.practice import Ask, French
from fildefer.french.word_lists import ItemQuestion
from fildefer.record import Record
from fildefer.tables import prompts, records
from fildefer.tables.table import Seat

_TABLE = 'document.querySelector("[data-table]").dataset.table'
_ATTEMPT = f"""async () => (await pageModule("practice/stored.js")).loadAttempt({_TABLE})"""
_GAME = f"""async () => {{
    const {{ askTable }} = await pageModule("lib/keyring.js");
    const {{ view }} = await askTable("GET ui/tables/{{table_id}}/history", {_TABLE}, {{}});
    return [await askTable("GET api/tables/{{table_id}}/record", {_TABLE}, {{}}), view.seats];
}}"""
_REPORTS = f"""async () => {{
    const {{ tokens, owner }} = (await pageModule("lib/keyring.js")).keysOf({_TABLE});
    const asked = {{ table_id: {_TABLE}, tokens: Object.values(tokens), older: [] }};
    const {{ request }} = await pageModule("lib/api.js");
    return (await request("POST ui/tables/{{table_id}}/french/reports", asked, {{ token: owner }})).reports;
}}"""


def pose(table, seat, key, french=None):
    ask = Ask(key["topic"], key["step"], key["ply"], key["seed"], tuple(key["turn"]), key["focus"])
    return prompts.pose(table, seat, french or French(), ask)


def right_answer(question):
    """What to send for a question. No page is told it before the first try."""
    return question.model if isinstance(question, ItemQuestion) else question.heard or question.model.text


def table_from(record, seats):
    """Enough of a table to pose its questions."""
    named = (Seat(seat["name"], seat["bot"], is_stand_in=seat["is_stand_in"]) for seat in seats)
    return replace(records.table_of(Record.from_data(record)), seats=tuple(named))


def prompt(page):
    return page.locator("dialog.practice[open]")


def is_asking(page):
    return prompt(page).count() > 0


def attempt_on(page):
    expect(prompt(page)).to_be_visible()
    return page.evaluate(_ATTEMPT)


def tallies_on(page):
    """Outside a class, each player's (answers, right first time)."""
    return [(each["tally"]["sentences"], each["tally"]["right"]) for each in page.evaluate(_REPORTS)]


def press_in_prompt(page, key):
    """`key` is "check", "play", "show" or "back"."""
    prompt(page).locator(f'[data-key="{key}"]').click()


def _choose(page, question, answer, miss):
    texts = [choice["text"] for choice in question["choices"]]
    wrong = [index for index, text in enumerate(texts) if text != answer]
    prompt(page).locator(".practice-choice").nth(texts.index(answer) if miss is None else wrong[miss]).click()


def _tiles_for(rest, tiles):
    """The indexes of tiles that spell `rest`, or None."""
    if not rest:
        return []
    for index, tile in tiles.items():
        if rest.startswith(tile):
            others = {other: text for other, text in tiles.items() if other != index}
            if (after := _tiles_for(rest[len(tile) :], others)) is not None:
                return [index, *after]
    return None


def _bare(text):
    return re.sub(r"\W", "", text)


def _build(page, question, answer, miss):
    while (laid := prompt(page).locator('.practice-tile[aria-pressed="true"]')).count():
        laid.first.click()
    order = _tiles_for(_bare(answer), dict(enumerate(map(_bare, question["tiles"]))))
    for index in order if miss is None else order[: miss + 1]:
        prompt(page).locator(".practice-tile").nth(index).click()
    press_in_prompt(page, "check")


def _type(page, _question, answer, miss):
    prompt(page).locator("textarea").fill(
        answer if miss is None else ("Je prend un rivet.", "Je prends une rivet.")[miss]
    )
    page.keyboard.press("Enter")


def solve(page):
    attempt = attempt_on(page)
    return right_answer(pose(table_from(*page.evaluate(_GAME)), attempt["seat"], attempt["prompt"]["key"]))


def give(page, miss=None):
    """One try: the right answer, or wrong one number 0 or 1, which is then waited for."""
    attempt = attempt_on(page)
    key, question = attempt["prompt"]["key"], attempt["prompt"]["question"]
    answer = solve(page)
    {"build": _build, "type": _type}.get(key["step"], _choose)(page, question, answer, miss)
    if miss is not None:
        expect(prompt(page).locator(".practice-feedback")).to_contain_text(
            re.compile("Try again|Essaie|Here is")
        )


def answer_prompt(page, misses=0):
    """Waits for a prompt, misses 0, 1 or 2 times, and goes on. Gives the prompt's key."""
    key = attempt_on(page)["prompt"]["key"]
    is_read = key["step"] == "read"
    for miss in range(0 if is_read else misses):
        give(page, miss)
    if is_read or misses == 2:
        press_in_prompt(page, "play")
    else:
        give(page)
    expect(page.locator(f'dialog.practice[data-seed="{key["seed"]}"]')).to_have_count(0)
    return key
