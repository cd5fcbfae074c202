"""The routes of a class."""
