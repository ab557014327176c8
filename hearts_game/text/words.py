"""The phrases that the full-screen and the plain game share."""

import re
from collections.abc import Iterable, Sequence

from hearts_env import PRESETS, Rules, Table, View
from hearts_env.cards import card_name, card_names
from hearts_env.options import CARD_VALUES, MAX_GAME_HANDS, OPTIONS
from hearts_env.position import Play, Position, Trick
from hearts_game.positions.hands import YOU, game_ended, place, point_cards

SEATS = ("You", "West", "North", "East")
PASSES = ("No pass", "Pass left", "Pass across", "Pass right")
PLACE_NAMES = ("1st", "2nd", "3rd", "4th")
NO_MISTAKE = "The coach finds no clear mistake in this hand."
UNDO_WARNING = "After an undo, this game will not count in your statistics or your progress."
OTHER_OPPONENT = (
    "You can go on against another opponent, and the game will then not count in your statistics."
)

_HOUSE_RULES = {
    ("deck", "small"): "small deck",
    ("passing", "left_right_across"): "no hold hand",
    ("passing", "left"): "always pass left",
    ("passing", "none"): "no passing",
    ("first_lead", "any_club"): "any club opens",
    ("first_lead", "left_of_dealer"): "dealer's left opens",
    ("breaking", "hearts_or_queen"): "Q♠ breaks hearts",
    ("breaking", "none"): "hearts lead freely",
    ("queen_forced", False): "no forced Q♠ lead",
    ("first_trick_points", True): "points on trick 1",
    ("moon", "subtract"): "moon subtracts",
    ("moon", "conditional"): "moon can subtract",
    ("moon", "none"): "no moon",
    ("jack_of_diamonds", True): "J♦ is {jack}",
    ("no_trick_bonus", True): "no trick is {no_trick}",
    ("end", "exceed"): "ends over target",
    ("ties", "share"): "ties share",
}


def with_names(text: str, names: Sequence[str]) -> str:
    """Put the player's names for the opponents into a phrase. Phrases are made and stored without them."""
    return re.sub(r"\b(West|North|East)\b", lambda seat: names[SEATS.index(seat[0])], text)


def sentence(text: object) -> str:
    words = str(text)
    return words[:1].upper() + words[1:].removesuffix(".") + "."


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (abs(number) != 1)}"


def does(seat: int, verb: str) -> str:
    """Return "You take" or "West takes"."""
    return f"{SEATS[seat]} {verb}{'' if seat == YOU else 'es' if verb.endswith('s') else 's'}"


def listed(seats: Sequence[int]) -> str:
    *first, last = (SEATS[seat] for seat in seats)
    return f"{', '.join(first)} and {last}" if first else last


def preset_title(preset: str) -> str:
    return "OpenSpiel" if preset == "open_spiel" else preset.capitalize()


def rules_title(rules: Rules) -> str:
    return preset_title(str(rules)) if rules in PRESETS.values() else "Custom"


def house_rules(rules: Rules) -> list[str]:
    """Say in a few words how the rules differ from the standard ones, apart from the target."""
    chosen = [(name, getattr(rules, name)) for name in OPTIONS]
    values = CARD_VALUES[rules.deck]._asdict()
    return [_HOUSE_RULES[option].format(**values) for option in chosen if option in _HOUSE_RULES]


def finish_offer(taker: int | None) -> str:
    return "No card can change the score now" if taker is None else f"{does(taker, 'take')} every trick left"


def hearts_state(position: Position) -> str:
    if position.rules.breaking == "none":
        return "Hearts are free"
    return "Hearts broken" if position.hearts_broken else "Hearts unbroken"


def received(view: View) -> str:
    return f"{SEATS[-view.pass_offset]} passed you {card_names(view.received)}."


def trick_taken(trick: Trick, rules: Rules) -> str:
    cards = point_cards((card for _, card in trick.plays), rules)
    return f"{does(trick.winner, 'take')} the trick" + (f", with {card_names(cards)}." if cards else ".")


def plays(cards: Iterable[Play]) -> str:
    return ", ".join(f"{SEATS[seat]} {card_name(card)}" for seat, card in cards)


def moon(table: Table) -> str:
    return "" if table.shooter is None else f"{SEATS[table.shooter]} shot the moon!"


def outcome(table: Table) -> str:
    """Say who has won, or that a tie brings another hand. Empty while the game simply goes on."""
    leaders = [seat for seat in range(4) if place(table, seat) == 1]
    if game_ended(table):
        cut = "" if table.game_over else f"A game stops at {MAX_GAME_HANDS:,} hands. "
        won = f"{listed(leaders)} share the win!" if leaders[1:] else f"{does(leaders[0], 'win')} the game!"
        return cut + won
    if max(table.scores) >= table.rules.target + (table.rules.end == "exceed"):
        return f"{listed(leaders)} tie for the lead, so there is another hand."
    return ""


def final_place(table: Table) -> str:
    return f"You came {PLACE_NAMES[place(table, YOU) - 1]} with {counted(table.scores[YOU], 'point')}."


def fair_deals(table: Table) -> str:
    return f"The seed was {table.seed}: --seed deals the same cards, whoever plays them."


def sharing(code: str) -> str:
    return (
        f"{code}\n\nThis code carries the hand's rules, totals, deal and play. "
        "`hearts play --code CODE` deals it, and `hearts review CODE` shows how you played it."
    )


def replay_outcome(replayed: Table, original: Table) -> str:
    if not original.hand_over:  # a deal that came without its play
        return f"You scored {counted(replayed.points[YOU], 'point')}."
    return f"You scored {replayed.points[YOU]} this time, and {original.points[YOU]} the first time."
