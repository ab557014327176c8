"""One person's folder: games, settings, statistics and verdicts, and their formats."""
