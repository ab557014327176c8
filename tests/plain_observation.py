"""The observation of docs/train/environment.md, worked out from the oracle with no help from the engine."""

import oracle

OPTION_FLAGS = [
    ("deck", "small"),
    ("first_lead", "any_club"),
    ("first_lead", "left_of_dealer"),
    ("breaking", "hearts_or_queen"),
    ("breaking", "none"),
    ("queen_forced", True),
    ("first_trick_points", True),
    ("moon", "subtract"),
    ("moon", "conditional"),
    ("moon", "none"),
    ("jack_of_diamonds", True),
    ("no_trick_bonus", True),
    ("end", "exceed"),
    ("ties", "share"),
]


def marks(chosen, choices=range(52)):
    return [int(choice in chosen) for choice in choices]


def plain_observation(model, seat):
    """Return the parts by name, in order, as `seat` sees the oracle's hand."""
    rules, trick, plays = model.rules, model.trick, model.plays
    seats = [(seat + place) % 4 for place in range(4)]
    order = {card: index + 1 for index, (_, card) in enumerate(plays)}
    led = [oracle.suit(plays[index // 4 * 4][1]) for index in range(len(plays))]
    voids = {(who, suit) for (who, card), suit in zip(plays, led, strict=True) if oracle.suit(card) != suit}
    taken = [model.taken[other] for other in seats]
    cycle = oracle.CYCLES[rules.passing]
    return {
        "hand": marks(model.hands[seat]),
        "passed": marks(model.passed[seat]),
        "received": marks(model.received[seat]),
        "played_by": marks(set(plays), [(other, card) for other in seats for card in range(52)]),
        "play_order": [order.get(card, 0) / 52 for card in range(52)],
        "trick": marks([card for _, card in trick]),
        "suit_led": marks([oracle.suit(trick[0][1])] if trick else [], range(4)),
        "trick_leader": marks([trick[0][0]] if trick else [], seats),
        "trick_winner": marks([oracle.best_play(trick)[0]] if trick else [], seats),
        "voids": marks(voids, [(other, suit) for other in seats for suit in range(4)]),
        "points": [model.points[other] / 26 for other in seats],
        "hearts_taken": [sum(oracle.suit(card) == oracle.HEARTS for card in cards) / 13 for cards in taken],
        "queen_taken": [oracle.QUEEN_OF_SPADES in cards for cards in taken],
        "jack_taken": [oracle.JACK_OF_DIAMONDS in cards for cards in taken],
        "tricks_taken": [model.trick_winners.count(other) / 13 for other in seats],
        "totals": [model.scores[other] / 100 for other in seats],
        "dealer": marks([model.dealer], seats),
        "turn": marks([] if model.hand_over else [model.turn], seats),
        "passing": [model.passing],
        "hearts_broken": [model.hearts_broken],
        "pass_offset": marks([model.pass_offset], range(4)),
        "cycle_place": marks([] if rules.passing == "none" else [model.hand_number % len(cycle)], range(4)),
        "cycle_length": marks([rules.passing], ["left", "left_right_across", "left_right_across_hold"]),
        "options": [getattr(rules, name) == value for name, value in OPTION_FLAGS],
        "target": [rules.target / 100],
    }
