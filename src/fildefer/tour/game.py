"""La Tour Majestueuse as a `Game`. Bots and review are imported on first use: they may load Numba."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fildefer import text
from fildefer.core.fields import Field
from fildefer.core.game import Bot, Defeat, Finding, Game, Json, Review, Tip
from fildefer.core.slices import Sliced
from fildefer.tour import advice, notation, picture, scene
from fildefer.tour.board import TourBoard
from fildefer.tour.options import EARLIER_FAIR_STARTS, FAIR_STARTS, PRESETS, TourOptions
from fildefer.tour.rules import TourState
from fildefer.tour.scene import Scene, TourEvent

if TYPE_CHECKING:
    from fildefer.adapters.encoding import Encoding
    from fildefer.analysis.balance import Balance
    from fildefer.core.operations import Operation
    from fildefer.french.sentences import GameFrench
    from fildefer.printing.booklet import Kit


class Tour(Game[TourState, TourBoard]):
    name = "tour"
    state_type = TourState
    kernel_levels = ("hard", "master")
    player_counts = range(2, 7)
    seat_options = ("start_rivets",)
    full_nodes = 2_000
    presets = PRESETS
    levels = (*Game.levels, "simple")
    offers = ("kit", "balance", "adapters", "review", "tutorial", "sentences", "own_dice")
    default_board = "eiffel"
    board_folder = Path(__file__).parent / "boards"

    def _board_from(self, data: Field) -> TourBoard:
        return TourBoard.from_field(data)

    def _start(self, players: int, options: Field, board: TourBoard) -> TourState:
        return TourState.start(board, TourOptions.from_field(options, players))

    def all_options(self, state: TourState) -> Json:
        return state.options.in_full()

    def fair_start(
        self, players: int, options: Mapping[str, Any] | None = None, board: TourBoard | None = None
    ) -> Json | None:
        preset = self.preset_within(options or {}) or PRESETS[0]
        key = preset.name, self.standard_name(board or self.board()) or ""
        if key not in FAIR_STARTS:
            return None
        given = (options or {}).get("start_rivets", [])
        is_earlier = given in EARLIER_FAIR_STARTS.get(key, ()) and len(given) == players
        return {"start_rivets": list(given if is_earlier else FAIR_STARTS[key][players])}

    def spell(self, move: str) -> str:
        return notation.spell(move)

    def pack_move(self, move: str, board: TourBoard) -> int:
        return notation.pack(move)

    def unpack_move(self, packed: Field, board: TourBoard) -> str:
        return notation.unpack(packed.integer(0, 10**6))

    def scene(self, state: TourState) -> Scene:
        return scene.scene(state)

    def past_scene(self, state: TourState) -> Json:
        return dict(scene.past_scene(state))

    def events(self, before: TourState, move: str, after: TourState) -> list[TourEvent]:
        return scene.events(before, move, after)

    def explain_result(self, state: TourState, verdicts: Sequence[Mapping[str, Any]]) -> list[Defeat]:
        return advice.explain_result(state)

    def advise(self, state: TourState, finding: Finding) -> Tip:
        return advice.advise(state, finding)

    def explain_end(self, state: TourState) -> str:
        return "idle" if None in state.owners else "finished"

    def is_mid_turn(self, state: TourState) -> bool:
        return state.has_struck

    def can_stop(self, state: TourState) -> bool:
        return state.to_move is None

    def fallback(self, state: TourState) -> str:
        moves = state.legal_moves()
        return next((move for move in moves if move.startswith("build")), "pool" if state.pool else "rivet")

    def describe(self, state: TourState) -> str:
        return "\n".join(picture.write_lines(state, self.turn_in_words(state)))

    def text_picture(self, state: TourState) -> str:
        return "\n".join([*picture.write_sheet(state), "", self.describe(state)])

    def svg_picture(self, state: TourState) -> str:
        return picture.draw_position(state, self.turn_in_words(state))

    def _new_bot(self, level: str, seed: int | None, seconds: float | None, nodes: int | None) -> Bot:
        from fildefer.tour.bots import PLAIN_LEVELS

        if level in PLAIN_LEVELS:
            return PLAIN_LEVELS[level](seed)
        from fildefer.tour.search_bots import HardBot, MasterBot  # Loads Numba.

        return HardBot(seed) if level == "hard" else MasterBot(seed, seconds, nodes)

    def review_in_slices(self, states: Sequence[TourState], moves: Sequence[str]) -> Sliced[Review]:
        from fildefer.tour.review import review

        return review(states, moves)

    def warm_up(self) -> None:
        from fildefer.tour.search_bots import load_kernels

        load_kernels()

    def load_french(self) -> "GameFrench[TourState]":
        from fildefer.tour import french

        return french

    def load_kit(self) -> "Kit[TourBoard]":
        from fildefer.tour import kit

        return kit

    def load_balance(self) -> "Balance[TourState, TourBoard]":
        from fildefer.tour import balance

        return balance

    def load_operations(self) -> "Iterable[Operation]":
        from fildefer.tour.pad import OPERATIONS

        return OPERATIONS

    def make_encoding(self, start: TourState) -> "Encoding[TourState]":
        from fildefer.tour.encoding import TourEncoding

        return TourEncoding(start)

    def word_event(self, event: Json, names: Sequence[str], lang: str) -> Json:
        """A strike's target by name, a pool's worth, or a build's bars in words."""
        match event["type"]:
            case "strike":
                return {"target": names[event["target"]]}
            case "pool":
                return {"count": event["pips"]}
            case "build":
                bars = zip(event["bars"], event["sizes"], strict=True)
                named = (text.say(lang, "cli.review.bar", bar=bar, count=size) for bar, size in bars)
                return {"bars": text.say(lang, "cli.review.and").join(named)}
        return {}


TOUR = Tour()
