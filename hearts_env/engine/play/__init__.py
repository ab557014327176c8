"""The rules themselves: dealing, legal moves, scoring and rewards."""
