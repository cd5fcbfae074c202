"""The database: SQLite or PostgreSQL behind one query layer."""
