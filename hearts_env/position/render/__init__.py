"""A table, as text, as an image or as HTML."""
