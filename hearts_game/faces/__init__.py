"""The ways to play: on a full screen, and line by line."""
