"""The table: playing a hand, its score sheet, and practice."""
