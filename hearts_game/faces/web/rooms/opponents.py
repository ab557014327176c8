"""Bots for many tables at once: a network is loaded once, and a search runs in another process."""

import contextlib
import copy
import functools
import random

from hearts_agents import Bot, load
from hearts_agents.names import parse_bot
from hearts_agents.registry import LEVELS, NAMES
from hearts_env import Rules, View
from hearts_game.coach.second_opinion import ComparedBot
from hearts_game.faces.web.protocol import Role
from hearts_game.faces.web.workers import Processes
from hearts_game.positions.hands import PASS_SIZE, table_to_pass
from hearts_game.storage.bot_names import PERSON, stored_name
from hearts_game.storage.saves import Save
from hearts_game.table.bots import SeatedBots
from hearts_game.table.game import Game
from hearts_game.table.history import STAND_IN
from hearts_game.table.session import Session
from hearts_game.text.titles import bot_title, level_order


@functools.lru_cache(maxsize=64)
def public_title(bot: str, role: Role) -> str:
    """A bot's name may hold a path or a key. Only the host is told what their own bot is called."""
    return bot_title(stored_name(bot)) if role is Role.HOST or bot in NAMES else "Bot"


def public_level(opponents: tuple[str, ...], role: Role) -> str:
    return "/".join(dict.fromkeys(public_title(bot, role) for bot in sorted(opponents, key=level_order)))


@functools.lru_cache(maxsize=64)
def is_slow(bot: str) -> bool:
    return _is_search(bot) or parse_bot(bot).runs_code


def has_slow_bot(session: Session | None) -> bool:
    return session is not None and any(is_slow(bot) for bot in session.players if bot != PERSON)


def load_shared(searchers: Processes, name: str) -> Bot:
    if _is_search(name):
        return _SearchElsewhere(searchers, name)
    spec = parse_bot(name)
    if spec.release or (path := spec.policy_file()) is None:
        return load(name)  # the registry keeps the levels' networks
    with contextlib.suppress(OSError):  # `load` says what is wrong
        return copy.copy(_loaded(name, path.stat().st_mtime_ns))  # with a seed of its own
    return load(name)


def kept_off_threads(searchers: Processes, bot: ComparedBot) -> ComparedBot:
    name = bot.given_name
    return bot.played_by(_SearchElsewhere(searchers, name)) if _is_search(name) else bot


def stand_in_for(session: Session, seat: int) -> None:
    """Make an absent person's move. Like any bot, the stand-in is given only the seat's view."""
    bot = load(STAND_IN, 0)
    if not session.table.passing:
        session.play(seat, bot.act(session.table.view(seat)))
        return
    table = table_to_pass(session.table, seat)
    for _ in range(PASS_SIZE):
        table.play(bot.act(table.view()))
    session.choose(seat, table.passes[seat])
    session.pass_chosen(seat)


def warm_up() -> None:
    """Make every call that a table makes, so that the kernels are loaded or, at first, compiled."""
    easy, normal, hard, *_ = LEVELS
    game = Game(Save.new(Rules(deck="small"), (easy, normal, hard), seed=0))
    bots, rng = SeatedBots(game), random.Random(0)
    while not game.table.hand_over:
        view = game.state(0).view
        _ = view.hearts_broken, view.settled
        if move := bots.next_move():
            move.make()
        else:
            game.advance(rng.choice(game.table.legal))
    game.deal()


class _SearchElsewhere:
    def __init__(self, searchers: Processes, name: str) -> None:
        self._searchers, self._name, self._seed = searchers, name, 0
        searchers.call(_check, name)

    def reset(self, seed: int) -> None:
        self._seed = seed

    def act(self, view: View) -> int:
        if len(view.legal) == 1:  # which need not queue behind other tables' searches
            return view.legal[0]
        return self._searchers.call(_search, self._name, self._seed, view)


def _is_search(name: str) -> bool:
    spec = parse_bot(name)
    is_expert = bool(spec.release and spec.release.beliefs) or spec.is_expert_folder
    return is_expert or (spec.kind == "built-in" and spec.source == "pimc")


@functools.lru_cache(maxsize=8)
def _loaded(name: str, _changed_at: int = 0) -> Bot:
    return load(name)


def _check(name: str) -> None:
    _loaded(name)


def _search(name: str, seed: int, view: View) -> int:
    bot = _loaded(name)
    bot.reset(seed)  # type: ignore[attr-defined]  # a search is a built-in bot
    return bot.act(view)
