"""One position: its table, what a seat sees of it, how it is set up, and how it is shown."""
