"""What the plain game prints of another bot's choices."""

from collections.abc import Collection, Iterable

from hearts_env import Table
from hearts_env.cards import Card, card_names
from hearts_game.coach.search import Coach
from hearts_game.coach.second_opinion import ComparedBot, SecondOpinion
from hearts_game.faces.plain import coaching
from hearts_game.faces.plain.lines import names, tell
from hearts_game.positions.hands import view_at
from hearts_game.storage.bot_names import PERSON
from hearts_game.storage.verdicts import Note
from hearts_game.table.history import History
from hearts_game.text import advice
from hearts_game.text import second_opinion as said
from hearts_game.text.titles import bot_title


def tell_opinion(opinion: SecondOpinion, only: Collection[tuple[Card, ...]] | None = None) -> None:
    """List the costs and the probabilities, of all the options or of `only` some and the bot's choice."""
    tell(said.headline(opinion))
    if opinion.probabilities is None:
        return
    width = 11 if len(opinion.choice) > 1 else 4
    tell(f"  {advice.verb(len(opinion.choice) > 1).capitalize():{width}}  Cost  Probability")
    for option in opinion.rated:
        if only is None or option.cards in (*only, opinion.choice):
            figures = f"{said.cost(opinion, option):>4}  {said.percent(option.probability or 0.0):>11}"
            tell(f"  {card_names(option.cards):{width}}  {figures}")


def tell_opinions(hand: Table, notes: Iterable[Note], bot: ComparedBot, coach: Coach) -> None:
    """Go through the first seat's decisions in a hand."""
    opinion = None
    for note in notes:
        opinion = bot.on_note(hand, 0, note, coach)
        tell("", advice.choice_made(note), end=" ")
        tell_opinion(opinion)
    tell_if_bare(opinion)


def tell_findings(history: History, bot: ComparedBot | None, coach: Coach) -> None:
    opinion = None
    tell("The costliest decisions, judged on what the seat knew then:")
    for number, (finding, (hand, players)) in enumerate(zip(history.findings, history.hands, strict=True), 1):
        player = "" if players[0] == PERSON else f" ({bot_title(players[0])})"
        tell("", f"{number}. {said.place(finding)}{player}.")
        coaching.tell_position(view_at(hand, 0, finding.note.step))
        tell(f"{advice.choice_made(finding.note)} {advice.explanation(finding.note, names())}")
        if bot:
            tell_opinion(opinion := bot.on_note(hand, 0, finding.note, coach))
    tell_if_bare(opinion)


def tell_if_bare(opinion: SecondOpinion | None) -> None:
    if opinion and opinion.probabilities is None:
        tell(said.no_probabilities(opinion.bot))
