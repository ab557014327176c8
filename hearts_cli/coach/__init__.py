"""What teaches the player: hints, verdicts on past decisions, and the guide."""
