"""Random rules, and deals that reach the corners which uniform deals miss. `rng` is a `random.Random`."""

import itertools

import oracle
from hearts_env import Rules, Table
from hearts_env.rules import CHOICES

# A game whose totals start too low to reach the target within the limit on its hands.
ENDLESS_RULES = Rules(deck="small", passing="none", target=1000)
ENDLESS_START = {"scores": [-10_000] * 4, "hand_number": 999_999}


def every_rules():
    """Yield every combination of the options, with the default target."""
    for values in itertools.product(*CHOICES.values()):
        yield Rules(**dict(zip(CHOICES, values, strict=True)))


def random_rules(rng, **fixed):
    drawn = {name: rng.choice(values) for name, values in CHOICES.items()}
    return Rules(**{**drawn, "target": rng.choice([1, 13, 26, 50, 100]), **fixed})


def uniform_hands(rng, rules):
    cards = oracle.deck(rules)
    rng.shuffle(cards)
    return _cut(cards)


def rigged_hands(rng, rules):
    """Return hands with long suits, or with one seat full of penalty cards or of winners."""
    suit_order, blur = rng.sample(range(4), 4), rng.choice([0.1, 0.1, 1.2, 2.0])
    leaning = rng.choice(
        [
            lambda card: suit_order[oracle.suit(card)],
            lambda card: oracle.is_penalty(card),
            lambda card: oracle.is_penalty(card) + (card == oracle.QUEEN_OF_SPADES),
            lambda card: oracle.is_penalty(card) + 2 * (card == oracle.deck(rules)[0]),
            lambda card: card % 13 / 3,
        ]
    )
    hands = _cut(sorted(oracle.deck(rules), key=lambda card: -leaning(card) - blur * rng.random()))
    rng.shuffle(hands)
    return hands


def unpassed(hands, received, offset):
    """Return the deal and the twelve passes that leave the seats with `hands`, `received` among them."""
    passes = [list(received[(seat + offset) % 4]) for seat in range(4)]
    deal = [sorted({*hands[seat], *passes[seat]} - set(received[seat])) for seat in range(4)]
    return deal, [card for cards in passes for card in cards]


def rigged_start(rng, rules, hand_number):
    """Return a deal and its passes, such that the hands are rigged once the pass is over."""
    hands, offset = rigged_hands(rng, rules), oracle.pass_offset(rules, hand_number)
    return unpassed(hands, [rng.sample(hand, 3 if offset else 0) for hand in hands], offset)


def random_table(rng, rules=None, moves=None):
    """Return a table, rigged half the time, after `moves` random cards (by default, anywhere in the hand)."""
    rules = random_rules(rng) if rules is None else Rules.of(rules)
    number = rng.randrange(12)
    deal, passes = rigged_start(rng, rules, number) if rng.random() < 0.5 else (None, [])
    scores = [rng.randrange(-5, rules.target) for _ in range(4)]
    table = Table(rules, rng.getrandbits(64), hand_number=number, hands=deal, scores=scores)
    length = len(oracle.deck(rules)) + 12 * table.passing
    for move in range(rng.randrange(length) if moves is None else min(moves, length)):
        table.play(passes[move] if move < len(passes) else rng.choice(table.legal))
    return table


def _cut(cards):
    size = len(cards) // 4
    return [sorted(cards[size * seat : size * (seat + 1)]) for seat in range(4)]
