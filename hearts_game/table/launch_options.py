"""What the command line asks for. It overrides the settings, and is not remembered."""

from dataclasses import dataclass

from hearts_agents import load
from hearts_agents.bots.calls import close
from hearts_agents.names import parse_bot
from hearts_agents.registry import LEVELS
from hearts_env import HeartsError, Rules
from hearts_env.checks import MAX_SEED, whole_number
from hearts_game.storage.bot_names import canonical_name, stored_name
from hearts_game.storage.documents import MAX_BOT_NAME
from hearts_game.storage.saves import Save
from hearts_game.storage.settings import Settings
from hearts_game.terminal import shell_quote


@dataclass
class LaunchOptions:
    level: str | None = None
    rules: Rules | None = None
    seed: int | None = None

    @staticmethod
    def checked(level: str | None, rules: str | None, seed: int | None) -> "LaunchOptions":
        options = LaunchOptions(
            None if level is None else canonical_name(level),
            None if rules is None else Rules.of(rules),
            None if seed is None else whole_number("seed", seed, 0, MAX_SEED),
        )
        if options.level is not None and options.level not in LEVELS:
            if len(options.level) > MAX_BOT_NAME:
                raise HeartsError(f"--level may have at most {MAX_BOT_NAME:,} characters")
            close(load(options.level), options.level)  # slow, and the levels need no check
        return options

    def opponents(self, settings: Settings) -> tuple[str, str, str]:
        return (self.level, self.level, self.level) if self.level else settings.opponents

    def new_save(self, settings: Settings) -> Save:
        """Begin a game. The seed serves only the first, or every game would have the same deals."""
        seed, self.seed = self.seed, None
        return Save.new(self.rules or settings.rules, self.opponents(settings), seed)

    def fit(self, save: Save) -> bool:
        """Say whether the saved game is one that was asked for."""
        level_fits = self.level is None or all(map(self._names, save.opponents))
        return level_fits and self.rules in (None, save.rules) and self.seed in (None, save.seed)

    def resume(self, save: Save) -> tuple[str, ...]:
        """Return the players to go on with, by seat. Code runs only as the player has just named it."""
        for bot in save.opponents:
            if parse_bot(bot).runs_code and not self._names(bot):
                start = f"`hearts play --level {shell_quote(bot)}`"
                if parse_bot(bot).kind == "program":
                    start = f"the --level of {stored_name(bot)}"
                raise HeartsError(
                    "the saved game is against a bot whose code runs only when you name it. "
                    f"Start with {start} to continue it, or with another --level for a new game"
                )
        if self.seed == save.seed:
            self.seed = None
        return tuple(self.level if self.level and self._names(bot) else bot for bot in save.players)

    def _names(self, bot: str) -> bool:
        return self.level is not None and stored_name(self.level) == stored_name(bot)
