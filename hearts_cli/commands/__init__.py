"""One module a subcommand. Each imports what is slow inside its function, so that `--help` is quick."""
