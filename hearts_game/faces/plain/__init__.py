"""The game line by line, in ASCII, for pipes and screen readers."""
