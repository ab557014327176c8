"""The lessons' advice, and what is said of an answer to a puzzle."""

from typing import NamedTuple

from hearts_env.cards import Card, card_name, card_names
from hearts_game.coach.learning.ideas import rival_shooter
from hearts_game.coach.learning.lessons import Puzzle, Standing, puzzles
from hearts_game.text import words
from hearts_game.text.ideas import idea_text
from hearts_game.text.words import Names


class Lesson(NamedTuple):
    title: str
    advice: str


LESSONS = {
    "passing": Lesson(
        "Passing",
        "Look at your spades first. Low spades are guards: you play them while others hunt the queen. With "
        "two guards or fewer, pass Q♠, K♠ and A♠. With four or more, Q♠ is safer in your hand than anywhere "
        "else. Never pass a guard.\n\nNext, pass high cards that have no low ones beside them, "
        "hearts above all. Now and then it is better still to pass the last of your clubs or diamonds, even "
        "a low one, so that you can throw away a bad card when they are led.",
    ),
    "voids": Lesson(
        "Voids",
        "You are void in a suit when you have none of it. Each time it is led, you can throw away your worst "
        "card. So empty a short suit early, above all when you hold a high spade.\n\nThe others do the same. "
        "Once somebody has shown a void, a trick in that suit is where Q♠ will land.",
    ),
    "low": Lesson(
        "Low cards",
        "A low card is a way out: it loses a trick when you need to, and gives the lead away. Do not waste "
        "one on a trick with no points in it.\n\nA high card is safe for as long as you have low ones of its "
        "suit to play first. A middling card with none is the real danger.",
    ),
    "ducking": Lesson(
        "Ducking",
        "To duck is to play under the best card so far. Duck when the trick has points in it, or may get "
        "some. Duck with the highest card that still loses, and keep the lower ones for later.\n\n"
        "When you play last and cannot duck, take the trick with your highest card.",
    ),
    "queen": Lesson(
        "Flushing out the queen",
        "If you have no spade above the jack, a spade lead can never win you Q♠. Keep leading spades, and "
        "its holder runs out of guards and has to play it.\n\nWith K♠ or A♠ and few guards, it is you who "
        "would be flushed out. Lead low in another suit, and stay under the queen while it may still "
        "follow you.",
    ),
    "stopping": Lesson(
        "Stopping a moon",
        "A seat that takes every heart and Q♠ gives everybody else 26. Watch for one that has all the points "
        "so far and keeps winning tricks.\n\nOne point anywhere else stops it. Take a cheap trick yourself, "
        "or drop a heart on another seat's, and until then hold on to the hearts that can win one.",
    ),
    "shooting": Lesson(
        "Shooting the moon",
        "When you have every point so far and your cards can win the rest, turn the game round. From then on "
        "you must take every trick that has a point in it.\n\nLead the cards that nobody can beat. They draw "
        "the others' cards, until your small ones are winners too.",
    ),
    "score": Lesson(
        "Playing to the score",
        "The game ends after the hand in which a total reaches 100, and the lowest total wins. Near the end, "
        "who takes a point matters more than how many you take.\n\nIf you are lowest, end the game. If not, "
        "keep it going, even at a price, and aim Q♠ at the seat that is lowest.",
    ),
}
ABOUT = "The puzzles use the standard rules. Each comes from real play, and was checked by a deep search."


def standing(now: Standing) -> str:
    return f"{now.solved} of {now.puzzles}"


def summary(now: Standing) -> str:
    tried = f", {now.at_first_try} at the first try" if now.solved else ""
    return f"You have solved {now.solved} of {words.counted(now.puzzles, 'puzzle')}{tried}."


def place(puzzle: Puzzle) -> str:
    own = puzzles(puzzle.lesson)
    return f"Puzzle {own.index(puzzle) + 1} of {len(own)}"


def question(puzzle: Puzzle, names: Names) -> str:
    view = puzzle.view
    if view.passing:
        taker = names[view.seat + view.pass_offset]
        return f"You are passing {card_names(view.passed)} to {taker}. Which is the third card?"
    return f"Which card do you {'play' if view.trick else 'lead'}?"


def feedback(puzzle: Puzzle, card: Card, names: Names) -> str:
    """After a wrong answer, say what comes of it, but keep the right one back for another try."""
    if card not in puzzle.right:
        return _consequence(puzzle, card, names)
    others = [card_name(other) for other in sorted(puzzle.right - {card})]
    level = f" {words.joined(others, 'or')} would have done as well." if others else ""
    nearest = min(puzzle.figures.keys() - puzzle.right, key=lambda other: (puzzle.figures[other].loss, other))
    idea = idea_text(puzzle.idea, puzzle.view, puzzle.right, card, names)
    return f"{idea}{level}\n\n{_consequence(puzzle, nearest, names, card)}"


def _consequence(puzzle: Puzzle, card: Card, names: Names, better: Card | None = None) -> str:
    bad, good = puzzle.figures[card], puzzle.figures[puzzle.best if better is None else better]
    if_you = f"you {'pass' if puzzle.view.passing else 'play'}"
    choice = f"If {if_you} {card_name(card)},"
    otherwise = "with the best card" if better is None else f"if {if_you} {card_name(better)}"

    def often(outcome: str, chance: float, other: float) -> str:
        return f"{choice} {outcome} {chance:.0%} of the time, against {other:.0%} {otherwise}."

    if puzzle.lesson == "score":
        return often("you win the game", bad.win_chance, good.win_chance)
    if puzzle.lesson == "shooting":
        return often("you shoot the moon", bad.shoots_moon, good.shoots_moon)
    if puzzle.lesson == "stopping" and (shooter := rival_shooter(puzzle.view)) is not None:
        return often(f"{names[shooter]} shoots the moon", bad.concedes_moon, good.concedes_moon)
    if 13 * (bad.takes_queen - good.takes_queen) > (bad.points - good.points) / 2:
        return often("you end up taking Q♠", bad.takes_queen, good.takes_queen)
    return f"{choice} you average {bad.points:.1f} points this hand, against {good.points:.1f} {otherwise}."
