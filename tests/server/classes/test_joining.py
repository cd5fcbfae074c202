"""Getting into a class, out of it, and back in."""

import pytest

from fildefer.classrooms import roster
from fildefer.classrooms.classroom import MAX_PUPILS
from support.classes import Class, new_device, view_heard
from support.server_games import refusal


def names(room):
    return [pupil["name"] for pupil in room.view()["pupils"]]


def test_the_code_leads_to_the_class(server):
    room = Class.open(server)
    assert server.http.get(f"/ui/codes/{room.view()['code']}").json() == {"kind": "class", "id": room.id}


def test_an_alias_agrees_with_its_noun():
    assert {"Loutre curieuse", "Loutre rusée", "Loutre agile"} < set(roster.aliases_of("Loutre"))
    assert {"Renard curieux", "Renard rusé", "Renard agile"} < set(roster.aliases_of("Renard"))
    assert not set(roster.MASCULINE) & set(roster.FEMININE)


def test_every_adjective_has_its_regular_feminine():
    endings = {"e": "e", "eux": "euse", "if": "ive", "": "e"}
    for masculine, feminine in roster.ADJECTIVES:
        ending = next(ending for ending in endings if masculine.endswith(ending))
        assert feminine == masculine.removesuffix(ending) + endings[ending]


def test_a_full_class_has_no_alias_twice_and_none_that_would_elide():
    given = []
    for _ in range(MAX_PUPILS):
        given.append(roster.new_alias(given))
    assert len(set(given)) == MAX_PUPILS
    assert len({alias.split()[0] for alias in given[:50]}) == 50
    assert not [alias for alias in given if alias[0] in "AEÉIOUYH"]


def test_joining_twice_is_joining_once(server):
    room = Class.open(server, pupils=1)
    assert room.do("join", room.devices[0])["you"]["name"] == names(room)[0]
    assert len(names(room)) == 1


@pytest.mark.parametrize("token", [None, "short"])
def test_a_device_needs_a_token_that_cannot_be_guessed(server, token):
    assert refusal(Class.open(server).post("join", token)) == (403, "not_in_class")


def test_no_name_is_taken_unless_the_teacher_allows_it(server):
    room = Class.open(server, pupils=1)
    for device in (new_device(), room.devices[0]):
        assert refusal(room.post("join", device, name="Inès")) == (403, "aliases_only")
    assert names(room) == [room.view()["pupils"][0]["alias"]]


@pytest.mark.parametrize("twin", ["inès", " IN ÈS ", "Ine\u0300s", "In\u200bès"])
def test_two_pupils_cannot_look_alike(server, twin):
    room = Class.open(server, allows_names=True)
    room.join("Inès")
    assert refusal(room.post("join", new_device(), name=twin)) == (409, "name_taken")


def test_a_name_that_cannot_be_seen_gives_the_alias(server):
    room = Class.open(server, allows_names=True)
    assert room.join("\u200b")["you"]["name"] == room.view()["pupils"][0]["alias"]


def test_the_teachers_renaming_stands_and_reaches_past_games(server):
    room = Class.open(server, pupils=1, allows_names=True)
    (table,) = room.play()
    room.join("Rude")
    room.do("close")
    room.do("pupils/1/name", name="Léo")
    assert room.do("join", room.devices[1], name="Rude")["you"]["name"] == "Léo"
    assert table.record()["players"][1] == "Léo"
    assert "Rude" not in str(table.record())


def test_going_back_to_aliases_erases_typed_names(server):
    room = Class.open(server, allows_names=True)
    room.join("Inès")
    (table,) = room.play()
    room.do("settings", allows_names=False)
    assert "Inès" not in str([room.view(), table.record(), room.results()])


def test_a_closed_door_keeps_only_newcomers_out(server):
    room = Class.open(server, pupils=1)
    room.do("settings", is_locked=True)
    assert refusal(room.post("join", new_device())) == (403, "class_locked")
    assert room.do("join", room.devices[0])["role"] == "pupil"
    assert room.do("claim", new_device())["claim"] in range(10, 100)


def test_a_class_has_a_limit(server):
    room = Class.open(server, pupils=MAX_PUPILS)
    assert refusal(room.post("join", new_device())) == (409, "class_full")


def test_a_pupil_removed_by_mistake_gets_the_same_seat_back(either_server):
    room = Class.open(either_server, pupils=3)
    (table,) = room.play(size=3)
    pupil, seats = room.places()[0][2], table.view()["seats"]
    with room.watch(room.devices[pupil]) as device:
        room.do(f"pupils/{pupil}/removed", on=True)
        assert "activity" not in view_heard(device, lambda view: view["role"] == "removed")
        assert refusal(room.post("join", room.devices[pupil])) == (403, "pupil_removed")
        assert table.get("me", room.devices[pupil]).status_code == 403
        room.do(f"pupils/{pupil}/removed", on=False)
        assert view_heard(device, lambda view: view["role"] == "pupil")["activity"]["place"]["seat"] == 2
    assert table.view()["seats"] == seats


def test_a_new_device_takes_over_once_the_teacher_says_whose_it_is(either_server):
    room = Class.open(either_server, pupils=2)
    (table,) = room.play()
    pupil, device = room.places()[0][1], new_device()
    room.do(f"pupils/{pupil}/bot", on=True)
    waiting = room.do("claim", device)
    assert room.do("claim", device) == waiting
    assert not any(name in str(waiting) for name in names(room))
    assert room.view()["claims"] == [{"number": waiting["claim"], "pupil": None}]
    assert room.do(f"claims/{waiting['claim']}", pupil=pupil)["claims"] == []
    assert table.get("me", device).json()["seat"] == 1
    assert table.get("me", room.devices[pupil]).status_code == 403
    assert room.view(pupil)["role"] == "stranger"


def test_a_device_that_is_turned_away_gets_nothing(server):
    room, device = Class.open(server, pupils=1), new_device()
    number = room.do("claim", device)["claim"]
    room.do(f"claims/{number}", pupil=None)
    assert room.get("", device).json()["view"]["claim"] is None
    assert refusal(room.post(f"claims/{number}", room.token, pupil=0)) == (404, "no_such_claim")


def test_the_teacher_sees_who_is_connected(server):
    room = Class.open(server, pupils=2)
    with room.watch(room.token) as teacher:
        with room.watch(room.devices[1]), room.watch(new_device()):
            assert teacher.next("presence", lambda now: now["pupils"])["pupils"] == [1]
        assert teacher.next("presence", lambda now: not now["pupils"])["pupils"] == []
