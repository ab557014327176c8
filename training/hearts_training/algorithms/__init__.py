"""The learning algorithms, `ppo`, `dmc` and `clone`, and what they share."""
