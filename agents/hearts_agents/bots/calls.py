"""Calls into bots that may do anything, with errors that name the bot and the position."""

import contextlib
import traceback
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from hearts_agents.bots import program
from hearts_agents.bots.process import ProgramError
from hearts_agents.bots.program import ProgramBot
from hearts_agents.bots.protocol import Bot, BotError
from hearts_env import HeartsError, Table, View, Views
from hearts_env.cards import card_names, parse_card
from hearts_env.checks import short_repr, whole_numbers
from hearts_env.engine import batch, from_row
from hearts_env.engine import layout as at
from hearts_env.position.legality import why_illegal


def ask(bot: Bot, name: str, view: View, table: Table) -> int:
    """Return the bot's card, or raise an error with its name, the seed and the position."""
    return _ask(bot, name, view, table, lambda: bot.act(view))


def ask_each(bots: Sequence[Any], name: str, views: Sequence[View], tables: Iterable[Table]) -> list[int]:
    """Ask one entrant's instances for a card each."""
    seats = zip(bots, views, tables, strict=True)
    if not isinstance(bots[0], ProgramBot):
        return [ask(bot, name, view, table) for bot, view, table in seats]
    replies = program.answers(bots, views)
    return [_ask(bot, name, view, table, replies.__next__) for bot, view, table in seats]


def _ask(bot: Bot, name: str, view: View, table: Table, act: Callable[[], Any]) -> int:
    try:
        answer = act()
    except ProgramError as error:
        raise _failure(bot, name, str(error), table, view.seat) from None
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        raise _failure(bot, name, raised(error), table, view.seat) from error
    return _legal_card(bot, name, answer, view, table)


def ask_batch(bot: Any, name: str, views: Views, rows: at.Rows, chosen: at.Ints) -> at.Ints:
    """Return the bot's cards for `views`, which are those of the chosen tables."""

    def failure(fault: str) -> BotError:
        first = from_row(Table, rows[chosen[0]])
        where = f"in act_batch(), given {len(chosen):,} views, the first"
        return _failure(bot, name, f"{fault} {where}", first, first.turn)

    try:
        answers = bot.act_batch(views)
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        raise failure(raised(error)) from error
    with contextlib.suppress(HeartsError, RuntimeError):  # the slow way below finds the cause
        cards = whole_numbers("cards", answers, len(chosen))
        if batch.first_illegal(rows, chosen, cards) == batch.ALL_LEGAL:
            return cards
    if not np.iterable(answers) or len(answers := list(answers)) != len(chosen):
        raise failure(f"answered {short_repr(answers)}, which is not one card for each view,")
    tables = (from_row(Table, rows[index]) for index in chosen)
    return np.array(
        [
            _legal_card(bot, name, answer, table.view(), table)
            for answer, table in zip(answers, tables, strict=True)
        ],
        np.int64,
    )


def reset(bot: Bot, name: str, seed: int, place: tuple[Table, int] | None = None) -> None:
    """Call the bot's `reset`, if it has one. `place` is its table and seat, if it has just one."""
    try:
        if hasattr(bot, "reset"):
            bot.reset(seed)
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        fault = f"{raised(error)} in reset()"
        if place is None:
            raise BotError(f"the bot {short_repr(name)} {fault}") from error
        raise _failure(bot, name, fault, *place) from error


def close(bot: Bot, name: str) -> None:
    """Call the bot's `close`, if it has one. A fault only warns, lest it cost a result or hide an error."""
    try:
        if callable(method := getattr(bot, "close", None)):
            method()
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        warnings.warn(f"the bot {short_repr(name)} {raised(error)} in close()", RuntimeWarning, stacklevel=1)


def raised(error: BaseException) -> str:
    """Say what was raised and where, since the command shows no traceback."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)[1:] if frame.filename != __file__]
    own = [frame for frame in frames if frame.filename == frames[0].filename]  # not inside its libraries
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"raised {repr(error)[:500]}{where}"


def _legal_card(bot: Bot, name: str, answer: Any, view: View, table: Table) -> int:
    try:
        card = parse_card(answer)
    except HeartsError:
        fault = f"answered {short_repr(answer)}, which is not a card,"
        raise _failure(bot, name, fault, table, view.seat) from None
    if reason := why_illegal(view, card):
        fault = f"chose the illegal card {card_names([card])} ({reason})"
        raise _failure(bot, name, fault, table, view.seat)
    return card


def _failure(bot: Bot, name: str, fault: str, table: Table, seat: int) -> BotError:
    message = (
        f"the bot {short_repr(name)} {fault} at seat {seat}, holding {card_names(table.hands[seat])}.\n"
        f"Position: rules {table.rules}, table seed {table.seed}, hand number {table.hand_number}, "
        f"totals {list(table.scores)}, actions so far: {card_names(table.actions) or 'none'}"
    )
    if table.deal != Table.from_dict(table.to_dict() | {"hands": None, "actions": None}).deal:
        message += (
            f"\nDealt, not by that seed: dealer {table.dealer}, hands {list(map(card_names, table.deal))}"
        )
    if isinstance(bot, ProgramBot):
        bot.close()  # only then is its stderr all there
        stderr = bot.process.stderr
        message += f"\nThe end of its stderr:\n{stderr}" if stderr else "\nIt wrote nothing to stderr."
    return BotError(message)
