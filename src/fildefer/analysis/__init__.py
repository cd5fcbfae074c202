"""Games between bots: tournaments and balance reports."""
