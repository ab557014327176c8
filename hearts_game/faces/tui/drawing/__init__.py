"""Painting on a grid of cells. Nothing here knows of screens or takes input."""
