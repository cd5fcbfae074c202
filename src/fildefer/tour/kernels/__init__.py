"""Compiled code for La Tour Majestueuse: the rules, the simple player and the search.

No kernel allocates: callers own every array. That lets Numba drop reference counting (`_nrt=False`),
which would otherwise cost more than a move does.
"""
