"""The game behind `hearts play`, with no user interface: play, saves, settings, statistics and the coach."""
