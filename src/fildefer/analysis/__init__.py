"""Review, puzzles, bot matches and balance."""
