"""Short names for bots, levels and rules."""

from collections.abc import Sequence
from pathlib import PurePath

from hearts_agents.names import parse_bot
from hearts_agents.registry import LEVELS
from hearts_env import PRESETS, Rules
from hearts_env.options import CARD_VALUES, OPTIONS

_HOUSE_RULES: dict[tuple[str, object], str] = {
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


def bot_title(bot: str) -> str:
    spec = parse_bot(bot)
    if spec.prefix:
        return f"{bot_title(spec.text)} ({spec.prefix.removesuffix(':')})"
    if spec.kind == "program":
        return " ".join(PurePath(word.strip("'\"")).name for word in spec.source.split())
    if spec.policy:
        return f"{spec.source.capitalize()}@{bot_title(spec.policy.name)}"
    is_path = spec.kind == "policy file" or spec.runs_code or PurePath(bot).is_absolute()
    return PurePath(bot).name if is_path else bot.capitalize()


def level_title(opponents: Sequence[str]) -> str:
    """Name a table's level: "Hard", or "Easy/Hard" where the seats differ."""
    return "/".join(dict.fromkeys(map(bot_title, sorted(opponents, key=level_order))))


def level_order(bot: str) -> tuple[int, str]:
    return (list(LEVELS).index(bot) if bot in LEVELS else len(LEVELS)), bot


def preset_title(preset: str) -> str:
    return "OpenSpiel" if preset == "open_spiel" else preset.capitalize()


def rules_title(rules: Rules) -> str:
    return preset_title(str(rules)) if rules in PRESETS.values() else "Custom"


def house_rules(rules: Rules) -> list[str]:
    """Say in a few words how the rules differ from the standard ones, apart from the target."""
    chosen = [(name, getattr(rules, name)) for name in OPTIONS]
    return [house_rule(*option, rules.deck) for option in chosen if option in _HOUSE_RULES]


def house_rule(name: str, value: object, deck: str) -> str:
    if name == "target":
        return f"game to {value}"
    return _HOUSE_RULES[name, value].format(**CARD_VALUES[deck]._asdict())


def rules_in_brief(rules: Rules) -> str:
    return ", ".join([*house_rules(rules), house_rule("target", rules.target, rules.deck)])
