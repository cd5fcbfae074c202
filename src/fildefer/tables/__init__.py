"""Live tables: their seats, their storage, their bots and the people who watch them."""
