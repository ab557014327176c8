"""A table with every hand shown, as text or as an image."""
