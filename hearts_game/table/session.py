"""A person at a table: a whole game that is saved, or one deal replayed."""

from collections.abc import Callable, Sequence
from pathlib import Path

from hearts_env import FileError, HeartsError, IllegalMoveError, Table
from hearts_env.cards import Card, card_name, card_names
from hearts_env.legality import why_illegal
from hearts_env.set_up import card_list
from hearts_game.positions.hands import PASS_SIZE, YOU, before_step, game_ended, moves
from hearts_game.positions.knowledge import is_decided
from hearts_game.storage.saves import Save


class Session:
    """What a game and a replay share. A refused move raises `IllegalMoveError` and changes nothing."""

    def __init__(self, table: Table, opponents: Sequence[str]) -> None:
        self.table, self.opponents = table, tuple(opponents)
        self.chosen: tuple[Card, ...] = ()  # for the pass, which is not made until `pass_chosen`

    @property
    def your_turn(self) -> bool:
        return self.table.turn == YOU and not self.table.hand_over

    @property
    def choosing_pass(self) -> bool:
        return self.your_turn and self.table.passing

    @property
    def can_finish(self) -> bool:
        return not self.table.hand_over and is_decided(self.table.view(YOU))

    def choose(self, cards: Sequence[Card]) -> None:
        """Set which cards are picked for the pass."""
        if not self.choosing_pass:
            raise IllegalMoveError("there is no pass to choose now")
        for card in cards:
            self._check(card)
            if cards.count(card) > 1:
                raise IllegalMoveError(f"{card_name(card)} is already chosen")
        if len(cards) > PASS_SIZE:
            raise IllegalMoveError("you pass only three cards")
        self.chosen = tuple(cards)
        self._changed()

    def pass_chosen(self) -> None:
        if len(self.chosen) != PASS_SIZE:
            raise IllegalMoveError("choose three cards first")
        for card in self.chosen:
            self.table.play(card)
        self.chosen = ()
        self._changed()

    def play(self, card: Card) -> None:
        """Play the player's card to the trick."""
        if self.choosing_pass:
            raise IllegalMoveError("pass three cards first")
        self._check(card)
        self.advance(card)

    def advance(self, card: Card) -> None:
        """Make the move of the seat whose turn it is."""
        self.table.play(card)
        self._changed()

    def replace_opponent(self, old: str, new: str) -> None:
        self.opponents = tuple(new if name == old else name for name in self.opponents)

    def finish_hand(self) -> None:
        if not self.can_finish:
            raise IllegalMoveError("the cards left can still change the score")
        while not self.table.hand_over:
            self.table.play(self.table.legal[0])
        self._changed()

    @property
    def can_undo(self) -> bool:
        return bool(self._choices())

    def undo(self) -> None:
        """Go back to the player's last real choice. An undone pass comes back with its cards still picked."""
        if self.chosen:
            self.chosen = ()
        elif choices := self._choices():
            self._undoing()
            if choices[-1].passing:
                self.table, self.chosen = choices[0], self.table.passes[YOU]
            else:
                self.table = choices[-1]
        else:
            raise IllegalMoveError("there is nothing to undo")
        self._changed()

    def _choices(self) -> list[Table]:
        yours = [before for before, _ in moves(self.table) if before.turn == YOU]
        return [before for before in yours if len(before.legal) > 1 and not is_decided(before.view())]

    def _undoing(self) -> None:
        """Called before a move is taken back."""

    def _check(self, card: Card) -> None:
        if reason := why_illegal(self.table.view(YOU), card):
            raise IllegalMoveError(reason)

    def _changed(self) -> None:
        """Called after every move."""


class Game(Session):
    """Rebuilt from a save, whose every move is checked. It calls `on_change` after each change."""

    def __init__(self, save: Save) -> None:
        super().__init__(Table(save.rules, save.seed), save.opponents)
        self.id, self.counts = save.id, save.counts
        self.on_change: Callable[[], None] | None = None
        self.first_save = save
        self._earlier: list[Table] = []
        self._earlier_moves: list[str] = []
        for number, cards in enumerate(save.hands):
            try:
                if number:
                    self.next_hand()
                for card in card_list("a hand", cards):
                    self.table.play(card)
            except HeartsError as error:
                raise HeartsError(f"hand {number + 1} cannot be replayed: {error}") from None
        if self.table.passing and 0 < len(self.table.passes[YOU]) < PASS_SIZE:
            raise HeartsError("the player's pass is incomplete")
        if save.chosen:
            self.choose(card_list("chosen", save.chosen))

    @property
    def over(self) -> bool:
        return game_ended(self.table)

    @property
    def finished_hands(self) -> list[Table]:
        return [*self._earlier, self.table.copy()] if self.table.hand_over else list(self._earlier)

    def next_hand(self) -> None:
        finished = self.table.copy()
        self.table.next_hand()
        self._earlier.append(finished)
        self._earlier_moves.append(card_names(finished.actions, symbols=False))
        self._changed()

    def to_save(self) -> Save:
        hands = (*self._earlier_moves, card_names(self.table.actions, symbols=False))
        chosen = card_names(self.chosen, symbols=False)
        now = {"hands": hands, "chosen": chosen, "opponents": self.opponents, "counts": self.counts}
        return self.first_save.model_copy(update=now)

    def replace_opponent(self, old: str, new: str) -> None:
        """Seat another bot. A game that was under way then has no one level, and does not count."""
        super().replace_opponent(old, new)
        self.counts &= not (self._earlier or self.table.actions)

    def _choices(self) -> list[Table]:
        return [] if self.table.hand_over else super()._choices()  # its cards have been shown

    def _undoing(self) -> None:
        self.counts = False

    def _changed(self) -> None:
        if self.on_change:
            self.on_change()


def read_saved_game(path: Path) -> Game:
    save = Save.read(path)
    try:
        return Game(save)
    except HeartsError as error:
        raise FileError(f"{path} is damaged: {error}") from None


class Replay(Session):
    """A hand dealt again, from its start or from one step of it. It is never saved or counted."""

    def __init__(self, original: Table, opponents: Sequence[str], step: int = 0) -> None:
        super().__init__(before_step(original, step), opponents)
        self.original, self._step = original, step

    def restart(self) -> None:
        self.table, self.chosen = before_step(self.original, self._step), ()
