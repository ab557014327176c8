"""The learning algorithms, `ppo`, `dmc`, `clone` and `distil`, and what they share."""
