"""Takes the choice among equivalent cards away from the learner, since there is nothing to learn from it."""

from hearts_agents.bots.equivalent_cards import lowest_run
from hearts_env.engine import count, draw, fraction, lowest, nth
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Rows
from hearts_training.compiler import kernel


@kernel
def keep_one_of_each_run(rows: Rows, seed: int) -> None:
    """Leave one legal card of each run.

    It is drawn at random, so that self-play grows no convention that other players would not follow.
    """
    for index in range(len(rows)):
        row = rows[index]
        if row[at.PHASE] == at.PASSING:
            continue
        legal, kept = row[at.LEGAL], 0
        while legal:
            run = lowest_run(row, legal)
            kept |= 1 << nth(run, int(fraction(draw(seed, 64 * index + lowest(run))) * count(run)))
            legal ^= run
        row[at.LEGAL] = kept
