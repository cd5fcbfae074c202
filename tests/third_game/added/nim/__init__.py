"""Nim: the smallest game that can be added."""
