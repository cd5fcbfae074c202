"""The options of a game of La Tour Majestueuse, and the named ways to play."""

from dataclasses import asdict, dataclass

from fildefer.core.fields import Field
from fildefer.core.game import Json, Preset, without_defaults

MAX_START_RIVETS = 20
RIVET_LIMITS = (10, 100)
STRIKE_LIMITS = (0, 20)
# Left out of records while at these defaults, so that a release without them still reads such a game.
_LATER_OPTIONS: Json = {"rivet_limit": None, "strike_limit": None, "order": "rotating"}


@dataclass(frozen=True)
class TourOptions:
    sabotage: str
    spare_dice: bool
    start_rivets: tuple[int, ...]
    rivet_limit: int | None = None
    strike_limit: int | None = None
    order: str = "rotating"

    @classmethod
    def from_field(cls, data: Field, players: int) -> "TourOptions":
        """Checked options, with the defaults filled in."""
        data.only(tuple(cls.__dataclass_fields__), "unknown_option")
        rivet_limit = _read_limit(data.get("rivet_limit", None), *RIVET_LIMITS)
        rivets = data.get("start_rivets", [0] * players).items(players, players)
        return cls(
            sabotage=data.get("sabotage", "extra").choice(("extra", "instead")),
            spare_dice=data.get("spare_dice", False).choice((False, True)),
            start_rivets=tuple(_read_start_rivets(count, rivet_limit) for count in rivets),
            rivet_limit=rivet_limit,
            strike_limit=_read_limit(data.get("strike_limit", None), *STRIKE_LIMITS),
            order=data.get("order", "rotating").choice(("rotating", "fixed")),
        )

    def in_full(self) -> Json:
        """Every option, even those that a record leaves out."""
        return asdict(self) | {"start_rivets": list(self.start_rivets)}

    def to_data(self) -> Json:
        """The options as a record holds them."""
        return without_defaults(self.in_full(), _LATER_OPTIONS)


def _read_limit(data: Field, low: int, high: int) -> int | None:
    return None if data.value is None else data.integer(low, high)


def _read_start_rivets(data: Field, limit: int | None) -> int:
    count = data.integer(0, MAX_START_RIVETS)
    if limit is not None and count > limit:
        raise data.refuse("start_above_limit", rivets=count, limit=limit)
    return count


# The named ways to play, and the `start_rivets` that even out the seats under each.

PRESETS = (
    Preset("published", {}),
    Preset("builders", {"rivet_limit": 20, "strike_limit": 2}, is_fair=True),
)

# By preset and standard board, then for two to six players. Found by `fildefer balance tour --fair-start`.
FAIR_STARTS: dict[tuple[str, str], dict[int, tuple[int, ...]]] = {
    ("published", "eiffel"): {
        2: (0, 2),
        3: (0, 1, 3),
        4: (2, 3, 2, 3),
        5: (1, 2, 2, 2, 3),
        6: (1, 1, 1, 2, 2, 3),
    },
    ("builders", "eiffel"): {
        2: (3, 4),
        3: (1, 2, 3),
        4: (0, 1, 2, 3),
        5: (0, 1, 2, 2, 2),
        6: (2, 1, 1, 1, 2, 3),
    },
    ("builders", "petite"): {
        2: (2, 4),
        3: (1, 2, 3),
        4: (3, 5, 6, 5),
        5: (2, 2, 2, 2, 3),
        6: (2, 1, 1, 0, 1, 4),
    },
}
# Those that a release has offered and a refit has replaced. A table laid with one keeps it in its rematches.
EARLIER_FAIR_STARTS: dict[tuple[str, str], list[list[int]]] = {
    ("published", "eiffel"): [[0, 1, 1, 1], [4, 2, 2, 3, 6, 9]],
}
