"""`hearts stats`."""

from hearts_cli.console import say


def stats() -> None:
    """Show your results at each level."""
    from hearts_cli.game.formats.statistics import NO_GAMES, PLACE_NAMES, Statistics
    from hearts_cli.game.store import STATISTICS, home_folder

    path = home_folder() / STATISTICS
    blocks = []
    for summary in Statistics.read(path).by_level() if path.exists() else []:
        places = ", ".join(f"{name}: {n:,}" for name, n in zip(PLACE_NAMES, summary.places, strict=True))
        facts = summary.facts() | {"Places": places}
        blocks.append("\n".join([summary.level, *(f"  {name:17}{value}" for name, value in facts.items())]))
    say("\n\n".join(blocks) or NO_GAMES)
