"""The stored formats: saves, settings and statistics. `game.store` decides when they are written."""
