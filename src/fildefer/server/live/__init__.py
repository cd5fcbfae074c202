"""A server's running tables: their store, their bots and the sockets that follow them."""
