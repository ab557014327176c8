"""Trains policies by PPO self-play. Its interface is `hearts train`, `hearts export` and the config."""
