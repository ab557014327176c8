"""What networks are shown, and how their files are run."""
