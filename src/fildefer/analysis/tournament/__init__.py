"""`fildefer tournament`: matches between any bots, and ratings from their results."""
