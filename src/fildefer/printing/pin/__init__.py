"""The sheets of PIN."""
