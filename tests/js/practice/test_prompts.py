"""Over random games under every option, each prompt has exactly the right answers, and no distractor is one.

The oracle shares nothing with the pages. It takes a move's facts from the Python rules, by comparing the
states before and after, and has its own grammar and its own numbers.
"""

import itertools
import json
import random
import re
import subprocess
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from fildefer import text
from fildefer.registry import GAMES
from support.programs import require

NAMES = ["Ada", "Jean-Noël", "un [rivet|x] {name}", "Joueur 4", "O’Neil", "李"]
# From each game, for each kind of move.
CASES_OF_A_KIND = {"tour": 3, "pin": 10}
UNITS = [
    "zéro",
    "un",
    "deux",
    "trois",
    "quatre",
    "cinq",
    "six",
    "sept",
    "huit",
    "neuf",
    "dix",
    "onze",
    "douze",
    "treize",
    "quatorze",
    "quinze",
    "seize",
]
TENS = {20: "vingt", 30: "trente", 40: "quarante", 50: "cinquante", 60: "soixante"}
ADJECTIVES = {
    "white": "blanche",
    "green": "verte",
    "yellow": "jaune",
    "purple": "violette",
    "red": "rouge",
    "Bleu ": "bleue",
    "orange": "orange",
    "rose": "rose",
    "NOIR": "noire",
    "brun": "(marron|brune)",
    "gray": "grise",
    "#123456": "",
    "constructor": "",
}


def spelt(number):
    if number < 17:
        return UNITS[number]
    if number >= 100:
        return "cent" if number == 100 else f"cent {spelt(number - 100)}"
    if number >= 80:
        return "quatre vingts" if number == 80 else f"quatre vingt {spelt(number - 80)}"
    tens = min(number // 10 * 10, 60)
    rest = number - tens
    return f"{TENS.get(tens, 'dix')} {'et ' * (rest in (1, 11))}{spelt(rest) if rest else ''}".strip()


def counted(number, noun):
    many = spelt(number) + "e" * (noun in ("case", "fiche") and spelt(number).endswith("un"))
    return f"{many} {noun}{'s' * (number > 1)}"


def plain(sentence):
    return " ".join(re.findall(r"\w+’?", sentence.lower()))


def expand(grammar):
    """Every sentence of a grammar in which `(a|b)` is a choice."""

    def choices(symbols):
        found, sentences = [], [""]
        for symbol in symbols:
            if symbol == ")":
                break
            if symbol == "|":
                found, sentences = found + sentences, [""]
            else:
                ends = choices(symbols) if symbol == "(" else [symbol]
                sentences = [f"{start} {end}" for start in sentences for end in ends]
        return found + sentences

    return {plain(sentence) for sentence in choices(iter(re.findall(r"[(|)]|[^(|)]+", grammar)))}


def from_kit(key, *bold, **details):
    """A sentence of the printed vocabulary sheet, with its bold words changed as the sheet asks."""
    words = iter(bold)
    return re.sub(r"\*\*(.+?)\*\*", lambda found: next(words, found[1]), text.say("fr", key, **details))


def build_answers(before, after, face, bars):
    dice = before.dice[face - 1]
    built = [before.board.bars[bar - 1] for bar in bars]
    bought = sum(bar.size for bar in built) - dice
    cost = before.rivets[before.to_move] - after.rivets[before.to_move]
    sizes = ["d’une case" if bar.size == 1 else f"de {counted(bar.size, 'case')}" for bar in built]
    each = [
        f"une barre {'(horizontale|)' * bar.is_horizontal} {size}"
        for bar, size in zip(built, sizes, strict=True)
    ]
    what = "|".join(" et ".join(order) for order in itertools.permutations(each))
    if sizes[1:] == sizes[:1]:
        what += f"|deux barres {'(horizontales|)' * all(bar.is_horizontal for bar in built)} {sizes[0]}"
    group = f"{counted(dice, 'dé')} qui font {spelt(face)}"
    buying = f"et j’achète {counted(bought, 'dé')}" if bought > 0 else ""
    price = f"(ça coûte|je paie|je paye) {counted(cost, 'rivet')}"
    bare = ("une barre", "deux barres")[len(bars) - 1]
    grammar = (
        f"je prends {group} {buying} (pour construire|(et|) je construis) ({what}) ({price}|)"
        f"|(il y a {group}|) je construis (({what}) ({price}|)|{bare} {price})"
    )
    if len(bars) == 2:
        return grammar, [from_kit("print.tour.say.7", spelt(cost))]
    if bought > 0 and built[0].size > 1:
        bold = (spelt(dice), spelt(face), counted(bought, "dé"), spelt(built[0].size))
        return grammar, [from_kit("print.tour.say.6", *bold)]
    return grammar, []


def tour_answers(before, moves, after):
    """The grammar of a move's right answers, and the kit's sentences for it."""
    verb, *numbers = moves[0].split()
    if verb == "build":
        return build_answers(before, after, int(numbers[0]), [int(bar) for bar in numbers[1:]])
    if verb == "strike":
        name, striking = plain(NAMES[int(numbers[0])]), "(tes|vos) (ouvriers|ouvrières) font grève"
        grammar = f"je (paie|paye) cinq rivets (et|) (({name}|) {striking}|{striking} {name})"
        return grammar, [from_kit("print.tour.say.8")]
    held = after.rivets[before.to_move]
    gain = held - before.rivets[before.to_move]
    now = f"(maintenant j’ai {counted(held, 'rivet')}|)"
    if verb == "rivet":
        kit = [from_kit("print.tour.say.4", spelt(held))] * (held > 1)
        return f"je (prends{'|gagne' * gain}) un rivet {now}", kit
    ones, alone = before.dice[0], before.dice[1:].count(1)
    exact = {(0, 1): "le dé seul", (1, 0): "le dé seul"}.get((ones, alone), "les dés seuls")
    if ones > 1:
        exact = "les (1|un)" + ("", " et le dé seul", " et les dés seuls")[min(alone, 2)]
    gaining = f"(et|) je gagne {counted(gain, 'rivet')}"
    if gain == 0:
        gaining = "(et|mais|) je (gagne zéro rivet|ne gagne aucun rivet)"
    grammar = f"je prends ({exact}|(les (1|un) et|) les dés seuls) {gaining} {now}"
    return grammar, [from_kit("print.tour.say.5", spelt(gain))] * (gain > 1)


def pin_answers(before, moves, after):
    verb, *words = moves[-1].split()
    if verb == "drop":
        nothing = "(et|) je ne marque (aucun point|pas de point|pas de points)"
        return f"j’abandonne ((mon|le) fil|(ma|la) ficelle) ({nothing}|)", []
    hole = words[-1]
    if verb == "anchor":
        x, y = before.board.centre(before.board.hole(hole))
        height, side = "en haut" if y else "en bas", "à droite" if x else "à gauche"
        kit = from_kit("print.pin.say.4", f"{height} {side}").partition("(")[0]
        return f"je choisis le coin ({height} {side}|{side} {height})", [kit]
    if verb == "place":
        value = int(words[0])
        colour = next(kind.colour for kind in before.board.pegs if kind.value == value)
        peg = f"une fiche ({ADJECTIVES[colour]}|numéro ({value}|{spelt(value)}))"
        key = f"print.pin.peg.{colour}"
        printed = from_kit(key if key in text.catalogue("fr") else "print.pin.peg", value=value)
        grammar = f"je (place|pose|mets) {peg} en {hole} ((et|) elle vaut {counted(value, 'point')}|)"
        return grammar, [from_kit("print.pin.say.2", peg=printed, hole=hole)]
    pegs = counted(len((after.strings or after.finished[-1].strings)[-1].linked), "fiche")
    points = counted(int(after.scores[before.to_move] - before.scores[before.to_move]), "point")
    result = f"je relie {pegs} (et|) je (marque|gagne) {points}"
    if pegs == "zéro fiche":
        result += "|je ne relie (aucune fiche|pas de fiche|pas de fiches) ((et|) je ne marque aucun point|)"
    plant = f"je plante le bout (du fil|de la ficelle) en {hole}"
    kit = [from_kit("print.pin.say.8", corner=hole), from_kit("print.pin.say.10", pegs=pegs, score=points)]
    return f"{plant} j’ai fini ({result}|)|({plant}|) ({result}) (j’ai fini|)", [*kit, " ".join(kit)]


def own_tower(rng):
    bars = [
        {
            "from": [0, index],
            "to": [5, index + rng.choice((0, 1))],
            "size": rng.choice((1, 1, 2, 2, 3, 4, 11, 20)),
        }
        for index in range(12)
    ]
    return {"format": 1, "game": "tour", "name": "own", "bars": bars}


def own_pegboard(colours):
    pegs = [{"colour": colour, "value": 9 - index, "count": 5} for index, colour in enumerate(colours)]
    sizes = {"holes_per_side": 11, "width_mm": 330, "string_mm": 4000}
    return GAMES["pin"].board().to_data() | sizes | {"name": "own", "pegs": pegs}


def combinations(**choices):
    return [dict(zip(choices, values, strict=True)) for values in itertools.product(*choices.values())]


def starts(name, rng):
    """A game's first state for each combination of its options, on standard boards and on others."""
    game = GAMES[name]
    if name == "tour":
        every = combinations(
            sabotage=["extra", "instead"],
            spare_dice=[False, True],
            rivet_limit=[None, 10],
            strike_limit=[None, 1],
            order=["rotating", "fixed"],
            start_rivets=[10],
        )
        boards = [own_tower(rng), own_tower(rng)]
    else:
        every = combinations(
            rounds=[2, 4], challenge=[False, True], plant=["anywhere", "corner"], placing=["turns", "dealt"]
        )
        boards = [own_pegboard([*ADJECTIVES][5:9]), own_pegboard([*ADJECTIVES][9:])]
    assert {*every[0]} == {*game.start(2).options.in_full()}, "A new option needs its values here."
    cycle = itertools.cycle([*game.standard_boards, *boards, boards[0]])
    for options in every:
        players = rng.randint(2, 6) if name == "tour" else 2
        if name == "tour":
            options["start_rivets"] = [rng.randint(0, 10) for _ in range(players)]
        yield game.start(players, options=options, board=game.board(next(cycle)))


def random_move(state, rng):
    """The verb is picked first, so that rare verbs are played too."""
    moves = state.legal_moves()
    verbs = sorted({move.split()[0] for move in moves})
    verb = rng.choices(verbs, [{"wind": 30, "plant": 3, "build": 3}.get(verb, 1) for verb in verbs])[0]
    return rng.choice([move for move in moves if move.startswith(verb)])


def decisions(state, rng):
    """Each decision of a random game: the state before it, its moves, and the states round its last move."""
    while not state.is_over:
        if state.is_chance:
            state = state.play(state.sample_chance(rng))
            continue
        before, moves = state, []
        while not moves or moves[-1].startswith("wind"):
            moves.append(random_move(state, rng))
            last, state = state, state.play(moves[-1])
        yield before, ["drop"] if moves[-1] == "drop" else moves, last, state


def carelessly(sentence, rng):
    """As it might be typed, with nothing wrong that should count."""
    sentence = sentence.replace("’ ", "’").replace("’", rng.choice(["'", "ʼ", "´", "`", "‘", " ' "]))
    sentence = sentence.replace(" ", rng.choice(["  ", "\u00a0", " ", "\n"])).replace("vingt ", "vingt-")
    sentence = rng.choice([str.upper, str.title, str])(sentence) + rng.choice(["", ".", " !", "… "])
    return unicodedata.normalize(rng.choice(["NFC", "NFD"]), f" {sentence}")


def mangled(sentence, rng):
    """With one word dropped, doubled, moved, or given another ending or number. It may still be right."""
    words = sentence.split()
    at = rng.randrange(len(words))
    word = words.pop(at)
    other = rng.choice(["", f"{word} {word}", f"{word}s", word[:-1], rng.choice(UNITS), word])
    words.insert(rng.randrange(len(words) + 1) if other == word else at, other)
    return " ".join(words)


def letters(sentence):
    return re.sub("[ \u0300-\u036f]", "", unicodedata.normalize("NFD", plain(sentence)))


@dataclass
class Case:
    moves: list
    right: set
    forgiven: list
    mangled: list
    prompt: dict = field(default_factory=dict)


@pytest.fixture(scope="module", params=["tour", "pin"])
def cases(request):
    name, rng = request.param, random.Random(15)
    game, answers = GAMES[name], {"tour": tour_answers, "pin": pin_answers}[name]
    found, asked = [], []
    for start in starts(name, rng):
        kinds = Counter()
        played = list(decisions(start, rng))
        for before, moves, last, after in rng.sample(played, len(played)):
            kinds[kind := (moves[-1].split()[0], len(moves[-1].split()))] += 1
            if kinds[kind] > CASES_OF_A_KIND[name]:
                continue
            grammar, printed = answers(before, moves, after)
            right = expand(grammar)
            some = rng.choices(sorted(right), k=2)
            case = Case(
                moves, right, [*printed, *(carelessly(each, rng) for each in some)], [mangled(some[0], rng)]
            )
            position = {
                "board": before.board.to_data(),
                "options": before.options.in_full(),
                "scene": game.scene(before),
                "to_move": before.to_move,
            }
            event = game.events(last, moves[-1], after)[0]
            asked.append(
                {"moves": moves, "position": position, "event": event, "typed": case.forgiven + case.mangled}
            )
            found.append(case)
    request_body = json.dumps({"game": name, "names": NAMES, "cases": asked}).encode()
    run = subprocess.run(
        [require("node"), Path(__file__).with_name("prompts.mjs")], input=request_body, capture_output=True
    )
    assert (run.returncode, run.stderr.decode()) == (0, "")
    for case, prompt in zip(found, json.loads(run.stdout), strict=True):
        case.prompt = prompt
    return found


def test_the_games_reach_every_kind_of_sentence(cases):
    models = " ".join(case.prompt["model"] for case in cases)
    tour = ["un rivet.", "le dé seul", "les 1 et les", "aucun rivet", "deux barres h", "case et une", "grève"]
    pin = [
        "blanche",
        "marron",
        "une fiche en",
        "à droite",
        "aucune fiche",
        "relie une",
        "vingt",
        "abandonne",
    ]
    assert [part for part in (tour if "rivet" in models else pin) if part not in models] == []


def test_a_prompt_has_exactly_the_right_answers(cases):
    for case in cases:
        assert {plain(wording) for wording in case.prompt["wordings"]} == case.right, case.moves
        assert case.prompt["model"] == case.prompt["afterwards"]


def test_one_choice_in_three_is_right_and_the_others_have_a_reason(cases):
    for case in cases:
        choices = case.prompt["choices"]
        right = {letters(each) for each in case.right}
        assert len({letters(choice["text"]) for choice in choices}) == 3
        assert [each["text"] for each in choices if letters(each["text"]) in right] == [case.prompt["model"]]
        for choice in choices:
            if choice["text"] != case.prompt["model"]:
                assert choice["verdict"] == "wrong"
                assert choice["missed"], choice
                assert {*choice["missed"]} <= text.catalogue("fr").keys()
                assert not re.search(r"[{}]|undefined", " ".join(choice["reasons"])), choice


def test_the_right_choice_is_given_away_neither_by_its_place_nor_by_a_vote(cases):
    places, wins = Counter(), 0
    for case in cases:
        texts = [choice["text"] for choice in case.prompt["choices"]]
        places[texts.index(case.prompt["model"])] += 1
        words = [Counter(each.split()) for each in texts]
        shared = [sum((one & other).total() for other in words if other is not one) for one in words]
        wins += texts[shared.index(max(shared))] == case.prompt["model"]
    assert all(0.25 < count / len(cases) < 0.42 for count in [wins, *places.values()])


def test_the_tiles_make_the_sentence_with_two_left_over(cases):
    def left_over(rest, tiles):
        if not rest:
            return tiles
        for at, tile in enumerate(tiles):
            if rest.startswith(tile) and (left := left_over(rest[len(tile) :], tiles[:at] + tiles[at + 1 :])):
                return left
        return None

    for case in cases:
        tiles = [f"{plain(tile)} " for tile in case.prompt["tiles"]]
        decoys = left_over(f"{plain(case.prompt['model'])} ", tiles)
        assert len(tiles) <= 16
        assert len(decoys) == 2, case.prompt["tiles"]
        assert all(tiles.count(decoy) == 1 for decoy in decoys)


def test_typing_forgives_carelessness_and_nothing_else(cases):
    for case in cases:
        *forgiven, changed = case.prompt["typed"]
        for marking in forgiven:
            assert (marking["verdict"], marking.get("accents")) == ("right", []), marking
        is_right = letters(changed["text"]) in {letters(each) for each in case.right}
        assert (changed["verdict"] == "right") == is_right, changed
        assert not re.search(r"[{}]|undefined", " ".join(changed.get("reasons") or [])), changed
