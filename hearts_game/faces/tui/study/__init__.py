"""Looking back: past games, and the review of a hand."""
