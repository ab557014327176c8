"""The models that a search uses beside its policy: beliefs, the game value, and an expert's folder."""
