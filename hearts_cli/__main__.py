"""Lets `python -m hearts_cli` and `torchrun -m hearts_cli` run the command."""

from hearts_cli.main import main

if __name__ == "__main__":
    main()
