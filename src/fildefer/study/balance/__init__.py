"""`fildefer balance`: many games between bots, boiled down to figures.

A `plan` lists series of games. `running` deals batches of them to the `workers`, where `playing` turns each
batch into a `tally`. `figures` reads tallies, and `report`, `terminal` and `page` show the result.

What differs between games is in the module that has the game's name, which defines:

- `DEFAULTS`, a `plan.Defaults`; `SECTIONS`, its own `figures.Section`s; `HEADLINES`, the page's top figures;
- `tally_records(series, first, records)` and `figures(start, tally)`, which measure and read back;
- `subject(words, figure)`, the name of the token, peg or the like that a figure is of;
- `draw_map` if a section has maps, `text_map` if it has no table, and `play_in_kernel` for `kernel_bots`;
- `find_fair_start(series, play)` and `FAIR_START_BOT`, if the game has options that even out the seats.
"""
