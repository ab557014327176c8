"""What `hearts eval` and `hearts tournament` take and show."""
