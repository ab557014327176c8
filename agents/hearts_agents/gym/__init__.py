"""The Gymnasium environments: one seat against bots, singly or batched."""
