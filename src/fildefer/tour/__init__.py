"""La Tour Majestueuse: rival architects build one tower from dice and rivets."""
