"""The game behind `hearts play`, with no user interface: sessions, the turn loop and what is stored."""
