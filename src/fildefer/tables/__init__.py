"""What can happen at a table, as pure functions: no database, socket, process or HTTP status."""
