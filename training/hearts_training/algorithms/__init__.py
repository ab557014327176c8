"""The learning algorithms, and what they share."""
