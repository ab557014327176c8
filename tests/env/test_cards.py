import numpy as np
import pytest

from hearts_env import InvalidCardError, card_name, parse_card


@pytest.mark.parametrize(
    "typed", ["QS", "qs", "Qs", "Q♠", "♠Q", "sq", " q s\n", "Q♤", "Q♠\ufe0f", 49, np.uint8(49), np.array(49)]
)
def test_spellings_of_the_queen(typed):
    assert parse_card(typed) == 49
    assert type(parse_card(typed)) is int


@pytest.mark.parametrize("typed", ["10h", "Th", "tH", "10♥", "♥10", "h10"])
def test_spellings_of_a_ten(typed):
    assert parse_card(typed) == 34


def test_ids():
    assert [parse_card(card) for card in ("2C", "AC", "2D", "JD", "2H", "AS")] == [0, 12, 13, 22, 26, 51]


def test_every_name_parses_back():
    for card in range(52):
        assert parse_card(card_name(card)) == parse_card(card_name(card, symbols=False)) == card
        assert card_name(card, symbols=False).isascii()


@pytest.mark.parametrize(
    "typed", ["", "Q", "1S", "11H", "QX", "QS KH", "49", b"QS", -1, 52, 3.0, True, None, [3], np.array([3])]
)
def test_what_is_no_card(typed):
    with pytest.raises(InvalidCardError, match="is not a card"):
        parse_card(typed)


@pytest.mark.parametrize("typed", ["\x1b[2J" * 1000, 1 << 100_000], ids=["escapes", "huge"])
def test_the_message_stays_short_and_printable(typed):
    with pytest.raises(InvalidCardError) as refusal:
        parse_card(typed)
    assert len(str(refusal.value)) < 200
    assert str(refusal.value).isprintable()
