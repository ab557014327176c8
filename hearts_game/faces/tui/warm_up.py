"""First calls, made in the background: each loads compiled code or, on the very first start, compiles it."""

import functools

from hearts_env import Table


@functools.cache
def engine() -> None:
    """Make every call that the UI thread will make."""
    table = Table("small", seed=0, dealer=0)
    while not table.hand_over:
        view = table.view()
        _ = view.hearts_broken, view.settled
        table.play(view.legal[0])
    table.next_hand()


@functools.cache
def bots() -> None:
    from hearts_agents import load
    from hearts_agents.search.searcher import Searcher

    expert, table = load("expert", 0, samples=2), Table("small", seed=0)
    while len(table.plays) < 6:
        if isinstance(expert, Searcher) and len(table.actions) in (0, 17):  # a pass, and a play
            expert.advise(table.view())
        table.play(table.legal[0])
