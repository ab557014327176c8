"""The phrases that the full-screen and the plain game share."""

from collections.abc import Sequence

from hearts_cli.game.formats.statistics import PLACE_NAMES
from hearts_cli.game.hands import YOU, place, point_cards
from hearts_env import PRESETS, Rules, Table, View
from hearts_env.cards import card_names
from hearts_env.position import Position, Trick

SEATS = ("You", "West", "North", "East")
PASSES = ("No pass", "Pass left", "Pass across", "Pass right")
NO_MISTAKE = "The coach finds no clear mistake in this hand."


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


def hearts_state(position: Position) -> str:
    if position.rules.breaking == "none":
        return "Hearts are free"
    return "Hearts broken" if position.hearts_broken else "Hearts unbroken"


def received(view: View) -> str:
    return f"{SEATS[-view.pass_offset]} passed you {card_names(view.received)}."


def trick_taken(trick: Trick, rules: Rules) -> str:
    cards = point_cards((card for _, card in trick.plays), rules)
    return f"{does(trick.winner, 'take')} the trick" + (f", with {card_names(cards)}." if cards else ".")


def moon(table: Table) -> str:
    return "" if table.shooter is None else f"{SEATS[table.shooter]} shot the moon!"


def outcome(table: Table) -> str:
    """Say who has won, or that a tie brings another hand. Empty while the game simply goes on."""
    if len(table.winners) == 1:
        return f"{does(table.winners[0], 'win')} the game!"
    if table.winners:
        return f"{listed(table.winners)} share the win!"
    if max(table.scores) >= table.rules.target + (table.rules.end == "exceed"):
        leaders = [seat for seat in range(4) if place(table, seat) == 1]
        return f"{listed(leaders)} tie for the lead, so there is another hand."
    return ""


def final_place(table: Table) -> str:
    return f"You came {PLACE_NAMES[place(table, YOU) - 1]} with {counted(table.scores[YOU], 'point')}."


def fair_deals(table: Table) -> str:
    return f"The seed was {table.seed}: --seed deals the same cards, whoever plays them."


def replay_outcome(replayed: Table, original: Table) -> str:
    return f"You scored {replayed.points[YOU]} this time, and {original.points[YOU]} the first time."
