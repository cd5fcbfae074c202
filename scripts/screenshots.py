"""Renews docs/images from seeded games between bots, opened in real Chromium.

PYTHONPATH=tests python -m scripts.screenshots
"""

import io
import random
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page

import fildefer
from fildefer import pin
from support.browser import DESKTOP, PHONE, browsing, open_record
from support.pin_board import Hands
from support.server import Server

IMAGES = Path(__file__).parents[1] / "docs" / "images"
RIVALS = {"Barnabé": "hard", "Léonie": "medium"}
SEED = 1889


def play_until(game: str, players: int, is_far_enough: Callable[[Any], bool]) -> tuple[dict[str, Any], Any]:
    """The record of a game up to some position, and that position. Ada is to move."""
    rng = random.Random(SEED)
    bot = fildefer.new_bot(game, "hard", seed=SEED, nodes=20_000)
    state = fildefer.new_game(game, players=players)
    moves = []
    while not is_far_enough(state):
        moves.append(state.sample_chance(rng) if state.is_chance else bot.choose(state))
        state = state.play(moves[-1])
    names = list(RIVALS)[: players - 1]
    names.insert(state.to_move, "Ada")
    return {"format": 1, "game": game, "players": names, "moves": moves}, state


def sit(page: Page, record: dict[str, Any]) -> None:
    """Take Ada's seat, against bots."""
    seats = [{"name": name, "bot": RIVALS.get(name)} for name in record["players"]]
    open_record(page, record, seats, hints=True)


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    image = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    # A palette makes the file a third of the size, and flat colours do not suffer from it.
    image.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        IMAGES / name, optimize=True
    )


def has_a_few_good_builds(state: Any) -> bool:
    built = sum(owner is not None for owner in state.owners)
    faces = {int(move.split()[1]) for move in state.legal_moves() if move.startswith("build")}
    has_large_group = any(state.groups[face - 1] >= 3 for face in faces)
    return built >= 11 and has_large_group and 5 <= state.rivets[state.to_move] <= 16


def shoot_tour(page: Page, name: str) -> None:
    record, state = play_until("tour", 3, has_a_few_good_builds)
    sit(page, record)
    faces = [move.split()[1] for move in state.legal_moves() if move.startswith("build")]
    page.locator(f'[data-pile="{max(faces, key=lambda face: state.groups[int(face) - 1])}"]').click()
    page.locator(".tour-card").first.click()
    save(page, name)


def shoot_pin(page: Page, name: str) -> None:
    record, state = play_until("pin", 2, lambda state: state.round == 1 and state.phase == "thread")
    sit(page, record)
    Hands(page).tap_string(pin.solve(state.layout).string)
    save(page, name)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, browsing(server.url) as new_page:
        shoot_tour(new_page(DESKTOP), "tour.png")
        shoot_pin(new_page(DESKTOP), "pin.png")
        shoot_tour(new_page(PHONE, touch=True, lang="fr", dark=True, device_scale_factor=2), "phone.png")


if __name__ == "__main__":
    main()
