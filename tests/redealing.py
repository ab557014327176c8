"""Tables that differ only in what one seat cannot know. `rng` is a `random.Random`."""

from hearts_env import IllegalMoveError, Table
from rigging import unpassed


def redealt(table, seat, rng, swaps=10):
    """Return a table with another seed, other hidden cards and other hidden passes, in an unfinished hand.

    Late in a hand the play may have given every card away, and then the hands come back as they were.
    """
    others = [other for other in range(4) if other != seat]
    if table.passing:
        return _redealt_in_pass(table, others, rng)
    hands = [
        [*hand, *(card for player, card in table.plays if player == holder)]
        for holder, hand in enumerate(table.hands)
    ]
    known = {*table.passes[seat], *(card for _, card in table.plays)}
    hidden = [card for other in others for card in hands[other] if card not in known]
    twin = _replayed(table, seat, hands, rng)
    for _ in range(swaps if len(hidden) > 1 else 0):
        first, second = rng.sample(hidden, 2)
        swapped = [[{first: second, second: first}.get(card, card) for card in hand] for hand in hands]
        if candidate := _replayed(table, seat, swapped, rng):
            hands, twin = swapped, candidate
    return twin


def _redealt_in_pass(table, others, rng):
    deal, passes = list(table.deal), list(table.passes)
    hidden = [card for other in others for card in deal[other]]
    rng.shuffle(hidden)
    for place, other in enumerate(others):
        deal[other] = hidden[place::3]
        passes[other] = deal[other][: len(passes[other])]
    return _built(table, deal, [card for cards in passes for card in cards], rng)


def _replayed(table, seat, hands, rng):
    """Replay the table's plays from other hands, or return None if they rule those plays out."""
    offset = table.pass_offset
    received = [rng.sample(hand, 3 if offset else 0) for hand in hands]
    received[seat] = table.passes[(seat - offset) % 4]
    received[(seat + offset) % 4] = table.passes[seat]
    deal, passes = unpassed(hands, received, offset)
    try:
        twin = _built(table, deal, passes + [card for _, card in table.plays], rng)
    except IllegalMoveError:
        return None
    return twin if twin.turn == table.turn else None


def _built(table, deal, actions, rng):
    twin = Table(
        table.rules,
        rng.getrandbits(64),
        hand_number=table.hand_number,
        hands=deal,
        dealer=table.dealer,
        scores=table.scores,
    )
    for card in actions:
        twin.play(card)
    return twin
