"""A whole game, line by line."""

import contextlib

from hearts_agents.registry import LEVELS
from hearts_cli.coach.progress.background import BackgroundJudge
from hearts_cli.coach.progress.journal import Journal
from hearts_cli.console import say
from hearts_cli.game import words
from hearts_cli.game.formats.settings import Settings
from hearts_cli.game.hands import game_ended
from hearts_cli.game.launch_options import LaunchOptions
from hearts_cli.game.levels import bot_title, level_title
from hearts_cli.game.loop import TurnLoop
from hearts_cli.game.opponents import MissingOpponentError
from hearts_cli.game.session import Game
from hearts_cli.game.store import SaveStore
from hearts_cli.plain import reports
from hearts_cli.plain.dialogue import Dialogue, obey
from hearts_cli.plain.lines import Quit, read_line, styled_by, tell
from hearts_cli.plain.study import StudyInGame
from hearts_env import FileError, IllegalMoveError
from hearts_env.checks import one_of


class _NewGame(Exception):
    """The player has asked to start again."""


class _GameDialogue(Dialogue):
    def __init__(self, loop: TurnLoop, store: SaveStore, journal: Journal, judge: BackgroundJudge) -> None:
        super().__init__(loop, hand_scores=store.settings.hand_scores)
        self._store, self._judge = store, judge
        self.commands |= {
            "score": (self._score, "the score sheet"),
            **StudyInGame(journal, loop.history, judge.wake).commands,
            "name": (self._name, "name west Ann: name a seat, which is you, west, north or east"),
            "suits": (self._suits, "suits alternating, or suits standard: the order of your cards"),
            "new": (self._new, "put this game aside and start another"),
        }

    def play_game(self) -> None:
        loop = self.loop
        if self._store.put_aside:
            say(f"Your unfinished game is kept as {self._store.put_aside}.")
        while not game_ended(loop.state.view):
            self._judge.wake()
            if loop.state.view.hand_over:
                loop.deal()
            self.play_hand()
            hand = loop.history().tables[-1]
            if not game_ended(hand) and (tie := words.outcome(hand)):
                tell(tie)
        tell("")
        self._score("")
        last = loop.history().tables[-1]
        tell(f"Game over. {words.outcome(last)} {words.final_place(last)}", words.fair_deals(last))
        self.tell_notices()

    def tell_notices(self) -> None:
        for notice in self._store.take_notices():
            say(notice)

    def _score(self, _: str) -> None:
        reports.tell_score_sheet(self.loop.history().tables, self.loop.state.view.scores)

    def _name(self, typed: str) -> None:
        seat, _, name = typed.partition(" ")
        if seat.capitalize() not in words.SEATS:
            raise IllegalMoveError("type name, then you, west, north or east, and then the name")
        self._store.save_settings(self._store.settings.naming(words.SEATS.index(seat.capitalize()), name))

    def _suits(self, typed: str) -> None:
        order = one_of("the suit order", typed, Settings.choices("suit_order"))
        self._store.save_settings(self._store.settings.changed(suit_order=order))

    def _new(self, _: str) -> None:
        raise _NewGame


def play(store: SaveStore, options: LaunchOptions) -> None:
    """Continue the saved game if it fits the command line, or else start one."""
    game = store.saved_game() if store.saved and options.matches(store.saved) else None
    if game:
        options.resume(game.to_save())
        tell("Continuing your saved game. Type new to start another.")
    journal = Journal(lambda: store.writable)
    with styled_by(store), BackgroundJudge(journal) as judge:
        while True:
            try:
                game = game or Game(options.new_save(store.settings))
                # The bots are seated before the old game is put aside, since one may fail to load.
                with contextlib.closing(_seat_bots(game, store)) as loop:
                    store.autosave(game)
                    _GameDialogue(loop, store, journal, judge).play_game()
            except _NewGame:
                game = None
                continue
            except EOFError as error:  # the command line would answer with a bare "Aborted."
                raise FileError(f"a file that the game needs ends too soon ({error})") from error
            except (Quit, KeyboardInterrupt):
                saved = store.saved and not store.unsaved
                goodbye = "Your game is saved. Play again to go on." if saved else "This game is not saved."
                say("\n".join(["", *store.take_notices(), goodbye]))
            return


def _seat_bots(game: Game, store: SaveStore) -> TurnLoop:
    while True:
        try:
            loop = TurnLoop(game)
        except MissingOpponentError as error:
            say(f"{bot_title(error.name)} cannot play. {words.sentence(error)}")
            level = _ask_for_level(resuming=store.saved is not None and store.saved.id == game.id)
            game.replace_opponent(error.name, level)
            store.save_settings(store.settings.replacing(error.name, level))
        else:
            rules = words.rules_title(game.to_save().rules)
            say(f"Hearts against {level_title(game.opponents)}. {rules} rules. Type help for the commands.")
            return loop


def _ask_for_level(*, resuming: bool) -> str:
    if resuming:
        tell(words.OTHER_OPPONENT)
    question = f"Type another opponent ({', '.join(LEVELS)}){', new for a new game' * resuming}, or quit:"
    while (word := read_line(question).lower()) not in LEVELS:
        if word == "new" and resuming:
            raise _NewGame
        obey({}, word)
    return word
