"""A server's running classes."""
