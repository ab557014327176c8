"""A second, slow implementation of docs/play/rules.md that shares no code with the engine."""

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
JACK_OF_DIAMONDS, QUEEN_OF_SPADES = 22, 49
HOLD, LEFT, ACROSS, RIGHT = range(4)
CYCLES = {
    "left_right_across_hold": [LEFT, RIGHT, ACROSS, HOLD],
    "left_right_across": [LEFT, RIGHT, ACROSS],
    "left": [LEFT],
    "none": [HOLD],
}
WORTH = {
    "classic": {"queen": 13, "moon": 26, "jack": -10},
    "small": {"queen": 7, "moon": 13, "jack": -5},
}


def suit(card):
    return card // 13


def is_penalty(card):
    return suit(card) == HEARTS or card == QUEEN_OF_SPADES


def deck(rules):
    lowest_face = 8 if rules.deck == "small" else 2
    return [card for card in range(52) if card % 13 + 2 >= lowest_face]


def pass_offset(rules, hand_number):
    cycle = CYCLES[rules.passing]
    return cycle[hand_number % len(cycle)]


def best_play(trick):
    return max((play for play in trick if suit(play[1]) == suit(trick[0][1])), key=lambda play: play[1])


def winners(rules, totals):
    """Return the winning seats, or an empty list if the game goes on."""
    over = max(totals) >= rules.target if rules.end == "reach" else max(totals) > rules.target
    lowest = [seat for seat in range(4) if totals[seat] == min(totals)]
    return lowest if over and (len(lowest) == 1 or rules.ties == "share") else []


class Oracle:
    """One hand. `rules` needs only the options as attributes, and `next_hand` carries a game on."""

    def __init__(self, rules, hands, dealer, hand_number=0, scores=(0, 0, 0, 0)):
        self.rules, self.dealer, self.hand_number, self.scores = rules, dealer, hand_number, list(scores)
        self.hands = [sorted(hand) for hand in hands]
        self.pass_offset = pass_offset(rules, hand_number)
        self.passed, self.received, self.taken = ([[], [], [], []] for _ in range(3))
        self.plays, self.trick, self.trick_winners = [], [], []
        self.points, self.shooter, self.winners = [0, 0, 0, 0], None, []
        self.hand_over, self.passing = False, self.pass_offset != HOLD
        self.turn = 0 if self.passing else self._opener()

    def next_hand(self, hands):
        assert self.hand_over
        assert not self.winners
        return Oracle(self.rules, hands, (self.dealer + 1) % 4, self.hand_number + 1, self.scores)

    @property
    def hearts_broken(self):
        played = [card for _, card in self.plays]
        if self.rules.breaking == "hearts_or_queen":
            return any(is_penalty(card) for card in played)
        return self.rules.breaking == "none" or any(suit(card) == HEARTS for card in played)

    def legal(self):
        rules, hand = self.rules, self.hands[self.turn]
        if self.passing or self.hand_over:
            return list(hand)
        if not self.plays and rules.first_lead == "lowest_club":
            return [deck(rules)[0]]
        if not self.plays and rules.first_lead == "any_club":
            return [card for card in hand if suit(card) == CLUBS]
        first_trick, cards = not self.trick_winners, list(hand)
        if self.trick:
            cards = [card for card in cards if suit(card) == suit(self.trick[0][1])] or cards
        elif first_trick or not self.hearts_broken:
            excused = not first_trick and not rules.queen_forced and all(map(is_penalty, hand))
            if not excused:
                cards = [card for card in cards if suit(card) != HEARTS] or cards
        if first_trick and not rules.first_trick_points:
            cards = [card for card in cards if not is_penalty(card)] or cards
        return cards

    def play(self, card):
        assert card in self.legal()
        self.hands[self.turn].remove(card)
        if self.passing:
            self._pass(card)
            return
        self.plays.append((self.turn, card))
        self.trick.append((self.turn, card))
        self.turn = (self.turn + 1) % 4
        if len(self.trick) == 4:
            self._take_trick()

    def _opener(self):
        if self.rules.first_lead == "left_of_dealer":
            return (self.dealer + 1) % 4
        return next(seat for seat in range(4) if deck(self.rules)[0] in self.hands[seat])

    def _pass(self, card):
        self.passed[self.turn] = sorted([*self.passed[self.turn], card])
        if len(self.passed[self.turn]) == 3:
            self.turn += 1
        if self.turn == 4:
            for giver in range(4):
                receiver = (giver + self.pass_offset) % 4
                self.received[receiver] = self.passed[giver]
                self.hands[receiver] = sorted(self.hands[receiver] + self.passed[giver])
            self.passing, self.turn = False, self._opener()

    def _take_trick(self):
        self.turn = best_play(self.trick)[0]
        self.trick_winners.append(self.turn)
        self.taken[self.turn] = sorted(self.taken[self.turn] + [card for _, card in self.trick])
        self.trick = []
        self.points[self.turn] = self._penalties(self.turn) + self._jack(self.turn)
        if not any(self.hands):
            self.hand_over = True
            self.points = self._hand_scores()
            self.scores = self._totals_with(self.points)
            self.winners = winners(self.rules, self.scores)

    def _penalties(self, seat):
        queen = WORTH[self.rules.deck]["queen"]
        return sum(queen if card == QUEEN_OF_SPADES else 1 for card in self.taken[seat] if is_penalty(card))

    def _jack(self, seat):
        counts = self.rules.jack_of_diamonds and JACK_OF_DIAMONDS in self.taken[seat]
        return WORTH[self.rules.deck]["jack"] if counts else 0

    def _totals_with(self, points):
        return [total + more for total, more in zip(self.scores, points, strict=True)]

    def _hand_scores(self):
        rules = self.rules
        scorers = [seat for seat in range(4) if self._penalties(seat)]
        if len(scorers) > 1 or rules.moon == "none":
            return [
                -5 if rules.no_trick_bonus and seat not in self.trick_winners else self.points[seat]
                for seat in range(4)
            ]
        self.shooter, bonus = scorers[0], WORTH[rules.deck]["moon"]
        added = [self._jack(seat) + (0 if seat == self.shooter else bonus) for seat in range(4)]
        subtracted = [self._jack(seat) - (bonus if seat == self.shooter else 0) for seat in range(4)]
        if rules.moon == "conditional":
            would_win = winners(rules, self._totals_with(added))
            return subtracted if would_win and self.shooter not in would_win else added
        return added if rules.moon == "add" else subtracted
