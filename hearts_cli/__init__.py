"""The `hearts` command and the terminal game. Nothing here is a public Python interface."""
