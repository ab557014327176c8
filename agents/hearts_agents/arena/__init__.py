"""Matches between bots, their statistics, and the processes that play them."""
