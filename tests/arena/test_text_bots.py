"""Bots that answer in words."""

import pickle
import re
import subprocess
import sys

import pytest

from hearts_agents import BotError, TextBot, evaluate
from hearts_agents.bots.wordy_answers import chosen_card
from hearts_env import Table, parse_card

LEGAL = [parse_card(card) for card in ("2C", "5C", "KC", "AD", "10H", "QS", "KS", "AS")]
ANSWERS = {
    "QS": [
        "QS",
        " qs.\n",
        "`Q♠️`",
        "♠Q",
        "Q ♠",
        "Queen of Spades",
        "Q of spades!",
        "the spade queen",
        '{"card": "QS", "reason": "the 2C is worth keeping"}',
        "I'd play the queen of spades, not the 2♣",
        "I’d play the queen of spades rather than the 2♣.",  # noqa: RUF001
        "Not the 2♣ but the Q♠.",
        "Instead of the K♠, I'll discard the Q♠.",
        "I would not play the 2♣ here; the Q♠ is the best choice.",
        "Q♠, because the K♠ could win a later trick.",
        "**Q♠**\n\nThis forces Left to play the A♠.",
        "Left led the 5♦, and I am void. Dumping **Q♠** hurts most, and K♠ stays guarded.",
        "I have 2♣, 5♣ and Q♠.\n\n- 2♣: safe\n- 5♣: safe too\n- Q♠: 13 points\n\nI'll go with the Q♠.",
        "If I play the K♣, I win the trick. So the Q♠.",
        "I could play 2♣ or 5♣, but as the last to play I choose Q♠ and keep the 2♣.",
        "I'll play the Q♠ now and lead the 2♣ later.",
        "I'll play the 2♣. Wait, that wastes an exit. I should play Q♠.",
        "<think>I play 2C. No... the answer is KC.</think>QS",
        "### Final answer\n\n**Answer:** Q♠\n\nNext trick I will play the 2♣.",
        "The K♠ and A♠ are high.\nMy choice:\n**Q♠**\nIt sheds 13 points.",
        r"The 2♣ is low. $\boxed{Q\spadesuit}$",
        "<answer>QS</answer> since I play 2C afterwards",
        "The 2♣ keeps an exit. The K♣ wins the trick.\n\nQ♠",
        "The best card to play is the Q♠, as the A♠ can wait.",
        "I have no diamonds so I play the Q♠",
        "The 2♣ is safe, but the Q♠ is better.",
        "I choose the legal card Q♠, which beats the 2♣",
        "I want to get rid of the Q♠ because the 2♣ is useful",
        "As Right has played the 3♦, the queen of spades goes.",
    ],
    "10H": ["10H", "TH", "th", "10♥", "ten of hearts", "10 of Hearts", "On the 4th trick: Ten-of-hearts"],
    "2C": ["deuce of clubs", "Q♠ is too risky, so play 2c.", "Avoid the Q♠ and K♠. Lead the two of clubs."],
    "AS": ["AS", "as", "Answer: As", "I play A♠", "Ah, I play the ace of spades as it is high."],
    None: [
        "",
        "As an AI, I cannot play cards.",
        "I play a heart, as I have 2 hearts left.",
        "I play the 3♦.",
        "I play the 3♦, since the Q♠ is dangerous.",
        "Don't play the Q♠.",
        "Legal cards: 2♣ 5♣ K♣ A♦ 10♥ Q♠ K♠ A♠.",
        "2♣5♣K♣",
        "I would play 2♣ or 5♣.",
        "The 2♣ keeps an exit. The K♣ wins the trick.",
        "<think>I will play QS, or",
        "110H",
    ],
}


@pytest.mark.parametrize(("card", "answer"), [(card, text) for card in ANSWERS for text in ANSWERS[card]])
def test_the_card_is_read_out_of_an_answer(card, answer):
    assert chosen_card(answer, LEGAL) == (card and parse_card(card))


@pytest.mark.parametrize(
    "answer", ["I pass Q♠, K♠ and A♠.", "I would pass:\n1. **QS**\n2. **KS**\n3. **AS**"]
)
def test_a_whole_pass_is_taken_a_card_at_a_time(answer):
    legal = list(LEGAL)
    for card in map(parse_card, ("QS", "KS", "AS")):
        assert chosen_card(answer, legal, passing=True) == card
        legal.remove(card)
    assert chosen_card(answer, legal, passing=True) is None


def first_legal(prompt):
    return f"Let me think.\n\nI will play the {re.search(r'Legal cards: (.+?[♣♦♥♠])', prompt)[1]}."


def test_it_plays_as_its_function_says_and_is_asked_only_real_choices():
    class First:
        def act(self, view):
            choices.append(len(view.legal) > 1)
            return view.legal[0]

    choices, bot = [], TextBot(first_legal)
    assert (
        evaluate(bot, "low", deals=6).per_deal.tolist() == evaluate(First, "low", deals=6).per_deal.tolist()
    )
    assert (bot.answers, bot.replaced) == (sum(choices), 0)


def test_useless_answers_are_replaced_repeatably_and_counted(capsys):
    bot = TextBot(lambda prompt: "Hearts is a trick-taking game.")
    assert evaluate(bot, "low", deals=4) == evaluate(bot, "low", deals=4)
    assert bot.replaced == bot.answers > 0
    half = bot.answers // 2
    assert capsys.readouterr().err.count(f"{half} of {half} answers (100.0%) were replaced") == 2


def test_a_copy_for_a_worker_counts_afresh():
    bot = TextBot(str.upper)
    bot.act(Table(seed=1).view())
    assert (bot.answers, pickle.loads(pickle.dumps(bot)).answers) == (1, 0)


def test_eval_tells_of_every_answer_whichever_process_gave_it(tmp_path):
    source = "import hearts_agents\ndef bot():\n    return hearts_agents.TextBot(lambda prompt: 'QS')\n"
    (tmp_path / "queen.py").write_text(source)
    command = "-m", "hearts_cli", "eval", "queen.py:bot", "low", "--deals", "12", "--jobs", "2"
    done = subprocess.run(
        [sys.executable, *command], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    counts = [tuple(map(int, pair)) for pair in re.findall(r"(\d+) of (\d+) answers", done.stderr)]
    evaluate(bot := TextBot(lambda prompt: "QS"), "low", deals=12)
    assert tuple(map(sum, zip(*counts, strict=True))) == (bot.replaced, bot.answers)


def test_a_function_that_gives_no_text_is_an_error():
    with pytest.raises(BotError, match="must return text, not None"):
        evaluate(TextBot(lambda prompt: None), "low", deals=2)
    with pytest.raises(BotError, match="needs a function"):
        TextBot("a model's name")
