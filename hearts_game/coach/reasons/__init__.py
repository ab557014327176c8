"""Why one choice is better than another. Each claim is computed from the position or the rollouts."""
