"""The `start_rivets` that even out the seats on the standard sheet, found by `scripts/fair_start.py`."""

FAIR_START_RIVETS: dict[int, tuple[int, ...]] = {
    2: (0, 2),
    3: (3, 3, 5),
    4: (0, 2, 1, 0),
    5: (1, 2, 2, 1, 2),
    6: (4, 2, 2, 3, 5, 9),
}
