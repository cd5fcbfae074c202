"""What stands in for the server in a visitor's browser. `static/local/` calls it, and keeps its rows."""
