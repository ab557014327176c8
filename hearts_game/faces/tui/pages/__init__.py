"""The screens that lead to no other: help, statistics, settings and the coach's pages."""
