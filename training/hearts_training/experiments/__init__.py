"""Work that takes more than one run: sweeps, comparisons and best responses."""
