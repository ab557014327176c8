"""The screens for learning: reviews, history, progress and practice."""
