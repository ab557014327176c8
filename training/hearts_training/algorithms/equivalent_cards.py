"""Takes the choice among equivalent cards away from the learner, since there is nothing to learn from it."""

from hearts_agents.networks.suits_v1 import live_jack, unseen
from hearts_env.engine import above, count, draw, fraction, holds, lowest, nth
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Rows
from hearts_training.compiler import kernel


@kernel
def keep_one_of_each_run(rows: Rows, seed: int) -> None:
    """Leave one legal card of each run: cards of one suit and worth, with no other live card between them.

    It is drawn at random, so that self-play grows no convention that other players would not follow.
    """
    for index in range(len(rows)):
        row = rows[index]
        if row[at.PHASE] == at.PASSING:
            continue
        scoring = at.QUEEN_BIT & ~row[at.GONE] | live_jack(row)
        legal, kept, walls = row[at.LEGAL], 0, unseen(row) | row[at.TRICK]
        while legal:
            first = lowest(legal)
            higher = walls & above(first)
            run = 1 << first
            if not holds(scoring, first):
                run |= legal & ~scoring & above(first) & (higher & -higher) - 1
            kept |= 1 << nth(run, int(fraction(draw(seed, 64 * index + first)) * count(run)))
            legal ^= run
        row[at.LEGAL] = kept
