"""A whole game, line by line."""

from hearts_cli.game import words
from hearts_cli.game.history import History
from hearts_cli.game.launch_options import LaunchOptions
from hearts_cli.game.levels import level_title
from hearts_cli.game.loop import TurnLoop
from hearts_cli.game.session import Game
from hearts_cli.game.store import SaveStore
from hearts_cli.plain import reports
from hearts_cli.plain.dialogue import Dialogue, replay
from hearts_cli.plain.lines import tell
from hearts_env import IllegalMoveError


class _NewGame(Exception):
    """The player has asked to start again."""


class _GameDialogue(Dialogue):
    def __init__(self, loop: TurnLoop, store: SaveStore) -> None:
        super().__init__(loop, hand_scores=store.settings.hand_scores)
        self._store = store
        self.commands = {
            "score": (self._score, "the score sheet"),
            "review": (self._review, "the last hand with all cards shown, and your costliest decisions"),
            "replay": (self._replay, "try the last hand again, with undo"),
            "new": (self._new, "put this game aside and start another"),
        } | self.commands

    def play_game(self) -> None:
        loop = self.loop
        if self._store.put_aside:
            tell(f"Your unfinished game is kept as {self._store.put_aside}.")
        while not loop.state.view.game_over:
            if loop.state.view.hand_over:
                loop.deal()
            self.play_hand()
            hand = loop.history().tables[-1]
            if not hand.game_over and (tie := words.outcome(hand)):
                tell(tie)
        tell("")
        self._score()
        last = loop.history().tables[-1]
        tell(f"Game over. {words.outcome(last)} {words.final_place(last)}", words.fair_deals(last))
        self.tell_notices()

    def tell_notices(self) -> None:
        for notice in self._store.take_notices():
            tell(notice)

    def _score(self) -> None:
        reports.tell_score_sheet(self.loop.history().tables, self.loop.state.view.scores)

    def _history(self) -> History:
        history = self.loop.history()
        if not history.hands:
            raise IllegalMoveError("no hand has been finished yet")
        return history

    def _review(self) -> None:
        history = self._history()
        reports.tell_review(history, history.start, self.coach)

    def _replay(self) -> None:
        replay(self._history().replay(-1))
        tell("", "Back to your game.")

    def _new(self) -> None:
        raise _NewGame


def play(store: SaveStore, options: LaunchOptions) -> None:
    """Continue the saved game if it fits the command line, or else start one."""
    game = store.saved_game() if store.saved and options.matches(store.saved) else None
    if game:
        options.resume(game.to_save())
        tell("Continuing your saved game. Type new to start another.")
    while True:
        game = game or Game(options.new_save(store.settings))
        rules = words.rules_title(game.to_save().rules)
        tell(f"Hearts against {level_title(game.opponents)}. {rules} rules. Type help for the commands.")
        try:
            loop = TurnLoop(game)  # before the old game is put aside, since a bot may fail to load
            store.autosave(game)
            _GameDialogue(loop, store).play_game()
        except _NewGame:
            game = None
            continue
        except (EOFError, KeyboardInterrupt):
            goodbye = (
                "This game is not saved." if store.unsaved else "Your game is saved. Play again to go on."
            )
            tell("", *store.take_notices(), goodbye)
        return
