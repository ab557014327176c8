"""The optimisers. Each keeps its whole state in a flat dict of tensors, so a checkpoint needs no pickle."""
