"""Hints and verdicts for any seat, with their reasons, as data."""
