"""A run's state and its folder."""
