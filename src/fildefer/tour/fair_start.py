"""The `start_rivets` that even out the seats on the standard sheet, found by `scripts/fair_start.py`."""

FAIR_START_RIVETS: dict[int, tuple[int, ...]] = {
    2: (0, 2),
    3: (0, 1, 3),
    4: (0, 1, 1, 1),
    5: (1, 2, 2, 2, 3),
    6: (4, 2, 2, 3, 6, 9),
}
