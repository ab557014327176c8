"""The `hearts` command. Nothing here is a public Python interface."""
