"""What the settings screen offers, page by page."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from hearts_cli.game import words
from hearts_cli.game.formats.settings import CUSTOM, Settings
from hearts_cli.game.levels import LEVELS, bot_title, level_title
from hearts_env import PRESETS
from hearts_env.rules import CHOICES

POLICY_FILE, TARGET = "Exported file", "Target"  # the rows that also take typed text
_TARGETS = (25, 50, 75, 100, 150, 200, 300, 500, 1000)


class Row(NamedTuple):
    label: str
    value: Any
    choices: Sequence[Any]
    title: str  # the value in words
    help: str
    apply: Callable[[Any], Settings]

    def stepped(self, step: int) -> Settings:
        index = self.choices.index(self.value) + step if self.value in self.choices else 0
        return self.apply(self.choices[index % len(self.choices)])


_LEVEL_HELP = {
    "easy": "For learning the rules. It plays low and dodges badly.",
    "normal": "Sheds Q♠ and ducks, but does not count cards.",
    "hard": "Counts cards, shoots the moon and stops yours.",
    "expert": "Hard, and it searches ahead before every card.",
}
_TABLE = {
    "speed": ("Speed", "How long the bots take over a card, and how long a trick stays."),
    "one_click": ("One-click play", "Play a card with one click, without selecting it first."),
    "hand_scores": ("Hand scores", "Show each seat's points in this hand beside its total."),
    "sound": ("Sound", "Ring the terminal's bell at your turn, and at a card that cannot be played."),
    "card_style": ("Card style", "Four colours tell the suits apart at a glance. ASCII suits any terminal."),
    "card_back": ("Card back", "The back of the opponents' cards."),
    "table_colour": ("Table colour", "The colour of the felt."),
}
_RULES = {
    "deck": ("Deck", "The small deck runs from 8 to ace: seven cards each, and Q♠ scores 7."),
    "passing": ("Passing", "Where three cards go in each hand, in turn. A hold has no pass."),
    "first_lead": ("First lead", "Who opens the hand, and with what."),
    "breaking": ("Broken by", "What must have been played before a heart may be led."),
    "queen_forced": ("Forced Q♠ lead", "Whether a leader with only Q♠ and unbroken hearts must lead Q♠."),
    "first_trick_points": ("Trick 1 points", "Whether hearts and Q♠ may be played to the first trick."),
    "moon": ("Moon", "What taking every point card does. Conditional adds, unless that loses the game."),
    "jack_of_diamonds": ("J♦ bonus", "J♦ takes 10 off its taker's score, or 5 with the small deck."),
    "no_trick_bonus": ("No-trick bonus", "A seat that takes no trick scores -5."),
    "target": (TARGET, "The total that ends the game. Press Enter to type any from 1 to 1,000."),
    "end": ("Game ends", "Whether a total must reach the target or go over it."),
    "ties": ("A tie to win", "What a tie for the lowest total does at the end."),
}
_TITLES = {
    "left_right_across_hold": "L, R, across, hold",
    "left_right_across": "L, R, across",
    "left": "Always left",
    "hearts": "A heart",
    "hearts_or_queen": "A heart or Q♠",
    "reach": "At the target",
    "exceed": "Over the target",
    "play_on": "Another hand",
    "share": "Shared win",
    "ascii": "ASCII",
}


def opponent_rows(settings: Settings) -> list[Row]:
    bots, file = settings.opponents, settings.policy_file
    choices = (*LEVELS, *([file] if file else []))

    def row(label: str, seats: Sequence[int]) -> Row:
        def apply(bot: str) -> Settings:
            return settings.changed(opponents=[bot if seat in seats else bots[seat] for seat in range(3)])

        named = {bots[seat] for seat in seats}
        if len(named) > 1:
            return Row(
                label, None, choices, "Mixed", f"{level_title(bots)}. This sets all three seats.", apply
            )
        bot = named.pop()
        return Row(label, bot, choices, bot_title(bot), _LEVEL_HELP.get(bot, bot), apply)

    return [
        row("Level", (0, 1, 2)),
        *(row(f"  {name}", (seat,)) for seat, name in enumerate(words.SEATS[1:])),
        Row(
            POLICY_FILE,
            file,
            (),
            bot_title(file) if file else "None chosen",
            "Play against a .onnx file from `hearts export`. Once chosen, it is offered beside the levels.",
            lambda path: settings.changed(policy_file=path, opponents=[path] * 3),
        ),
    ]


def rule_rows(settings: Settings) -> list[Row]:
    def row(option: str) -> Row:
        def apply(value: Any) -> Settings:
            rules = dataclasses.replace(settings.rules, **{option: value})
            return settings.changed(preset=CUSTOM, custom_rules=rules)

        value, (label, text) = getattr(settings.rules, option), _RULES[option]
        choices = CHOICES.get(option) or sorted({*_TARGETS, value})
        return Row(f"  {label}", value, choices, _title(value), text, apply)

    preset = Row(
        "Rules",
        settings.preset,
        (*PRESETS, CUSTOM),
        words.preset_title(settings.preset),
        "Start from a preset. Changing any option below makes the rules Custom.",
        lambda name: settings.changed(preset=name),
    )
    return [preset, *map(row, _RULES)]


def table_rows(settings: Settings) -> list[Row]:
    def row(field: str) -> Row:
        value, (label, text) = getattr(settings, field), _TABLE[field]
        choices = Settings.choices(field)
        return Row(label, value, choices, _title(value), text, lambda new: settings.changed(**{field: new}))

    return list(map(row, _TABLE))


def _title(value: object) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    return _TITLES.get(str(value), str(value).replace("_", " ").capitalize())
