"""`fildefer balance`: many games between bots, boiled down to figures.

A `plan` lists series of games. `running` deals batches of them to the `workers`, where `playing` turns each
batch into a `tally`. `figures` reads tallies, and `report`, `terminal` and `page` show the result.
"""
