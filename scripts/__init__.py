"""Tools for working on the project. They do not ship."""
