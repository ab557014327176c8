"""Positions: going back in a hand, what a seat can deduce, and how a position is typed or shared."""
