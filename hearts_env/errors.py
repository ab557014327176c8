"""The errors that bad input raises."""


class HeartsError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show to a user."""


class InvalidCardError(HeartsError):
    """Something that is not a card was given as one."""


class IllegalMoveError(HeartsError):
    """A real card that the rules do not allow now."""


class RulesError(HeartsError):
    """An unknown preset, option or option value."""


class FileError(HeartsError):
    """A file that is missing, unreadable, too large, damaged or from a newer release."""
