"""Counts plainly dominated plays, in positions from hands between bots of mixed skill.

Every position has the points already split between two seats, so no moon can excuse a play, and totals of
0, so no standing can. A flagged play is harmless when the seat takes the queen whatever it does, so each is
also played out on the real deal beside `hard`'s best other card, to show what it cost.

A second table counts the drops of Q♠ that give a game away, in hands that start near its end.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from measuring import print_table, share

import hearts_agents
from hearts_env import Table, Tables, View
from hearts_env.cards import HEARTS, SPADES, card_names

JACK, QUEEN, KING, ACE = 22, 49, 50, 51


def traps(view: View) -> Iterator[tuple[str, set[int]]]:
    """Yield each kind of blunder that the position offers, with the cards that commit it."""
    legal, trick = set(view.legal), [play.card for play in view.trick]
    if not trick:
        gone = {play.card for play in view.plays} | set(view.hand)
        if {KING, ACE} <= gone:
            yield "leads Q♠ when no higher spade is out", {QUEEN} & legal
        return
    best = max(card for card in trick if card // 13 == trick[0] // 13)
    overtakes = {card for card in legal if card // 13 == best // 13 and card > best}
    ducks, last = legal - overtakes, len(trick) == 3
    jack_counts = view.rules.jack_of_diamonds
    if QUEEN in legal and best > QUEEN:
        yield "keeps Q♠ when it could drop under K♠ or A♠", legal - {QUEEN}
    if QUEEN in overtakes and last:
        yield "takes a trick with its own Q♠, playing last", {QUEEN}
    if QUEEN in trick and ducks and last and not (jack_counts and JACK in {*trick, *legal}):
        yield "takes Q♠ when it could duck, playing last", overtakes
    if jack_counts and JACK in trick and last and not any(card // 13 >= 2 for card in trick):
        yield "lets J♦ go when it could take it free, playing last", ducks


def positions(rules: str, hands: int, seed: int) -> Iterator[tuple[Table, str, set[int]]]:
    players = [hearts_agents.load(name, seed) for name in ("hard", "hard", "heuristic", "easy", "random")]
    tables, rng = Tables(hands, rules, seed=seed), np.random.default_rng(seed)
    seating = rng.integers(len(players), size=(hands, 4))
    while len(live := tables.unfinished()):
        views = tables.views(live)
        for index in live[((tables.points[live] > 0).sum(axis=1) >= 2) & (views.masks().sum(axis=1) > 1)]:
            table = tables.table(index)
            for kind, cards in traps(table.view()):
                if cards and set(table.legal) - cards:
                    yield table, kind, cards
        choices = np.array([player.act_batch(views) for player in players])
        tables.step(choices[seating[live, views.seats], np.arange(len(live))], live)


def gives_the_game_away(view: View) -> bool:
    """Say whether Q♠, played last, would end a game that the seat trails by up to 26 and cannot then win."""
    trick = [play.card for play in view.trick]
    if len(trick) < 3 or QUEEN not in view.legal or len(view.legal) == 1:
        return False
    taker, best = max(
        (play for play in view.trick if play.card // 13 == trick[0] // 13), key=lambda play: play.card
    )
    points = np.array(view.points)
    points[taker] += len([card for card in trick if card // 13 == HEARTS])
    standings, hearts_out = points + view.scores, 13 - points.sum()
    ends_it = standings.max() < view.rules.target <= standings[taker] + 13
    no_moon = np.delete(points, taker).any()
    standings[taker] += 13
    dropped = best // 13 != SPADES or best > QUEEN
    return dropped and ends_it and no_moon and hearts_out < standings[view.seat] - standings.min() <= 26


def late_positions(hands: int, seed: int) -> Iterator[Table]:
    rng, player = np.random.default_rng(seed), hearts_agents.load("hard-v1")
    highest = rng.integers(80, 100, (hands, 1))
    totals = rng.permuted(np.hstack([highest, rng.integers(25, highest, (hands, 3))]), axis=1)
    tables = Tables.of(Table(seed=seed, hand_number=number, scores=row) for number, row in enumerate(totals))
    while len(live := tables.unfinished()):
        views = tables.views(live)
        for index in np.flatnonzero(views.masks()[:, QUEEN]):
            if gives_the_game_away(views[index]):
                yield tables.table(live[index])
        tables.step(player.act_batch(views), live)


def played_out(table: Table, card: int, player: hearts_agents.Bot) -> Table:
    table = table.copy()
    table.play(card)
    while not table.hand_over:
        table.play(player.act(table.view()))
    return table


def score_after(table: Table, card: int, player: hearts_agents.Bot) -> int:
    return played_out(table, card, player).points[table.turn]


def could_go_on(table: Table, referee: hearts_agents.Bot) -> bool:
    """Say whether some card, played out on the real deal, does not lose the game."""
    endings = (played_out(table, card, referee) for card in table.legal)
    return any(not end.game_over or table.turn in end.winners for end in endings)


def games_given_away(options: argparse.Namespace) -> Iterator[list[str]]:
    found, referee = list(late_positions(options.late_hands, options.seed)), hearts_agents.load("hard")
    for name in options.bots:
        bot = hearts_agents.load(name, options.seed)
        made = [table for table in found if bot.act(table.view()) == QUEEN]
        needless = [table for table in made if could_go_on(table, referee)]
        yield [
            f"`{name}`",
            f"{len(found):,}",
            f"{len(made):,}",
            share(len(made), len(found)),
            f"{len(needless):,}",
        ]


def blunders(options: argparse.Namespace) -> Iterator[list[str]]:
    found = [
        case for rules in ("standard", "omnibus") for case in positions(rules, options.hands, options.seed)
    ]
    chances, referee = Counter(kind for _, kind, _ in found), hearts_agents.load("hard")
    for name in options.bots:
        bot, costs = hearts_agents.load(name, options.seed), defaultdict(list)
        for table, kind, cards in found:
            if (card := bot.act(table.view())) not in cards:
                continue
            sound = max(set(table.legal) - cards, key=referee.probabilities(table.view()).item)
            cost = score_after(table, card, referee) - score_after(table, sound, referee)
            costs[kind].append(cost)
            if cost > 0 and options.show:
                trick, hand = card_names(play.card for play in table.trick), card_names(table.view().hand)
                print(f"  {table.rules}: {card_names([card])} to [{trick}] from [{hand}] cost {cost}")
        for kind in sorted(chances):
            made = np.array(costs[kind], int)
            figures = chances[kind], len(made), len(made[made > 0]), len(made[made < 0]), made.sum()
            yield [f"`{name}`", kind, *(f"{figure:,}" for figure in figures)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["hard", "expert"])
    parser.add_argument(
        "--hands", type=int, default=5000, help="under each of standard and omnibus; 0 for none"
    )
    parser.add_argument("--late-hands", type=int, default=12_000, help="near the end of a game; 0 for none")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print each blunder that cost points")
    options = parser.parse_args()

    if options.hands:
        header = ["bot", "blunder", "chances", "made", "cost points", "saved points", "net cost"]
        print_table(header, blunders(options))
    if options.late_hands:
        header = ["bot", "chances to give the game away", "made", "share", "needless"]
        print_table(header, games_given_away(options))


if __name__ == "__main__":
    main()
