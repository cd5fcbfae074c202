"""Answers the prompt for a move's sentence in a browser, rightly or wrongly, at whichever step it is."""

import re

from playwright.sync_api import expect

from fildefer.french.practice import Ask
from fildefer.french.word_lists import ItemQuestion

_STORED = """async () => {
    const { practiceAt } = await pageModule("practice/stored.js");
    return practiceAt(document.querySelector("[data-table]").dataset.table);
}"""


def prompt(page):
    return page.locator("dialog.practice[open]")


def is_asking(page):
    return prompt(page).count() > 0


def stored(page):
    """The table's answers so far, and the attempt under way, whose `sentence` is the right one."""
    return page.evaluate(_STORED)


def press_in_prompt(page, key):
    """`key` is "check", "play", "show" or "back"."""
    prompt(page).locator(f'[data-key="{key}"]').click()


def _choose(page, sentence, miss):
    choices = prompt(page).locator(".practice-choice")
    texts = choices.all_text_contents()
    wrong = [index for index, text in enumerate(texts) if text != sentence]
    choices.nth(texts.index(sentence) if miss is None else wrong[miss]).click()


def _tiles_for(rest, tiles):
    """The indexes of tiles that spell `rest`, or None."""
    if not rest:
        return []
    for index, tile in tiles.items():
        if f"{rest} ".startswith(f"{tile} "):
            others = {other: text for other, text in tiles.items() if other != index}
            if (after := _tiles_for(rest[len(tile) + 1 :], others)) is not None:
                return [index, *after]
    return None


def _bare(text):
    return " ".join(re.sub("[.,!]", " ", text).split())


def _build(page, sentence, miss):
    tiles = prompt(page).locator(".practice-tile")
    while (laid := prompt(page).locator('.practice-tile[aria-pressed="true"]')).count():
        laid.first.click()
    order = _tiles_for(_bare(sentence), dict(enumerate(map(_bare, tiles.all_text_contents()))))
    for index in order if miss is None else order[: miss + 1]:
        tiles.nth(index).click()
    press_in_prompt(page, "check")


def _type(page, sentence, miss):
    first, _, rest = sentence.split(" ", 2)
    wrong = None if miss is None else f"{first} {('mange', 'danse')[miss]} {rest}"
    prompt(page).locator("textarea").fill(wrong or sentence)
    page.keyboard.press("Enter")


def give(page, miss=None):
    """One try: the right sentence, or wrong one number 0 or 1."""
    expect(prompt(page)).to_be_visible()
    attempt = stored(page)["attempt"]
    {"choose": _choose, "build": _build, "type": _type}[attempt["step"]](page, attempt["sentence"], miss)


def answer_prompt(page, misses=0):
    """Waits for the prompt, misses 0, 1 or 2 times, and has the move played. Gives the answer as reported."""
    expect(prompt(page)).to_be_visible()
    attempt = stored(page)["attempt"]
    is_read = attempt["step"] == "read"
    for miss in range(0 if is_read else misses):
        give(page, miss)
    if is_read or misses == 2:
        press_in_prompt(page, "play")
    else:
        give(page)
    expect(prompt(page)).to_have_count(0)
    answer = next(each for each in reversed(stored(page)["answers"]) if each["id"] == attempt["id"])
    return {field: answer[field] for field in ("id", "step", "is_right", "missed")}


def right_answer(learner, key):
    """What to send for a prompt. Only Python knows it."""
    ask = Ask(key["topic"], key["step"], key["ply"], key["seed"], tuple(key["turn"]), key["focus"])
    question = learner.pose(ask)
    if isinstance(question, ItemQuestion):
        return question.model
    return question.heard or question.model.text
