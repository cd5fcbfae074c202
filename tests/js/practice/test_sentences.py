"""The French to say aloud, worded under Node by the browser's own modules."""

import json
import random
import re
import subprocess
from itertools import product
from pathlib import Path

import pytest

from fildefer import text
from fildefer.printing import glossary
from fildefer.registry import GAMES
from support.programs import require

SIZES = range(1, 21)
# Bar n is upright and of size n; bar 20 + n is its horizontal twin.
RACK = {"bars": [{"from": [0, 0], "to": to, "size": size} for to in ([0, 1], [1, 0]) for size in SIZES]}
CLASSIC = GAMES["pin"].board().to_data()
# Sixty pegs of nine points are the most that a board allows.
EVERY_SCORE = range(60 * 9 + 1)


def worded(game, events=(), board=None, numbers=()):
    cases = [{"event": event, "board": board} for event in events]
    asked = {"catalogue": text.browser_catalogue("fr"), "game": game, "cases": cases, "numbers": numbers}
    script = Path(__file__).with_name("sentences.mjs")
    run = subprocess.run([require("node"), script], input=json.dumps(asked).encode(), capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    return json.loads(run.stdout)


def build(face, count, *bars):
    sizes = [RACK["bars"][bar - 1]["size"] for bar in bars]
    bought = max(0, sum(sizes) - count)
    return {"type": "build", "face": face, "count": count, "bars": bars, "sizes": sizes, "bought": bought}


def pool(*dice):
    return {"type": "pool", "dice": dice, "pips": sum(dice)}


def string(pegs, score):
    return {"type": "string", "string": "a1 g7", "linked": ["b2"] * pegs, "score": score}


def value_of(words):
    """Reads a French number back, by other means than those that wrote it."""
    names = "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
    values = {name: value for value, name in enumerate(names.split())}
    values |= {"une": 1, "vingt": 20, "trente": 30, "quarante": 40, "cinquante": 50, "soixante": 60}
    values |= {"et": 0, "octante": 80}
    total = 0
    for word in re.split("[ -]", re.sub("quatre-vingts?", "octante", words)):
        total = 100 * (total or 1) if word in ("cent", "cents") else total + values[word]
    return total


def test_the_awkward_numbers_are_spelt_as_at_school():
    spelt = {
        (0, "m"): "zéro",
        (1, "f"): "une",
        (17, "m"): "dix-sept",
        (21, "m"): "vingt et un",
        (31, "f"): "trente et une",
        (70, "m"): "soixante-dix",
        (71, "f"): "soixante et onze",
        (77, "m"): "soixante-dix-sept",
        (80, "m"): "quatre-vingts",
        (81, "f"): "quatre-vingt-une",
        (91, "m"): "quatre-vingt-onze",
        (100, "m"): "cent",
        (101, "m"): "cent un",
        (200, "m"): "deux cents",
        (280, "m"): "deux cent quatre-vingts",
        (501, "m"): "cinq cent un",
    }
    assert worded("pin", numbers=list(spelt))["numbers"] == list(spelt.values())


def test_tour_is_said_as_a_teacher_would_write_it():
    said = {
        "Je prends trois dés qui font cinq et j’achète un dé "
        "pour construire une barre de quatre cases.": build(5, 3, 4),
        "Je prends deux dés qui font deux pour construire une barre horizontale de deux cases.": build(
            2, 2, 22
        ),
        "Je prends deux dés qui font six et j’achète deux dés "
        "pour construire deux barres de deux cases.": build(6, 2, 2, 2),
        "Je prends deux dés qui font trois pour construire deux barres horizontales d’une case.": build(
            3, 2, 21, 21
        ),
        "Je prends douze dés qui font six "
        "pour construire une barre d’une case et une barre de onze cases.": build(6, 12, 1, 11),
        "Je prends le dé seul et je gagne un rivet.": pool(1),
        "Je prends le dé seul et je gagne six rivets.": pool(6),
        "Je prends les dés seuls et je gagne quatre rivets.": pool(1, 3),
        "Je prends les 1 et je gagne deux rivets.": pool(1, 1),
        "Je prends les 1 et le dé seul et je gagne cinq rivets.": pool(1, 1, 3),
        "Je prends les 1 et les dés seuls et je gagne neuf rivets.": pool(1, 1, 3, 4),
        "Je paie cinq rivets. Léo, tes ouvriers font grève\u202f!": {
            "type": "strike",
            "target": 1,
            "cost": 5,
        },
    }
    assert worded("tour", said.values(), RACK)["sentences"] == list(said)


def test_pin_is_said_as_a_teacher_would_write_it():
    planted = "Je plante le bout du fil en g7."
    said = {
        "Je place une fiche blanche en c4. Elle vaut un point.": {"type": "place", "value": 1, "hole": "c4"},
        "Je place une fiche violette en b1. Elle vaut quatre points.": {
            "type": "place",
            "value": 4,
            "hole": "b1",
        },
        "Je choisis le coin en bas à gauche.": {"type": "anchor", "hole": "a1"},
        "Je choisis le coin en haut à droite.": {"type": "anchor", "hole": "k11"},
        "Je tourne à droite autour de la fiche en c4.": {"type": "wind", "hole": "c4", "side": "R"},
        f"{planted} Je ne relie aucune fiche.": string(0, 0),
        f"{planted} Je relie une fiche et je marque un point.": string(1, 1),
        f"{planted} Je relie vingt et une fiches et je marque soixante et un points.": string(21, 61),
    }
    assert worded("pin", said.values(), CLASSIC)["sentences"] == list(said)


def test_a_peg_of_an_unknown_colour_is_just_a_peg():
    board = {"pegs": [{"colour": "#123456", "value": 2}]}
    said = worded("pin", [{"type": "place", "value": 2, "hole": "c4"}], board)["sentences"]
    assert said == ["Je place une fiche en c4. Elle vaut deux points."]


def test_every_build_counts_its_dice_rightly():
    choices = [*product(SIZES), *((size, 20 + other) for size in SIZES for other in (1, size, 20))]
    events = [build(face, count, *bars) for face in (2, 6) for count in range(2, 13) for bars in choices]
    shape = re.compile(
        r"Je prends (\w+) dés qui font (\w+)(?: et j’achète (.+) dé(s?))? pour construire une barre .+\."
    )
    for event, sentence in zip(events, worded("tour", events, RACK)["sentences"], strict=True):
        count, face, bought, plural = shape.fullmatch(sentence).groups()
        assert [*map(value_of, (count, face, bought or "zéro"))] == [
            event[key] for key in ("count", "face", "bought")
        ]
        assert bool(plural) == (event["bought"] > 1)
        assert not re.search(r"\bde une?\b|une dé|\d", sentence)
        sizes = re.findall(r"barre (?:horizontale )?d(?:e |’)([\w-]+)", sentence)
        assert [*map(value_of, sizes)] == event["sizes"]


def test_every_string_agrees_in_number_and_gender():
    events = [string(1 + score % 60, score) for score in EVERY_SCORE[1:]]
    shape = re.compile(r".+ Je relie (.+) fiche(s?) et je marque (.+) point(s?)\.")
    for event, sentence in zip(events, worded("pin", events)["sentences"], strict=True):
        pegs, pegs_plural, points, points_plural = shape.fullmatch(sentence).groups()
        assert (value_of(pegs), value_of(points)) == (len(event["linked"]), event["score"])
        assert (bool(pegs_plural), bool(points_plural)) == (len(event["linked"]) > 1, event["score"] > 1)
        assert not pegs.endswith("un")
        assert not points.endswith("une")


@pytest.mark.parametrize("name", GAMES)
def test_every_move_of_a_game_has_a_sentence_whose_words_are_in_the_glossary(name):
    game, rng, events = GAMES[name], random.Random(1), []
    for _ in range(3):
        state = game.start(2)
        while not state.is_over:
            move = state.sample_chance(rng) if state.is_chance else rng.choice(state.legal_moves())
            before, state = state, state.play(move)
            events.append(game.events(before, move, state)[0])
    said = worded(name, events, game.board().to_data())
    assert [each for each in said["sentences"] if not re.fullmatch(r"[A-Z][^{}\[\]|]+[.!]", each)] == []
    assert len(said["glossed"]) > 10
    assert set(said["glossed"]) <= {entry.word for entry in glossary.entries(name)} | {
        "make",
        "be_worth",
        "give_up",
    }
