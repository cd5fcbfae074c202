"""PIN as a `Game`. The solver, bots and review are imported on first use: they may load Numba."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from fildefer import text
from fildefer.core.fields import Field
from fildefer.core.game import Bot, Defeat, Finding, Game, Json, Preset, Review, Tip, Unjudged
from fildefer.core.slices import Sliced
from fildefer.pin import advice, notation, picture, scene
from fildefer.pin.board import PinBoard, PinBoardReader
from fildefer.pin.rules import PinOptions, PinState

if TYPE_CHECKING:
    from fildefer.adapters.encoding import Encoding
    from fildefer.analysis.balance import Balance
    from fildefer.core.operations import Operation
    from fildefer.core.puzzles import GamePuzzles
    from fildefer.french.sentences import GameFrench
    from fildefer.printing.booklet import Kit

VERDICT_SECONDS = 5.0


class Pin(PinBoardReader, Game[PinState, PinBoard]):
    state_type = PinState
    kernel_levels = ("hard", "master")
    kit_needs_kernels = True
    player_counts = range(2, 3)
    presets = (Preset("published", {}), Preset("quick", {"placing": "dealt", "challenge": True}))
    offers = ("kit", "balance", "adapters", "review", "tutorial", "sentences", "puzzles")

    def _start(self, players: int, options: Field, board: PinBoard) -> PinState:
        return PinState.start(board, PinOptions.from_field(options))

    def all_options(self, state: PinState) -> Json:
        return state.options.in_full()

    def spell(self, move: str) -> str:
        return notation.spell(move)

    def pack_move(self, move: str, board: PinBoard) -> int:
        return notation.pack(move, board)

    def unpack_move(self, packed: Field, board: PinBoard) -> str:
        return notation.unpack(packed.integer(0, 10**6), board)

    def scene(self, state: PinState) -> scene.Scene:
        return scene.draw_scene(state)

    def events(self, before: PinState, move: str, after: PinState) -> list[Json]:
        return scene.list_events(before, move, after)

    def explain_result(self, state: PinState, verdicts: Sequence[Mapping[str, Any]]) -> list[Defeat]:
        return advice.explain_result(state, verdicts)

    def advise(self, state: PinState, finding: Finding) -> Tip:
        return advice.advise(state, finding)

    def is_mid_turn(self, state: PinState) -> bool:
        return state.thread is not None and bool(state.thread.stops)

    def can_stop(self, state: PinState) -> bool:
        return state.is_over or (state.setter == 0 and not state.layout.pegs)

    def fallback(self, state: PinState) -> str:
        """While threading: on to the nearest new peg from which the end can still be planted."""
        thread, rule = state.thread, state.options.plant
        if thread is None:
            return state.legal_moves()[0]
        visited = {hole for hole, _ in thread.stops}
        onward = [thread.wind(*stop) for stop in thread.legal_winds() if stop[0] not in visited]
        for longer in sorted(onward, key=lambda longer: longer.length_mm):
            if next(longer.legal_plants(rule), None) is not None:
                return f"wind {longer.wound[-1]}"
        end = max(thread.legal_plants(rule), key=lambda hole: thread.plant(hole, rule).score, default=None)
        return "drop" if end is None else f"plant {state.board.hole_name(end)}"

    def turn_in_words(self, state: PinState) -> str:
        return "deal due" if state.is_chance else super().turn_in_words(state)

    def describe(self, state: PinState) -> str:
        return "\n".join(picture.write_lines(state, self.turn_in_words(state)))

    def text_picture(self, state: PinState) -> str:
        *lines, scores = picture.write_lines(state, self.turn_in_words(state))
        linked = [f"linked: {' '.join(state.linked)}"] if state.linked else []
        return "\n".join([*lines, *linked, scores])

    def svg_picture(self, state: PinState) -> str:
        return picture.draw_position(state, self.turn_in_words(state))

    def has_verdict(self, before: PinState, move: str, after: PinState) -> bool:
        return len(after.finished) > len(before.finished)

    def verdict_in_slices(self, before: PinState, move: str, after: PinState) -> Sliced[Json]:
        from fildefer.pin.solver import solve_in_slices

        best = yield from solve_in_slices(before.layout, plant=before.options.plant, seconds=VERDICT_SECONDS)
        verdict = {"round": before.round, "best": best.score, "string": best.string, "proven": best.proven}
        # On a board too large to solve in time, a player may have done better than the search.
        played = max(after.finished[-1].strings, key=lambda string: string.score)
        return (
            verdict | {"best": played.score, "string": played.string}
            if played.score > best.score
            else verdict
        )

    def _new_bot(self, level: str, seed: int | None, seconds: float | None, nodes: int | None) -> Bot:
        from fildefer.pin.bots import Easy, Medium

        if level not in self.kernel_levels:
            return (Easy if level == "easy" else Medium)(seed, seconds, nodes)
        from fildefer.pin.search_bots import Hard, Master  # Loads Numba.

        return (Hard if level == "hard" else Master)(seed, seconds, nodes)

    def review_in_slices(self, states: Sequence[PinState], moves: Sequence[str]) -> Sliced[Review]:
        from fildefer.pin.review import review

        return review(states, moves)

    def unjudged(self, states: Sequence[PinState], moves: Sequence[str]) -> list[Unjudged]:
        """Ended strings, which judged sooner would show the challenger the best, and then chosen placings."""
        made = [(state, notation.parse(move).verb) for state, move in zip(states, moves, strict=False)]
        strings = [state.to_move for state, verb in made if verb in ("plant", "drop")]
        placers = {state.to_move for state, verb in made if verb == "place" and not state.options.challenge}
        return [
            *(Unjudged(seat=seat or 0, kind="string") for seat in strings),
            *(Unjudged(seat=seat, kind="move") for seat in (0, 1) if seat in placers and seat not in strings),
        ]

    def warm_up(self) -> None:
        from fildefer.pin.search_bots import Master

        Master(seed=0).load()

    def load_french(self) -> "GameFrench[PinState]":
        from fildefer.pin import french

        return french

    def load_puzzles(self) -> "GamePuzzles":
        from fildefer.pin import posed

        return posed

    def load_kit(self) -> "Kit[PinBoard]":
        from fildefer.pin import kit

        return kit

    def load_balance(self) -> "Balance[PinState, PinBoard]":
        from fildefer.pin import balance

        return balance

    def load_commands(self) -> Sequence[Callable[..., None]]:
        from fildefer.pin.commands import check, solve

        return [check, solve]

    def load_operations(self) -> "Iterable[Operation]":
        from fildefer.pin.operations import OPERATIONS

        return OPERATIONS

    def make_encoding(self, start: PinState) -> "Encoding[PinState]":
        from fildefer.pin.encoding import PinEncoding

        return PinEncoding(start)

    def word_event(self, event: Json, names: Sequence[str], lang: str) -> Json:
        """A string's score, with its unit."""
        return (
            {"score": text.say(lang, "cli.review.points", count=event["score"])} if "score" in event else {}
        )


PIN = Pin()
