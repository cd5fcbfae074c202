"""The sheets of La Tour Majestueuse."""
