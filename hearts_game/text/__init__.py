"""Data into sentences, given the names of the seats."""
