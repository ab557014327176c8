"""The compiled rules, and the one way for the bots and the trainer to reach a table's row.

Other packages import the names below, with `layout` and `batch`, and nothing deeper. This is no public
interface: kernels trust their arguments, and a row's fields may move in any release.
"""

from hearts_env.engine import batch, layout
from hearts_env.engine.compiler import Compiler, helper, inlined, kernel
from hearts_env.engine.episodes import Episode, EpisodeSpec, Reward, episode_spec, last_hands
from hearts_env.engine.hiding import copy_row
from hearts_env.engine.holders import hidden_cards, rewind, write_possible
from hearts_env.engine.play.dealing import open_hand, restart
from hearts_env.engine.play.facts import (
    deck,
    giver,
    hand_size,
    hearts_broken,
    is_over,
    is_settled,
    is_void,
    jack_bonus,
    lowest_club,
    option,
    penalty,
    play_at,
    received,
    receiver,
)
from hearts_env.engine.play.moves import legal_plays, move, start_play
from hearts_env.engine.play.scoring import ending_total
from hearts_env.engine.play.stepping import step
from hearts_env.engine.primitives.bits import (
    above,
    below,
    count,
    highest,
    holds,
    lowest,
    nth,
    suit_cards,
    suit_of,
)
from hearts_env.engine.primitives.splitmix import draw, fraction, under
from hearts_env.engine.rows import (
    blank_rows,
    from_row,
    from_rows,
    observe_row,
    observe_rows,
    row_of,
    rows_of,
    spread_seed,
    view_rows,
)
