"""What is kept of the coach's verdicts, and what they show over time."""
