"""What stands in for the server in a visitor's browser. `pages/local/` calls it, and keeps its rows."""
