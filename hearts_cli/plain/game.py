"""A whole game, line by line."""

from hearts_cli.game import words
from hearts_cli.game.history import History
from hearts_cli.game.home import Home
from hearts_cli.game.levels import level_title
from hearts_cli.game.play import Game
from hearts_cli.game.wishes import Wishes
from hearts_cli.plain import reports
from hearts_cli.plain.dialogue import Dialogue, replay
from hearts_cli.plain.lines import tell
from hearts_env import IllegalMoveError


class _NewGame(Exception):
    """The player has asked to start again."""


class _GameDialogue(Dialogue):
    def __init__(self, game: Game, home: Home) -> None:
        super().__init__(game, hand_scores=home.settings.hand_scores)
        self._game, self._home = game, home
        self.commands = {
            "score": (self._score, "the score sheet"),
            "review": (self._review, "the last hand with all cards shown, and your costliest decisions"),
            "replay": (self._replay, "try the last hand again, with undo"),
            "new": (self._new, "put this game aside and start another"),
        } | self.commands

    def play_game(self) -> None:
        game, table = self._game, self._game.table
        self._home.keep(game)
        if self._home.put_aside:
            tell(f"Your unfinished game is kept as {self._home.put_aside}.")
        while not table.game_over:
            if table.hand_over:
                game.next_hand()
            self.play_hand()
            if not table.game_over and (tie := words.outcome(table)):
                tell(tie)
        tell("")
        self._score()
        tell(f"Game over. {words.outcome(table)} {words.final_place(table)}", words.fair_deals(table))
        self.tell_notices()

    def tell_notices(self) -> None:
        for notice in self._home.take_notices():
            tell(notice)

    def _score(self) -> None:
        reports.tell_score_sheet(self._game.finished_hands, self._game.table)

    def _history(self) -> History:
        if not self._game.finished_hands:
            raise IllegalMoveError("no hand has been finished yet")
        return History.of(self._game, trusted=True)

    def _review(self) -> None:
        history = self._history()
        reports.tell_review(history, history.start, self.coach)

    def _replay(self) -> None:
        replay(self._history().replay(-1))
        tell("", "Back to your game.")

    def _new(self) -> None:
        raise _NewGame


def play(home: Home, wishes: Wishes) -> None:
    """Continue the saved game if it fits the command line, or else start one."""
    game = home.saved_game() if home.saved and wishes.fit(home.saved) else None
    if game:
        wishes.resume(game.to_save())
        tell("Continuing your saved game. Type new to start another.")
    while True:
        game = game or Game(wishes.new_save(home.settings))
        rules = words.rules_title(game.table.rules)
        tell(f"Hearts against {level_title(game.opponents)}. {rules} rules. Type help for the commands.")
        try:
            _GameDialogue(game, home).play_game()
        except _NewGame:
            game = None
            continue
        except (EOFError, KeyboardInterrupt):
            goodbye = (
                "This game is not saved." if home.unsaved else "Your game is saved. Play again to go on."
            )
            tell("", *home.take_notices(), goodbye)
        return
