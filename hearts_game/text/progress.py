"""Past games and the rating, in words."""

import re

from hearts_env import Table
from hearts_env.cards import QUEEN
from hearts_game.coach.progress.rating import LEVEL_LOSSES, MOST_POINTS, Rating
from hearts_game.coach.progress.turning_points import lead, turning_points
from hearts_game.positions.hands import as_dealt, place
from hearts_game.storage.verdicts import JudgedHand
from hearts_game.table.history import History
from hearts_game.text import words
from hearts_game.text.titles import house_rule, level_title, rules_title
from hearts_game.text.words import PLACE_NAMES, Names

NO_PROGRESS = (
    "There is no rating yet. The coach judges each hand in the background while you play, "
    "and rates the decisions that you made without a hint."
)
MEANING = (
    "The rating is what your decisions cost beyond Hard's in the same positions, whatever your luck, so "
    f"lower is better. One decision counts for at most {MOST_POINTS:.0f} points. Hinted ones are left out."
)


def label(game: History) -> tuple[str, str, str]:
    """Return a game's date, level and result."""
    began = re.match(r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)", game.game_id)
    date = "{} {}:{}".format(*began.groups()) if began else game.game_id
    result = "unfinished" if game.hands else "just begun"
    if game.over:
        last = game.tables[-1]
        result = f"{PLACE_NAMES[place(last, game.seat) - 1]}, {last.scores[game.seat]}"
    return date, level_title(game.opponents), result


def caption(game: History) -> str:
    rules = [f"{rules_title(hand.rules)} rules" for hand in game.tables[:1]]
    text = ", ".join([*rules, words.counted(len(game.hands), "hand")])
    return text if game.counts else f"{text}, not counted"


def hand_summary(hand: JudgedHand) -> str:
    if not hand.complete:
        return "not yet judged"
    mistakes = sum(note.is_mistake for note in hand.notes)
    return f"{words.counted(mistakes, 'mistake')}, {hand.loss:.1f} lost" if mistakes else "no mistake"


def story(game: History, names: Names) -> list[str]:
    return [_turning_point(hand, names) for hand in turning_points(game)]


def _turning_point(hand: Table, names: Names) -> str:
    taker = next(seat for seat, cards in enumerate(hand.taken) if QUEEN in cards)
    did = "took Q♠" if hand.shooter is None else "shot the moon"
    before, after, ahead = place(as_dealt(hand), names.you), place(hand, names.you), lead(hand, names.you)
    if before == after or not hand.hand_number:
        change = f"{'led' if ahead > 0 else 'trailed'} by {abs(ahead)}" if ahead else "were level"
    else:
        change = f"{'rose' if after < before else 'fell'} to {PLACE_NAMES[after - 1]}"
    told = f"you {did} and {change}" if taker == names.you else f"{names[taker]} {did}, and you {change}"
    return f"Hand {hand.hand_number + 1}: {told}."


def heading(rating: Rating) -> str:
    apart = (", small deck" if rating.deck == "small" else "") + (
        ", house rules" if rating.house_rules else ""
    )
    return f"Points lost per hand against Hard{apart}"


def _level(rating: Rating) -> str:
    named = {level: f"{level.capitalize()} ({loss:.1f})" for level, loss in LEVEL_LOSSES.items()}
    changed = ["small deck"] if rating.deck == "small" else []
    if changed := changed + sorted(house_rule(*rule, rating.deck) for rule in rating.house_rules):
        return f"none: the levels were measured under other rules (yours: {', '.join(changed)})"
    if not rating.is_comparable:
        return "too few unaided hands to tell"
    if rating.levels:
        return " or ".join(named[level] for level in rating.levels)
    weaker = [named[level] for level, loss in LEVEL_LOSSES.items() if loss > rating.loss]
    stronger = [name for name in named.values() if name not in weaker]
    if weaker and stronger:
        return f"between {weaker[-1]} and {stronger[0]}"
    return f"beyond {weaker[-1]}" if weaker else f"not yet {stronger[0]}"


def facts(rating: Rating) -> dict[str, str]:
    spread, trend = "" if rating.error is None else f" ± {2 * rating.error:.1f}", rating.trend
    last = words.counted(len(rating.recent), "hand")
    told = {
        "Now": f"{rating.loss:z.1f}{spread} over your last {last}",
        "Level": _level(rating),
        "Left out": f"{rating.hinted:.0%} of decisions, for hints" if rating.hinted >= 0.005 else "",
        "Trend": "too few hands to tell",
        "Usual mistakes": ", ".join(f"{cause} ({count})" for cause, count in rating.usual_causes()),
    }
    if trend:
        word = (
            "no clear change" if not trend.clear else "improving" if trend.now < trend.before else "slipping"
        )
        told["Trend"] = f"{word}: {trend.before:z.1f}, then {trend.now:z.1f} in the last {trend.hands} hands"
    return {name: value for name, value in told.items() if value}
