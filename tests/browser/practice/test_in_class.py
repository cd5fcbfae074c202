"""A prompt at a class's table, where the teacher may step in while it is open."""

from playwright.sync_api import expect

from support.browser_tables import take_rivet
from support.classes import Class
from support.classroom import enter
from support.practice import answer_prompt, give, prompt


def test_a_prompt_waits_out_a_pause_and_follows_a_change_of_step(site, phone):
    room = Class.open(site, practice={"step": "type"})
    enter(phone, room)
    room.play()
    take_rivet(phone)
    give(phone, miss=0)
    room.do("pause", on=True)
    expect(prompt(phone)).to_have_count(0)
    room.do("pause", on=False)
    expect(prompt(phone).locator("textarea")).to_have_value("Je prend un rivet.")
    expect(prompt(phone)).to_contain_text("Try again.")

    room.do("settings", practice={"step": "choose"})
    expect(prompt(phone).locator(".practice-choice")).to_have_count(3)
    room.do("pupils/0/name", name="Agnès")
    expect(phone.locator(".table")).to_contain_text("Agnès")
    phone.locator(".practice-choice").first.wait_for()
    answer_prompt(phone)
    assert [(each["sentences"], each["right"]) for each in room.evidence()["pupils"]] == [(1, 0)]
    expect(phone.locator(".speech-sentence")).to_have_text("Je prends un rivet.")
