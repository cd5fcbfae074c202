"""A game as a link: what it holds, what it survives, and what it refuses."""

import base64
import json
import random
import textwrap
import zlib
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fildefer
from fildefer import Record
from fildefer.core import links
from fildefer.core.errors import Refusal
from fildefer.tour import notation
from fildefer.tour.dice import all_rolls
from support.cli import run
from support.refusals import refused

SITE = "https://example.org/jeux/"
FORMATS = Path(__file__).parents[1] / "data" / "formats"
NAMES = ["Anne-Charlotte", "Léo", "Mamie Zoé", "李明", "Jean-Baptiste", "Oluwaseun"]


def play_at_random(game, players=2, seed=0, **rules):
    rng = random.Random(seed)
    state = start = fildefer.new_game(game, players, **rules)
    moves = []
    while not state.is_over:
        moves.append(state.sample_chance(rng) if state.is_chance else rng.choice(state.legal_moves()))
        state = state.play(moves[-1])
    return Record(start, NAMES[:players], moves)


RECORD = play_at_random("tour")
LINK = RECORD.link(SITE)
CODE = LINK.rpartition("/")[2]


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [
        *(("tour", players, {}) for players in range(2, 7)),
        ("tour", 3, {"board": "petite", "options": {"rivet_limit": 20, "start_rivets": [0, 1, 2]}}),
        ("pin", 2, {}),
        ("pin", 2, {"board": "junior", "options": {"placing": "dealt", "challenge": True}}),
    ],
)
def test_a_whole_game_comes_back_from_at_most_a_thousand_characters(game, players, rules):
    for seed in range(5):
        record = play_at_random(game, players, seed, **rules)
        link = record.link(SITE)
        assert link.startswith(f"{SITE}#")
        assert len(link) <= 1000
        assert Record.parse(link) == record


@pytest.mark.parametrize("path", sorted(FORMATS.glob("record-*.json")), ids=lambda path: path.stem)
def test_notes_holders_and_endings_go_with_it(path):
    record = Record.load(path)
    assert Record.parse(record.link(SITE)).to_data() == record.to_data()


def test_a_board_of_ones_own_goes_with_it(tmp_path):
    bars = ",".join(f"{{from = [{x}, 0], to = [{x}, 2], size = 2}}" for x in range(100))
    (tmp_path / "fence.toml").write_text(f'format = 1\ngame = "tour"\nname = "eiffel"\nbars = [{bars}]')
    start = fildefer.new_game("tour", board=tmp_path / "fence.toml", options={"start_rivets": [20, 20]})
    record = Record(start, ["<b>", '"%41'], ["roll 2 2 2 2 6 6 1 1 1 1 1 1", "build 2 98 99", "build 6 100"])
    assert Record.parse(record.link(SITE)) == record


def test_every_move_of_tour_has_a_number_of_its_own():
    pairs = [f"{low} {high}" for high in range(1, 101) for low in range(1, high)]
    builds = [f"build {face} {bars}" for face in range(2, 7) for bars in (*range(1, 101), *pairs)]
    moves = ["rivet", "pool", "strike 0", "strike 5", *builds, *(roll for roll, _ in all_rolls())]
    assert [notation.unpack(notation.pack(move)) for move in moves] == moves


def test_links_of_format_1_still_open():
    for entry in json.loads((FORMATS / "link-1-games.json").read_bytes()):
        assert Record.parse(entry["link"]).to_data() == entry["record"]


@pytest.mark.parametrize(
    "sent",
    [
        f"Regarde : {LINK}.",
        f"(see {LINK})",
        f"<{LINK}>\nSent from my phone",
        f"[our game]({LINK}) and more",
        f"{LINK}?utm_source=mail&fbclid=abc",
        f"{LINK}then words with no space",
        "\r\n".join(textwrap.wrap(LINK, 72)),
        "\n".join(f"> > {line}" for line in textwrap.wrap(LINK, 18)),
        "=\r\n".join(textwrap.wrap(LINK, 75)),
        "\u200b".join(textwrap.wrap(LINK, 10)),
        "<wbr>".join(textwrap.wrap(LINK, 20)),
        "%0D%0A".join(textwrap.wrap(LINK, 72)),
        f"https://filter.example/?url={quote(LINK, safe='')}&data=05%7C02",
        f"https://filter.example/?url={quote(quote(LINK, safe=''), safe='')}",
        f"https://filter.example/v3/__{LINK.replace('#', '*')}__;Iw!!abc$",
        "".join(f"%{ord(char):02X}" for char in LINK),
        f"{LINK[:70]}… <{LINK}>",
        CODE,
        LINK.encode("utf-16"),
        f"{'A long message. ' * 1000}{LINK}",
    ],
    ids=range(20),
)
def test_it_survives_what_messages_do(sent):
    assert Record.parse(sent) == RECORD


def test_a_link_cut_anywhere_is_refused_as_such():
    for length in range(len(SITE), len(LINK)):
        with pytest.raises(fildefer.BadInput) as refusal:
            Record.parse(LINK[:length])
        assert refusal.value.code in ("link_cut", "link_missing")


def test_a_link_altered_anywhere_is_refused():
    for place, char in enumerate(CODE):
        for other in ("", "A", "0", "b" if char == "a" else "a", f"a{char}" * (place > 0)):
            if other != char:
                with pytest.raises(fildefer.BadInput):
                    Record.parse(f"{SITE}#/open/{CODE[:place]}{other}{CODE[place + 1 :]}")


def test_a_newer_release_and_another_kind_are_named():
    with refused("link_newer"):
        Record.parse(LINK.replace("fdf01", "fdf02"))
    with refused("link_other_kind"):
        Record.parse(links.write_code("task", {}))


def sealed(packed):
    """A code with a true checksum round any bytes, as a program other than ours could make."""
    body = base64.b32encode(packed).decode().rstrip("=").lower()
    return "fdf01g" + links._spell_number(len(body), 4) + links._checksum("fdf01g", body) + body


def test_a_link_that_inflates_past_the_limit_is_refused():
    with refused("link_too_large"):
        Record.parse(sealed(zlib.compress(b" " * 20_000_000, 9, -15)))


def test_its_moves_are_replayed_by_the_rules():
    game, players, moves, rest = RECORD.pack()
    with refused("roll_due"):
        Record.parse(links.write_code("game", {"record": [game, players, moves[1:], rest]}))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 10**7) | st.floats(0, 9) | st.sampled_from(["", "pin", "é"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(["board", "options", "notes", "holders", "resigned", "ended"]), inner
        )
    ),
    max_leaves=8,
)


@settings(max_examples=400)
@given(st.sampled_from([RECORD.pack(), play_at_random("pin").pack()]), st.data())
def test_whatever_a_link_holds_is_a_game_or_a_refusal(packed, data):
    packed = json.loads(json.dumps(packed))
    within = data.draw(st.sampled_from([packed, packed[1], packed[2]]))
    within[data.draw(st.integers(0, len(within) - 1))] = data.draw(VALUES)
    try:
        record = Record.parse(links.write_code("game", {"record": packed}))
    except Refusal as refusal:
        assert str(refusal) != refusal.code
    else:
        assert Record.parse(record.link(SITE)) == record


@settings(max_examples=300)
@given(st.binary(max_size=60), st.text("fd01gaz27%=> \n", max_size=40))
def test_noise_is_refused(noise, text):
    for sent in (sealed(noise), sealed(zlib.compress(noise, 9, -15)), f"{SITE}#/open/fdf01g{text}"):
        with pytest.raises(fildefer.BadInput):
            Record.parse(sent)


def test_the_commands_take_a_link_or_a_file_that_holds_one(tmp_path):
    (tmp_path / "game.txt").write_text(f"À toi !\n{LINK}\n", "cp1252")
    for source in (LINK, str(tmp_path / "game.txt")):
        assert run("replay", source, "--json").json()["scores"] == list(RECORD.scores)
    opening = Record(RECORD.start, RECORD.players, RECORD.moves[:1])
    assert run("review", opening.link(SITE), "--json").json()["players"] == NAMES[:2]
    status, _, error = run("replay", LINK[:-9], "--lang", "en")
    assert (status, error.split(".")[0]) == (2, "This link is cut short")
