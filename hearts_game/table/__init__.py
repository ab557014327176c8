"""A table whose seats are people or bots: its moves and events, starting a game and resuming one."""
