"""Routes and sockets."""
