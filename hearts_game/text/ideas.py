"""Why a puzzle's answer is right. Each sentence claims only what its idea has checked in the position."""

from collections.abc import Set

from hearts_env import View
from hearts_env.cards import SPADES, SUIT_NAMES, Card, card_name, card_names
from hearts_game.coach.learning.ideas import rival_shooter, totals_after, trick_points
from hearts_game.coach.reasons.shape import guards, high_spades, in_suit
from hearts_game.positions.knowledge import known_voids, winning_play
from hearts_game.text import words
from hearts_game.text.reading import void
from hearts_game.text.words import Names

_SENTENCES = {
    "pass_high_spade": "You have {guards} for {spades}. Spade leads would soon force out {card}, and you "
    "would risk taking the queen.",
    "pass_bare_suit": "Your lowest card in {suit} is {lowest}, so you could seldom duck in that suit.",
    "keep_guarded_queen": "With {guards}, Q♠ is safe to keep. That frees the pass for a high card "
    "like {card}.",
    "pass_for_void": "{card} is the last of your {suit}. Unless you are passed more, you can throw away "
    "your worst card each time that they are led.",
    "lead_for_void": "{card} is the last of your {suit}. The next time that they are led, Q♠ can go.",
    "discard_high_spade": "You have no {led}, so any card can go. Q♠ is still out, and you have "
    "{guards} for {card}.",
    "lead_round_void": "{voids} Q♠ is still out, and could be thrown on such a trick. Lead another suit.",
    "lead_exit": "{card} is lower than all the {suit} still out, so somebody else must take the trick.",
    "keep_low": "You play last and the trick has no points, so {card} takes it for nothing. That saves "
    "{lowest} for a trick that you must lose.",
    "discard_round_low": "Your higher cards have low ones of their suit to hide behind. {card} has "
    "no such cover.",
    "duck_points": "The trick holds {points} already. {card} stays under {best}, so you cannot take it.",
    "duck_high": "{card} loses to {best} just as surely as {lowest} does, and you keep {lowest} for later.",
    "duck_queen": "Q♠ ducks under {best}, so this is a safe moment to be rid of it.",
    "win_high": "You play last and must take the trick. Spend {card} on it, and keep {lowest} for later.",
    "flush": "You have no spade above the jack, so Q♠ cannot fall to you on this trick. Each round "
    "costs its holder a spade.",
    "hold_off": "Q♠ is still out, and you have just {guards} for {spades}, so a spade lead would flush you "
    "out. {card} is sure to give the lead away.",
    "stay_under_queen": "Q♠ is still out, and may be played after you. {card} cannot catch it, but "
    "{spades} could.",
    "take_a_point": "{shooter} has every point so far, and is winning this trick too. {card} beats {best}, "
    "so the trick's points go elsewhere.",
    "give_a_point": "{shooter} has every point so far, but cannot win this trick. A heart on it "
    "ends the moon.",
    "keep_stopper": "{shooter} has every point so far, and is winning this trick. Your best chance of "
    "taking a point later is to hold on to {wrong}.",
    "lead_winners": "You have every point so far, and nobody can beat {card}. It keeps the lead for "
    "your moon.",
    "overtake": "You have every point so far. Beat {best}, or this trick's points go elsewhere and "
    "the moon is gone.",
    "spare": "Q♠ would take {winner} to {with_queen}. Barring a moon, this hand would then be the last, "
    "and your total is not the lowest.",
    "finish_off": "Your total is the lowest, and Q♠ takes {winner} to {with_queen}. Barring a moon, "
    "this hand is then the last.",
    "rescue": "This trick would take {winner} to {with_trick}. Barring a moon, this hand would then be the "
    "last of a game that you are losing. Take the trick yourself.",
    "hit_leader": "Q♠ goes to {winner}, who is taking the trick. Counting this hand, that is the only "
    "seat with a lower total than yours.",
}


def idea_text(idea: str, view: View, right: Set[Card], card: Card, names: Names) -> str:
    suit, shooter = card // 13, rival_shooter(view)
    voids = [
        void(seat, suits, names)
        for seat, known in enumerate(known_voids(view))
        if (suits := [suit for suit in known if suit != SPADES and in_suit(view.legal, suit)])
    ]
    facts = {
        "card": card_name(card),
        "wrong": words.joined([card_name(other) for other in view.legal if other not in right]),
        "suit": SUIT_NAMES[suit],
        "lowest": card_name(in_suit(view.hand, suit)[0]),
        "guards": words.counted(len(guards(view.hand)), "guard") if guards(view.hand) else "no guard",
        "spades": card_names(high_spades(view.hand)),
        "voids": " ".join(voids),
        "shooter": "" if shooter is None else names[shooter],
    }
    if view.trick:
        winner, best = winning_play(view.trick)
        with_trick = totals_after(view, winner, trick_points(view))[winner]
        facts |= {
            "led": SUIT_NAMES[best // 13],
            "best": card_name(best),
            "winner": names[winner],
            "points": words.counted(trick_points(view), "point"),
            "with_trick": str(with_trick),
            "with_queen": str(with_trick + 13),
        }
    return _SENTENCES[idea].format(**facts)
