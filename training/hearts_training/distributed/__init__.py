"""The processes of a run, and the hardware under them."""
