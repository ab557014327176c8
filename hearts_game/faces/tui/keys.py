"""Key bindings."""

from textual.binding import Binding, BindingType


def bindings(actions: dict[str, str]) -> list[BindingType]:
    """Bind keys to actions. A letter works in either case."""
    return [
        Binding(",".join([*keys.split(), *(key.upper() for key in keys.split() if _is_letter(key))]), action)
        for keys, action in actions.items()
    ]


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()
