"""Where training hands come from: deals, seating, self-play, payoffs and records."""
