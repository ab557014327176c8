"""What the training commands show."""
