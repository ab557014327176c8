"""`hearts stats`."""

import sys
from typing import Annotated

import typer

from hearts_cli.console import printable, say

_JUDGE_HELP = "First judge the recent hands that are waiting, at a few seconds each."


def stats(judge: Annotated[bool, typer.Option("--judge", help=_JUDGE_HELP)] = False) -> None:
    """Show your results under each set of rules, and the points that your decisions lose."""
    from hearts_cli.coach.progress.journal import Journal
    from hearts_cli.game.formats.statistics import Statistics
    from hearts_cli.game.store import STATISTICS, home_folder
    from hearts_cli.plain import standing

    path = home_folder() / STATISTICS
    statistics = Statistics.read(path) if path.exists() else Statistics()
    if judge:
        _judge_waiting_hands()
    standing.tell_statistics(statistics)
    say("")
    standing.tell_progress(Journal())


def _judge_waiting_hands() -> None:
    from hearts_cli.coach.progress.background import waiting_hands
    from hearts_cli.coach.progress.journal import Journal
    from hearts_cli.coach.search import Coach
    from hearts_cli.game.store import SaveStore
    from hearts_env import HeartsError

    with SaveStore() as store:
        if not store.writable:
            raise HeartsError(
                f"cannot keep verdicts in {store.folder}: a game has it open, or it is read-only"
            )
        for notice in store.take_notices():
            print(printable(notice), file=sys.stderr)
        journal, coach = Journal(lambda: True), Coach()
        hands = list(waiting_hands(journal))
        for number, hand in enumerate(hands, 1):
            print(f"Judging hand {number} of {len(hands)}...", file=sys.stderr)
            list(journal.judge(*hand, coach))
