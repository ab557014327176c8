"""The corners of docs/play/rules.md, each on a deal laid out by hand, and the message for each refusal."""

import pytest

from hearts_env import HeartsError, IllegalMoveError, Rules, Table, parse_card

RANKS = "23456789TJQKA"


def hand(clubs="", diamonds="", hearts="", spades=""):
    held = zip("CDHS", (clubs, diamonds, hearts, spades), strict=True)
    return [rank + suit for suit, ranks in held for rank in ranks]


SUITS = [hand(clubs=RANKS), hand(diamonds=RANKS), hand(hearts=RANKS), hand(spades=RANKS)]
SMALL_SUITS = [cards[6:] for cards in SUITS]
# Seat 1 has nothing but penalty cards.
PENALTIES = [
    hand(clubs=RANKS),
    hand(hearts=RANKS[:-1], spades="Q"),
    hand(diamonds=RANKS[1:], hearts="A"),
    hand(diamonds="2", spades="23456789TJKA"),
]
# After ACE_TAKES, seat 1 leads with Q♠ and unbroken hearts.
ACE_AND_PENALTIES = [
    hand(clubs=RANKS[:-1], hearts="2"),
    hand(clubs="A", hearts=RANKS[2:], spades="Q"),
    hand(diamonds=RANKS),
    hand(hearts="3", spades="23456789TJKA"),
]
ACE_TAKES = "2C AC 2D 2S"


def table_at(hands, plays="", dealer=0, scores=None, **options):
    table = Table(Rules(passing="none", **options), 0, hands=hands, dealer=dealer, scores=scores)
    for card in plays.split():
        table.play(card)
    return table


def finished(table):
    while not table.hand_over:
        table.play(table.legal[0])
    return table


def assert_legal(table, cards):
    assert table.legal == tuple(sorted(map(parse_card, cards)))


def assert_refused(table, card, reason):
    before = table._row.tobytes()
    with pytest.raises(IllegalMoveError, match=f"^seat {table.turn} cannot (play|pass) .*: {reason}$"):
        table.play(card)
    assert table._row.tobytes() == before


def test_the_lowest_club_must_open():
    assert_refused(table_at(SUITS), "3C", "you must lead 2♣")
    assert_refused(table_at(SMALL_SUITS, deck="small"), "9C", "you must lead 8♣")


def test_any_club_may_open():
    table = table_at(ACE_AND_PENALTIES, first_lead="any_club")
    assert_legal(table, hand(clubs=RANKS[:-1]))
    assert_refused(table, "2H", "you must lead a club to the first trick")


@pytest.mark.parametrize("seat", range(4))
def test_on_a_hold_hand_the_holder_of_the_two_of_clubs_opens(seat):
    table = Table(seed=0, hand_number=3, hands=SUITS[-seat:] + SUITS[:-seat])
    assert (table.passing, table.turn, table.legal) == (False, seat, (0,))


def test_the_two_of_clubs_opens_from_the_seat_that_it_was_passed_to():
    table = Table(seed=0, hand_number=1, hands=SUITS)
    while table.passing:
        table.play(table.legal[0])
    assert (table.pass_offset, table.turn, table.legal) == (3, 3, (0,))


def test_a_card_cannot_be_passed_twice():
    table = Table(seed=0, hands=SUITS)
    table.play("AC")
    assert_refused(table, "AC", "you have already passed A♣")


def test_absent_cards_are_explained():
    assert_refused(table_at(SUITS, "2C"), "AS", "you do not hold A♠")
    assert_refused(table_at(SUITS, "2C"), "2C", "2♣ has already been played")
    assert_refused(table_at(SMALL_SUITS, deck="small"), "2C", "2♣ is not in the small deck")
    assert_refused(finished(table_at(SUITS)), "2C", "the hand is over")
    assert_refused(finished(table_at(SUITS, target=26)), "2C", "the game is over")


def test_suit_must_be_followed():
    assert_refused(table_at(ACE_AND_PENALTIES, "2C"), "AH", "you must follow clubs")


@pytest.mark.parametrize("breaking", ["hearts", "hearts_or_queen", "none"])
def test_no_heart_opens_a_hand(breaking):
    table = table_at(
        PENALTIES, dealer=1, first_lead="left_of_dealer", breaking=breaking, first_trick_points=True
    )
    assert table.turn == 2
    assert_refused(table, "AH", "you cannot lead a heart to the first trick")


def test_a_leader_with_only_hearts_may_lead_one_and_breaks_them():
    table = table_at(SUITS, dealer=1, first_lead="left_of_dealer")
    assert_legal(table, SUITS[2])
    assert not table.hearts_broken
    table.play("2H")
    assert table.hearts_broken


def test_a_leader_with_only_hearts_and_the_queen_must_lead_the_queen():
    table = table_at(ACE_AND_PENALTIES, ACE_TAKES)
    assert_legal(table, ["QS"])
    assert_refused(table, "AH", "you cannot lead a heart until hearts are broken")


def test_an_unforced_queen_frees_that_leader_only_after_the_first_trick():
    assert_legal(table_at(ACE_AND_PENALTIES, ACE_TAKES, queen_forced=False), ACE_AND_PENALTIES[1][1:])
    assert_legal(table_at(PENALTIES, first_lead="left_of_dealer", queen_forced=False), ["QS"])


def test_a_seat_with_only_penalty_cards_may_discard_one_on_the_first_trick():
    table = table_at(PENALTIES, "2C")
    assert_legal(table, PENALTIES[1])
    table.play("2H")
    assert table.hearts_broken
    assert_refused(table, "AH", "you cannot play a heart or Q♠ to the first trick")
    assert parse_card("JD") in table.legal


def test_first_trick_points_allows_them():
    assert_legal(table_at(PENALTIES, "2C 2H", first_trick_points=True), PENALTIES[2])


def test_the_queen_follows_an_opening_spade_only_as_the_last_spade():
    opening = {"dealer": 2, "first_lead": "left_of_dealer"}
    assert_legal(table_at(ACE_AND_PENALTIES, "2S 2C", **opening), ["QS"])
    guarded = [
        SUITS[0],
        hand(hearts=RANKS[2:], spades="QA"),
        SUITS[1],
        hand(hearts="23", spades="23456789TJK"),
    ]
    assert_legal(table_at(guarded, "2S 2C", **opening), ["AS"])
    assert_legal(table_at(guarded, "2S 2C", first_trick_points=True, **opening), ["QS", "AS"])


@pytest.mark.parametrize(
    ("breaking", "broken"), [("hearts", False), ("hearts_or_queen", True), ("none", True)]
)
def test_whether_the_queen_breaks_hearts(breaking, broken):
    table = table_at(ACE_AND_PENALTIES, f"{ACE_TAKES} QS 3D KS 3C", breaking=breaking)
    assert (table.turn, table.points) == (3, (0, 0, 0, 13))
    assert (parse_card("3H") in table.legal) == broken


@pytest.mark.parametrize(
    ("options", "classic", "small"),
    [
        ({}, (0, 26, 26, 26), (0, 13, 13, 13)),
        ({"moon": "subtract"}, (-26, 0, 0, 0), (-13, 0, 0, 0)),
        ({"moon": "conditional"}, (0, 26, 26, 26), (0, 13, 13, 13)),
        ({"moon": "none"}, (26, 0, 0, 0), (14, 0, 0, 0)),
        ({"jack_of_diamonds": True}, (-10, 26, 26, 26), (-5, 13, 13, 13)),
        ({"no_trick_bonus": True}, (0, 26, 26, 26), (0, 13, 13, 13)),
        ({"no_trick_bonus": True, "moon": "none"}, (26, -5, -5, -5), (14, -5, -5, -5)),
    ],
)
def test_taking_every_trick(options, classic, small):
    assert finished(table_at(SUITS, **options)).points == classic
    assert finished(table_at(SMALL_SUITS, deck="small", **options)).points == small


def test_a_moon_does_not_need_the_jack():
    hands = [hand(clubs=RANKS[1:], diamonds="2"), hand(clubs="2", diamonds=RANKS[1:]), SUITS[2], SUITS[3]]
    hands[2], hands[3] = [*hands[2][1:], "2S"], [*hands[3][1:], "2H"]
    opening = {"dealer": 3, "first_lead": "left_of_dealer", "jack_of_diamonds": True}
    table = finished(table_at(hands, "2D JD 2S 3S 2C 3H 4S AC", **opening))
    assert (table.shooter, table.points) == (0, (0, 16, 26, 26))


def test_25_points_are_no_moon():
    hands = [hand(clubs=RANKS[1:], diamonds="2"), hand(clubs="2", diamonds=RANKS[1:]), SUITS[2], SUITS[3]]
    table = finished(table_at(hands, "2D 3D 2H 2S 2C 3H 3S AC", dealer=3, first_lead="left_of_dealer"))
    assert (table.shooter, table.points) == (None, (25, 1, 0, 0))


def test_a_split_of_16_9_1_is_no_moon():
    hands = [
        hand(clubs=RANKS[2:], diamonds="2", spades="2"),
        hand(clubs="2", diamonds=RANKS[1:]),
        SUITS[2],
        hand(clubs="3", spades=RANKS[1:]),
    ]
    # Seat 3 takes a heart on spades; seat 0 takes three hearts and Q♠ on clubs, and seat 1 the rest.
    plays = "AS 2S 3D 2H  3C 4C 2C 3H  5C 4D 4H QS  6C 5D 5H 3S  2D 6D 6H 4S"
    table = finished(table_at(hands, plays, dealer=2, first_lead="left_of_dealer"))
    assert (table.shooter, table.points) == (None, (16, 9, 0, 1))


@pytest.mark.parametrize(
    ("scores", "options", "totals", "winners"),
    [
        ([50, 74, 30, 30], {}, (50, 100, 56, 56), (0,)),
        ([60, 74, 30, 40], {}, (34, 74, 30, 40), ()),
        ([60, 74, 30, 40], {"end": "exceed"}, (60, 100, 56, 66), ()),
        ([60, 74, 30, 40], {"jack_of_diamonds": True}, (50, 100, 56, 66), (0,)),
        ([56, 74, 30, 40], {"ties": "share"}, (56, 100, 56, 66), (0, 2)),
        ([60, 74, 30, 30], {}, (60, 100, 56, 56), ()),
        ([60, 74, 30, 30], {"ties": "share"}, (34, 74, 30, 30), ()),
    ],
)
def test_a_conditional_moon(scores, options, totals, winners):
    table = finished(table_at(SUITS, scores=scores, moon="conditional", **options))
    assert (table.scores, table.winners, table.game_over) == (totals, winners, bool(winners))


def test_a_subtracted_moon_can_take_a_tied_game_back_under_the_target():
    table = finished(table_at(SUITS, scores=[110, 20, 20, 50], moon="subtract"))
    assert (table.scores, table.game_over) == ((84, 20, 20, 50), False)


@pytest.mark.parametrize(
    ("passing", "offsets"),
    [
        ("left_right_across_hold", [1, 3, 2, 0, 1]),
        ("left_right_across", [1, 3, 2, 1, 3]),
        ("left", [1] * 5),
        ("none", [0] * 5),
    ],
)
def test_the_pass_and_the_deal_move_on(passing, offsets):
    table = Table(Rules(passing=passing, target=1000), 0, dealer=2)
    for number, offset in enumerate(offsets):
        assert (table.hand_number, table.pass_offset, table.dealer) == (number, offset, (2 + number) % 4)
        finished(table).next_hand()


def test_the_next_hand_waits_for_this_one_and_never_follows_the_last():
    with pytest.raises(HeartsError, match="the hand is not over yet"):
        table_at(SUITS).next_hand()
    with pytest.raises(HeartsError, match="the game is over"):
        finished(table_at(SUITS, target=26)).next_hand()
