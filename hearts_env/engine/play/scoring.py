"""The end of a hand: moons, bonuses, totals and winners."""

from hearts_env.engine import layout as at
from hearts_env.engine.compiler import helper, inlined
from hearts_env.engine.layout import Row
from hearts_env.engine.play.facts import card_values, deck, jack_bonus, option


@helper
def finish_hand(table: Row) -> None:
    shooter = _shooter(table)
    if shooter == at.NOBODY:
        for seat in range(4):
            if option(table, at.NO_TRICK_BONUS) and table[at.TAKEN + seat] == 0:
                table[at.POINTS + seat] = card_values(table).no_trick
    else:
        _score_moon(table, shooter, option(table, at.MOON_SUBTRACTS))
        winners = _winners(table)
        if option(table, at.MOON_CONDITIONAL) and winners and not winners >> shooter & 1:
            _score_moon(table, shooter, True)
    table[at.SHOOTER] = shooter
    table[at.WINNERS] = _winners(table)
    table[at.PHASE] = at.GAME_OVER if table[at.WINNERS] else at.HAND_OVER
    for seat in range(4):
        table[at.TOTAL + seat] += table[at.POINTS + seat]


@inlined
def ending_total(table: Row) -> int:
    """Return the smallest total that ends the game."""
    return int(table[at.TARGET] + option(table, at.END_EXCEEDS))


@inlined
def _shooter(table: Row) -> int:
    for seat in range(4):
        if deck(table) & at.PENALTY_CARDS & ~table[at.TAKEN + seat] == 0 and not option(table, at.NO_MOON):
            return seat
    return at.NOBODY


@helper
def _score_moon(table: Row, shooter: int, subtract: bool) -> None:
    bonus = card_values(table).moon
    for seat in range(4):
        moon = bonus * (seat != shooter) - bonus * subtract
        table[at.POINTS + seat] = moon + jack_bonus(table, table[at.TAKEN + seat])


@helper
def _winners(table: Row) -> int:
    """Return the seats that win once POINTS joins TOTAL, or 0 if the game then goes on."""
    least = most = table[at.TOTAL] + table[at.POINTS]
    winners = 1
    for seat in range(1, 4):
        total = table[at.TOTAL + seat] + table[at.POINTS + seat]
        if total < least:
            least, winners = total, 0
        winners |= (total == least) << seat
        most = max(most, total)
    tied = winners & winners - 1 != 0
    if most < ending_total(table) or (tied and not option(table, at.TIES_SHARE)):
        return 0
    return winners
