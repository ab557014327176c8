"""What totals and hands are worth: the game value and the payoffs."""
