"""Positions from the player's side: what can be deduced, and how one is typed or shared."""
