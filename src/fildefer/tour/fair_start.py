"""The `start_rivets` that even out the seats on the standard sheet, found by `scripts/fair_start.py`."""

FAIR_START_RIVETS: dict[int, tuple[int, ...]] = {
    2: (0, 2),
    3: (0, 1, 2),
    4: (0, 1, 2, 2),
    5: (0, 1, 1, 2, 2),
    6: (0, 1, 1, 2, 2, 2),
}
