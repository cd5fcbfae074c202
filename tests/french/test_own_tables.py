"""French at a table outside a class, through the operations that both hosts answer."""

import json

import pytest

from support.device import Device

WORDS = {"id": "w", "name": "Pets", "items": [["le chat", "cat"], ["le chien", "dog"], ["la vache", "cow"]]}
UNSURE = "Je subtilise discrètement un rivet."


class Sitting:
    """Two pupils with one name, on one device."""

    def __init__(self, **french):
        self.device = Device()
        made = self.device.ask("POST", "api/tables", {"game": "tour", "seats": [{"name": "Emma"}] * 2})
        self.id, self.tokens, self.owner = made["id"], made["tokens"], made["owner_token"]
        self.post("french", self.owner, french=french)

    def post(self, path, token, **body):
        return self.device.ask("POST", f"ui/tables/{self.id}/{path}", body, token)

    def prompt(self, token, *turn, **more):
        return self.post("french/prompt", token, turn=turn, **more)["prompt"]

    def answer(self, token, given, *turn, **more):
        return self.post(
            "french/answer", token, key=self.prompt(token, *turn, **more)["key"], given=given, **more
        )

    def reports(self, token=None, tokens=(), older=()):
        return self.post("french/reports", token, tokens=tokens, older=older)["reports"]


def test_a_step_and_its_answers_follow_the_person_through_a_rename_and_a_rematch():
    at = Sitting(step="choose")
    first, second = at.tokens
    at.post("french/step", first, step="type")
    key = at.prompt(first, "rivet")["key"]
    assert at.answer(first, "Je prend un rivet.", "rivet")["verdict"] == "wrong"
    at.post("seats/0/name", first, name="Emmanuelle")
    status, refusal = at.device.send(
        "POST", f"ui/tables/{at.id}/french/answer", {"key": key, "given": "x"}, first
    )
    assert (status, refusal["code"]) == (422, "prompt_outdated")
    assert at.answer(first, "Je prends un rivet.", "rivet")["verdict"] == "right"
    assert [
        (each["steps"], each["tally"]["sentences"], each["tally"]["right"]) for each in at.reports(at.owner)
    ] == [(["type"], 1, 0)]
    at.post("resign", second)
    at.id = at.post("rematch", first)["id"]
    assert (at.prompt(second, "rivet")["key"]["step"], at.prompt(first)["key"]["step"]) == ("choose", "type")
    assert at.reports(at.owner) == []


def test_what_was_typed_is_in_no_view_and_in_no_other_guest_s_report():
    at = Sitting(step="type")
    at.answer(at.tokens[0], UNSURE, "rivet")
    shown = [
        at.device.view(at.id),
        at.device.ask("GET", f"api/tables/{at.id}/record"),
        at.reports(tokens=at.tokens[1:]),
    ]
    assert "subtilise" not in json.dumps(shown)
    (report,) = at.reports(tokens=at.tokens[:1])
    assert [each["typed"] for each in report["unsure"]] == [UNSURE]
    assert at.device.send("POST", f"ui/tables/{at.id}/french", {"french": {}}, at.tokens[1])[0] == 403


def test_a_view_has_no_items_and_a_list_stays_when_the_step_changes():
    at = Sitting(step="choose", source="list", words=WORDS)
    french = at.device.view(at.id)["practice"]["french"]
    assert french["words"]["items"] == []
    at.post("french", at.owner, french=french | {"step": "type"})
    assert at.prompt(at.tokens[0], "rivet")["question"]["meaning"] in ("cat", "dog", "cow")


def test_an_item_missed_in_one_game_is_the_first_of_the_next():
    at, later = (Sitting(step="type", source="list", words=WORDS) for _ in range(2))
    missed = at.prompt(at.tokens[0], "rivet")["question"]["meaning"]
    due = at.answer(at.tokens[0], "le cheval", "rivet")["due"]
    assert later.prompt(later.tokens[0], "rivet", due=due)["question"]["meaning"] == missed


def test_answers_carried_to_another_device_and_back_are_all_there_once():
    at = Sitting(step="type", source="list", words=WORDS)
    home, school = Device(), at.device
    at.answer(at.tokens[0], "a", "rivet")
    home.restore(school.backup())
    at.answer(at.tokens[1], "b")
    at.device = home
    at.answer(at.tokens[0], "c")
    home.play(at.id, "rivet")
    for _ in range(2):
        school.restore(home.backup())
        home.restore(school.backup())
    for at.device in (home, school):
        assert ([each["tally"]["sentences"] for each in at.reports(at.owner)], len(at.device.rows)) == (
            [2, 1],
            1,
        )


def test_answers_that_release_1_kept_in_the_browser_join_the_report():
    at = Sitting(step="type")
    at.answer(at.tokens[0], "Je prends un rivet.", "rivet")
    older = {"holder": 0, "step": "build", "is_right": False, "sentence": "Je lance.", "at": 1e12}
    (report,) = at.reports(at.owner, older=[older | {"missed": ["word.number.4", "no.such.word"]}])
    assert report["tally"] == {"sentences": 2, "marked": 2, "right": 1, "missed": [["word.number.4", 1]]}
    assert report["to_revise"] == ["Je lance."]


@pytest.mark.parametrize(
    "french",
    [
        {"step": "sing"},
        {"source": "list"},
        {"goal": 101},
        {"source": "list", "words": WORDS | {"id": "x", "items": []}},
    ],
)
def test_a_definition_that_cannot_be_used_is_refused_and_changes_nothing(french):
    at = Sitting(step="choose")
    assert at.device.send("POST", f"ui/tables/{at.id}/french", {"french": french}, at.owner)[0] == 422
    assert at.device.view(at.id)["practice"]["french"]["step"] == "choose"
