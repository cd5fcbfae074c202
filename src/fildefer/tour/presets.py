"""The named ways to play, and the `start_rivets` that even out the seats under each."""

from fildefer.core.game import Preset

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
