"""What a bot is, and the bots that answer without a search."""
