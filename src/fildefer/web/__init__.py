"""Routes and sockets. `static/` holds the pages."""
